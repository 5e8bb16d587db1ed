"""Read a number or an arithmetic expression, in a deck, on the command line or in a response."""

import re
import unicodedata
from typing import NamedTuple

from quizapp.formula.tree import FormulaError, Undefined, names_in
lazy from quizapp.formula.evaluate import evaluate
lazy from quizapp.formula.parse import MAX_LENGTH, parse_typed

_PLAIN = re.compile(r"[-+−–]? ?(?:[0-9]+\.?|[0-9]*\.([0-9]+)) ?(%?)")
_WITH_COMMAS = re.compile(r"[0-9.]*,[0-9][0-9.,]*")
_SPACED_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:[ '’][0-9]{3})+(?![0-9])")
_GROUPED = r"[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}})+(?:{1}[0-9]*)?"
_MAX_DECIMAL_PLACES = 100  # 10 to this power must fit in a float


class Ambiguity(NamedTuple):
    """A second meaning of a response. Unless the first is correct, the learner is asked again."""

    message: str
    alternatives: tuple[float, ...] = ()
    """The values of an unlikely second meaning, which counts only if one of them is correct."""


class Typed(NamedTuple):
    value: float
    places: int | None
    """The decimals that were written out; None for an expression."""
    percent: bool = False
    ambiguity: Ambiguity | None = None


def read_number(text: str) -> Typed:
    """`0.6`, `.6`, `0,6`, `60%`, `3/5` or any sum. Raises `FormulaError` with the reason otherwise."""
    text = tidy(text).removeprefix("=").removeprefix("≈").strip()
    if not text:
        raise FormulaError("Type a number, or a sum such as 30/(30+20).")
    text = _SPACED_THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    text = _WITH_COMMAS.sub(lambda number: _without_commas(number[0]), text)
    tree = parse_typed(text)
    if names := names_in(tree):
        raise FormulaError(f"'{names[0]}' is not a number. Type a number, or a sum such as 30/(30+20).")
    try:
        value = float(evaluate(tree, lambda name: 0.0))
    except Undefined as reason:
        raise FormulaError(f"That has no value: {reason}.") from None
    plain = _PLAIN.fullmatch(text)
    is_percent = text.endswith("%")
    if not plain:
        return Typed(value, None, is_percent)
    return Typed(value, count_decimal_places(plain[1] or "", 0, is_percent), is_percent)


def count_decimal_places(fraction_digits: str, exponent: int, is_percent: bool) -> int:
    """The count in the plain decimal: `4.3e-1` and `43%` both have two."""
    count = max(0, len(fraction_digits) - exponent)
    return min(count + 2 if is_percent else count, _MAX_DECIMAL_PLACES)


def tidy(text: str) -> str:
    """Without the odd spaces and wide digits that pasting brings."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"An answer can be at most {MAX_LENGTH} characters long.")
    if not text.isascii():
        visible = (character for character in text if unicodedata.category(character) != "Cf")
        text = "".join(unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in visible)
    return " ".join(text.split())


def _without_commas(number: str) -> str:
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", number):
        decimal = number.replace(",", ".").rstrip("0").rstrip(".")
        raise FormulaError(f"Is {number} meant as {decimal} or {number.replace(',', '')}? Type one of those.")
    if re.fullmatch(_GROUPED.format(",", r"\."), number):
        return number.replace(",", "")
    if re.fullmatch(_GROUPED.format(r"\.", ",") + "|[0-9]*,[0-9]+", number):
        return number.replace(".", "").replace(",", ".")
    raise FormulaError(f"'{number}' is not one number.")
