"""Adding a card to the end of a deck's list, leaving every other line as the user wrote it."""

import re
from pathlib import Path
from typing import Any

import yaml

from quizapp.errors import UserError
from quizapp.files.atomic import safe_name, write_atomic
from quizapp.files.text import read_text
from quizapp.library.deck import CARD_KEYS, FORMAT, parse_deck
from quizapp.library.locations import deck_files, own_decks
from quizapp.library.writing import Value, card_text, mapping_text
from quizapp.prose import cloze

USUAL_DECK = "My cards"


def own_deck_named(home: Path, name: str) -> Path:
    """The user's deck of that name, which need not exist yet."""
    stem = safe_name(name or USUAL_DECK)
    known = (
        path
        for path in deck_files(own_decks(home))
        if path.stem.casefold() in (name.casefold(), stem.casefold())
    )
    return next(known, own_decks(home) / f"{stem}.yaml")


def add_card(path: Path, front: str, back: str, tags: str = "") -> None:
    is_cloze = bool(cloze.numbers(front))
    if not front or not (back or is_cloze):
        raise UserError("A card needs a front and a back.")
    fields: dict[str, Value] = {
        "cloze" if is_cloze else "front": front,
        "back": back,
        "tags": tags.replace(",", " ").split(),
    }
    card = {key: value for key, value in fields.items() if value}
    old = read_text(path) if path.exists() else ""
    old = old if old.strip() else f"format: {FORMAT}\n{mapping_text({'title': path.stem})}cards:\n"
    old = re.sub(r"(?m)^(cards:) *\[ *\]", r"\1", old)
    if not re.search(rf"(?im)^(?:{'|'.join(CARD_KEYS)}) *:|^ *[-\[{{]", old):  # only a heading so far
        old = old.removesuffix("\n") + "\ncards:\n"
    before = parse_deck(old, path)
    try:
        at, indent = _end_of_cards(old) if before.items or not before.problems else (0, 0)
    except yaml.YAMLError:
        at = 0
    lines = old.removesuffix("\n").split("\n")
    new = (
        "\n".join([*lines[:at], card_text(card, indent if at else 0).removesuffix("\n"), *lines[at:]]) + "\n"
    )
    after = parse_deck(new, path)
    kept = after.items[: len(before.items)] == before.items and len(after.problems) == len(before.problems)
    if not at or not kept or len(after.items) == len(before.items):
        cause = next((f"Line {problem.line}: {problem.message}" for problem in before.problems), "")
        raise UserError(
            f"The card cannot be added to {path.name} as it is laid out. Choose another deck. {cause}"
        )
    write_atomic(path, new.replace("\n", "\r\n") if path.exists() and b"\r\n" in path.read_bytes() else new)


def _end_of_cards(text: str) -> tuple[int, int]:
    """How many lines come before the place for a new card, and the column of the list's dashes."""
    depth, key, found = 0, "", (0, 2)
    in_cards = False
    for event in yaml.parse(text, yaml.CSafeLoader):
        start: Any = event.start_mark
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
            if isinstance(event, yaml.SequenceStartEvent) and (
                depth == 1 or (depth == 2 and key in CARD_KEYS)
            ):
                in_cards, list_depth, indent = True, depth, start.column
        elif isinstance(event, yaml.CollectionEndEvent):
            if in_cards and depth == list_depth:
                return start.line + (start.index >= len(text) and not text.endswith("\n")), indent
            depth, key = depth - 1, ""
        elif isinstance(event, yaml.ScalarEvent) and depth == 1:
            key = event.value.lower()
            found = (start.line + 1, 2) if key in CARD_KEYS else found
    return found
