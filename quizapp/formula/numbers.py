"""Rounding and writing numbers as people do: halves go up, whatever the binary value."""

import math
from decimal import Decimal
from functools import lru_cache
from typing import Any

MAX_PLACES = 12


def half_up(scaled: Any) -> Any:
    """Ready to be rounded down, with a nudge for halves that binary holds just too low."""
    return scaled * (1 + 4e-15) + 0.5 + 1e-9


def rounded(value: float, places: int) -> float:
    if places >= 0 and value % 1 == 0:
        return value + 0.0
    scale = 10.0**places
    scaled = abs(value) * scale
    if scaled >= 1e13:  # no digits left to lose
        return value
    return math.copysign(math.floor(half_up(scaled)) / scale, value) + 0.0


def fixed(value: float, places: int) -> str:
    """With exactly that many decimals, as a key is shown."""
    shown = Decimal(f"{value:.15g}") if abs(value) >= 1e16 else rounded(value, places)  # no binary litter
    return f"{shown:.{places}f}".replace("-", "−")


@lru_cache(maxsize=4096)
def short(value: float, places: int | None = None) -> str:
    """Without trailing zeros: to at most that many decimals, or with every meaningful digit."""
    meaningful = min(20, max(0, 12 - math.floor(math.log10(abs(value) or 1))))
    places = meaningful if places is None else min(places, meaningful)
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def percent(value: float, places: int = 1) -> str:
    return f"{short(value * 100, places)}%"


def working_places(value: float, places: int) -> int:
    """Decimals to keep on the way to an answer: one spare, and four significant digits."""
    return max(places + 1, min(20, 3 - math.floor(math.log10(abs(value)))) if abs(value) > 1e-14 else 0)
