"""Metrics of whole sets of predictions. The tallying is done here, and every formula is the registry's.

A value that is undefined is None, never 0 or NaN.
"""

import math
from collections.abc import Hashable, Sequence
from itertools import compress
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quizapp.formula.functions import Array
from quizapp.formula.sheet import Sheet
from quizapp.formula.tree import Undefined
from quizapp.metrics.encoding import Codes, encode
from quizapp.metrics.registry import sheet

CLASS_LIMIT = 2000
LEVEL = 0.95
CELLS = ("tp", "fp", "fn", "tn")


class ArrayColumn(Protocol):
    """A NumPy array, a pandas Series or the like."""

    def __array__(self) -> NDArray[Any]: ...


Labels = Sequence[Hashable] | ArrayColumn


class Average(NamedTuple):
    """As in scikit-learn, a class whose own value is undefined counts as 0."""

    precision: float | None
    recall: float | None
    specificity: float | None
    f1: float | None
    fbeta: float | None


RATES = Average._fields
_F1 = RATES.index("f1")


class ClassMetrics(NamedTuple):
    """One class as positive, against all the others."""

    precision: float | None
    recall: float | None
    specificity: float | None
    f1: float | None
    fbeta: float | None
    support: int
    tp: int
    fp: int
    fn: int
    tn: int


class ClassificationReport(NamedTuple):
    """`matrix` has the actual classes as rows. `accuracy_interval` is Wilson's, at 95%."""

    n: int
    labels: list[Any]
    matrix: list[list[int]]
    accuracy: float
    accuracy_interval: tuple[float, float]
    baseline: float
    mcc: float | None
    beta: float
    per_class: dict[Any, ClassMetrics]
    macro: Average
    weighted: Average


class RegressionReport(NamedTuple):
    """`r2` is 1 − SSE / SST, and `r2_corr` the squared correlation of actual and predicted values."""

    n: int
    sse: float
    mse: float
    rmse: float
    mae: float
    r2: float | None
    r2_corr: float | None
    adj_r2: float | None


def classification_report(actual: Labels, predicted: Labels, *, beta: float = 1.0) -> ClassificationReport:
    """The confusion matrix and its metrics, for labels of any one kind. The classes come sorted."""
    (first, rows), (second, columns) = _classes(actual, "actual"), _classes(predicted, "predicted")
    _check_lengths(len(rows), len(columns))
    labels = _sorted(first + second)
    position = {label: place for place, label in enumerate(labels)}
    matrix = np.zeros((len(labels), len(labels)), np.intp)
    down, across = ([position[label] for label in found] for found in (first, second))
    matrix[np.ix_(down, across)] = tally(rows, columns, len(first), len(second))
    return matrix_report(labels, matrix, beta)


def tally(actual: Codes, predicted: Codes, height: int, width: int) -> NDArray[np.intp]:
    """How often each pair of codes occurs."""
    return np.bincount(actual * width + predicted, minlength=height * width).reshape(height, width)


def matrix_report(labels: list[Any], matrix: NDArray[np.intp], beta: float) -> ClassificationReport:
    if not 0 < beta < 1e6:
        raise ValueError("beta must be above 0 and below a million.")
    whole = sheet(matrix=matrix, beta=beta)
    counts = [list(map(int, np.asarray(whole[name]).tolist())) for name in ("support", *CELLS)]
    rates = _class_rates(whole, list(zip(*counts[1:], strict=True)))
    n = int(whole.number("n"))
    interval = sheet(successes=whole["correct"], n=n, level=LEVEL)
    averages = averaging_sheet(rates, counts[0])
    return ClassificationReport(
        n=n,
        labels=labels,
        matrix=matrix.tolist(),
        accuracy=whole.number("accuracy"),
        accuracy_interval=(max(0.0, interval.number("wilson_low")), min(1.0, interval.number("wilson_high"))),
        baseline=whole.number("baseline"),
        mcc=_defined(whole, "mcc"),
        beta=beta,
        per_class=dict(zip(labels, map(ClassMetrics, *rates, *counts, strict=True), strict=True)),
        macro=_average(averages, "macro", rates, [f1 is not None for f1 in rates[_F1]]),
        weighted=_average(averages, "weighted", rates, counts[0]),
    )


def averaging_sheet(rates: Sequence[Sequence[float | None]], support: Sequence[int]) -> Sheet:
    """Each of `RATES` for each class, ready to average. A class that occurs in neither column is left out."""
    occurring = [place for place, f1 in enumerate(rates[_F1]) if f1 is not None]
    columns = zip((*RATES, "support"), (*rates, support), strict=True)
    return sheet(
        **{name: [column[place] or 0.0 for place in occurring] for name, column in columns}, n=sum(support)
    )


def regression_report(
    actual: ArrayLike, predicted: ArrayLike, *, predictors: int | None = None
) -> RegressionReport:
    """Errors and R². Adjusted R² needs the number of `predictors`, not counting the intercept."""
    y, y_hat = _numbers(actual, "actual"), _numbers(predicted, "predicted")
    _check_lengths(len(y), len(y_hat))
    if predictors is not None and (predictors < 0 or predictors % 1):
        raise ValueError("predictors must be a whole number of at least 0.")
    values = sheet(actual=y, predicted=y_hat, k=predictors or 0)
    try:
        sse, mse, rmse, mae = map(values.number, ("sse", "mse", "rmse", "mae"))
    except Undefined:
        raise ValueError("The errors are too large to square.") from None
    adjusted = None if predictors is None else _defined(values, "adj_r2")
    return RegressionReport(
        len(y), sse, mse, rmse, mae, _defined(values, "r2"), _defined(values, "r2_corr"), adjusted
    )


def roc_auc(actual: Labels, score: ArrayLike, *, positive: Hashable = None) -> float | None:
    """The area under the ROC curve of `positive` against the rest, or None if either side has no case.

    Of two classes, the one that sorts last is positive unless you say otherwise.
    """
    (found, codes), scores = _classes(actual, "actual"), _numbers(score, "score")
    _check_lengths(len(codes), len(scores))
    if len(found) == 1:
        return None
    if positive is None and len(found) > 2:
        raise ValueError(f"There are {len(found)} classes. Say which the scores are for, with positive=.")
    if positive is not None and positive not in found:
        raise ValueError(f"No actual value is {positive!r}.")
    place = found.index(_sorted(found)[-1] if positive is None else positive)
    return ranking_sheet(codes == place, scores).number("auc")


def ranking_sheet(is_positive: NDArray[np.bool_], scores: Array) -> Sheet:
    """The scores of each side in rising order, which makes counting pairs several times as fast."""
    return sheet(
        positive_scores=np.sort(scores.compress(is_positive)),
        negative_scores=np.sort(scores.compress(~is_positive)),
    )


def _class_rates(whole: Sheet, cells: list[tuple[int, ...]]) -> list[list[float | None]]:
    """All classes at once where that works, and one by one where some class has no value."""
    rates: list[list[float | None]] = []
    single: dict[tuple[int, ...], Sheet] = {}
    for name in RATES:
        try:
            rates.append(np.asarray(whole[name]).tolist())
        except Undefined:
            single = single or {
                each: sheet(**dict(zip(CELLS, each, strict=True)), beta=whole["beta"]) for each in cells
            }
            rates.append([_defined(single[each], name) for each in cells])
    return rates


def _average(averages: Sheet, kind: str, rates: list[list[float | None]], weights: Sequence[int]) -> Average:
    """None where every value that counts is undefined, as stand-in zeros alone say nothing about a model."""
    known = (any(rate is not None for rate in compress(each, weights)) for each in rates)
    return Average(
        *(averages.number(f"{kind}_{name}") if ok else None for name, ok in zip(RATES, known, strict=True))
    )


def _defined(values: Sheet, name: str) -> float | None:
    try:
        return values.number(name)
    except Undefined:
        return None


def _classes(values: Labels, name: str) -> tuple[list[Any], Codes]:
    column = values if isinstance(values, list | tuple) else _flat(np.asarray(values), name)
    if not len(column):
        raise ValueError(f"{name} is empty.")
    try:
        found, codes = encode(column)
    except TypeError:
        raise ValueError(f"{name} must have one label for each case, not a list of them.") from None
    found = [label.item() if isinstance(label, np.generic) else label for label in found[: CLASS_LIMIT + 1]]
    for label in found:
        if label is None or (str(label) in ("nan", "<NA>") and not isinstance(label, str)):
            raise ValueError(f"{name} has a missing value.")
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(f"{name} has {label}, which looks like a score or an amount and not a class.")
    if len(found) > CLASS_LIMIT:
        raise ValueError(f"{name} has over {CLASS_LIMIT:,} classes.")
    return found, codes


def _sorted(labels: list[Any]) -> list[Any]:
    try:
        return sorted(set(labels))
    except TypeError:
        raise ValueError("The labels are of mixed kinds, such as numbers and text.") from None


def _numbers(values: ArrayLike, name: str) -> Array:
    numbers = _flat(np.asarray(values, dtype=np.float64), name)
    if not len(numbers):
        raise ValueError(f"{name} is empty.")
    if not -math.inf < numbers.min() <= numbers.max() < math.inf:
        raise ValueError(f"{name}[{np.isfinite(numbers).argmin()}] is missing or infinite.")
    return numbers


def _flat(values: NDArray[Any], name: str) -> NDArray[Any]:
    if not values.ndim or values.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must have one value for each case, but its shape is {values.shape}.")
    return values.reshape(-1)


def _check_lengths(first: int, second: int) -> None:
    if first != second:
        raise ValueError(f"The two lists differ in length: {first:,} and {second:,}.")
