"""What every reader returns: entries for a deck, their history, and what could not come in."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from quizapp.errors import UserError
from quizapp.library.entries import read_entry
from quizapp.library.writing import Value, card_text
from quizapp.prose import cloze
from quizapp.prose.markup import excerpt
from quizapp.prose.safe import clean

MAX_NOTES = 200_000
NO_ANSWER = "(no answer)"
OWN_GUID = "quizapp:"  # The guid of a note that we exported is this, then `Note.key`.
ANKI_ID = "anki-"  # The id of any other note from Anki starts with this.


PastReview = tuple[int, int]  # milliseconds since 1970, and the rating


class History(NamedTuple):
    """One scheduled card of an entry. `suffix` ends its id: "", "#r" or "#c2"."""

    suffix: str
    reviews: list[PastReview]
    suspended: bool


@dataclass(slots=True)
class Entry:
    """A deck entry. Its id is empty when the source has nothing lasting to tell cards apart by."""

    id: str
    fields: dict[str, Value]
    history: tuple[History, ...] = ()

    @property
    def front(self) -> str:
        fields = self.fields
        return str(fields.get("front") or fields.get("cloze") or fields.get("prompt") or "")

    @property
    def back(self) -> str:
        return str(self.fields.get("back", ""))

    @property
    def name(self) -> str:
        """The start of the question, to point it out in a message."""
        return excerpt(self.front)

    @property
    def cards(self) -> int:
        if "cloze" in self.fields:
            return len(cloze.numbers(self.front))
        return 1 + ("reverse" in self.fields)

    def text(self, indent: int = 2) -> str:
        return card_text({"id": self.id, **self.fields} if self.id else self.fields, indent)

    def flaw(self) -> str:
        """Why a deck could not hold this entry, or nothing."""
        written = {key: "true" if value is True else value for key, value in self.fields.items()}
        try:
            read_entry({"id": self.id, **written}, 0)
        except UserError as error:
            return str(error)
        return ""


@dataclass
class Incoming:
    title: str = ""
    description: str = ""
    entries: list[Entry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    is_our_export: bool = False
    """Its cards are then like those of the decks that it came from, and still no update of them."""


def intern_fields(fields: Mapping[str, Value]) -> dict[str, Value]:
    """Copy `fields` with interned text. A re-import holds four versions of a deck that are mostly equal."""
    return {
        sys.intern(key): sys.intern(value) if type(value) is str else value for key, value in fields.items()
    }


def check_count(notes: int, name: object) -> None:
    if notes > MAX_NOTES:
        raise UserError(f"{name} holds more than the limit of {MAX_NOTES:,} notes or rows. Split it.")


def flashcard(front: str, back: str, tags: Iterable[str] = (), reverse: bool = False) -> dict[str, Value]:
    """The fields of a card, which is a cloze if its front has deletions."""
    fields: dict[str, Value]
    if "{{c" in front and cloze.numbers(front):
        fields = {"cloze": front, "back": back} if back else {"cloze": front}
    else:
        fields = {"front": front, "back": back or NO_ANSWER}
        if reverse and back:
            fields["reverse"] = True
    if tags and (names := tag_names(tags)):
        fields["tags"] = names
    return fields


def tag_names(tags: Iterable[str]) -> list[str]:
    """Tags as single words, without repeats."""
    unique: dict[str, str] = {}
    for tag in tags:
        if name := _one_word(tag):
            unique.setdefault(name.casefold(), name)
    return list(unique.values())


@lru_cache(maxsize=1000)
def _one_word(tag: str) -> str:
    return "-".join(normalize("NFC", clean(tag)).replace(",", " ").split())


def split_tags(text: str) -> list[str]:
    return re.split("[,;]", text) if "," in text or ";" in text else text.split()


def lasting_id(text: str) -> str:
    """A source's own id, if it can be ours. A mere row number changes when rows move, so it cannot."""
    return text if re.fullmatch(r"[\w.:-]{1,100}", text, re.ASCII) and re.search("[a-zA-Z]", text) else ""
