import numpy as np
import pytest

from quizapp.errors import UserError
from quizapp.formula.evaluate import as_value
from quizapp.formula.table import as_lines
from quizapp.formula.tree import Undefined
from quizapp.formula.working import Working
from quizapp.metrics.registry import check_given, find, sheet


def counts(tp, fp, fn, tn):
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "beta": 2}


def working(name, **given):
    return "\n".join(as_lines(Working(sheet(**given), 3).to(name, 3)))


@pytest.mark.parametrize(
    ("name", "given", "reason"),
    [
        ("precision", counts(0, 0, 5, 95), "nothing was predicted positive (scikit-learn reports 0"),
        ("recall", counts(0, 5, 0, 95), "no actual positives"),
        ("specificity", counts(5, 0, 5, 0), "no actual negatives"),
        ("npv", counts(5, 5, 0, 0), "nothing was predicted negative"),
        ("f1", counts(0, 0, 0, 9), "no actual or predicted positives"),
        ("fbeta", counts(0, 0, 0, 9), "no actual or predicted positives"),
        ("accuracy", counts(0, 0, 0, 0), "no cases"),
        ("mcc", counts(95, 5, 0, 0), "0 by convention"),
        ("mcc", counts(5, 0, 0, 0), "only one class"),
        ("mcc", {"matrix": [[3, 0, 0], [2, 0, 0], [1, 0, 0]]}, "only one is predicted"),
        ("kappa", counts(5, 0, 0, 0), "one class"),
        ("auc", {"actual": [1, 1], "score": [0.2, 0.9]}, "only one class"),
        ("average_precision", {"actual": [0, 0], "score": [0.2, 0.9]}, "no actual positives"),
        ("log_loss", {"actual": [1, 0], "score": [0, 0.5]}, "infinite"),
        ("log_loss", {"actual": [1, 0], "score": [3, 0.5]}, "not all probabilities"),
        ("brier", {"actual": [1, 0], "score": [3, 0.5]}, "not all probabilities"),
        ("gini", {"counts": [0, 0]}, "empty"),
        ("r2", {"actual": [0.1, 0.1, 0.1], "predicted": [0.1, 0.2, 0.1]}, "all the actual values are equal"),
        ("r2_corr", {"actual": [1, 2, 3], "predicted": [0.1, 0.1, 0.1]}, "no correlation"),
        ("adj_r2", {"r2": 0.8, "n": 5, "k": 4}, "n > k + 1"),
        ("adj_r2", {"r2": 0.8, "n": 5, "k": 9}, "n > k + 1"),
        ("mape", {"actual": [0, 2], "predicted": [1, 2]}, "an actual value is 0"),
        ("t_low", {"mean": 5, "sd": 1, "n": 1, "level": 0.95}, "at least two values"),
        ("z_low", {"mean": 5, "sd": 1, "n": 9, "level": 1}, "strictly between"),
    ],
)
def test_an_undefined_value_says_why(name, given, reason):
    with pytest.raises(Undefined) as undefined:
        sheet(**given)[name]
    assert reason in str(undefined.value)
    assert f"is undefined: {undefined.value}." in working(name, **given)


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("f1", counts(0, 0, 5, 95), 0),
        ("f1", counts(0, 3, 5, 95), 0),
        ("fbeta", counts(0, 0, 5, 95), 0),
        ("f1", {"precision": 0, "recall": 0}, 0),
        ("mcc", counts(45_000, 15_000, 15_000, 45_000), 0.5),
        ("mcc", counts(3e12, 1e12, 1e12, 3e12), 0.5),
        ("auc", {"actual": [0, 1], "score": [9, -4]}, 0),
        ("auc", {"actual": [0, 1, 1], "score": [0.5, 0.5, 0.5]}, 0.5),
        ("recall", {"actual": [1, 1, 0], "score": [0.5, 0.4, 0.1], "threshold": 0.5}, 0.5),
        ("gini", {"counts": [4, 3, 3]}, 0.66),
        ("entropy", {"counts": [8, 0]}, 0),
        ("gini_weighted", {"children": [[1, 0], [9, 10]]}, 9 / 19),
        ("r2", {"actual": [1, 2, 3], "predicted": [3, 3, 3]}, -1.5),
        ("r2", {"actual": [1, 2, 3, 4, 5], "predicted": [11, 12, 13, 14, 15]}, -49),
        ("r2", {"actual": [1e9 + 1, 1e9 + 2, 1e9 + 3], "predicted": [1e9 + 1, 1e9 + 2, 1e9 + 4]}, 0.5),
        ("adj_r2", {"r2": 0.1, "n": 10, "k": 3}, -0.35),
        ("wilson_low", {"successes": 0, "n": 20, "level": 0.95}, 0),
        ("wilson_high", {"successes": 0, "n": 20, "level": 0.95}, 0.16112516),
    ],
)
def test_awkward_inputs_with_a_value(name, given, value):
    assert sheet(**given).number(name) == pytest.approx(value, abs=1e-8)


def test_row_order_does_not_change_the_auc():
    rng = np.random.default_rng(0)
    actual, score = rng.integers(0, 2, 50), rng.integers(0, 4, 50)
    orders = [rng.permutation(50) for _ in range(5)]
    assert len({sheet(actual=actual[order], score=score[order]).number("auc") for order in orders}) == 1


def test_an_interval_that_misleads_comes_with_a_caution():
    assert "Caution: an SD of 0" in working("t_low", mean=5, sd=0, n=9, level=0.95)
    wald = working("wald_low", successes=1, n=29, level=0.95)
    assert "Use Wilson's" in wald and wald.endswith("−0.032")
    assert "Caution" not in working("wald_low", successes=10, n=29, level=0.95)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"tp": -1}, "whole number of at least 0"),
        ({"tp": 1.5}, "whole number"),
        ({"tp": [1, 2]}, "a whole number"),
        ({"level": 95}, "needs its % sign"),
        ({"actual": [1, float("nan")]}, "a list of numbers"),
        ({"actual": []}, "a list of numbers"),
        ({"actual": [1, 2], "predicted": [1]}, "actual has 2, predicted has 1"),
        ({"matrix": [[1, 2, 3], [4, 5, 6]]}, "as many rows as columns"),
        ({"successes": 5, "n": 4}, "more than 'n'"),
    ],
)
def test_impossible_inputs_are_refused(given, message):
    with pytest.raises(UserError, match=message):
        check_given({name: as_value(value) for name, value in given.items()})


def test_names_ignore_case_and_have_aliases():
    assert [find(name) for name in ("Sensitivity", "TPR", "adjusted-R2")] == ["recall", "recall", "adj_r2"]
    with pytest.raises(UserError, match="precision"):
        find("precison")
