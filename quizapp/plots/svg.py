"""A plot as self-contained SVG, for pages. It prints well in black and white."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quizapp.formula.functions import Array
from quizapp.plots.canvas import without_repeats
from quizapp.plots.model import Bars, Intervals, Line, Note, Plot, Points, Rule, Series
from quizapp.plots.scale import Scale, finite, scales
from quizapp.prose.safe import clean

_COLOURS = {"main": "#0b6e99", "other": "#8a4fa8", "wrong": "#c0392b", "focus": "#111", "guide": "#888"}
# Each starts from the point that it marks.
_SHAPES = {
    "●": "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "○": "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "◆": "m0-5l5 5l-5 5l-5-5z",
    "×": "m-4-4l8 8m0-8l-8 8",
}
_LETTER = 6.6
_CROWD = 300


@dataclass(frozen=True)
class _Frame:
    x: Scale
    y: Scale
    left: float
    top: float
    width: float
    height: float

    def across(self, values: ArrayLike) -> Array:
        return np.round(self.left + self.x.share(values) * self.width, 1)

    def down(self, values: ArrayLike) -> Array:
        return np.round(self.top + (1 - self.y.share(values)) * self.height, 1)


def as_svg(plot: Plot, width: int = 440, height: int | None = None) -> str:
    """An `<svg>` element with all its text escaped, to put in a page as it is."""
    height = height or 90 + 15 * plot.height
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", viewBox=f"0 0 {width} {height}")
    svg.attrib |= {"width": str(width), "height": str(height), "font-family": "sans-serif", "font-size": "12"}
    svg.set("style", "max-width:100%;height:auto")
    SubElement(svg, "title").text = clean(plot.title)
    _add(svg, "rect", width=width, height=height, fill="#fff")
    x, y = scales(plot)
    left = 30 + _LETTER * max((len(text) for _, text in y.ticks(6)), default=0)
    top = _legend(svg, plot, left, width)
    frame = _Frame(x, y, left, top, width - left - 18, height - top - 42)
    _text(svg, left, 16, plot.title, "start").set("font-weight", "bold")
    _axes(svg, frame)
    for series in plot.series:
        _draw(svg, series, frame)
    return tostring(svg, encoding="unicode")


def _legend(svg: Element, plot: Plot, left: float, width: int) -> float:
    """Returns how far down it reaches."""
    x, y = left, 32
    for series in plot.legend:
        length = 30 + _LETTER * len(series.label)
        if x > left and x + length > width:
            x, y = left, y + 16
        sample = f"M{x + 8} {y}{_SHAPES[series.glyph]}" if isinstance(series, Points) else f"M{x} {y}h16"
        _path(svg, f"M{x} {y - 4}h16v8h-16z" if isinstance(series, Bars) else sample, series)
        _text(svg, x + 20, y + 4, series.label, "start")
        x += length
    return y + 14 if plot.legend else 28


def _axes(svg: Element, frame: _Frame) -> None:
    bottom = frame.top + frame.height
    widest = max((len(text) for _, text in frame.x.ticks(8)), default=0)
    marks = ""
    for value, text in frame.x.ticks(min(8, int(frame.width / (_LETTER * widest + 20)))):
        marks += f"M{frame.across(value)} {bottom}v4"
        _text(svg, float(frame.across(value)), bottom + 17, text)
    for value, text in frame.y.ticks(6):
        _add(svg, "path", d=f"M{frame.left} {frame.down(value)}h{frame.width}", stroke="#e6e6e6")
        _text(svg, frame.left - 6, float(frame.down(value)) + 4, text, "end")
    outline = f"M{frame.left} {frame.top}V{bottom}h{frame.width}"
    _add(svg, "path", d=outline + marks, stroke="#555", fill="none")
    _text(svg, frame.left + frame.width / 2, bottom + 35, frame.x.axis.label)
    _text(svg, -frame.top - frame.height / 2, 14, frame.y.axis.label).set("transform", "rotate(-90)")


def _draw(svg: Element, series: Series, frame: _Frame) -> None:
    match series:
        case Points():
            _points(svg, series, frame)
        case Line():
            x, y = finite(series.x, series.y)
            halves = without_repeats(
                *(np.rint(2 * at).astype(int) for at in (frame.across(x), frame.down(y)))
            )
            _path(svg, "M" + _each("{} {}L", halves[0] / 2, halves[1] / 2)[:-1], series)
        case Bars():
            edges, tops = frame.across(series.edges), frame.down(series.base + series.heights)
            base = frame.down(series.base)
            _path(svg, _each(f"M{{}} {base}V{{}}H{{}}V{base}z", edges[:-1], tops, edges[1:]), series)
        case Intervals(upright=True):
            at, low, high = finite(series.at, series.low, series.high)
            _path(svg, _each("M{} {}V{}", frame.across(at), frame.down(low), frame.down(high)), series)
        case Intervals():
            at, low, high = finite(series.at, series.low, series.high)
            _path(svg, _each("M{} {}H{}", frame.across(low), frame.down(at), frame.across(high)), series)
        case Rule(upright=True):
            _path(svg, f"M{frame.across(series.at)} {frame.top}v{frame.height}", series)
        case Rule():
            _path(svg, f"M{frame.left} {frame.down(series.at)}h{frame.width}", series)
        case Note():
            anchor, shift = {"left": ("end", -8), "centre": ("middle", 0), "right": ("start", 8)}[series.side]
            across, down = float(frame.across(series.x)), float(frame.down(series.y))
            _text(svg, across + shift, down + 4, series.text, anchor)


def _points(svg: Element, points: Points, frame: _Frame) -> None:
    x, y = finite(points.x, points.y)
    if len(x) <= _CROWD:
        _path(svg, _each("M{} {}" + _SHAPES[points.glyph], frame.across(x), frame.down(y)), points)
        return
    # Small squares shaded by how many points each holds keep the file small, whatever the crowd.
    columns, rows = round(frame.width / 4), round(frame.height / 4)
    counts = np.bincount(frame.x.cells(x, columns) * rows + frame.y.cells(y, rows))
    depths = np.ceil(4 * np.sqrt(counts / counts.max()))
    for depth in range(1, 5):
        column, row = np.divmod(np.flatnonzero(depths == depth), rows)
        across = round(frame.left) + 4 * column
        down = round(frame.top + frame.height) - 4 * (row + 1)
        squares = _each("M{:.0f} {:.0f}h4v4h-4z", across, down)
        _add(svg, "path", d=squares, fill=_COLOURS[points.tone], opacity=0.2 + depth / 5)


def _each(template: str, *columns: NDArray[np.number]) -> str:
    return "".join(template.format(*row) for row in zip(*(c.tolist() for c in columns), strict=True))


def _path(svg: Element, outline: str, series: Series) -> None:
    colour = _COLOURS[series.tone]
    look: dict[str, object] = {"stroke": colour, "stroke_width": 1.8, "fill": "none"}
    match series:
        case Points(glyph="●" | "◆"):
            look |= {"fill": colour, "stroke_width": 1}
        case Bars():
            look |= {"fill": colour, "stroke": "#fff", "stroke_width": 0.5}
        case Line(dotted=True) | Rule():
            look |= {"stroke_dasharray": "4 3", "stroke_width": 1.2}
        case Intervals(heavy=True):
            look |= {"stroke_width": 4}
    if outline.strip("M"):
        _add(svg, "path", d=outline, **look)


def _text(svg: Element, x: float, y: float, text: str, anchor: str = "middle") -> Element:
    element = _add(svg, "text", x=round(x, 1), y=round(y, 1), text_anchor=anchor, fill="#222")
    element.text = clean(text)
    return element


def _add(svg: Element, tag: str, **attributes: object) -> Element:
    return SubElement(svg, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
