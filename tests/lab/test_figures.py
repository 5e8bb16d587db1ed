"""Each lab's figures against scikit-learn and SciPy, on the lab's own data."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier

from quizapp.lab.fit import LeastSquares
from quizapp.lab.intervals import Means, Proportions
from quizapp.lab.split import Splits
from quizapp.lab.threshold import BellScores, MatrixScores


def agree(figures, **expected):
    assert {name: figures[name] for name in expected} == pytest.approx(expected, abs=5.01e-4)


@pytest.mark.parametrize(
    ("threshold", "separation", "prevalence"), [(0.5, 2, 0.4), (0.29, 4, 0.01), (0.57, 0.3, 0.9)]
)
def test_threshold(threshold, separation, prevalence):
    lab, settings = BellScores(), {"threshold": threshold, "separation": separation, "prevalence": prevalence}
    actual, score = lab.cases(settings)
    flagged = np.round(score * 100) >= round(threshold * 100)
    agree(
        lab.figures(settings),
        recall=metrics.recall_score(actual, flagged),
        specificity=metrics.recall_score(actual, flagged, pos_label=0),
        precision=metrics.precision_score(actual, flagged),
        accuracy=metrics.accuracy_score(actual, flagged),
        f1=metrics.f1_score(actual, flagged),
        mcc=metrics.matthews_corrcoef(actual, flagged),
        auc=metrics.roc_auc_score(actual, score),
    )
    assert actual.mean() == pytest.approx(prevalence)
    assert lab.figures(settings)["auc"] == pytest.approx(stats.norm.cdf(separation / 2**0.5), abs=0.003)


def test_prevalence_barely_moves_the_roc_curve():
    lab = BellScores()
    for threshold in (0.35, 0.5, 0.62):
        figures = [
            lab.figures({**lab.start, "threshold": threshold, "prevalence": p})
            for p in lab.control("prevalence").values
        ]
        assert all(
            np.ptp([each[name] for each in figures]) <= 0.011 for name in ("recall", "specificity", "auc")
        )


@pytest.mark.parametrize(
    "cells", [(40, 10, 7, 143), (0, 0, 5, 5), (5, 5, 0, 0), (1, 0, 0, 1), (9, 990, 1, 9000)]
)
def test_made_up_scores_give_the_matrix(cells):
    lab = MatrixScores(*cells)
    assert tuple(lab.figures(lab.start)[name] for name in ("tp", "fp", "fn", "tn")) == cells


@pytest.mark.parametrize("measure", ["Gini", "entropy"])
def test_the_best_split_is_a_decision_trees(measure):
    rng = np.random.default_rng(3)
    values = rng.permutation(20) + 1.0
    labels = (values + rng.normal(0, 5, 20) > 10) * 1.0
    tree = DecisionTreeClassifier(max_depth=1, criterion=measure.lower()).fit(values[:, None], labels).tree_
    lab = Splits(labels, {"A": values}, float(tree.threshold[0]), measure)
    parent, left, right = tree.impurity
    weighted = np.average([left, right], weights=tree.n_node_samples[1:])
    agree(
        lab.figures(lab.start),
        parent=parent,
        left=left,
        right=right,
        weighted=weighted,
        gain=parent - weighted,
    )


@pytest.mark.parametrize(("outlier", "point", "noise"), [(0, 5, 0), (-40, 20, 3), (12, 1, 15)])
def test_fit(outlier, point, noise):
    lab = LeastSquares(np.random.default_rng(point))
    settings = {"outlier": outlier, "point": point, "noise": noise}
    x, test_x = lab.columns[:, 1 : 2 + noise], lab.test_columns[:, 1 : 2 + noise]
    y = lab.actual + outlier * (x[:, 0] == point)
    model = LinearRegression().fit(x, y)
    agree(
        lab.figures(settings),
        mae=metrics.mean_absolute_error(y, model.predict(x)),
        rmse=metrics.root_mean_squared_error(y, model.predict(x)),
        r2=model.score(x, y),
        adj_r2=1 - (1 - model.score(x, y)) * 19 / (18 - noise),
        test_r2=model.score(test_x, lab.test_actual),
    )


@pytest.mark.parametrize("population", ["normal", "skewed"])
def test_t_intervals(population):
    lab = Means(1)
    samples = lab.values[population][:, :8]
    low, high = stats.ttest_1samp(samples, 50, axis=1).confidence_interval(0.9)
    agree(
        lab.figures({"n": 8, "level": 0.9, "population": population, "method": "t"}),
        coverage=np.mean((low <= 50) & (high >= 50)),
        margin=np.mean(high - low) / 2,
        spread=samples.mean(axis=1).std(ddof=1),
        se=10 / 8**0.5,
    )
    assert (lab.values[population].mean(), lab.values[population].std()) == pytest.approx((50, 10), abs=0.1)


def test_wilson_covers_a_rare_outcome_where_wald_fails():
    lab = Proportions(1, 0.05, 20, 0.95, "Wilson")
    limits = [stats.binomtest(count, 20).proportion_ci(0.95, "wilson") for count in range(21)]
    holds = np.array([low <= 0.05 <= high for low, high in limits])
    agree(lab.figures(lab.start), coverage=holds[lab.summaries(lab.start)["successes"].astype(int)].mean())
    assert lab.figures({**lab.start, "method": "Wald"})["coverage"] < 0.7
