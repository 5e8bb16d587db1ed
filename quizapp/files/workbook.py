"""The sheets of a spreadsheet file, with every cell as text."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from quizapp.errors import UserError
from quizapp.files.text import MEGABYTE
from quizapp.files.zips import ZIP_DAMAGE
lazy from quizapp.files.padded_cells import find_padded_cells, find_padded_ods_cells

UNPACKED_LIMIT = 300 * MEGABYTE
CELL_LIMIT = 6_000_000
_FILLED_CELL = re.compile(rb' r="([A-Za-z]{1,9})(\d{1,20})"[^<>]*+(?<!/)>')


def read_sheets(
    data: bytes, name: str, keep_padding: bool = False
) -> Iterator[tuple[str, str, list[list[str]]]]:
    """Each visible sheet: a name for messages, its title, and its cells from A1."""
    try:
        if data.startswith(b"PK"):
            _check_size(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for title in titles:
            grid: list[list[Any]] = book.get_sheet_by_name(title, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            label = f"{name} (sheet {title})" if len(titles) > 1 else name
            for row in grid:  # In place, since a second grid would double the memory.
                row[:] = map(_cell_text, row)
            if keep_padding:
                for letters, row_number, text in find_padded_cells(data, title):
                    grid[row_number - 1][_column_number(letters.encode()) - 1] = text
                for column_index, row_index, text in find_padded_ods_cells(data, title):
                    if row_index < len(grid) and column_index < len(grid[row_index]):
                        grid[row_index][column_index] = text
            yield label, title, grid
    except (CalamineError, *ZIP_DAMAGE) as error:
        raise UserError(f"{name} cannot be read as a spreadsheet: {error}") from None


def _check_size(data: bytes, name: str) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away can cost gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
            raise UserError(f"{name} unpacks to more than {UNPACKED_LIMIT // MEGABYTE} MB. Save it as CSV.")
        for part in archive.namelist():
            with archive.open(part) as stream:
                _check_reach(stream, name)


def _check_reach(sheet: IO[bytes], name: str) -> None:
    """The size that a sheet declares is often wrong, so this goes by the cells themselves."""
    column, row, text = b"", 0, b""
    while more := sheet.read(MEGABYTE):
        text = text[-200:] + more
        if cells := _FILLED_CELL.findall(text):
            letters, digits = map(set, zip(*cells, strict=True))
            column, row = max(column, *letters, key=_column_number), max(row, *map(int, digits))
        if _column_number(column) * row > CELL_LIMIT:
            raise UserError(
                f"{name} reaches to cell {column.decode()}{row}, and the limit is "
                f"{CELL_LIMIT:,} cells. Delete the unused rows and columns, or save it as CSV."
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() and abs(cell) < 1e16 else repr(cell)
    return str(cell).replace("\r\n", "\n")
