"""Whole columns of a long table as arrays, without making a Python object for each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from quizapp.errors import UserError
from quizapp.files.tables import Row, Table
from quizapp.files.text import MEGABYTE

Cells = NDArray[np.bytes_]  # UTF-8, padded with zero bytes to a multiple of eight.

CELL_LIMIT = 200  # Bytes. Every cell of a block takes the room of its longest.
COLUMN_BYTES_LIMIT = 250 * MEGABYTE
_BLOCK_BYTES = 400_000  # Small enough for the work on it to stay in the processor's cache.
_BLOCK_CELLS = 50_000
_HARD_SPACE = "\xa0".encode()
_NEWLINE, _QUOTE, _SPACE = b'\n" '


@dataclass(frozen=True)
class Column:
    """What `table.below(header)` has in one place, though maybe with space after it, in blocks."""

    name: str
    blocks: Sequence[Cells]
    table: Table
    header: Row

    def sample(self, count: int = 2000) -> list[str]:
        """The first cells."""
        return list(islice((cell.decode().strip() for cell in chain.from_iterable(self.blocks)), count))

    def locate(self, position: int) -> tuple[str, str]:
        """Where a cell is in the file, and its text."""
        row = next(islice(self.table.below(self.header), position, None))
        cell: bytes = next(islice(chain.from_iterable(self.blocks), position, None))
        return self.table.where(row.line), cell.decode().strip()


def read_columns(table: Table, header: Row, places: Sequence[int]) -> list[Column]:
    """The columns at these places under a header."""
    blocks, byte_count = [], 0
    for block in read_blocks(table, header, places):
        blocks.append(block)
        byte_count += sum(cells.nbytes for cells in block)
        if byte_count > COLUMN_BYTES_LIMIT:
            raise UserError(
                f"{table.name} is too large: the limit for the columns in use is "
                f"{COLUMN_BYTES_LIMIT // MEGABYTE} MB, with each cell counted as the longest near it."
            )
    if not blocks:
        raise UserError(f"{table.name} has no rows under its header.")
    return [
        Column(header.cells[place], parts, table, header)
        for place, parts in zip(places, zip(*blocks, strict=True), strict=True)
    ]


def read_blocks(table: Table, header: Row, places: Sequence[int]) -> Iterator[list[Cells]]:
    """Regular text is cut up by NumPy. From the first irregular block on, the ordinary reader takes over."""
    first = next(table.below(header), None)
    if first and table.grid is None and table.separator.isascii():
        data, line, start = table.data, first.line, 0
        for _ in range(line - table.first_line):
            start = data.index(b"\n", start) + 1
        while start < len(data):
            end = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
            block = data[start:end]
            if end == len(data):
                block = block.rstrip(b"\n") + b"\n"
            columns = _cut(block, ord(table.separator), len(header.cells), places)
            if columns is None:
                break
            yield columns
            line, start = line + len(columns[0]), end
        table = replace(table, data=data[start:], first_line=line)
    rows = table.below(header)
    while batch := list(islice(rows, _BLOCK_CELLS // len(header.cells) + 1)):
        yield [_pack(table, batch, place) for place in places]


def _cut(block: bytes, separator: int, width: int, places: Sequence[int]) -> list[Cells] | None:
    """Columns of lines that all have `width` simple cells, or None if they do not."""
    if not block.isascii() and _HARD_SPACE in block:  # A row of nothing else is blank.
        return None
    padded = np.frombuffer(block + bytes(CELL_LIMIT + 8), np.uint8)
    newlines = padded == _NEWLINE
    ends = np.flatnonzero(newlines | (padded == separator))
    if len(ends) != np.count_nonzero(newlines) * width or not newlines[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate(([0], ends[:-1] + 1))
    if separator == _SPACE and (starts == ends).any():
        return None
    if _QUOTE in block:
        quoted = (padded[starts] == _QUOTE) & (padded[ends - 1] == _QUOTE) & (ends - starts > 1)
        if 2 * np.count_nonzero(quoted) != block.count(_QUOTE):
            return None
        starts, ends = starts + quoted, ends - quoted
    columns = []
    for place in places:
        first = starts[place::width]
        lengths = ends[place::width] - first
        if lengths.min() == 0 or lengths.max() > CELL_LIMIT or padded[first].min() <= _SPACE:
            return None
        size = _padded_size(int(lengths.max()))
        # Every run of `size` bytes in the block, of which we copy those that start a cell.
        cells: Cells = np.ndarray(len(block), f"S{size}", padded.data, strides=(1,))[first]
        keep = np.tri(size + 1, size, -1, np.uint8) * np.uint8(255)
        cells.view(np.uint8)[:] &= keep.take(lengths, axis=0).ravel()
        columns.append(cells)
    return columns


def _pack(table: Table, rows: list[Row], place: int) -> Cells:
    cells = [row.cells[place].encode() for row in rows]
    longest = max(cells, key=len)
    if len(longest) > CELL_LIMIT:
        raise UserError(
            f"{table.where(rows[cells.index(longest)].line)}: column {place + 1} holds over {CELL_LIMIT} "
            "bytes of text, which is too long for a number or a label."
        )
    return np.array(cells, f"S{_padded_size(len(longest))}")


def _padded_size(length: int) -> int:
    return max(8, -(-length // 8) * 8)
