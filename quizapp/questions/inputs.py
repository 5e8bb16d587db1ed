"""An exercise's random inputs: ranges, lists of them, choices and constants."""

import random
import re
from collections.abc import Callable
from typing import Any

from quizapp.errors import UserError
from quizapp.formula.numbers import rounded
from quizapp.formula.tree import FormulaError
from quizapp.questions import entry
from quizapp.questions.entry import MAX_ITEMS, Fields
from quizapp.questions.typed import Typed, read_number

Source = Callable[[random.Random], Any]
"""Draws a number, a list of numbers or a word."""

_NUMBER = r"([-−+]?[0-9.]{1,20}%?)"
_RANGE = re.compile(
    rf"(?:([0-9]{{1,6}}) of )?{_NUMBER} ?(?:to|\.\.) ?{_NUMBER}(?:,? (?:step|by) {_NUMBER})?", re.IGNORECASE
)
_PLAIN = re.compile(r"[-−+]?[0-9.][0-9./%]*")


def read_input(fields: Fields, name: str) -> tuple[Source, bool]:
    """How to draw an input, and whether it is a number or list rather than words."""
    written = [entry.text(*place) for place in entry.each(fields, name)]
    if not written:
        raise UserError(f"'{name}' has nothing to choose from.")
    sources = [source for text in written if (source := _numbers(" ".join(text.split())))]
    if len(sources) < len(written):
        return lambda rng: rng.choice(written), False
    return (sources[0] if len(sources) == 1 else lambda rng: rng.choice(sources)(rng)), True


def is_constant(written: object) -> bool:
    """Whether an input, as written in its deck, is one fixed number."""
    return isinstance(written, str) and bool(_PLAIN.fullmatch(written.strip()))


def _numbers(text: str) -> Source | None:
    if span := _RANGE.fullmatch(text):
        one = _range(read_number(span[2]), read_number(span[3]), read_number(span[4]) if span[4] else None)
        if not span[1]:
            return one
        if not 1 <= int(span[1]) <= MAX_ITEMS:
            raise UserError(f"A list can have from 1 to {MAX_ITEMS} numbers.")
        return lambda rng: [one(rng) for _ in range(int(span[1]))]
    try:
        value = read_number(text).value if _PLAIN.fullmatch(text) else None
    except FormulaError:
        return None
    return None if value is None else lambda rng: value


def _range(low: Typed, high: Typed, step: Typed | None) -> Source:
    """Steps by the last decimal written, so that `0.10 to 0.90` gives hundredths."""
    places = max(end.places or 0 for end in (low, high, step) if end)
    stride = step.value if step else 10.0**-places
    if stride <= 0 or high.value < low.value:
        raise UserError("A range runs from its lower end to its higher, with a step above 0.")
    steps = int((high.value - low.value) / stride + 1e-9)
    return lambda rng: rounded(low.value + stride * rng.randint(0, steps), places)
