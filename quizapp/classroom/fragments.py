"""Pieces of a question as HTML, for our own pages and for an LMS."""

from collections.abc import Iterable

from quizapp.formula.table import Block, Table
from quizapp.prose.markup import html
from quizapp.questions.model import Question

# An LMS keeps no style sheet, so a table carries what it needs to be legible.
_CELL = 'style="padding:.1em .6em;text-align:{}"'


def blocks_html(blocks: Iterable[Block]) -> str:
    return "".join(table_html(block) if isinstance(block, Table) else _paragraphs(block) for block in blocks)


def question_html(question: Question) -> str:
    """Everything that the parts have in common."""
    return blocks_html([question.prompt, *question.tables])


def table_html(table: Table) -> str:
    titled = table.has_row_titles

    def row(cells: tuple[str, ...], tag: str) -> str:
        first = f"<th {_CELL.format('left')}>{html(cells[0])}</th>" if titled else ""
        rest = (f"<{tag} {_CELL.format('right')}>{html(cell)}</{tag}>" for cell in cells[titled:])
        return f"<tr>{first}{''.join(rest)}</tr>"

    caption = f"<caption>{html(table.caption)}</caption>" if table.caption else ""
    header = row(table.header, "th") if any(table.header) else ""
    rows = "".join(row(cells, "td") for cells in table.rows)
    return f'<table class="data" border="1" style="border-collapse:collapse">{caption}{header}{rows}</table>'


def _paragraphs(text: str) -> str:
    return f"<p>{html(text.strip())}</p>" if text.strip() else ""
