"""A plot as plain data. `terminal`, `svg` and `table` each present the same one."""

from dataclasses import dataclass
from typing import Literal

from quizapp.formula.functions import Array
from quizapp.formula.table import Table

Tone = Literal["main", "other", "wrong", "focus", "guide"]
"""What a mark is for. It picks the colour; shapes and labels must tell marks apart without it."""


@dataclass(frozen=True)
class Axis:
    label: str
    limits: tuple[float, float] | None = None
    """By default, a little wider than the data."""
    ticks: tuple[tuple[float, str], ...] | None = None
    """By default, round numbers."""
    whole: bool = False


@dataclass(frozen=True, eq=False)
class Points:
    x: Array
    y: Array
    label: str = ""
    tone: Tone = "main"
    glyph: Literal["●", "○", "◆", "×"] = "●"


@dataclass(frozen=True, eq=False)
class Line:
    x: Array
    y: Array
    label: str = ""
    tone: Tone = "main"
    dotted: bool = False


@dataclass(frozen=True, eq=False)
class Bars:
    edges: Array
    """Ascending, and one more than the heights."""
    heights: Array
    label: str = ""
    tone: Tone = "main"
    base: float = 0


@dataclass(frozen=True, eq=False)
class Intervals:
    at: Array
    low: Array
    high: Array
    label: str = ""
    tone: Tone = "main"
    upright: bool = True
    heavy: bool = False


@dataclass(frozen=True)
class Rule:
    """A line right across the plot."""

    at: float
    label: str = ""
    tone: Tone = "guide"
    upright: bool = False


@dataclass(frozen=True)
class Note:
    """Words inside the plot."""

    x: float
    y: float
    text: str
    tone: Tone = "main"
    side: Literal["left", "centre", "right"] = "centre"
    """Where the words stand, seen from the point."""


Series = Points | Line | Bars | Intervals | Rule | Note


@dataclass(frozen=True)
class Plot:
    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    """Later ones are drawn over earlier ones. Those with a label make the legend."""
    table: Table | None = None
    """The plot in figures, where listing its series would not say it well."""
    height: int = 14
    """The lines that it asks for in a terminal."""

    @property
    def legend(self) -> list[Points | Line | Bars | Intervals | Rule]:
        return [series for series in self.series if not isinstance(series, Note) and series.label]
