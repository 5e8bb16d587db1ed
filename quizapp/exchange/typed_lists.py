"""Lists that are typed or pasted, and so follow none of the rules of CSV."""

import re
from collections.abc import Iterator

from quizapp.files.tables import Row, Table

# What people type between a term and its meaning, where no spreadsheet is involved.
_TYPED_SEPARATORS = (" - ", " – ", " — ", " :: ", " = ", ": ")
_ASKED = re.compile(r"^(?:q|question|front) ?\d*: ", re.IGNORECASE | re.MULTILINE)
_ANSWERED = re.compile(r"^(?:a|answer|back) ?\d*: ", re.IGNORECASE | re.MULTILINE)


def card_rows(table: Table, separator: str | None, card_separator: str | None) -> Iterator[Row]:
    """The table's own rows, unless its text is laid out in some other way."""
    if table.grid is not None:
        return table.rows()
    if not separator and _ASKED.search(table.text[:2000]) and _ANSWERED.search(table.text[:5000]):
        return _split_at_labels(table)
    if not separator and not card_separator and _is_in_pairs(table.text):
        return _split_plainly(table, "\n", "\n\n")
    if not card_separator and (inner := _inside_one_line(table.text, separator)):
        return _split_plainly(table, inner, ";")
    if not card_separator and table.separator == "\t" and _has_stray_quote(table.text):
        return _split_plainly(table, "\t", "\n")
    separator = separator or _typed_separator(table)
    if card_separator or len(separator or "") > 1:
        return _split_plainly(
            table, separator or ("\t" if "\t" in table.text else ","), card_separator or "\n"
        )
    if table.separator == "|":  # A Markdown table has a rule under its header.
        return (row for row in table.rows() if not re.fullmatch("[-:]*---[-:]*", "".join(row.cells)))
    return table.rows()


def _is_in_pairs(text: str) -> bool:
    """Whether each card is a question, its answer on the next line, and a blank line."""
    cards = [card.split("\n") for card in text.strip().split("\n\n", 200)[:200]]
    if len(cards) < 2 or any(len(lines) != 2 for lines in cards):
        return False
    return all(
        front.rstrip().endswith("?") or not re.search(r"[\t,;|:=]| [-–—] ", front) for front, _ in cards
    )


def _inside_one_line(text: str, separator: str | None) -> str:
    """Quizlet can put semicolons between cards. If it has, this is what stands between their sides."""
    cards = text.strip().rstrip(";").split(";") if "\n" not in text.strip() else []
    fitting = (mark for mark in ([separator] if separator else "\t,") if all(mark in card for card in cards))
    return next(fitting, "") if len(cards) > 2 else ""


def _has_stray_quote(text: str) -> bool:
    """Quizlet quotes nothing, so a side that starts with a quotation mark would swallow the cards below."""
    opened = '"' in text and re.search(r'(?m)(?:^|\t)"[^"\n]*+\n[^"\t]*+\t', text)
    return bool(opened) and all(line.count("\t") == 1 for line in text.split("\n") if line.strip())


def _split_at_labels(table: Table) -> Iterator[Row]:
    """Cards written as `Q: …` with `A: …` below."""
    line = table.first_line
    for card in _ASKED.split(table.text):
        if card.strip():
            yield Row(line, [side.strip() for side in _ANSWERED.split(card, 1)])
        line += card.count("\n")


def _typed_separator(table: Table) -> str | None:
    """A separator such as ` - `, if more lines hold it than hold the table's own."""
    lines = [line for line in table.text.split("\n", 200)[:200] if line.strip()]
    counts = {mark: sum(mark in line for line in lines) for mark in (table.separator, *_TYPED_SEPARATORS)}
    best = max(counts, key=counts.__getitem__)
    return best if best != table.separator and counts[best] > 0.6 * len(lines) else None


def _split_plainly(table: Table, separator: str, between_cards: str) -> Iterator[Row]:
    """Quizlet's way: no quoting, and everything after the first separator is the answer."""
    line = table.first_line
    for card in table.text.split(between_cards):
        front, _, back = card.partition(separator)
        if card.strip():
            yield Row(
                line + front[: len(front) - len(front.lstrip())].count("\n"), [front.strip(), back.strip()]
            )
        line += card.count("\n") + between_cards.count("\n")
