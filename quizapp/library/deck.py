"""A deck file, as its items and its problems. A flawed entry is left out and the others load."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from quizapp.errors import UserError
from quizapp.files.text import read_text
from quizapp.library.entries import read_entry, read_tags, respell
from quizapp.library.locations import BUILT_IN
from quizapp.library.problem import Problem
from quizapp.library.yaml_tree import Fault, Mapping, Unreadable, check_fault_count, line_of, read_yaml
from quizapp.questions import entry
from quizapp.questions.entry import Fields, Flaw, Flaws, Place
from quizapp.questions.model import Item

FORMAT = 1
DECK_KEYS = ("format", "title", "description", "tags", "cards")
CARD_KEYS = ("cards", "questions", "flashcards", "notes")
_SYNONYMS = {
    **dict.fromkeys(("name", "deck", "deck_name"), "title"),
    **dict.fromkeys(CARD_KEYS, "cards"),
}
_A_DECK = "A deck has 'cards:' followed by a list of entries, such as '- front: …' with 'back: …' under it."


@dataclass
class Deck:
    path: Path
    title: str
    description: str = ""
    items: list[Item] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    exercises: list[Fields] = field(default_factory=list)
    """The exercise entries with their lines, for `check` to draw."""

    def report(self, error: UserError, line: int = 1) -> None:
        for flaw in _list_flaws(error):
            at = (
                line_of(*flaw.place)
                if isinstance(flaw, Flaw) and hasattr(flaw.place.within, "line")
                else line
            )
            self.problems.append(Problem(str(self.path), at, str(flaw)))


def _list_flaws(error: UserError) -> Sequence[UserError]:
    return error.found if isinstance(error, Flaws) else [error]


def read_deck(path: Path, progress: Callable[[float], None] | None = None) -> Deck:
    """Never raises for what is in the file: see `Deck.problems`."""
    try:
        text = read_text(path, encoding="utf-8" if path.is_relative_to(BUILT_IN) else None)
    except (UserError, OSError) as error:
        return Deck(path, path.stem, problems=[Problem(str(path), 1, str(error))])
    return parse_deck(text, path, progress)


def parse_deck(text: str, path: Path, progress: Callable[[float], None] | None = None) -> Deck:
    deck = Deck(path, path.stem)
    faults: list[Fault] = []
    try:
        root, faults = read_yaml(text, progress, partial(_digest, entry_faults=[]))
        _read_entries(deck, *_read_header(deck, root), faults)
    except Unreadable as unreadable:
        faults = [unreadable.fault]
    except UserError as error:
        deck.report(error)
    deck.problems = sorted({*deck.problems, *(Problem(str(path), *fault) for fault in faults)})
    return deck


def _read_header(deck: Deck, root: Any) -> tuple[list[Any], tuple[str, ...]]:
    if isinstance(root, list):
        return root, ()
    if not isinstance(root, dict):
        raise UserError(f"This file has no cards. {_A_DECK}")
    respell(root, _SYNONYMS)
    if entry.text(root, "format", "1") != str(FORMAT):
        message = f"This deck has format {root['format']}, and this quizapp reads {FORMAT}. Upgrade quizapp."
        raise Flaw(message, Place(root, "format"))
    if (
        "cards" not in root
        and not root.keys() & DECK_KEYS
        and not any(key.startswith("car") for key in list(root)[:3])
    ):
        raise UserError(f"{_A_DECK} For a plain 'term: meaning' list, use 'quizapp import'.")
    flaws = Flaws()
    tags: tuple[str, ...] = ()
    with flaws.at(root):
        entry.only_keys(root, DECK_KEYS)
    with flaws.at(root):
        deck.title = " ".join(entry.text(root, "title", deck.title).split())
        deck.description = entry.text(root, "description", "")
        tags = read_tags(root)
    deck.report(flaws)
    if root.get("cards") == "":
        return [], ()
    if not isinstance(root.get("cards"), list):
        raise Flaw(_A_DECK, Place(root, "cards"))
    return root["cards"], tags


class _Entry(NamedTuple):
    items: list[Item]
    id_line: int
    exercise: Fields | None


def _digest(fields: Mapping, entry_faults: list[Fault]) -> _Entry | UserError:
    try:
        items = read_entry(fields, fields.line)
    except UserError as error:
        entry_faults += (Fault(fields.line, str(flaw)) for flaw in _list_flaws(error))
        check_fault_count(entry_faults)
        return error.with_traceback(None)
    id_line = fields.lines.get("id", fields.line)
    return _Entry(items, id_line, fields if items[0].kind == "exercise" else None)


def _read_entries(deck: Deck, entries: list[Any], tags: tuple[str, ...], faults: list[Fault]) -> None:
    starts: list[int] = getattr(entries, "lines", [])
    garbled = {bisect_right(starts, fault.line) - 1 for fault in faults}
    ids: dict[str, int] = {}
    with_deck_tags = cache(lambda own: tuple(dict.fromkeys((*tags, *own))))
    for index, read in enumerate(entries):
        entries[index] = None
        if not isinstance(read, _Entry):
            no_keys = UserError("An entry needs keys, such as 'front:' and 'back:'.")
            deck.report(read if isinstance(read, UserError) else no_keys, starts[index])
            continue
        name = read.items[0].id.partition("#")[0]
        if name and (first := ids.setdefault(name.casefold(), index)) != index:
            deck.report(UserError(f"The id '{name}' is repeated from line {starts[first]}."), read.id_line)
        elif index not in garbled:
            deck.items += (
                [item._replace(tags=with_deck_tags(item.tags)) for item in read.items] if tags else read.items
            )
            if read.exercise:
                deck.exercises.append(read.exercise)
