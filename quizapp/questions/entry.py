"""Reading a deck entry's fields, and noting each flaw where it stands."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from quizapp.errors import UserError, did_you_mean
from quizapp.formula.numbers import MAX_PLACES

Fields = dict[str, Any]
"""Values are text, lists and mappings: a deck has no other kind of scalar."""
MAX_ITEMS = 100
_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Place(NamedTuple):
    """A key of a mapping or an index of a list. The library knows which line that is."""

    within: Any
    key: str | int = ""


class Flaw(UserError):
    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message)
        self.place = place


class Flaws(UserError):
    """Collects flaws, so that one does not hide the next. Raise it to report them all."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Flaw] = []

    def __str__(self) -> str:
        return " ".join(map(str, self.found))

    @contextmanager
    def at(self, within: Any, key: str | int = "") -> Iterator[None]:
        try:
            yield
        except Flaws as nested:
            self.found += nested.found if nested is not self else []
        except Flaw as flaw:
            self.found.append(flaw)
        except UserError as error:
            self.found.append(Flaw(str(error), Place(within, key)))

    def raise_any(self) -> None:
        if self.found:
            raise self


def only_keys(fields: Fields, allowed: Collection[str]) -> None:
    flaws = Flaws()
    for key in fields:
        if key not in allowed:
            hint = did_you_mean(key, allowed) or f" The keys here are: {', '.join(allowed)}."
            flaws.found.append(Flaw(f"Unknown key '{key}'.{hint}", Place(fields, key)))
    flaws.raise_any()


def text(within: Any, key: str | int, default: str | None = None) -> str:
    if isinstance(within, dict) and key not in within:
        if default is None:
            raise Flaw(f"'{key}' is missing.", Place(within))
        return default
    value = within[key]
    subject = f"'{key}'" if isinstance(key, str) else "This item"
    if not isinstance(value, str):
        message = f"{subject} must be text. Put it in single quotes if it starts with [ or {{, or holds ': '."
        raise Flaw(message, Place(within, key))
    if not value.strip() and default is None:
        raise Flaw(
            f"{subject} is empty. If its text starts with #, it became a comment: put it in single quotes.",
            Place(within, key),
        )
    return value.strip() or default or ""


def mapping(within: Any, key: str | int, allowed: Collection[str] | None = None) -> Fields:
    value = within.get(key, {}) if isinstance(within, dict) else within[key]
    subject = f"'{key}'" if isinstance(key, str) else "This item"
    if not isinstance(value, dict):
        keys = (
            f"the keys {', '.join(allowed)}" if allowed else "lines of the form 'name: value', with no dashes"
        )
        raise Flaw(f"{subject} must have {keys}.", Place(within, key))
    if len(value) > MAX_ITEMS:
        raise Flaw(f"{subject} can have at most {MAX_ITEMS} names.", Place(within, key))
    for name, held in value.items():
        if held == "" and not name.isidentifier():
            message = f"Inside {{ }}, the comma before '{name}' ends the text. Put the text in single quotes."
            raise Flaw(message, Place(value, name))
    if allowed is not None:
        only_keys(value, allowed)
    return value


def each(within: Any, key: str | int, most: int = MAX_ITEMS) -> list[Place]:
    """The place of each item of a list. A single item may stand without the dash."""
    value = within.get(key, []) if isinstance(within, dict) else within[key]
    if not isinstance(value, list):
        return [Place(within, key)]
    if len(value) > most:
        raise Flaw(f"This list can have at most {most} items.", Place(within, key))
    return [Place(value, index) for index in range(len(value))]


def flag(fields: Fields, key: str) -> bool:
    word = text(fields, key, "false").lower()
    if word not in _YES_NO:
        raise Flaw(f"'{key}' must be true or false.", Place(fields, key))
    return _YES_NO[word]


def decimal_places(fields: Fields, default: int) -> int:
    written = text(fields, "places", str(default))
    if written not in map(str, range(MAX_PLACES + 1)):
        raise Flaw(f"'places' must be a whole number from 0 to {MAX_PLACES}.", Place(fields, "places"))
    return int(written)
