"""The marking rule for one number, as data that a human marker or an LMS can apply."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import NamedTuple

from quizapp.formula.numbers import fixed, rounded
from quizapp.questions.accepted_ranges import get_accepted_ranges, is_accepted
from quizapp.questions.mark_number import mark_number
from quizapp.questions.model import NumberPart
from quizapp.questions.typed import Typed

_UNBOUNDED_PRECISION = Context(prec=400)


class AcceptedAnswers(NamedTuple):
    ranges: list[tuple[Decimal, Decimal]]
    """Inclusive."""
    short_accepted: list[str]
    """Outside `ranges`, but right when written with exactly these digits."""
    short_refused: list[str]
    """Inside `ranges`, but with too few digits to tell from a known mistake."""


def compute_accepted_answers(part: NumberPart, extra_places: int) -> AcceptedAnswers:
    """The ranges are exact for a response with up to `extra_places` more decimals than `part` asks for."""
    places = part.places + extra_places
    ranges = [
        (_round_limit(low, places, ROUND_CEILING), _round_limit(high, places, ROUND_FLOOR))
        for low, high in get_accepted_ranges(part)
    ]
    answers = AcceptedAnswers([(low, high) for low, high in ranges if low <= high], [], [])
    if not part.places:
        return answers
    # Only a response one place short can get a verdict that its value alone does not decide.
    values = [part.answer, *part.also]
    values += [value for value in part.mistake_values if is_accepted(part, rounded(value, part.places - 1))]
    for text in dict.fromkeys(fixed(value, part.places - 1) for value in values):
        value = float(text.replace("−", "-"))
        is_right = mark_number(part, Typed(value, part.places - 1)).right
        if is_right != is_accepted(part, value):
            (answers.short_accepted if is_right else answers.short_refused).append(text)
    return answers


def format_decimal(value: Decimal) -> str:
    """Without an exponent or trailing zeros."""
    return f"{_UNBOUNDED_PRECISION.plus(value.normalize(_UNBOUNDED_PRECISION)):f}"


def _round_limit(limit: float, places: int, rounding: str) -> Decimal:
    """Rounds inwards, after removing the float noise that marking ignores too."""
    noiseless = Decimal(f"{limit:.13e}") if not math.isclose(limit, 0, abs_tol=1e-15) else Decimal(0)
    return noiseless.quantize(Decimal(1).scaleb(-places), rounding, _UNBOUNDED_PRECISION)
