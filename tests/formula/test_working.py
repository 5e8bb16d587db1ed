import pytest

from quizapp.formula.plan import Book, Missing
from quizapp.formula.quantity import Quantity
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import as_lines
from quizapp.formula.tree import FormulaError
from quizapp.formula.working import Working
from quizapp.metrics.registry import sheet


def steps(name, places=3, **given):
    return as_lines(Working(sheet(**given), places).to(name, places))


def test_a_step_is_formula_numbers_and_result():
    assert steps("f1", tp=30, fp=10, fn=20) == [
        "precision = TP / (TP + FP) = 30 / (30 + 10) = 0.75",
        "recall = TP / (TP + FN) = 30 / (30 + 20) = 0.6",
        "F1 = 2 × precision × recall / (precision + recall)",
        "    = 2 × 0.75 × 0.6 / (0.75 + 0.6) = 0.667",
    ]


def test_regression_working_is_a_table_of_residuals():
    assert steps("r2", actual=[1, 2, 3, 4, 5], predicted=[2, 2, 3, 4, 4]) == [
        "ȳ = mean(y) = (1 + 2 + 3 + 4 + 5) / 5 = 3",
        "e = y − ŷ",
        "  y   ŷ    e   e²   (y − ȳ)²",
        "  1   2   −1    1          4",
        "  2   2    0    0          1",
        "  3   3    0    0          0",
        "  4   4    0    0          1",
        "  5   4    1    1          4",
        "SSE = Σe² = 1 + 0 + 0 + 0 + 1 = 2",
        "SST = Σ(y − ȳ)² = 4 + 1 + 0 + 1 + 4 = 10",
        "R² = 1 − SSE / SST = 1 − 2 / 10 = 0.800",
    ]


def test_auc_is_worked_by_counting_pairs():
    assert steps("auc", actual=[1, 1, 0, 0, 0], score=[0.9, 0.5, 0.7, 0.5, 0.2])[2:] == [
        "wins = negatives outscored by each positive in turn = 3 + 1 = 4",
        "ties = pairs of a positive and a negative with equal scores = 1",
        "pairs = positives × negatives = 2 × 3 = 6",
        "AUC = (wins + ties / 2) / pairs = (4 + 1 / 2) / 6 = 0.750",
    ]


def test_a_large_total_is_written_once_and_with_true_digits():
    assert steps("sse", actual=[12345.6789] * 20, predicted=[0] * 20)[-1] == "SSE = Σe² = 3048315750.038"
    assert "    = 14520000000000000000000000000" in steps("mcc", tp=6e6, fp=5e6, fn=4e6, tn=7e6)


def test_f1_of_two_zeros_shows_no_false_formula():
    assert steps("f1", precision=0, recall=0) == ["F1 = 0.000"]


def test_a_long_list_is_cut_short():
    assert "The first 16 of 1,000 rows" in steps("sse", actual=range(1000), predicted=range(1, 1001))


def test_rounded_steps_that_miss_the_key_say_so():
    last = steps("t_low", 2, mean=169, sd=21, n=11, level=0.9)[-1]
    assert last.endswith("169 − 11.474 = 157.53 (157.52 if no step is rounded)")


def test_a_missing_input_is_named():
    with pytest.raises(Missing, match="'f1' also needs fn"):
        sheet(tp=1, fp=2)["f1"]


def test_a_circle_is_shown():
    book = Book([Quantity("a", "b + 1"), Quantity("b", "a + 1")])
    with pytest.raises(FormulaError, match="a → b → a"):
        Sheet.of(book, {})["a"]


def test_swapping_a_value_changes_only_what_follows_from_it():
    worked = sheet(tp=30, fp=10, fn=20)
    assert worked["f1"] == pytest.approx(2 / 3)
    swapped = worked.swapped({"precision": 0.6})
    assert (swapped["recall"], swapped["f1"], worked["precision"]) == pytest.approx((0.6, 0.6, 0.75))
