"""A plot as terminal text of any size: a title, labelled axes and a legend around the canvas."""

from collections.abc import Mapping

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from quizapp.plots.canvas import Canvas, sample_of
from quizapp.plots.model import Plot, Rule, Series
from quizapp.plots.scale import Scale, scales
from quizapp.prose.safe import clean

Palette = Mapping[str, Style]
"""A style for each tone, and for "title" and "text"."""
PALETTE: Palette = {
    "main": Style(color="cyan"),
    "other": Style(color="magenta"),
    "wrong": Style(color="red"),
    "focus": Style(bold=True),
    "guide": Style(dim=True),
    "title": Style(bold=True),
    "text": Style(),
}
Runs = list[tuple[str, str]]
"""Pieces of one line, each with its key in the palette."""
_ROOMY = 13


def draw(plot: Plot, width: int, height: int, palette: Palette = PALETTE) -> list[list[Segment]]:
    """Exactly `height` lines of `width` cells."""
    return [
        Segment.adjust_line_length(
            [Segment(text, palette[key]) for text, key in runs], width, palette["text"]
        )
        for runs in _lines(plot, width, height)[:height]
    ]


def _lines(plot: Plot, width: int, height: int) -> list[Runs]:
    roomy = height >= _ROOMY
    head, foot = _head(plot, width, height), _foot(plot, width, height)
    rows = max(1, height - len(head) - len(foot) - 1 - roomy)
    x, y = scales(plot)
    if rows % 2 == 0 and any(_halves(series, y) for series in plot.series):
        head, rows = [*head, []], rows - 1  # only an odd number of rows has a middle one
    labels = {rows - 1 - int(y.cells(value, rows)): text for value, text in y.ticks(min(6, (rows + 1) // 2))}
    gutter = max(map(len, labels.values()), default=0)
    canvas = Canvas(x, y, max(1, width - gutter - 1), rows)
    for series in plot.series:
        canvas.draw(series)
    body: list[Runs] = [
        [(labels.get(row, "").rjust(gutter), "text"), ("┤" if row in labels else "│", "guide"), *runs]
        for row, runs in enumerate(canvas.rows())
    ]
    return [*head, *body, *_x_axis(x, gutter, canvas.width, roomy), *foot]


def _halves(series: Series, y: Scale) -> bool:
    return isinstance(series, Rule) and not series.upright and abs(float(y.share(series.at)) - 0.5) < 1e-6


def _head(plot: Plot, width: int, height: int) -> list[Runs]:
    title: Runs = [(_one_line(plot.title), "title")]
    label: Runs = [(f"↑ {_one_line(plot.y.label)}", "text")] if plot.y.label else []
    together = [*title, ("  ", "text"), *label]
    if not label or (height < _ROOMY and (_length(together) <= width or height < 8)):
        return [together]
    return [title, label]


def _foot(plot: Plot, width: int, height: int) -> list[Runs]:
    """The legend, on as many lines as it needs and the plot can spare, and the label of the x axis."""
    label = f"{_one_line(plot.x.label)} →" if plot.x.label else ""
    entries: list[Runs] = [
        [(sample_of(series), series.tone), (f" {_one_line(series.label)}  ", "text")]
        for series in plot.legend
    ]
    lines: list[Runs] = [[]]
    if sum(map(_length, entries)) + cell_len(label) > width and height >= 9:
        lines.append([])
    for entry in entries:
        if _length(lines[-1] + entry) - 2 > width and len(lines) < height // 4:
            lines.append([])
        if _length(lines[-1] + entry) <= (width + 2 if len(lines) > 1 else width - cell_len(label)):
            lines[-1] += entry
    lines[0].append((" " * (width - _length(lines[0]) - cell_len(label)) + label, "text"))
    return lines


def _x_axis(x: Scale, gutter: int, width: int, roomy: bool) -> list[Runs]:
    """With little room, the numbers stand in the axis and not under it."""
    widest = max((len(text) for _, text in x.ticks(8)), default=0)
    line, numbers, end = ["─"] * width, list[tuple[str, str]](), 0
    for value, text in x.ticks(min(11, (width + 4) // (widest + 4))):
        column = int(x.cells(value, width))
        start = min(max(column - len(text) // 2, 0), width - len(text))
        if start >= end + bool(end):
            line[column] = "┬"
            numbers += [((" " if roomy else "─") * (start - end), "guide"), (text, "text")]
            end = start + len(text)
    corner = " " * gutter + "└"
    if roomy:
        return [[(corner + "".join(line), "guide")], [(" " * len(corner), "guide"), *numbers]]
    return [[(corner, "guide"), *numbers, ("─" * (width - end), "guide")]]


def _one_line(text: str) -> str:
    return clean(text).replace("\n", " ")


def _length(runs: Runs) -> int:
    return sum(cell_len(text) for text, _ in runs)
