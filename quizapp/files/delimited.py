"""Text with separators between its cells: finding the separator, splitting, and writing."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from quizapp.errors import UserError

# Where two fit equally well the earlier wins: it is the less likely to be part of a cell.
SEPARATORS = "\t;,|"
ROW_LIMIT = 5_000_000
LINE_LIMIT = 10_000_000  # Bytes. A card may have a picture written out inside it.
COLUMN_LIMIT = 100_000
_SAMPLE_ROWS = 200
_SAMPLE_BYTES = 500_000
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?%?")

csv.field_size_limit(LINE_LIMIT)


def check_size(data: bytes, name: str) -> None:
    # Counting every line would slow ordinary files, whose first lines show them to be far from the limit.
    top = data[:_SAMPLE_BYTES]
    if top.count(b"\n") * len(data) > len(top) * ROW_LIMIT / 2 and data.count(b"\n") > ROW_LIMIT + 1:
        raise UserError(f"{name} is too long: the limit is {ROW_LIMIT:,} rows.")
    start = 0
    while len(data) - start > LINE_LIMIT:
        start = data.rfind(b"\n", start, start + LINE_LIMIT + 1) + 1
        if not start:
            raise UserError(f"{name} has a line that is too long: the limit is {LINE_LIMIT:,} bytes.")


def split_records(data: bytes, separator: str, name: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    """The line on which each record starts, and its cells. A quoted cell may span lines."""
    latest = ""

    def lines() -> Iterator[str]:
        nonlocal latest
        for line in io.BytesIO(data):
            latest = line.decode(errors="ignore")  # A sample can end inside a character.
            yield latest

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        done = reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > done + 1:
                raise UserError(
                    f'{name}, line {first_line + done}: a cell opens with a quotation mark (") '
                    "that is not closed at the end of the cell."
                ) from None
            cells = _split_loosely(latest, separator)
        if len(cells) > COLUMN_LIMIT:
            raise UserError(
                f"{name}, line {first_line + done} is too wide: the limit is {COLUMN_LIMIT:,} cells."
            )
        yield first_line + done, cells


def _split_loosely(line: str, separator: str) -> list[str]:
    """A line typed by hand, in which quotation marks that do not wrap a whole cell are just text."""
    mark = re.escape(separator)
    cell = rf'{mark}(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))'
    return [quoted.replace('""', '"') or bare for quoted, bare in re.findall(cell, separator + line)]


def find_separator(data: bytes, spaces: bool = False) -> str:
    """The separator that splits the text most evenly. `spaces` allows a space where no other splits it."""
    sample = data[:_SAMPLE_BYTES]
    fits = {separator: _fit(sample, separator) for separator in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return " " if spaces and not fits[best][0] else best


def _fit(sample: bytes, separator: str) -> tuple[int, int, int]:
    rows: list[list[str]] = []
    with suppress(UserError):  # The wrong separator, or the end of the sample, can break a quoted cell.
        records = (cells for _, cells in split_records(sample, separator, "", 1) if cells)
        rows.extend(islice(records, _SAMPLE_ROWS))
    # Titles and notes stand at the top, so the later half shows best what the table is like.
    widths = Counter(len(cells) for cells in rows[len(rows) // 2 :] if len(cells) > 1)
    evenness = widths.total() + max(widths.values(), default=0)
    stray_quotes = sum('"' in cell for cells in rows for cell in cells)
    # Decimal commas split the data as evenly as the semicolons do, but they do not split the header.
    unbroken = next((count for count, cells in enumerate(reversed(rows)) if len(cells) < 2), len(rows))
    return evenness, -stray_quotes, unbroken


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Rows as CSV in which no cell can act as a formula. Encode it as "utf-8-sig" for Excel."""
    out = io.StringIO()
    csv.writer(out).writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _looks_like_formula(cell) else cell


def unguard(cell: str) -> str:
    """A cell without the apostrophe that `csv_text` put before it, if it did."""
    return cell[1:] if cell.startswith("'") and _looks_like_formula(cell) else cell


def _looks_like_formula(cell: str) -> bool:
    # Looking past apostrophes guards text that already starts with one, so that `unguard` is exact.
    return cell.lstrip("'").lstrip().startswith(("=", "+", "-", "@")) and not _PLAIN_NUMBER.fullmatch(cell)
