"""A lab as lines of text: plots on the left, controls and figures on the right, remarks below."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style

from quizapp.formula.table import Table
from quizapp.lab.bench import Bench, Reading
from quizapp.lab.model import UNDEFINED, Control, View
from quizapp.plots.model import Plot
from quizapp.plots.terminal import Palette, draw

Row = list[Segment]
_GAP = 2
_LABEL = 11
_SIDE = 28
_TALL = 28
_SMALLEST = 74, 20
"""Below this, the plots stand one under another and the lab scrolls."""


def lay_out(bench: Bench, width: int, height: int, palette: Palette) -> list[Row]:
    """Exactly `height` rows, or in a small terminal as many as it takes."""
    view = bench.view()
    remarks = _remarks(bench, view, width, palette)
    side = min(46, _SIDE + max(0, width - 76) // 4) if width >= 2 * _SIDE else width
    controls, figures = _controls(bench, side, palette), _figures(bench, view, side, palette)
    panel = [*controls, [], *figures]
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        across, down = width - side - _GAP if side < width else width, max(9, min(height - 3, 12))
        stack = [line for row in view.plots for plot in row for line in draw(plot, across, down, palette)]
        if side < width:
            return [*remarks, *_beside([stack, panel], palette)]
        return [*controls, *remarks, *figures, [], *stack]
    top: list[Row] = [[]] if height >= _TALL else []
    room = height - 2 * len(top) - max(len(remarks), 3)
    for step in view.working:
        if len(longer := [*panel, [], *_working(step, side, palette)]) > room:
            break
        panel = longer
    body = [*top, *_beside([_plots(view.plots, width - side - _GAP, room, palette), panel], palette)]
    return [*body, *[[]] * (height - len(body) - len(remarks)), *remarks]


def _plots(rows: Sequence[Sequence[Plot]], width: int, height: int, palette: Palette) -> list[Row]:
    lines: list[Row] = []
    gap = int(height >= _TALL)
    height -= gap * (len(rows) - 1)
    wanted = sum(row[0].height for row in rows)
    for row in rows:
        share = round(height * row[0].height / wanted)
        height, wanted = height - share, wanted - row[0].height
        each, extra = divmod(width - _GAP * (len(row) - 1), len(row))
        drawn = [draw(plot, each + (at < extra), share, palette) for at, plot in enumerate(row)]
        lines += _beside(drawn, palette) + [[Segment(" " * width, palette["text"])]] * (gap if wanted else 0)
    return lines


def _beside(columns: Sequence[list[Row]], palette: Palette) -> list[Row]:
    gap = Segment(" " * _GAP, palette["text"])
    rows = zip_longest(*columns, fillvalue=Row())
    return [[segment for part in row for segment in (gap, *part)][1:] for row in rows]


def _controls(bench: Bench, width: int, palette: Palette) -> list[Row]:
    return [_control(bench, control, width, palette) for control in bench.controls]


def _control(bench: Bench, control: Control, width: int, palette: Palette) -> Row:
    value, is_selected = bench.settings[control.name], control.name == bench.selected
    is_movable = control.name in bench.movable
    style = palette["focus" if is_selected else "text" if is_movable else "guide"]
    label = Segment(f"{'▸' if is_selected else ' '} {control.name:<{_LABEL}}", style)
    text, room, place = control.show(value), width - _LABEL - 2, control.values.index(value)
    if not is_movable:
        return [label, Segment(text.rjust(room), style)]
    last = len(control.values) - 1
    if control.is_choice:
        text = f"{'‹' if place else ' '} {text} {'›' if place < last else ' '}"
        return [label, Segment(text.rjust(room), style + _target(control.name, (place + 1) % (last + 1)))]
    length = max(2, room - max(8, len(text) + 1))
    knob = round(place / last * (length - 1))
    track = [
        Segment(
            "━" if cell < knob else "●" if cell == knob else "─",
            (style if cell <= knob else palette["guide"])
            + _target(control.name, round(cell / (length - 1) * last)),
        )
        for cell in range(length)
    ]
    return [label, *track, Segment(text.rjust(room - length), style)]


@lru_cache(maxsize=1024)
def _target(name: str, place: int) -> Style:
    """What a click here sets."""
    return Style.from_meta({"control": name, "place": place})


def _figures(bench: Bench, view: View, width: int, palette: Palette) -> list[Row]:
    readings = bench.readings()
    labels = max(len(reading.label) for reading in readings)
    digits = max(6, *(len(reading.text) for reading in readings if reading.text != UNDEFINED))
    meters = [_reading(reading, labels, digits, width, palette) for reading in readings]
    return [*_table(view.table, width, palette), [], *meters]


def _table(table: Table, width: int, palette: Palette) -> list[Row]:
    """The columns share the width evenly where they can, so that they stay put as the figures change."""
    rows = [table.header, *table.rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    room = width - first - 2
    even = room // len(widths)
    widths = [even if even > max(widths) else each + (room - sum(widths)) // len(widths) for each in widths]
    lines = [f"  {row[0]:<{first}}" + "".join(map(str.rjust, row[1:], widths, strict=True)) for row in rows]
    return [[Segment(line, palette["text" if at else "guide"])] for at, line in enumerate(lines)]


def _reading(reading: Reading, labels: int, digits: int, width: int, palette: Palette) -> Row:
    text = f"  {reading.label:<{labels}} {reading.text:>{digits}}"
    row = [Segment(text, palette["text"]), Segment(" ▲▼"[reading.trend].center(3), palette["focus"])]
    if reading.share is not None and (room := width - len(text) - 3) > 2:
        whole, half = divmod(round(reading.share * room * 2), 2)
        meter = "━" * whole + "╸" * half
        row += [Segment(meter, palette["main"]), Segment("·" * (room - len(meter)), palette["guide"])]
    return row


def _working(line: str, width: int, palette: Palette) -> list[Row]:
    """One step, broken at its equals signs where it does not fit."""
    first, *sides = " ".join(line.split()).split(" = ")
    lines = textwrap.wrap(first, width, initial_indent="  ", subsequent_indent="    ")
    for side in sides:
        if len(lines[-1]) + len(side) + 3 <= width:
            lines[-1] += f" = {side}"
        else:
            lines += textwrap.wrap(f"= {side}", width, initial_indent="    ", subsequent_indent="      ")
    return [[Segment(text, palette["guide"])] for text in lines]


def _remarks(bench: Bench, view: View, width: int, palette: Palette) -> list[Row]:
    challenge = bench.challenge
    if not challenge:
        lines = [(view.observation, "title"), (bench.lab.invitation, "guide")]
    elif bench.is_settled:
        lines = [(challenge.task, "focus"), (bench.verdict(), "right"), (challenge.lesson, "text")]
    else:
        last = (bench.verdict(), "wrong") if bench.mark else ("Enter checks your answer.", "guide")
        lines = [(challenge.task, "focus"), (view.observation, "text"), last]
    return [[Segment(line, palette[key])] for text, key in lines for line in textwrap.wrap(text, width)]
