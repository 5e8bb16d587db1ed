"""From values to places along an axis, and the round numbers that label it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quizapp.formula.functions import Array
from quizapp.plots.model import Axis, Bars, Intervals, Line, Note, Plot, Points, Rule, Series

Cells = NDArray[np.int64]
_MARGIN = 0.04
_LARGEST = 1e300


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float

    def share(self, values: ArrayLike) -> Array:
        """How far along each value lies, from 0 to 1. Values beyond the ends stay on them."""
        inside = np.minimum(np.maximum(np.asarray(values, dtype=float), self.low), self.high)
        return np.asarray((inside - self.low) / (self.high - self.low))

    def cells(self, values: ArrayLike, count: int) -> Cells:
        """Which of so many equal cells holds each value."""
        return np.asarray(np.minimum(self.share(values) * count + 1e-9, count - 1)).astype(np.int64)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Round values with their labels: at most that many, unless that would leave fewer than two."""
        if self.axis.ticks is not None:
            return list(self.axis.ticks)
        chosen = range(0)
        power = math.floor(math.log10((self.high - self.low) / max(most, 2))) - 1
        unit = 1.0
        for step in (factor * 10.0 ** (power + up) for up in range(4) for factor in (1, 2, 5)):
            if self.axis.whole and step < 1:
                continue
            multiples = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
            if chosen and (len(multiples) < 2 or len(chosen) <= most):
                break
            chosen, unit = multiples, step
        return [(multiple * unit, figure(multiple * unit, 12)) for multiple in chosen]


def scales(plot: Plot) -> tuple[Scale, Scale]:
    extents = [_extent(series) for series in plot.series]
    return _scale(plot.x, (x for x, _ in extents)), _scale(plot.y, (y for _, y in extents))


def figure(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, with an exponent only when it is huge or tiny."""
    if 10**digits <= abs(value) < 1e9:
        return f"{value:.0f}".replace("-", "−")
    if abs(value) >= 1e9 and float(f"{value:.3g}") == value:
        digits = 3
    return f"{value + 0.0:.{digits}g}".replace("e+", "e").replace("-", "−")


def finite(*columns: Array) -> list[Array]:
    """The columns without the rows that cannot be drawn."""
    keep = np.logical_and.reduce([np.isfinite(column) for column in columns])
    return list(columns) if keep.all() else [column[keep] for column in columns]


def _extent(series: Series) -> tuple[ArrayLike, ArrayLike]:
    match series:
        case Points() | Line() | Note():
            return series.x, series.y
        case Bars():
            return series.edges, np.append(series.heights, 0) + series.base
        case Intervals():
            ends = np.append(series.low, series.high)
            return (series.at, ends) if series.upright else (ends, series.at)
        case Rule():
            return (series.at, ()) if series.upright else ((), series.at)


def _scale(axis: Axis, extents: Iterator[ArrayLike]) -> Scale:
    if axis.limits and axis.limits[0] < axis.limits[1]:
        return Scale(axis, *axis.limits)
    columns = [column for extent in extents if (column := finite(np.ravel(extent).astype(float))[0]).size]
    ends = [float(end) for column in columns for end in (column.min(), column.max())] or [0, 1]
    return Scale(axis, *padded(min(ends), max(ends)))


def padded(low: float, high: float) -> tuple[float, float]:
    """Limits with a little room at each end, but for a start at 0. They are never equal."""
    low, high = (min(max(end, -_LARGEST), _LARGEST) for end in (low, high))
    room = (high - low) * _MARGIN
    if room <= max(abs(high) * 1e-12, 1 / _LARGEST):
        room = abs(high) / 10 if abs(high) > 1e-200 else 1
    return (low - room if low else 0), high + room
