"""Where the code, the maths and the bold marks are in a piece of deck text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# An invisible word boundary, which lets bold start or end in the middle of a word.
JOINER = "\u2060"

_CLOSERS = {
    "```": "```",
    "$$": "$$",
    "\\(": "\\)",
    "\\[": "\\]",
    "[$]": "[/$]",
    "[$$]": "[/$$]",
    "[latex]": "[/latex]",
}
_OPENER = r"```|`[^`\n]+`|\[\$\$?\]|\[latex\]|\[/\$\$?\]|\\[(\[$]|\$\$?"


class Region(NamedTuple):
    """Code or maths at `text[start:end]`; `body` is what its delimiters enclose."""

    start: int
    end: int
    opener: str
    body: str

    @property
    def is_code(self) -> bool:
        return self.opener.startswith("`")


def has_markup(text: str) -> bool:
    """False only for text that is certainly shown as typed."""
    return "$" in text or "\\" in text or "**" in text or "`" in text or "[latex]" in text


def regions(text: str) -> Iterator[Region]:
    """Each stretch of code or maths, in order. A delimiter that is never closed is plain text."""
    search = re.compile(_OPENER).search
    at = 0
    while found := search(text, at):
        opener, start, at = found[0], found.start(), found.end()
        if opener in _CLOSERS:
            # A second opener before the closer means that this one was left open by mistake.
            again = -1 if opener == _CLOSERS[opener] else text.find(opener, at)
            close = text.find(_CLOSERS[opener], at, again if again >= 0 else len(text))
            if close >= 0 and text[at:close].strip():
                body, at = text[at:close], close + len(_CLOSERS[opener])
                yield Region(start, at, opener, body)
        elif opener == "$":
            if dollars := _between_dollars(text, start):
                at = dollars.end
                yield dollars
        elif opener[0] == "`":
            yield Region(start, at, "`", opener[1:-1])


def _between_dollars(text: str, start: int) -> Region | None:
    """The maths that this dollar sign opens, unless it is a price or a shell variable."""
    found = re.compile(r"((?:[^$\\`]|\\.)++)\$", re.DOTALL).match(text, start + 1)
    if not found or text[start - 1 : start].isdigit():
        return None
    body, following = found[1], text[found.end() : found.end() + 1]
    is_latex = re.search(r"\\[a-zA-Z]|[_^][{\d]", body)
    if body[0].isspace() or body[-1].isspace():
        is_maths = bool(is_latex) and not following.isalnum()
    elif following.isalnum() or following == "{":
        # "$n$th" is maths; "$5-$10" and "$HOME/$USER" are not.
        is_maths = bool(is_latex) or (following.isalpha() and body.isalnum() and len(body) < 3)
    else:
        is_maths = bool(is_latex) or not re.match(r"[\d.,]+ [a-z]{2,} ", body)  # "$5 or 6$"
    return Region(start, found.end(), "$", body) if is_maths else None


def bold_ranges(text: str, skipped: list[Region]) -> Iterator[tuple[int, int]]:
    """The start and end of each `**bold**` phrase, marks included, looking outside `skipped` only."""
    finditer = re.compile(r"(?<!\*)\*\*(?!\*)").finditer
    edges = [0, *(edge for region in skipped for edge in region[:2]), len(text)]
    opened = None
    for low, high in zip(edges[::2], edges[1::2], strict=True):
        for mark in finditer(text, low, high):
            start, end = mark.span()
            before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
            if opened is not None and not before.isspace() and not after.isalnum():
                yield opened, end
                opened = None
            elif not (before.isalnum() or before in ")]_/" or after.isspace()):
                opened = start
