"""Deck text, tables and solutions as lines of a given width. No text is ever parsed as markup."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from textual.content import Content

from quizapp.formula.table import Block, Table
from quizapp.prose.markup import spans
from quizapp.tui.lines import clickable

BLANK = Content()
MUTED = "$foreground 65%"
_STYLES = {"": "", "bold": "bold", "code": "$text-secondary", "maths": "$text-secondary"}
_LIT = "bold $text-accent"


def styled(text: str, style: str = "") -> Content:
    content = Content.assemble(
        *((span.text, _STYLES[span.style]) if span.style else span.text for span in spans(text))
    )
    return content.stylize_before(style) if style else content


def wrapped(text: str | Content, width: int, style: str = "", lead: str | Content = "") -> list[Content]:
    """Later lines hang under the text that follows `lead`."""
    content = styled(text, style) if isinstance(text, str) else text
    lead = Content(lead) if isinstance(lead, str) else lead
    room = max(4, width - lead.cell_length)
    lines = content.split("\n", allow_blank=True)
    lines = [piece for line in lines for piece in (line.wrap(room) if line.cell_length > room else [line])]
    return (
        [(" " * lead.cell_length if index else lead) + line for index, line in enumerate(lines)]
        if lead
        else lines
    )


def rule(title: str, width: int) -> Content:
    start = Content.styled(f"{title} " if title else "", "bold $text-primary")
    return start + Content.styled("─" * (width - start.cell_length), "$foreground 25%")


def blocks(items: Iterable[Block], width: int) -> list[Content]:
    lines = []
    for item in items:
        if isinstance(item, Table):
            lines += table(item, width, boxed=False)
        elif " = " in item and "\n" not in item:  # a step that wraps hangs under its start
            first, *rest = wrapped(item, width - 4) if len(item) > width else wrapped(item, width)
            lines += [first, *("    " + line for line in rest)]
        else:
            lines += wrapped(item, width)
    return lines


def table(data: Table, width: int, lit: Collection[str] = (), boxed: bool = True) -> list[Content]:
    """Cells that hold the `lit` names stand out, with their names. Too wide a table continues below."""
    rows = [[styled(cell) for cell in row] for row in data.rows]
    for name, row, column in data.cells:
        if name in lit:
            mark = name.upper() if name in ("tp", "fp", "fn", "tn") else "▸"
            rows[row][column] = Content.styled(f"{mark} {rows[row][column].plain}", _LIT)
    if data.has_row_titles:
        rows = [[row[0].stylize_before(MUTED), *row[1:]] for row in rows]
    header = [styled(cell, MUTED) for cell in data.header] if any(data.header) else []
    widths = [
        max(cell.cell_length for cell in column)
        for column in zip(*filter(None, [header, *rows]), strict=True)
    ]
    lines = wrapped(data.caption, width, MUTED) if data.caption else []
    for columns in _fitting(widths, width, data.has_row_titles):

        def line(row: Sequence[Content], columns: list[int] = columns) -> Content:
            cells = (_padded(row[at], widths[at], at == 0 and data.has_row_titles) for at in columns)
            return (
                _edge("│ ") + _edge(" │ ").join(cells) + _edge(" │")
                if boxed
                else "  " + Content("   ").join(cells)
            )

        top, middle, bottom = (
            _edge(left + joint.join("─" * (widths[at] + 2) for at in columns) + right)
            for left, joint, right in ("╭┬╮", "├┼┤", "╰┴╯")
        )
        head = [line(header), *[middle] * boxed] if header else []
        lines += [top, *head, *map(line, rows), bottom] if boxed else [*head, *map(line, rows)]
    return lines


def _edge(text: str) -> Content:
    return Content.styled(text, "$foreground 30%")


def _padded(cell: Content, width: int, left: bool) -> Content:
    return cell.pad_right(width - cell.cell_length) if left else cell.pad_left(width - cell.cell_length)


def _centred(text: Content, width: int) -> Content:
    return (" " * ((width - text.cell_length) // 2) + text).truncate(width, pad=True)


def _fitting(widths: Sequence[int], width: int, titled: bool) -> Iterator[list[int]]:
    """Runs of columns that fit, each after the row titles."""
    run = start = [0] if titled else []
    for column in range(len(start), len(widths)):
        if run != start and sum(widths[at] + 3 for at in (*run, column)) + 1 > width:
            yield run
            run = start
        run = [*run, column]
    yield run


def meter(share: float, width: int) -> Content:
    filled = round(share * width) or int(share > 0)
    return Content.assemble(("━" * filled, "$primary"), ("─" * (width - filled), "$foreground 30%"))


@lru_cache(maxsize=64)
def buttons(choices: tuple[tuple[str, str, str, str], ...], width: int) -> list[Content]:
    """Three lines of boxes, each a key, a label, a remark and a style. A click presses the key."""
    gap = " " * (width >= 48)
    inner = (width + len(gap)) // len(choices) - 2 - len(gap)
    boxes = []
    for key, label, remark, style in choices:
        text = Content.assemble((key, "bold $accent"), " ", (label, "bold"))
        roomy = text.cell_length + len(remark) + 2 <= inner
        text += Content.styled(f"  {remark}" if remark and roomy else "", MUTED)
        under = "" if roomy else remark[:inner]
        side = Content.styled("│", style)
        box = (
            Content.styled(f"╭{'─' * inner}╮", style),
            side + _centred(text, inner) + side,
            Content.styled(f"╰{under:─^{inner}}╯", style),
        )
        boxes.append([clickable(line, f"app.simulate_key({key!r})") for line in box])
    return [Content(gap).join(row) for row in zip(*boxes, strict=True)]
