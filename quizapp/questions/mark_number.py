"""The marking rule for numbers."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence

from quizapp.formula.numbers import rounded, short
from quizapp.questions.accepted_ranges import (
    ACCEPTED_STEP_PLACES,
    get_max_rounding_error,
    is_accepted,
    overlaps_rounding_range,
    within,
)
from quizapp.questions.model import NumberPart, WrongAnswer
from quizapp.questions.typed import Typed
from quizapp.questions.verdict import Verdict, retry
lazy from quizapp.questions.rounding_error import (
    EARLY_STEP_PLACES,
    compute_early_bounds,
    compute_rounded_results,
)

_EARLY_ROUNDING = "rounded too early"
# A mistake made with a table's rounded constant drifts in step with its distance from the key.
_DRIFT = 0.0005
_MAX_MATCH_UNITS = 7
"""Above both the largest drift and the error of dropping a place, so most mistakes are ruled out at once."""
_NEAR_MISS_SHARE = 0.25
"""Arithmetic errors cluster within this share of the key, so a mistake there must match every digit."""
_ROUNDING_ADVICE = "keep more digits until the last step."


def mark_number(part: NumberPart, typed: Typed, disproved: Container[WrongAnswer] = ()) -> Verdict:
    """Grades `typed` against the key alone. The mistakes in `disproved` are not diagnosed."""
    ambiguity = None if is_accepted(part, typed.value) else typed.ambiguity
    if ambiguity and (
        not ambiguity.alternatives or any(is_accepted(part, value) for value in ambiguity.alternatives)
    ):
        return retry(ambiguity.message)
    if verdict := _grade_correct_value(part, typed):
        return verdict
    matches = [mistake for mistake in part.mistakes if _is_diagnosis(part, typed, mistake.value)]
    if not matches and (question := _about_percent(part, typed)):
        return retry(question)
    matches = [mistake for mistake in matches if mistake not in disproved]
    if verdict := _diagnose_rounding(part, typed, matches):
        return verdict
    matches = matches or list(_common_slips(part, typed))[:1]
    notes = tuple(dict.fromkeys(match.message for match in matches))
    return Verdict("wrong", notes, tuple(dict.fromkeys(match.name for match in matches)), typed.value)


def matches_mistake(part: NumberPart, typed: Typed, mistake_value: float) -> bool:
    """Whether `typed` is within the tolerance of `mistake_value`, or is that value one place short."""
    if abs(typed.value - mistake_value) > _MAX_MATCH_UNITS * part.unit + 1e-13 * abs(mistake_value):
        return False
    drift = _DRIFT * min(abs(mistake_value - part.answer), 1e4 * part.tolerance)
    if within(typed.value, mistake_value, part.tolerance + drift):
        return True
    return _is_nearly_enough(part, typed) and _is_rounding(typed, mistake_value)


def _grade_correct_value(part: NumberPart, typed: Typed) -> Verdict | None:
    """Right or too coarse, if `typed` is an accepted value or a rounding of the key."""
    if is_accepted(part, typed.value):
        may_be_mistake = (
            typed.places == part.places - 1
            and not within(typed.value, rounded(part.answer, part.places), 0)
            and any(_is_rounding(typed, value) for value in part.mistake_values)
        )
        is_right = not may_be_mistake
    elif any(_is_rounding(typed, key) for key in (part.answer, *part.also)):
        is_right = _is_nearly_enough(part, typed) and not any(
            matches_mistake(part, typed, value) for value in part.mistake_values
        )
    else:
        return None
    if is_right:
        return Verdict("right", value=typed.value)
    return Verdict("retry", (f"That is too coarse to tell. {part.instruction}",), value=typed.value)


def _is_diagnosis(part: NumberPart, typed: Typed, mistake_value: float) -> bool:
    if not matches_mistake(part, typed, mistake_value):
        return False
    is_near_miss = within(typed.value, part.answer, _NEAR_MISS_SHARE * abs(part.answer))
    return not is_near_miss or within(typed.value, mistake_value, part.unit / 2)


def _diagnose_rounding(part: NumberPart, typed: Typed, matches: Sequence[WrongAnswer]) -> Verdict | None:
    """Rounding takes precedence over the mistakes in `matches` only where a common habit gives the number."""
    error = abs(typed.value - part.answer)
    if error > get_max_rounding_error(part):
        return None
    results = set(part.rounded_early)
    is_in_band = False
    if part.derivation:
        # A known mistake gives the same number, or the error is too large to accept.
        if overlaps_rounding_range(part, typed.value) and _matches_any(
            part, typed, compute_rounded_results(part.derivation, max(ACCEPTED_STEP_PLACES, part.places))
        ):
            return retry(
                f"Rounded steps give that, but it is too coarse to tell. Try again: {_ROUNDING_ADVICE}"
            )
        errors = [abs(bound - part.answer) for bound in compute_early_bounds(part.derivation)]
        # Other arrangements of the formula err by about 0.01, or by 1% of a count.
        errors.append(10.0**-EARLY_STEP_PLACES * (1 if part.tolerance else abs(part.answer)))
        is_in_band = within(error, 0, max(errors) + part.tolerance)
        if is_in_band:
            results |= compute_rounded_results(part.derivation, EARLY_STEP_PLACES)
    if _matches_any(part, typed, results):
        note = f"This matches the right method, rounded too early: {_ROUNDING_ADVICE}"
        if matches:
            names = "; ".join(dict.fromkeys(match.name for match in matches))
            note += f" If you did not round, check for a mistake that gives the same: {names}."
        return Verdict("wrong", (note,), (_EARLY_ROUNDING,), typed.value)
    if is_in_band and not matches:
        note = f"This may be the right method, rounded too early: {_ROUNDING_ADVICE}"
        return Verdict("wrong", (note,), value=typed.value)
    return None


def _matches_any(part: NumberPart, typed: Typed, results: Iterable[float]) -> bool:
    """Whether one of `results` agrees with every digit that was typed."""
    if typed.places is not None and _is_nearly_enough(part, typed):
        return any(within(typed.value, result, 10.0**-typed.places / 2) for result in results)
    return any(within(typed.value, result, part.unit / 2) for result in results)


def _is_rounding(typed: Typed, value: float) -> bool:
    return (
        typed.places is not None
        and typed.places < 15
        and within(typed.value, rounded(value, typed.places), 0)
    )


def _is_nearly_enough(part: NumberPart, typed: Typed) -> bool:
    """Whether at most one place is missing, and two significant digits remain."""
    places = typed.places or 0
    return places >= part.places - 1 and abs(typed.value) * 10**places > 9.5


def _about_percent(part: NumberPart, typed: Typed) -> str:
    if typed.percent:
        if abs(part.answer) > 1 and is_accepted(part, typed.value * 100):
            return f"With its % sign, that is {short(typed.value)}. Type the number alone."
    elif abs(part.answer) <= 1 < abs(typed.value):
        share = Typed(typed.value / 100, None if typed.places is None else typed.places + 2)
        near_mistake = any(within(share.value, mistake.value, part.tolerance) for mistake in part.mistakes)
        if is_accepted(part, share.value) or _is_rounding(share, part.answer) or near_mistake:
            return f"Did you mean {short(typed.value)}%? Type the % sign, or a decimal."
    return ""


def _common_slips(part: NumberPart, typed: Typed) -> Iterator[WrongAnswer]:
    """Slips that can happen with any quantity, tried when no mistake of its own matches."""
    key = part.answer
    slips = [WrongAnswer("got the sign wrong", -key, "This matches the answer with its sign reversed.")]
    if 0 < key < 1:
        slips += [
            WrongAnswer("gave the complement", 1 - key, "This matches the complement: 1 minus the answer."),
            WrongAnswer(
                "gave the reciprocal", 1 / key, "This matches the reciprocal: the fraction is upside down."
            ),
        ]
    yield from (slip for slip in slips if within(typed.value, slip.value, part.tolerance / 2))
    if _is_nearly_enough(part, typed) and (scale := 10 ** (typed.places or 0)) < 10**part.places:
        cut = math.trunc(key * scale) / scale
        if within(typed.value, cut, 0):
            yield WrongAnswer(
                "cut digits off", cut, "This matches the answer cut short: round the last digit."
            )
