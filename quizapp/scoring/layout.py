"""Where the header of a predictions file is, and a sample of each column under it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from quizapp.errors import UserError, did_you_mean
from quizapp.files.tables import Row, Table, read_tables
from quizapp.files.text import MEGABYTE
from quizapp.scoring.column_names import DERIVED, SCORE, classify_name, find_metadata_names
from quizapp.scoring.column_profile import ColumnProfile
from quizapp.scoring.numbers import is_number
from quizapp.scoring.request import Request
from quizapp.scoring.wording import listing

SIZE_LIMIT = 250 * MEGABYTE
_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 100_000


@dataclass(frozen=True)
class Layout:
    """A table and its header. A file without one is given the names 1, 2, 3 and so on."""

    table: Table
    header: Row
    sample: Sequence[Row]
    rivals: Sequence[str] = ()
    """The other sheets of its workbook that look as much like predictions."""

    @cached_property
    def profiles(self) -> list[ColumnProfile]:
        """The top rows and others from all over the table, which may be sorted by class or score."""
        width = len(self.header.cells)
        rows = [row.cells for row in self.sample]
        if self.sample:
            row_count = min(_SAMPLE_ROWS, _SAMPLE_CELLS // width)
            rows += [
                cells for cells in self.table.sample_below(self.sample[-1], row_count) if len(cells) == width
            ]
        rows = [(cells + [""] * width)[:width] for cells in rows]
        metadata_names = find_metadata_names(self.header.cells)
        return [
            ColumnProfile(index, name, [cells[index] for cells in rows], name in metadata_names)
            for index, name in enumerate(self.header.cells)
        ]

    def place(self, name: str) -> int:
        """The column with this name or, failing that, this number counted from 1."""
        found = self.header.places(name)
        if len(found) == 1:
            return found[0]
        if found:
            raise self.unclear(f"has {len(found)} columns called '{name}'. Give the number of one.")
        raise self.unclear(f"has no column '{name}'.{did_you_mean(name, self.header.cells)}")

    def build_ambiguity_error(self, roles: Sequence[str], candidates: Sequence[ColumnProfile]) -> UserError:
        if self.header.cells[:2] == ["1", "2"]:
            return self.unclear("has no header. Give the columns by number: --actual 1 --predicted 2.")
        subject = "scores" if SCORE in roles else f"{' and '.join(roles)} values"
        names = listing([column.name or str(column.index + 1) for column in candidates], 12)
        choices = f" The candidates are: {names}." if candidates else ""
        options = " and ".join(f"--{role}" for role in roles)
        return self.unclear(f"does not make clear where the {subject} are.{choices} Add {options}.")

    def unclear(self, problem: str) -> UserError:
        names = [name or "(no name)" for name in self.header.cells]
        return UserError(f"{self.table.name} {problem}\nIts columns are: {listing(names, 40)}.")


def read_layouts(path: Path, request: Request) -> list[Layout]:
    """The tables of a file, those first in which the wanted columns are recognised."""
    named = [name for name in (request.actual, request.predicted, request.score) if name]
    tables = read_tables(path, spaces=True, limit=SIZE_LIMIT, encoding=request.encoding)
    layouts = [_find_layout(table, named) for table in tables]
    first, *rest = sorted(layouts, key=lambda layout: -_recognised(layout.header, named))
    best = _recognised(first.header, named)
    rivals = [other.table.sheet for other in rest if _recognised(other.header, named) == best]
    return [replace(first, rivals=rivals), *rest]


def layout_named(layouts: Sequence[Layout], sheet: str | None) -> Layout:
    """The sheet with this title, or else the likeliest."""
    for layout in layouts:
        if sheet is None or layout.table.sheet.casefold() == sheet.casefold():
            return layout
    titles = listing([layout.table.sheet for layout in layouts if layout.table.sheet])
    raise UserError(
        f"There is no sheet '{sheet}'. "
        + (f"The sheets are: {titles}." if titles else "This is no workbook.")
    )


def _find_layout(table: Table, named: Sequence[str]) -> Layout:
    top = table.top()
    usual = Counter(row.width for row in reversed(top)).most_common(1)[0][0]
    candidates = [row for index, row in enumerate(top) if not _is_data(row, top[index + 1 :])]
    first_data = next((row for row in top if row not in candidates and row.width >= usual), None)
    above = [row for row in candidates if first_data is None or row.line < first_data.line]
    above = [row for row in above if row.width >= min(usual, 2)]
    # Labels such as `real` and `y` are also column names. But a name has no twin in a different row.
    uses = Counter(cell for cells in {tuple(row.cells) for row in top} for cell in set(cells))

    def fitness(row: Row) -> tuple[int, bool]:
        names = [cell for cell in row.cells if cell in named or (uses[cell] == 1 and len(cell) > 1)]
        return _recognised(Row(row.line, names), named), row.width >= usual

    header = max(above, key=fitness, default=None)
    if header is None:
        start = first_data or top[0]
        header = Row(start.line - 1, [str(place + 1) for place in range(max(usual, start.width))])
    sample = [row for row in top if row.line > header.line]
    if table.separator == " " and header.cells[0] == "#":  # As numpy.savetxt writes it.
        header = header._replace(cells=header.cells[1:])
    elif table.separator != "," and {row.width for row in sample} == {len(header.cells) + 1}:
        header = header._replace(cells=["", *header.cells])  # R gives its row names no heading.
    return Layout(table, header, sample)


def _is_data(row: Row, later: Sequence[Row]) -> bool:
    """Whether a row is all numbers, or names no column and repeats what is under it."""
    # pandas heads unnamed columns 0, 1 and so on, after a blank for its index if it writes one.
    counted = [str(place) for place in range(len(row.cells))]
    if row.cells == ["", *counted[:-1]]:
        return False
    if row.cells == counted != ["0"] and later and not any(other.cells[0].isdigit() for other in later):
        return False
    if all(map(is_number, row.cells[: row.width])):
        return True
    below = {cell for other in later if other.cells != row.cells for cell in other.cells}
    return all(cell in below or is_number(cell) for cell in row.cells if cell)


def _recognised(row: Row, named: Sequence[str]) -> int:
    roles = {classify_name(cell).role for cell in row.cells} - {"", DERIVED}
    return len(roles) + 4 * sum(row.column(name) is not None for name in named if not name.isdigit())
