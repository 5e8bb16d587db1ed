"""Cells as numbers, however a spreadsheet spelled them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from quizapp.files.columns import CELL_LIMIT, Cells, Column

Numbers = NDArray[np.float64]

_NUMBER = re.compile(
    r"([+-]?)[$€£¥₹]? ?(-?)([0-9.,]*[0-9][.,]?|[0-9]{1,3}(?:[ '’][0-9]{3})+(?:[.,][0-9]*)?)"
    r"([eE][+-]?[0-9]+)? ?([%$€£¥₹]?)"
)
# A file of numbers has no words to identify Windows-1252 by, so its £ and ¥ can decode as Ł and Ą.
_LOOKALIKES = str.maketrans("−–\xa0\u202f\u2009ŁĄ", "--   £¥")
# As Python prints an array of one item, or a tensor.
_WRAPPED = re.compile(r"(?:\[{1,2}|tensor\(\[?|np\.\w+\() ?([-+0-9.eE]+)[\])]{1,2}")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(([., '’])[0-9]{2,3}(\2[0-9]{2,3})*)(?<=[0-9]{3})")
_POWERS = 10 ** np.arange(20, dtype=np.uint64)


@lru_cache(maxsize=1024)  # Choosing the columns reads the same sample several times.
def read_number(text: str, mark: str | None) -> float:
    """A number such as `1,234.5`, `0,5`, `$12`, `[0.5]` or `80%`, or NaN.

    `mark` is the file's decimal mark, which settles `1,234` and `1.234`. With none, `1,234` is NaN.
    """
    match = _match(text)
    if not match:
        return math.nan
    sign, late_sign, digits, exponent, unit = match.groups("")
    mark = _own_mark(digits) or mark
    if mark is None and "," in digits:
        return math.nan
    whole, _, fraction = digits.partition(mark or ".")
    if _GROUPED.fullmatch(whole):
        whole = re.sub(r"\D", "", whole)
    try:
        value = float(f"{sign}{late_sign}{whole}.{fraction}{exponent}")
    except ValueError:
        return math.nan
    return math.nan if math.isinf(value) else value / 100 if unit == "%" else value


def is_number(text: str) -> bool:
    return not math.isnan(read_number(text, "."))


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark of the first number that leaves no doubt about it."""
    marks = (
        _own_mark(match[3]) or ("." if "," in match[3] and match[0].startswith(("$", "£")) else None)
        for match in map(_match, texts)
        if match
    )
    return next(filter(None, marks), None)


def _match(text: str) -> re.Match[str] | None:
    text = text.strip().translate(_LOOKALIKES)
    wrapped = _WRAPPED.fullmatch(text)
    return _NUMBER.fullmatch(wrapped[1] if wrapped else text) if len(text) <= CELL_LIMIT else None


def _own_mark(digits: str) -> str | None:
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0 or _EITHER_WAY.fullmatch(digits):
        return None
    mark = digits[last]
    return mark if digits.count(mark) == 1 else ".,".replace(mark, "")


def read_numbers(column: Column, mark: str | None) -> Numbers:
    """`read_number` for a whole column."""
    return np.concatenate([_read_block(cells, mark) for cells in column.blocks])


def _read_block(cells: Cells, mark: str | None) -> Numbers:
    values = _plain_decimals(cells, mark or ".")
    rest = np.flatnonzero(np.isnan(values))
    others = cells[rest]
    if mark != "," and ord("_") not in others.view(np.uint8):
        with suppress(ValueError), np.errstate(over="ignore"):  # Exponents and long decimals, in bulk.
            read = others.astype(np.float64)
            values[rest] = np.where(np.isfinite(read), read, np.nan)
            return values
    read_once = cache(lambda cell: read_number(cell.decode(), mark))
    values[rest] = [read_once(cell) for cell in others.tolist()]
    return values


def _plain_decimals(cells: Cells, mark: str) -> Numbers:
    """Cells such as `-12.345` of up to 20 characters, with the mark in the first eight. Others give NaN.

    Converting text is most of the cost of a long file, and this is several times as fast as `astype`.
    """
    count = len(cells)
    characters = cells.astype("S24", copy=False).view(np.uint8)
    digits = (characters ^ np.uint8(ord("0"))) * (characters != 0)
    length = np.strings.str_len(cells)
    marks = (characters == ord(mark)).view("<u8")[::3]
    has_point = marks != 0
    point = np.bitwise_count((marks - 1) & ~marks) >> 3  # The bytes below the first mark.
    point = np.where(has_point, point, length)
    negative = characters[::24] == ord("-")
    digits[::24] *= ~negative
    digits[np.arange(0, count * 24, 24) + np.minimum(point, 23)] = 0
    strange = (digits > 9).view(np.uint64)
    plain = (strange[::3] | strange[1::3] | strange[2::3]) == 0
    plain &= (point < 8) & (length <= 20) & (length - has_point > negative)

    # Each multiplication joins neighbours: digits into pairs, pairs into fours, fours into eights.
    twos = digits.view("<u2") * np.uint16(10 << 8 | 1) >> 8
    fours = twos.view("<u4") * np.uint32(100 << 16 | 1) >> 16
    eights = fours.view("<u8") * np.uint64(10_000 << 32 | 1) >> 32
    # The mark was read as a zero digit. Close that gap by moving the digits before it one place down.
    point = np.minimum(point, 7)
    unit = _POWERS[7 - point]
    head = eights[::3] - eights[::3] // (unit * 10) * unit * 9
    mantissa = head * 10**12 + eights[1::3] * 10**4 + fours[4::6]
    # Extended precision holds all 19 digits. Where there is none, the last bit may differ from `float`'s.
    values: Numbers = (mantissa.astype(np.longdouble) / _POWERS.astype(np.longdouble)[19 - point]).astype(
        np.float64
    )
    np.negative(values, out=values, where=negative)
    values[~plain] = np.nan
    return values
