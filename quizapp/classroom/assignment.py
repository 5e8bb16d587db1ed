"""An assignment as the teacher writes it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizapp.errors import UserError
from quizapp.files.text import MEGABYTE, read_text
from quizapp.library.entries import respell
from quizapp.library.problem import Problem
from quizapp.library.yaml_tree import Unreadable, line_of, read_yaml
from quizapp.prose.safe import one_line
from quizapp.questions import entry
from quizapp.questions.entry import Fields, Flaw, Flaws, Place

FORMAT = "1"
MAX_VARIANTS = 5000
MAX_QUESTIONS = 200
_KEYS = ("format", "title", "instructions", "variants", "minutes", "feedback", "seed", "questions")
_ENTRY_KEYS = ("ask", "count", "points")
_SYNONYMS = {"name": "title", "marks": "points", **dict.fromkeys(("time_limit", "time limit"), "minutes")}
_HELD = {
    **dict.fromkeys(("after marking", "held", "after", "later"), True),
    **dict.fromkeys(("at once", "immediate", "instant"), False),
}
_SHAPE = "An assignment has 'questions:' followed by a list of entries, such as '- ask: recall'."


@dataclass(frozen=True)
class Entry:
    ask: str
    count: int | None
    """None for every question that `ask` names."""
    points: float
    line: int


@dataclass(frozen=True)
class Assignment:
    path: Path
    title: str
    instructions: str
    variants: int
    minutes: float
    held: bool
    seed: str
    entries: list[Entry]


def read_assignment(path: Path) -> Assignment:
    """Raises `UserError` with every problem and its line."""
    flaws = Flaws()
    try:
        root, faults = read_yaml(read_text(path, MEGABYTE))
    except Unreadable as unreadable:
        raise UserError(str(Problem(str(path), *unreadable.fault))) from None
    with flaws.at(root):
        assignment = _assignment(path, root, flaws)
    found = [*faults, *((line_of(*flaw.place), str(flaw)) for flaw in flaws.found)]
    if found:
        raise UserError("\n".join(str(Problem(str(path), *fault)) for fault in sorted(found)[:20]))
    return assignment


def _assignment(path: Path, root: Any, flaws: Flaws) -> Assignment:
    if not isinstance(root, dict):
        raise UserError(_SHAPE)
    respell(root, _SYNONYMS)
    if entry.text(root, "format", FORMAT) != FORMAT:
        message = f"This quizapp reads assignments in format {FORMAT}. Upgrade quizapp."
        raise Flaw(message, Place(root, "format"))
    if "cards" in root:
        raise UserError(f"This is a deck. {_SHAPE}")
    with flaws.at(root):
        entry.only_keys(root, _KEYS)
    if not root.get("questions"):
        raise Flaw(_SHAPE, Place(root, "questions"))
    entries = []
    for place in entry.each(root, "questions", MAX_QUESTIONS):
        with flaws.at(*place):
            entries.append(_entry(place))
    feedback = re.sub(r"[-_ ]+", " ", entry.text(root, "feedback", "after marking").lower())
    if feedback not in _HELD:
        raise Flaw("'feedback' must be 'after marking' or 'at once'.", Place(root, "feedback"))
    return Assignment(
        path,
        title=one_line(entry.text(root, "title", path.stem))[:200],
        instructions=entry.text(root, "instructions", ""),
        variants=_whole(root, "variants", 100, MAX_VARIANTS),
        minutes=_positive(root, "minutes", 0, 100_000),
        held=_HELD[feedback],
        seed=entry.text(root, "seed", ""),
        entries=entries,
    )


def _entry(place: Place) -> Entry:
    line = line_of(*place)
    if isinstance(place.within[place.key], str):
        return Entry(entry.text(*place), 1, 1.0, line)
    respell(entry.mapping(*place), _SYNONYMS)
    fields = entry.mapping(*place, _ENTRY_KEYS)
    everything = entry.text(fields, "count", "").lower() == "all"
    count = None if everything else _whole(fields, "count", 1, MAX_QUESTIONS)
    return Entry(entry.text(fields, "ask"), count, _positive(fields, "points", 1, 1000), line)


def _whole(fields: Fields, key: str, default: int, most: int) -> int:
    written = entry.text(fields, key, str(default))
    if not re.fullmatch("[0-9]{1,9}", written) or not 1 <= int(written) <= most:
        raise Flaw(f"'{key}' must be a whole number from 1 to {most}.", Place(fields, key))
    return int(written)


def _positive(fields: Fields, key: str, default: float, most: float) -> float:
    if key not in fields:
        return float(default)
    written = entry.text(fields, key)
    number = re.fullmatch(r"[0-9]{0,9}[.,][0-9]{1,2}|[0-9]{1,9}", written)
    value = float(written.replace(",", ".")) if number else 0.0
    if not 0 < value <= most:
        raise Flaw(f"'{key}' must be a number from 0.01 to {most:g}, such as 2 or 1.5.", Place(fields, key))
    return value
