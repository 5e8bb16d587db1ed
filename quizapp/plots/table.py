"""A plot in figures, for plain output and screen readers."""

from collections.abc import Iterator

import numpy as np

from quizapp.formula.functions import Array
from quizapp.formula.table import Table
from quizapp.plots.model import Bars, Intervals, Line, Plot, Points, Rule, Series
from quizapp.plots.scale import figure

MAX_ROWS = 21


def as_table(plot: Plot) -> Table:
    if plot.table:
        return plot.table
    rows = [(series.label, *row) for series in plot.legend for row in _rows(series)]
    if not plot.legend:
        rows = [("", *row) for series in plot.series if series.tone != "guide" for row in _rows(series)]
    first = 0 if len({row[0] for row in rows}) > 1 else 1
    longest = max((np.size(s.x) for s in plot.series if isinstance(s, Points | Line)), default=0)
    header = ("", plot.x.label, plot.y.label)
    return Table(header[first:], tuple(row[first:] for row in rows), _caption(plot.title, longest))


def columns_table(title: str, columns: dict[str, Array]) -> Table:
    """Columns of equal length, thinned evenly when they are long."""
    length = len(next(iter(columns.values())))
    return Table(tuple(columns), tuple(_figures(*columns.values())), _caption(title, length))


def _caption(title: str, length: int) -> str:
    return f"{title} ({MAX_ROWS} of {length:,} points)" if length > MAX_ROWS else title


def _figures(*columns: Array, most: int = MAX_ROWS) -> Iterator[tuple[str, ...]]:
    length = len(columns[0])
    for row in np.linspace(0, length - 1, min(length, most)).round().astype(int):
        values = [column.item(row) for column in columns]
        yield tuple("none" if np.isnan(value) else figure(value) for value in values)


def _rows(series: Series) -> Iterator[tuple[str, ...]]:
    match series:
        case Points() | Line():
            yield from _figures(series.x, series.y)
        case Bars():
            bars = _figures(series.edges[:-1], series.edges[1:], series.heights, most=len(series.heights))
            yield from ((f"{low} to {high}", height) for low, high, height in bars)
        case Intervals():
            for at, low, high in _figures(series.at, series.low, series.high, most=len(series.at)):
                yield (at, f"{low} to {high}") if series.upright else (f"{low} to {high}", at)
        case Rule():
            yield (figure(series.at), "") if series.upright else ("", figure(series.at))
