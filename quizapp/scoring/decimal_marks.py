"""Decide whether `1.250` and `1,250` have a decimal mark or a thousands separator."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from quizapp.errors import UserError
from quizapp.files.columns import Column
from quizapp.scoring import cells
from quizapp.scoring.numbers import decimal_mark, is_number, read_number
from quizapp.scoring.request import CLASSIFICATION

_SAMPLE_CELLS = 2000
_LARGEST_RATIO = 1000**0.5  # Beyond this, multiplying by 1,000 brings two numbers closer together.


def choose_decimal_mark(columns: Sequence[Column], task: str | None, notes: list[str]) -> str | None:
    """Return the decimal mark, or None if no cell shows it. Raise `UserError` if it is ambiguous."""
    if mark := decimal_mark(chain.from_iterable(map(_iter_punctuated_numbers, columns))):
        return mark
    samples = [list(_iter_punctuated_numbers(column)) for column in columns]
    table = columns[0].table
    dotted = [text for text in chain.from_iterable(samples) if "." in text]
    if table.separator == ";" and not dotted:
        return ","
    for column, sample in zip(columns, samples, strict=True):
        if task is None and any("," in text for text in sample):
            cells.numbers_in(column, None)  # Stops at the first such as 1,250, which would pass for a class.
    if not dotted or task == CLASSIFICATION or table.grid is not None:
        return None
    if table.separator == ";" or "€" in dotted[0] or _suggests_thousands(columns, samples):
        raise UserError(
            f"{table.name}: the point in '{dotted[0]}' could be a decimal point or a thousands separator. "
            "Add --decimal point, or --decimal comma if it separates thousands."
        )
    if table.separator != ",":
        notes.append(
            f"'{dotted[0]}' was read with a decimal point. If it marks thousands, add --decimal comma."
        )
    return None


def _iter_punctuated_numbers(column: Column) -> Iterator[str]:
    """Yield the first numbers with a point or comma. In a sorted file they can come late."""
    blocks = (block for block in column.blocks if b"." in (data := block.tobytes()) or b"," in data)
    punctuated = (cell for block in blocks for cell in block.tolist() if b"." in cell or b"," in cell)
    if cells.is_numeric(column):
        yield from filter(is_number, (cell.decode().strip() for cell in islice(punctuated, _SAMPLE_CELLS)))


def _suggests_thousands(columns: Sequence[Column], samples: Sequence[list[str]]) -> bool:
    """Whether the numbers without a point suggest that those with one are in thousands."""
    integers = []
    for column, dotted in zip(columns, samples, strict=True):
        values = [read_number(text, ".") for text in column.sample() if "." not in text and is_number(text)]
        # A program that writes 950 for 950.000 would not write 1.250 for 1.25.
        if values and any(re.search(r"\.\d\d0", text) for text in dotted):
            return True
        integers += values
    decimals = [read_number(text, ".") for text in chain.from_iterable(samples)]
    return bool(integers and np.median(np.abs(integers)) > _LARGEST_RATIO * np.median(np.abs(decimals)))
