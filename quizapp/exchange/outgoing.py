"""Cards and questions as notes with two sides, which is all that Anki or a spreadsheet can hold."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.exchange.columns import OWN_COLUMNS
from quizapp.exchange.incoming import ANKI_ID
from quizapp.files.delimited import csv_text
from quizapp.formula.table import Block, as_lines
from quizapp.prose.safe import clean
from quizapp.questions.build import make_question, seeded
from quizapp.questions.model import LETTERS, ChoicePart, Item, Part, Question, asking
from quizapp.study.collection import Card
from quizapp.study.shelf import Report

_MADE_UP = re.compile(f"({ANKI_ID})?[0-9a-f]{{12}}")
_DRAWS_EACH = 4  # An exercise with few possible variants repeats itself.


class Note(NamedTuple):
    id: str
    deck: str
    front: tuple[Block, ...]
    back: tuple[Block, ...]
    tags: tuple[str, ...]
    is_cloze: bool = False
    reverse: bool = False

    @property
    def key(self) -> str:
        """Unique across decks. An id that we made up is so by itself, and so survives renaming its deck."""
        return self.id if _MADE_UP.fullmatch(self.id) else f"{self.deck}/{self.id}"


def make_notes(cards: Sequence[Card], variants: int, report: Report) -> list[Note]:
    """One note for each deck entry among the cards, and `variants` solved ones for an exercise."""
    notes: dict[tuple[str, int, str], list[Note]] = {}
    for done, card in enumerate(cards):
        deck, item = card.deck, card.item
        if done % 1000 == 0 or item.kind == "exercise":
            report("Making notes", done, len(cards))
        name = item.id.removesuffix(f"#{item.side}")
        key = deck, item.line, name
        if item.side == "r":
            notes[key] = [Note(name, deck, (item.back,), (item.front,), item.tags, reverse=True)]
        elif key in notes:
            continue
        elif item.kind == "card":
            notes[key] = [Note(name, deck, (item.front,), (item.back,), item.tags)]
        elif item.kind == "cloze":
            entry = json.loads(item.source)
            notes[key] = [Note(name, deck, (entry["cloze"],), (entry["back"],), item.tags, is_cloze=True)]
        else:
            notes[key] = list(_solved(deck, item, variants))
    return [note for siblings in notes.values() for note in siblings]


def _solved(deck: str, item: Item, variants: int) -> Iterator[Note]:
    """Seeded by the id, so that exporting again gives the same numbers."""
    is_exercise = item.kind == "exercise"
    seen: set[tuple[Block, ...]] = set()
    for draw in range(_DRAWS_EACH * variants):
        try:
            question = make_question(item, seeded(item.id, "export", draw))
        except UserError as error:
            raise UserError(f"'{item.id}' in the deck '{deck}' cannot be exported: {error}") from None
        if (front := _front(question)) not in seen:
            seen.add(front)
            name = f"{item.id}.{len(seen)}" if is_exercise else item.id
            yield Note(name, deck, front, _back(question), item.tags)
        if len(seen) == variants or not is_exercise:
            return


def _front(question: Question) -> tuple[Block, ...]:
    blocks: list[Block] = [question.prompt, *question.tables]
    for label, part in _labelled(question):
        blocks.append(label + asking(part))
        if isinstance(part, ChoicePart):
            blocks += [f"**{LETTERS[at]}.** {option.text}" for at, option in enumerate(part.options)]
    return tuple(filter(None, blocks))


def _back(question: Question) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for label, part in _labelled(question):
        if isinstance(part, ChoicePart):
            options = list(zip(LETTERS, part.options, strict=False))
            key = "\n".join(f"**{letter}.** {option.text}" for letter, option in options if option.right)
            whys = [
                f"Not {letter}: {option.why}" for letter, option in options if option.why and not option.right
            ]
            blocks += [label + key, *part.solution, *whys]
        else:
            blocks += [f"{label}**{part.key}**", *part.solution]
    return tuple(filter(None, [*blocks, question.back]))


def _labelled(question: Question) -> list[tuple[str, Part]]:
    several = len(question.parts) > 1
    return [(f"({number}) " * several, part) for number, part in enumerate(question.parts, 1)]


def list_text(notes: Iterable[Note]) -> str:
    """The notes as CSV, in the deck's own markup, which imports again unchanged."""
    rows = (
        (_text(note.front), _text(note.back), _tags(note.tags), "yes" * note.reverse, note.deck, note.id)
        for note in notes
    )
    return csv_text([OWN_COLUMNS, *rows])


@lru_cache(maxsize=1000)
def _tags(tags: tuple[str, ...]) -> str:
    return clean(" ".join(["-".join(tag.split()) for tag in tags]))


def _text(blocks: tuple[Block, ...]) -> str:
    first = blocks[0]
    return clean(first if len(blocks) == 1 and isinstance(first, str) else "\n".join(as_lines(blocks)))
