"""The one table reader: CSV, TSV and spreadsheets as rows of text that know their line.

table = next(read_tables(path))
header = table.find_header(["id", "name"]) or table.first_row()
name = header.column("name", "student")
for line, cells in table.below(header): ...
"""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.files.delimited import check_size, find_separator, split_records
from quizapp.files.text import SIZE_LIMIT, convert_to_utf8, read_bytes, read_stream

TOP_ROWS = 60  # How far down a header is looked for.
LOADED_CELL_LIMIT = 4_000_000
_TOP_CELLS = 300_000
_SAMPLE_LINE_BYTES = 100_000
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATOR_LINE = re.compile(rb'"?sep=([^\n"\w\x80-\xff])"?[,;\t ]*(\n|$)', re.IGNORECASE)


class Row(NamedTuple):
    """Cells without surrounding space, and the line (or spreadsheet row) on which they start."""

    line: int
    cells: list[str]

    def column(self, *names: str) -> int | None:
        """The position of the first of `names` that this header holds, compared by `column_key`."""
        keys = [column_key(cell) for cell in self.cells]
        return next((keys.index(key) for key in map(column_key, names) if key and key in keys), None)

    def places(self, choice: str) -> list[int]:
        """The columns that a user may mean by a name or, failing that, by a number counted from 1."""
        found = [place for place, cell in enumerate(self.cells) if cell == choice] or [
            place for place, cell in enumerate(self.cells) if column_key(cell) == column_key(choice) != ""
        ]
        numbered = [place for place in range(len(self.cells)) if str(place + 1) == choice]
        return found if len(found) == 1 else numbered or found

    @property
    def width(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)


@dataclass(frozen=True)
class Table:
    """Delimited text, split only as its rows are asked for, or the grid of a spreadsheet."""

    name: str
    data: bytes = b""
    """UTF-8."""
    separator: str = ","
    first_line: int = 1
    grid: Sequence[Sequence[str]] | None = None
    sheet: str = ""

    @cached_property
    def text(self) -> str:
        """`data` as a str, which takes up to four times the memory."""
        return self.data.decode()

    def rows(self) -> Iterator[Row]:
        """Every row that is not blank, as wide as it was written: titles and the header too."""
        records: Iterable[tuple[int, Sequence[str]]]
        if self.grid is None:
            records = split_records(self.data, self.separator, self.name, self.first_line)
        else:
            records = enumerate(self.grid, self.first_line)
        for line, written in records:
            cells = [cell.strip() for cell in written]
            if any(cells):
                yield Row(line, cells)

    def top(self) -> list[Row]:
        """The rows among which a header may stand."""
        rows, cell_count = [], 0
        for row in islice(self.rows(), TOP_ROWS):
            rows.append(row)
            cell_count += len(row.cells)
            if cell_count > _TOP_CELLS:
                break
        return rows

    def sample_below(self, row: Row, row_count: int) -> list[list[str]]:
        """Return the cells of about `row_count` evenly spaced rows after `row`."""
        if self.grid is not None:
            rest = self.grid[row.line - self.first_line + 1 :]
            return [[cell.strip() for cell in cells] for cells in rest[:: len(rest) // (row_count + 1) + 1]]
        if any("\n" in cell for top_row in self.top() for cell in top_row.cells):
            return []  # A line need not start a row.
        stream = io.BytesIO(self.data)
        start = sum(map(len, islice(stream, row.line - self.first_line + 1)))
        lines = []
        for offset in range(start - 1, len(self.data), (len(self.data) - start) // (row_count + 1) + 1):
            stream.seek(offset)
            stream.readline()
            if (line := stream.readline(_SAMPLE_LINE_BYTES)).endswith(b"\n") and line.count(b'"') % 2 == 0:
                lines.append(line)
        return [each.cells for line in dict.fromkeys(lines) for each in replace(self, data=line).rows()]

    def find_header(self, names: Iterable[str]) -> Row | None:
        """The top row that holds most of these column names, if any. A tie goes to the widest row."""
        wanted = {column_key(name) for name in names}

        def matches(row: Row) -> int:
            return len(wanted.intersection(map(column_key, row.cells)))

        best = max(self.top(), key=lambda row: (matches(row), row.width), default=None)
        return best if best and matches(best) else None

    def first_row(self) -> Row:
        """The first row below any one-cell titles: the header if there is one, and otherwise data."""
        top = self.top()
        if not top:
            raise UserError(f"{self.name} is empty.")
        return next((row for row in top if row.width > 1), top[0])

    def last_cells(self) -> list[str]:
        """The last line that is not blank, split without reading the rest."""
        if self.grid is not None:
            return [cell.strip() for cell in next(filter(any, reversed(self.grid)), [])]
        line = self.data[-10_000:].rstrip(f" \n{self.separator}".encode()).rpartition(b"\n")[2]
        return next((row.cells for row in replace(self, data=line).rows()), [])

    def below(self, header: Row) -> Iterator[Row]:
        """The rows under a header, each exactly as wide as it. Text beyond its last column is an error."""
        width = len(header.cells)
        for row in self.rows():
            if row.line <= header.line:
                continue
            if len(row.cells) != width:
                if row.width > width:
                    raise UserError(
                        f"{self.where(row.line)} has {row.width} cells, but the table has {width} columns. "
                        f"If a cell contains {self.separator!r}, put that cell in quotation marks."
                    )
                row = Row(row.line, (row.cells + [""] * width)[:width])
            yield row

    def where(self, line: int) -> str:
        """A place in the file, to start a message with."""
        return f"{self.name}, {'line' if self.grid is None else 'row'} {line}"


def column_key(name: str) -> str:
    """A column name without case, spaces or punctuation: `SIS User ID` and `sis_user_id` are one."""
    return re.sub(r"[\W_]+", "", name.casefold())


def load_rows(rows: Iterable[Row], name: str, max_rows: int) -> list[Row]:
    """Return the first `max_rows` of `rows`. Raise `UserError` if they exceed `LOADED_CELL_LIMIT` cells."""
    loaded, cell_count = [], 0
    for row in islice(rows, max_rows):
        loaded.append(row)
        cell_count += len(row.cells)
        if cell_count > LOADED_CELL_LIMIT:
            raise UserError(f"{name} is too large: the limit is {LOADED_CELL_LIMIT:,} cells.")
    return loaded


def read_tables(
    path: Path,
    separator: str | None = None,
    spaces: bool = False,
    keep_padding: bool = False,
    limit: int = SIZE_LIMIT,
    encoding: str | None = None,
) -> Iterator[Table]:
    """The table in a file, or on standard input if the path is `-`. Of a workbook, every sheet in use.

    `keep_padding` keeps the leading zeros that a cell's number format displays, which ids need.
    """
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    data = read_stream(sys.stdin.buffer, name, limit) if piped else read_bytes(path, limit)
    tables: Iterable[Table]
    if data.startswith(_WORKBOOK_STARTS):
        from quizapp.files.workbook import read_sheets

        sheets = read_sheets(data, name, keep_padding)
        tables = (Table(label, grid=grid, sheet=title) for label, title, grid in sheets)
    else:
        tables = [parse_table(convert_to_utf8(data, name, limit, encoding), name, separator, spaces=spaces)]
    del data  # A generator would keep these bytes for as long as the table is in use.
    found = False
    for table in tables:
        if any(table.rows()):
            found = True
            yield table
    if not found:
        raise UserError(f"{name} is empty.")


def parse_table(
    data: bytes, name: str, separator: str | None = None, first_line: int = 1, spaces: bool = False
) -> Table:
    """UTF-8 text as a table. `first_line` is the line of the file on which the text starts.

    The separator is the one given, or that of Excel's `sep=;` line, or the one that fits best.
    `spaces` lets that be a space, which suits numbers but not sentences.
    """
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise UserError(f"{name}: {separator!r} cannot separate cells. Give one character, such as ';'.")
    check_size(data, name)
    if declared := _SEPARATOR_LINE.match(data):
        data, first_line = data[declared.end() :], first_line + 1
        separator = separator or declared[1].decode()
    return Table(name, data, separator or find_separator(data, spaces), first_line)
