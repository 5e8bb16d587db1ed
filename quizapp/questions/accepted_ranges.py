"""The values that earn a number's mark, and their distance from its known mistakes."""

from quizapp.formula.numbers import rounded
from quizapp.questions.model import NumberPart

type Range = tuple[float, float]

ACCEPTED_STEP_PLACES = 3
_MISTAKE_RADIUS_UNITS = 0.6
"""Covers a mistake's value however its last digit is rounded."""


def within(value: float, target: float, tolerance: float) -> bool:
    """Inclusive, with no float noise at the edge."""
    return abs(value - target) <= tolerance * (1 + 1e-9) + 1e-14 * abs(target) + 1e-15


def get_accepted_ranges(part: NumberPart) -> list[Range]:
    """Inclusive and ascending. There are several only if a known mistake lies among the rounded results."""
    low, high = get_rounding_range(part)
    radius = get_accepted_radius(part)
    ranges = [(part.answer - radius, part.answer + radius)]
    if radius == part.tolerance:
        return ranges
    margin = _MISTAKE_RADIUS_UNITS * part.unit
    for value in part.mistake_values:
        # Nothing is accepted beyond a mistake, unless rounded steps can lead there.
        if value > part.answer:
            gap = (max(value - margin, part.answer + part.tolerance), value + margin)
            ranges = _subtract_gap(ranges, gap if gap[1] <= high else (gap[0], float("inf")))
        else:
            gap = (value - margin, min(value + margin, part.answer - part.tolerance))
            ranges = _subtract_gap(ranges, gap if gap[0] >= low else (-float("inf"), gap[1]))
    return ranges


def is_accepted(part: NumberPart, value: float) -> bool:
    if within(value, part.answer, part.tolerance):
        return True
    if any(within(value, result, part.tolerance / 2) for result in part.also):
        return True
    return within(value, part.answer, get_accepted_radius(part)) and any(
        within(value, (low + high) / 2, (high - low) / 2) for low, high in get_accepted_ranges(part)
    )


def get_rounding_range(part: NumberPart) -> Range:
    """From the least to the greatest response of a right method whose steps keep 3 places."""
    results = [part.answer, *part.rounding_bounds, *part.also]
    results += [rounded(result, part.places) for result in results if part.tolerance]
    results += [result + sign * part.tolerance / 2 for result in part.also for sign in (-1, 1)]
    return min(results), max(results)


def get_accepted_radius(part: NumberPart) -> float:
    """The largest rounding error, applied on both sides so that a closer response never scores less."""
    low, high = get_rounding_range(part)
    error = min(max(part.answer - low, high - part.answer), _get_max_accepted_error(part))
    radius = max(part.tolerance, error)
    if part.derivation and part.tolerance:  # another arrangement of the formula has other rounding errors
        return max(radius, part.unit / 2 + 10.0 ** -max(ACCEPTED_STEP_PLACES, part.places))
    return radius


def _get_max_accepted_error(part: NumberPart) -> float:
    """Rounding a small step, as 0.0007 to 0.001, can err by half. A range that wide would accept guesses."""
    size = abs(part.answer)
    return max(0.03 * size, min(15 * part.unit, 0.2 * size), 3 * part.tolerance)


def get_max_rounding_error(part: NumberPart) -> float:
    """Beyond this, rounding has destroyed the result, and is no longer told from a wrong method."""
    return max(abs(part.answer) / 2, 30 * part.tolerance)


def overlaps_rounding_range(part: NumberPart, value: float) -> bool:
    low, high = _get_padded_rounding_range(part)
    return low < value < high


def has_ambiguous_mistake(part: NumberPart) -> bool:
    """Whether a mistake equals a rounded right answer, or the key itself when written one place short."""
    key = rounded(part.answer, part.places)
    low, high = _get_padded_rounding_range(part)
    short_values = (
        value for value in part.mistake_values if part.places and abs(value - key) < 6 * part.unit
    )
    return any(low < value < high for value in part.mistake_values) or any(
        within(rounded(value, part.places - 1), key, 0) for value in short_values
    )


def _get_padded_rounding_range(part: NumberPart) -> Range:
    low, high = get_rounding_range(part)
    margin = _MISTAKE_RADIUS_UNITS * part.unit
    return low - margin, high + margin


def _subtract_gap(ranges: list[Range], gap: Range) -> list[Range]:
    if gap[0] >= gap[1]:
        return ranges
    pieces = (piece for low, high in ranges for piece in ((low, min(high, gap[0])), (max(low, gap[1]), high)))
    return [(low, high) for low, high in pieces if low <= high]
