"""Users' labels, column names and numbers inside our sentences."""

import math
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from quizapp.formula.numbers import fixed, rounded
from quizapp.prose.safe import one_line

PLACES = 4
UNDEFINED = "undefined"


def shown(text: str, longest: int = 60) -> str:
    """On one line, of a sensible length, and harmless to a terminal."""
    line = one_line(text)
    return line if cell_len(line) <= longest else set_cell_size(line, longest - 1) + "…"


def listing(texts: Sequence[str], most: int = 8) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(shown, texts[:most])) + more


def short_names(labels: Sequence[str], longest: int) -> list[str]:
    """Labels cut to a length: at their ends, or at their starts, or numbered, so that no two look alike."""
    whole = [shown(label, 1000) for label in labels]
    for names in (
        [shown(label, longest) for label in whole],
        [shown(label[::-1], longest)[::-1] for label in whole],
    ):
        if len(set(names)) == len(names):
            return names
    return [shown(f"{place}: {label}", longest) for place, label in enumerate(whole, 1)]


def rate(value: float | None) -> str:
    return UNDEFINED if value is None else fixed(value, PLACES)


def places_for(amount: float, digits: int) -> int:
    """The decimals that show so many significant digits, since amounts come in any unit."""
    return max(0, digits - 1 - math.floor(math.log10(abs(amount) or 1)))


def amount(value: float) -> str:
    if value and not 1e-6 <= abs(value) < 1e13:
        return f"{value:.4e}".replace("-", "−")
    places = places_for(value, 5)
    return f"{rounded(value, places):,.{places}f}".replace("-", "−")
