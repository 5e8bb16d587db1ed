"""The usual plots of model evaluation. Each takes a sheet, so its figures are the engine's."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from quizapp.formula.functions import Array
from quizapp.formula.numbers import fixed, percent
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.formula.tree import Undefined
from quizapp.plots.model import Axis, Bars, Intervals, Line, Note, Plot, Points, Rule, Series, Tone
from quizapp.plots.scale import figure, finite, padded
from quizapp.plots.table import MAX_ROWS, columns_table

_SHARE = (0.0, 1.0)
_RIVALS: tuple[Tone, ...] = ("main", "other")
_CENTRES = {"t": "mean", "z": "mean", "wald": "proportion", "wilson": "proportion"}


def listed(sheet: Sheet, name: str) -> Array:
    """A quantity as a list, even if it is one number."""
    return np.atleast_1d(sheet[name])


def roc_curve(sheet: Sheet) -> Plot:
    """From `actual` and `score`; a `threshold` is marked. Raises `Undefined` if only one class occurs."""
    title = f"ROC curve, AUC {fixed(sheet.number('auc'), 3)}"
    fpr, recall = np.append(0, sheet["curve_fpr"]), np.append(0, sheet["curve_recall"])
    series: tuple[Series, ...] = (
        Line(np.array(_SHARE), np.array(_SHARE), "chance", "guide", dotted=True),
        Line(fpr, recall),
        *_corners(fpr, recall),
        *_at_threshold(sheet, "fpr", "recall"),
    )
    columns = {"threshold": np.append(np.nan, sheet["cutoffs"]), "FPR": fpr, "recall": recall}
    axes = Axis("false positive rate", _SHARE), Axis("recall", _SHARE)
    return Plot(title, *axes, series, columns_table(title, columns))


def rival_roc_curves(models: Mapping[str, Sheet]) -> Plot:
    """Two models' curves, the second dotted so that they differ without colour."""
    curves = [
        Line(
            np.append(0, sheet["curve_fpr"]), np.append(0, sheet["curve_recall"]), name, tone, tone == "other"
        )
        for (name, sheet), tone in zip(models.items(), _RIVALS, strict=True)
    ]
    title = "ROC curves: " + ", ".join(
        f"AUC {fixed(sheet.number('auc'), 3)} for {name}" for name, sheet in models.items()
    )
    return Plot(title, Axis("false positive rate", _SHARE), Axis("recall", _SHARE), tuple(curves))


def precision_recall_curve(sheet: Sheet) -> Plot:
    """Drawn in steps, whose area is the average precision: a slope between two points would overstate it."""
    title = f"Precision-recall curve, AP {fixed(sheet.number('average_precision'), 3)}"
    recall, precision = listed(sheet, "curve_recall"), listed(sheet, "curve_precision")
    chance = np.full(2, precision[-1])
    series: tuple[Series, ...] = (
        Line(np.array(_SHARE), chance, "chance", "guide", dotted=True),
        Line(np.append(0, np.repeat(recall, 2)[:-1]), np.repeat(precision, 2)),
        *_corners(recall, precision),
        *_at_threshold(sheet, "recall", "precision"),
    )
    columns = {"threshold": listed(sheet, "cutoffs"), "recall": recall, "precision": precision}
    return Plot(
        title, Axis("recall", _SHARE), Axis("precision", _SHARE), series, columns_table(title, columns)
    )


def residuals(sheet: Sheet) -> Plot:
    """From `actual` and `predicted`."""
    predicted, errors = listed(sheet, "predicted"), listed(sheet, "residuals")
    series: list[Series] = [Rule(0), Points(predicted, errors)]
    if len(errors) <= MAX_ROWS:
        series.insert(1, Intervals(predicted, np.zeros_like(errors), errors))
    reach = float(np.abs(errors).max()) or 1
    columns = {"actual": listed(sheet, "actual"), "predicted": predicted, "residual": errors}
    axes = Axis("predicted"), Axis("actual − predicted", padded(-reach, reach))
    return Plot("Residuals", *axes, tuple(series), columns_table("Residuals", columns))


def interval(sheet: Sheet, kind: str, places: int = 3) -> Plot:
    """The "t", "z", "wald" or "wilson" interval around its estimate."""
    low, high, estimate = (sheet.number(name) for name in (f"{kind}_low", f"{kind}_high", _CENTRES[kind]))
    name = kind if len(kind) == 1 else kind.title()
    level = f"{percent(sheet.number('level'))} " if sheet.plan.reaches("level") else ""
    title = f"{level}{name} interval"
    series: tuple[Series, ...] = (
        Intervals(np.zeros(1), np.array([low]), np.array([high]), upright=False, heavy=True),
        Points(np.array([estimate]), np.zeros(1), f"estimate {figure(estimate, 6)}", "focus"),
        Note(low, 1, fixed(low, places)),
        Note(high, 1, fixed(high, places)),
    )
    x = Axis(_CENTRES[kind], padded(low - (high - low) / 3, high + (high - low) / 3))
    row = fixed(low, places), figure(estimate, 6), fixed(high, places)
    table = Table(("lower limit", "estimate", "upper limit"), (row,), title)
    return Plot(title, x, Axis("", (-0.5, 1.5), ticks=()), series, table, height=5)


def histogram(
    values: ArrayLike, title: str, label: str, bins: int = 20, limits: tuple[float, float] | None = None
) -> Plot:
    """Values beyond `limits` are left out."""
    (numbers,) = finite(np.asarray(values, dtype=float))
    limits = limits or (padded(float(numbers.min()), float(numbers.max())) if numbers.size else _SHARE)
    counts, edges = np.histogram(numbers, bins, limits)
    bars = Bars(edges, counts.astype(float))
    return Plot(title, Axis(label, limits), Axis("count", whole=True), (bars,), height=10)


def _corners(x: Array, y: Array) -> list[Points]:
    return [Points(x, y, "a threshold", glyph="○")] if len(x) <= MAX_ROWS else []


def _at_threshold(sheet: Sheet, x: str, y: str) -> list[Points]:
    if "threshold" in sheet.plan.given:
        with suppress(Undefined):
            label = f"threshold {figure(sheet.number('threshold'))}"
            return [Points(listed(sheet, x), listed(sheet, y), label, "focus", "◆")]
    return []
