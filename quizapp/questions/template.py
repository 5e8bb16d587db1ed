"""Text with `{name}` where a value goes: `{p:2}` for two places, `{p:%}` or `{p:1%}` for a percentage."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from quizapp.formula.functions import Value
from quizapp.formula.numbers import fixed, percent, short

# The braces of LaTeX, as in \frac{a}{b} and x^{n}, are matched first so that they stay as they are.
_PLACEHOLDER = re.compile(
    r"\\[A-Za-z]+(?:\{[^{}]*\})+|[_^]\{[^{}]*\}|"
    r"\{(?P<name>[^\W\d]\w*)(?::\.?(?P<places>[0-9])?(?:f|(?P<percent>%))?)?\}"
)
_STARTS_SENTENCE = re.compile(r"(?:^|[.!?]\s+)$")


class Placeholder(NamedTuple):
    name: str
    places: int | None
    percent: bool

    @property
    def decimals(self) -> int | None:
        """Decimals of the value itself that are shown."""
        if self.percent:
            return 2 + (1 if self.places is None else self.places)
        return self.places

    def format(self, value: Value, most: int | None) -> str:
        if not isinstance(value, float):
            return ("; " if value.ndim > 1 else ", ").join(self.format(item, most) for item in value)
        if self.percent:
            return percent(value, 1 if self.places is None else self.places)
        return short(value, most) if self.places is None else fixed(value, self.places)


def placeholders(text: str) -> Iterator[Placeholder]:
    return (_placeholder(found) for found in _PLACEHOLDER.finditer(text) if found["name"])


def sole_placeholder(text: str) -> Placeholder | None:
    found = _PLACEHOLDER.fullmatch(text)
    return _placeholder(found) if found and found["name"] else None


def fill(text: str, show: Callable[[Placeholder], str]) -> str:
    def shown(found: re.Match[str]) -> str:
        if not found["name"]:
            return found[0]
        words = show(_placeholder(found))
        starts = _STARTS_SENTENCE.search(text, max(0, found.start() - 4), found.start())
        return words[:1].upper() + words[1:] if starts and words[1:2] == words[1:2].lower() else words

    return _PLACEHOLDER.sub(shown, text)


def _placeholder(found: re.Match[str]) -> Placeholder:
    return Placeholder(
        found["name"], int(found["places"]) if found["places"] else None, bool(found["percent"])
    )
