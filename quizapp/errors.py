"""The one kind of error that front ends show as a message instead of a traceback."""

from collections.abc import Iterable


class UserError(Exception):
    """Something the user can put right. The message names the cause."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing when no known word is close."""
    from difflib import get_close_matches

    close = get_close_matches(word.lower()[:100], list(known), n=1)
    return f" Did you mean '{close[0]}'?" if close else ""
