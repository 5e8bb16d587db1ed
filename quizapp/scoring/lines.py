"""Text laid out to a width, as lines of styled segments that the command and the screen both show."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

HEADING, STRONG, QUIET = Style(bold=True, color="cyan"), Style(bold=True), Style(dim=True)
Line = list[Segment]
Cell = str | Segment
PROSE_WIDTH = 100
GAP = 2


def heading(text: str, remark: str, width: int) -> list[Line]:
    """A section's title after a blank line, with a remark beside it or, failing room, under it."""
    if cell_len(text + remark) + GAP <= width:
        return [[], [Segment(text, HEADING), Segment(" " * GAP + remark if remark else "", QUIET)]]
    return [[], *paragraph(text, width, HEADING), *paragraph(remark, width, QUIET)]


def paragraph(
    text: str, width: int, style: Style | None = None, first: str = "", rest: str = ""
) -> list[Line]:
    """Wrapped text, with `first` before its first line and `rest` before the others."""
    room = min(width, PROSE_WIDTH)
    room = max(room // 2, room - (cell_len(text) - len(text)))  # Some characters take two cells.
    wrapped = textwrap.wrap(text, room, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
    return [[Segment(line, style)] for line in wrapped]


def remarks(texts: Iterable[str], width: int) -> list[Line]:
    lines = [line for text in texts for line in paragraph(text, width, first="• ", rest="  ")]
    return [[], *lines] if lines else []


def figures(rows: Sequence[tuple[str, str, str]], width: int) -> list[Line]:
    """A name, a value and a comment on each line."""
    starts = grid([[name, Segment(value, STRONG)] for name, value, _ in rows])
    lines = []
    for start, (_, _, comment) in zip(starts, rows, strict=True):
        used = length(start) + GAP
        if width - used < 24:
            lines += [start, *paragraph(comment, width, QUIET, " " * 4, " " * 4)]
        else:
            first, *rest = paragraph(comment, width - used, QUIET) or [[]]
            lines += [[*start, Segment(" " * GAP), *first], *([Segment(" " * used), *line] for line in rest)]
    return lines


def grid(rows: Sequence[Sequence[Cell]]) -> list[Line]:
    """Indented columns: the first aligned left, and the others right."""
    cells = [[cell if isinstance(cell, Segment) else Segment(cell) for cell in row] for row in rows]
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*cells, strict=True)]
    lines = []
    for title, *rest in cells:
        line = [Segment(" " * GAP + set_cell_size(title.text, widths[0]), title.style)]
        for cell, size in zip(rest, widths[1:], strict=True):
            line.append(Segment(" " * (GAP + size - cell_len(cell.text)) + cell.text, cell.style))
        lines.append(line)
    return lines


def fitted_grid(rows: Sequence[Sequence[Cell]], width: int) -> list[Line]:
    """A grid whose columns, if they do not all fit, go on in another grid below."""
    count = len(rows[0])
    while count > 2 and length(grid([row[:count] for row in rows])[0]) > width:
        count -= 1
    lines = grid([row[:count] for row in rows])
    if count < len(rows[0]):
        lines += [[], *fitted_grid([[row[0], *row[count:]] for row in rows], width)]
    return lines


def side_by_side(lines: Sequence[Line], width: int) -> list[Line]:
    """Short lines in as many columns as fit, read downwards."""
    size = max(map(length, lines)) + GAP
    height = -(-len(lines) // max(1, width // size))
    return [
        [span for line in lines[row::height] for span in (*line, Segment(" " * (size - length(line))))][:-1]
        for row in range(height)
    ]


def length(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)
