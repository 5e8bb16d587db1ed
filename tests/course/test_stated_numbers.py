"""Numbers that the cards state, worked out again without the engine."""

import random

import numpy as np
import pytest
from course.built_in import ITEMS, ids
from scipy import stats
from sklearn import metrics
from sklearn.model_selection import ParameterGrid

from quizapp.questions.build import make_question

KEYS = {
    "true-negatives-from-a-story": len(set(range(200)) - set(range(30)) - set(range(6, 46))),
    "false-alarms-from-rates": 900 * 0.05,
    "f1-of-a-lopsided-model": stats.hmean([0.9, 0.1]),
    "balanced-accuracy-of-the-baseline": metrics.balanced_accuracy_score([1] * 5 + [0] * 95, [0] * 100),
    "chance-agreement-by-hand": np.dot([0.2, 0.8], [0.1, 0.9]),
    "alarms-for-a-rare-disease": 0.01 * 0.9 / np.dot([0.01, 0.99], [0.9, 0.1]),
    "macro-recall-by-hand": np.mean([0.9, 0.5, 0.4]),
    "auc-from-pairs": metrics.roc_auc_score([1, 1, 0, 0, 0], [0.9, 0.5, 0.7, 0.5, 0.2]),
    "precision-recall-baseline": metrics.average_precision_score([1] * 4 + [0] * 96, [0.5] * 100),
    "brier-score-of-a-coin": metrics.brier_score_loss([0, 1, 1], [0.5] * 3),
    "log-loss-of-one-negative": metrics.log_loss([0], [0.8], labels=[0, 1]),
    "largest-gini-impurity": 1 - np.eye(4).mean(),
    "entropy-of-an-even-mix": stats.entropy([1] * 4, base=2),
    "one-large-error": metrics.root_mean_squared_error([0] * 4, [0, 0, 0, 8]),
    "r-squared-from-variance": metrics.r2_score([4, -4] * 25, [2, -2] * 25),
    "adjusted-r-squared-below-zero": 1 - (0.9 / 6) / (1 / 9),
    "cases-for-a-smaller-margin": 200 * (6 / 2) ** 2,
    "sample-size-behind-recall": 40 + 10,
    "fits-in-a-grid-search": len(ParameterGrid({"depth": range(4), "leaf": range(3), "fold": range(5)})) + 1,
}


def wilson(successes, n):
    return stats.binomtest(successes, n).proportion_ci(method="wilson")


def weighted_gini(*children):
    return np.average([2 * a * b / (a + b) ** 2 for a, b in children], weights=np.sum(children, axis=1))


X = np.arange(1, 11)
REMARKS = [
    ("f1-is-no-cure-for-imbalance", f"{metrics.f1_score([1] * 95 + [0] * 5, [1] * 100):.2f}"),
    ("precision-on-a-balanced-test-set", f"about {9 / (9 + 99):.2f}"),
    ("macro-recall-by-hand", f"{np.average([0.9, 0.5, 0.4], weights=[80, 10, 10]):.2f}"),
    ("what-average-precision-is", f"= {metrics.average_precision_score([1, 0, 0, 1], [4, 3, 2, 1]):.2f}"),
    ("good-roc-poor-precision", f"about {999 * 0.01 / 0.9:.0f} false"),
    ("how-a-split-is-scored", f"{weighted_gini((1, 0), (9, 10)):.3f}"),
    ("impurity-is-not-accuracy", f"A scores {weighted_gini((30, 10), (10, 30)):.3f}"),
    ("impurity-is-not-accuracy", f"B scores {weighted_gini((20, 40), (20, 0)):.3f}"),
    ("shifted-predictions", f"R² = −{-metrics.r2_score(X[:5], X[:5] + 10):.0f}"),
    ("high-r-squared-proves-little", f"10 has R² = {stats.linregress(X, X**2).rvalue ** 2:.2f}"),
    ("wald-fails-at-the-edge", f"from {wilson(20, 20).low:.2f} to 1"),
    ("wald-fails-at-the-edge", f"about {stats.binom.pmf(20, 20, 0.9):.0%}"),
    ("sample-size-behind-recall", "from {:.2f} to {:.2f}".format(*wilson(40, 50))),
    ("interval-for-a-mean#c1", f"{stats.norm.isf(0.05):.3f} for 90%"),
    ("interval-for-a-mean#c1", f"{stats.norm.isf(0.005):.3f} for 99%"),
    ("normal-distribution-rule#c3", f"{2 * stats.norm.cdf(3) - 1:.1%}"),
]


@pytest.mark.parametrize("name", ids("number"))
def test_the_key_of_every_number_card(name):
    (part,) = make_question(ITEMS[name], random.Random(0)).parts
    assert part.answer == pytest.approx(KEYS[name], abs=0.5 * 10**-part.places)


@pytest.mark.parametrize(("name", "text"), REMARKS)
def test_numbers_in_the_remarks(name, text):
    assert text in ITEMS[name].source + ITEMS[name].back
