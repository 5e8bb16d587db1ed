import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from support import rounds

from quizapp.metrics import classification_report, regression_report, roc_auc

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SEEDS = range(rounds(24, 1000))
FORMS = [
    lambda codes: codes,
    lambda codes: (codes * 10**6 - 5).tolist(),
    lambda codes: codes.astype(float),
    lambda codes: (codes - 100).astype(np.int8),
    lambda codes: np.char.add("class ", codes.astype(str)),
    lambda codes: pd.Series(codes.astype(str), index=np.arange(len(codes))[::-1]),
    lambda codes: codes % 2 == 0,
]


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_classification_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    size, classes, beta = rng.choice([4, 20, 3000]), rng.choice([2, 3, 60]), rng.choice([0.5, 1, 2])
    codes = rng.integers(classes, size=size)
    guesses = np.where(rng.random(size) < 0.6, codes, rng.integers(classes, size=size))
    actual, predicted = map(FORMS[seed % len(FORMS)], (codes, guesses))
    report = classification_report(actual, predicted, beta=beta)

    assert report.matrix == metrics.confusion_matrix(actual, predicted).tolist()
    assert report.accuracy == close(metrics.accuracy_score(actual, predicted))
    assert (report.mcc or 0) == close(metrics.matthews_corrcoef(actual, predicted))
    assert report.baseline == close(pd.Series(actual).value_counts().max() / size)
    wilson = stats.binomtest(int(np.trace(report.matrix)), int(size)).proportion_ci(method="wilson")
    assert report.accuracy_interval == close(tuple(wilson))
    expected = metrics.precision_recall_fscore_support(actual, predicted, beta=beta, zero_division=np.nan)
    for name, values in zip(("precision", "recall", "fbeta", "support"), expected, strict=True):
        ours = [getattr(each, name) for each in report.per_class.values()]
        assert ours == [None if np.isnan(value) else close(value) for value in values]
    tables = metrics.multilabel_confusion_matrix(actual, predicted)
    for each, (tn, fp) in zip(report.per_class.values(), tables[:, 0], strict=True):
        assert each.specificity == (close(tn / (tn + fp)) if tn + fp else None)
    for kind in ("macro", "weighted"):
        ours = getattr(report, kind)
        theirs = metrics.precision_recall_fscore_support(actual, predicted, beta=beta, average=kind)
        assert (ours.precision or 0, ours.recall, ours.fbeta) == close(theirs[:3])
        assert ours.f1 == close(metrics.f1_score(actual, predicted, average=kind))


@pytest.mark.parametrize("seed", SEEDS)
def test_regression_and_auc_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    size, scale = rng.choice([6, 2000]), rng.choice([1e-6, 1, 1e7])
    actual = rng.normal(1000, 1, size) * scale
    predicted = actual + rng.normal(0.3, 1, size) * scale
    report = regression_report(actual.tolist(), predicted[:, None], predictors=3)
    r2, mse = metrics.r2_score(actual, predicted), metrics.mean_squared_error(actual, predicted)
    assert report[1:5] == pytest.approx(
        (mse * size, mse, mse**0.5, metrics.mean_absolute_error(actual, predicted)), rel=1e-9, abs=0
    )
    adjusted = 1 - (1 - r2) * (size - 1) / (size - 4)
    assert report[5:] == close((r2, stats.pearsonr(actual, predicted)[0] ** 2, adjusted))

    labels, scores = rng.permutation(size) % 3, rng.random(size).round(rng.choice([1, 15])) * scale
    assert roc_auc(labels, scores, positive=1) == close(metrics.roc_auc_score(labels == 1, scores))
    named = np.where(labels, "yes", "no")
    assert roc_auc(named, scores) == close(metrics.roc_auc_score(named, scores))


def test_what_is_undefined_is_none():
    assert classification_report([0, 1], [0, 0]).mcc is None
    assert roc_auc([1, 1], [0.2, 0.3]) is None
    assert regression_report([0.1] * 3, [1, 2, 3], predictors=1)[5:] == (None, None, None)
    assert regression_report([1, 2, 3], [1, 2, 4], predictors=2).adj_r2 is None


@pytest.mark.parametrize(
    ("function", "first", "second", "cause"),
    [
        (classification_report, [], [], "empty"),
        (classification_report, [1, 0], [1], "differ in length"),
        (classification_report, [1, 0], ["1", "0"], "mixed kinds"),
        (classification_report, [1, None], [1, 0], "missing"),
        (classification_report, np.array([1, np.nan]), [1, 0], "missing"),
        (classification_report, pd.Series(["a", None], dtype="string"), ["a", "a"], "missing"),
        (classification_report, [1, 0], [0.9, 0.2], "looks like a score"),
        (classification_report, np.eye(2), np.eye(2), "shape"),
        (classification_report, [[1, 0]], [[1, 0]], "one label"),
        (classification_report, range(3000), range(3000), "2,000 classes"),
        (regression_report, [1, np.nan], [1, 2], r"actual\[1\]"),
        (regression_report, [1e200], [0], "too large"),
        (roc_auc, [0, 1, 2], [1, 2, 3], "positive="),
    ],
)
def test_bad_input_is_refused(function, first, second, cause):
    with pytest.raises(ValueError, match=cause):
        function(first, second)


def test_the_registry_loads_without_the_reports():
    check = "import sys, quizapp.metrics.registry; sys.exit('quizapp.metrics.reports' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
