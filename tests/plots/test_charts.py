import random

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from quizapp.library.deck import parse_deck, read_deck
from quizapp.library.locations import BUILT_IN
from quizapp.metrics.registry import sheet
from quizapp.plots import charts
from quizapp.plots.model import Intervals, Line, Points
from quizapp.plots.solution import plot_for
from quizapp.plots.table import as_table
from quizapp.questions.build import make_question
from quizapp.questions.model import Question


def only(plot, kind, tone="main"):
    (series,) = [series for series in plot.series if isinstance(series, kind) and series.tone == tone]
    return series


@pytest.fixture(params=range(5))
def scored(request):
    rng = np.random.default_rng(request.param)
    actual = np.append([0, 1], rng.random(60) < 0.3)
    return actual, np.round(actual + rng.normal(size=62), 1)


def test_the_roc_curve_is_scikit_learns(scored):
    plot = charts.roc_curve(sheet(actual=scored[0], score=scored[1], threshold=0.5))
    fpr, tpr, _ = metrics.roc_curve(*scored, drop_intermediate=False)
    assert only(plot, Line).x == pytest.approx(fpr)
    assert only(plot, Line).y == pytest.approx(tpr)
    assert float(plot.title.split()[-1]) == pytest.approx(metrics.roc_auc_score(*scored), abs=5.1e-4)
    assert only(plot, Points, "focus").y == pytest.approx(metrics.recall_score(scored[0], scored[1] >= 0.5))


def test_the_area_under_the_drawn_steps_is_the_average_precision(scored):
    line = only(charts.precision_recall_curve(sheet(actual=scored[0], score=scored[1])), Line)
    assert np.trapezoid(line.y, line.x) == pytest.approx(metrics.average_precision_score(*scored))


def test_a_threshold_that_flags_nothing_has_no_point_on_the_precision_recall_curve():
    plot = charts.precision_recall_curve(sheet(actual=[1, 0], score=[0.7, 0.2], threshold=0.9))
    assert all(series.tone != "focus" for series in plot.series)


def test_the_interval_is_scipys():
    bar = only(charts.interval(sheet(mean=50, sd=8, n=16, level=0.9), "t"), Intervals)
    assert (bar.low[0], bar.high[0]) == pytest.approx(stats.t.interval(0.9, 15, 50, 2))


@pytest.mark.parametrize("values", [[], [3], [0, 0], [1e15] * 3, [1, 2, 2, np.nan, np.inf], range(1000)])
def test_a_histogram_counts_every_finite_value(values):
    table = as_table(charts.histogram(list(values), "Marks", "mark"))
    assert sum(int(count) for _, count in table.rows) == np.isfinite(list(values)).sum()


def test_residuals_become_a_table():
    table = as_table(charts.residuals(sheet(actual=[3, 9], predicted=[5, 8.5])))
    assert [table.header, *table.rows] == [
        ("actual", "predicted", "residual"),
        ("3", "5", "−2"),
        ("9", "8.5", "0.5"),
    ]


def test_a_long_table_is_thinned_and_says_so():
    table = as_table(charts.roc_curve(sheet(actual=np.arange(5000) % 2, score=np.arange(5000))))
    assert "21 of 5,001" in table.caption
    assert (table.rows[0][1:], table.rows[-1][1:]) == (("0", "0"), ("1", "1"))


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("draw: ranking, ask: auc", "ROC curve"),
        ("draw: ranking, ask: average_precision", "Precision-recall curve"),
        ("draw: regression, ask: rmse", "Residuals"),
        ("draw: survey, given: {level: 0.9}, ask: wilson_low", "90% Wilson interval"),
        ("given: {mean: 40 to 60, sd: 20 to 30, n: 9, level: 0.99}, ask: t_margin", "99% t interval"),
        ("draw: labels, ask: recall", None),
        ("draw: forecasts, ask: brier", None),
        ("draw: confusion_matrix, ask: f1", None),
        ("given: {mean: 50, sd: 20, n: 9, level: 0.95}, let: {z_low: mean - sd}, ask: z_low", None),
        ("given: {a: 5 to 9}, let: {t_low: a * 2}, ask: t_low", None),
    ],
)
def test_a_teachers_exercise_gets_the_plot_that_agrees_with_its_key(entry, title, tmp_path):
    deck = parse_deck(f"cards:\n  - {{id: own, prompt: Work it out., {entry}}}\n", tmp_path / "own.yaml")
    assert not deck.problems
    plot = plot_for(make_question(deck.items[0], random.Random(1)))
    assert (plot and plot.title.partition(",")[0]) == title


def test_a_flashcard_has_no_plot():
    assert plot_for(Question("id", "front", "back")) is None


def test_two_models_get_both_curves_and_their_areas_are_the_keys():
    (item,) = [
        item for item in read_deck(BUILT_IN / "06-roc-thresholds.yaml").items if item.id == "better_auc"
    ]
    question = make_question(item, random.Random(0))
    areas = [metrics.auc(curve.x, curve.y) for curve in plot_for(question).series]
    assert areas == pytest.approx([part.answer for part in question.parts[:2]])
