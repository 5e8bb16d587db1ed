"""Deck text as the HTML of an Anki field, with its maths left for MathJax."""

import re
from collections.abc import Sequence
from html import escape

from quizapp.formula.table import Block, Table
from quizapp.prose import cloze
from quizapp.prose.markup import Span, code_in, pieces, plain, span_html
from quizapp.prose.regions import Region, has_markup
from quizapp.prose.safe import clean

_DISPLAYED = ("$$", "\\[", "[$$]")


def blocks_html(blocks: Sequence[Block], is_cloze: bool = False) -> str:
    if len(blocks) == 1 and isinstance(blocks[0], str):
        return _text_html(blocks[0], is_cloze)
    return "".join(
        f"<p>{_text_html(block)}</p>" if isinstance(block, str) else _table_html(block) for block in blocks
    )


def _table_html(table: Table) -> str:
    rows = [("th", table.header)] * any(table.header) + [("td", row) for row in table.rows]
    body = "".join(
        f"<tr>{''.join(f'<{tag}>{_text_html(cell)}</{tag}>' for cell in cells)}</tr>" for tag, cells in rows
    )
    caption = table.caption and f"<div>{_text_html(table.caption)}</div>"
    return f'<div class="scroll">{caption}<table>{body}</table></div>'


def _text_html(text: str, is_cloze: bool = False) -> str:
    if is_cloze:
        text = _with_braces_apart(text)
    html = "".join(map(_piece_html, pieces(text))) if has_markup(text) else span_html(Span(clean(text), ""))
    # Anki would play this, or run LaTeX on it.
    return re.sub(r"\[(?=sound:|latex\]|\$\$?\])", "&#91;", html) if "[" in html else html


def _piece_html(piece: Span | Region) -> str:
    if isinstance(piece, Span):
        return span_html(piece)
    if piece.is_code:
        return span_html(Span(code_in(piece), "code"))
    if piece.opener == "[latex]" and "{{c" not in piece.body:  # running text, which MathJax cannot set
        return span_html(Span(plain(f"[latex]{piece.body}[/latex]"), ""))
    latex = escape(piece.body.replace("\n", " "), quote=False)
    return rf"\[{latex}\]" if piece.opener in _DISPLAYED else rf"\({latex}\)"


def _with_braces_apart(text: str) -> str:
    """Anki ends a deletion at the first `}}`, so an answer's own closing braces get a space after them."""
    deletions = cloze.deletions(text)
    if not deletions:
        return text
    first, last = deletions[0].start, max(deletion.end for deletion in deletions)
    closers = {deletion.end - back for deletion in deletions for back in (1, 2)}
    return re.sub(
        r"\}(?=\})",
        lambda brace: "} " if first < brace.start() < last and brace.start() not in closers else "}",
        text,
    )
