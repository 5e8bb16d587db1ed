"""The notes of an Anki package as deck entries, with their review history."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from quizapp.exchange.anki_package import NoteType, deck_names, note_types, open_package
from quizapp.exchange.incoming import (
    ANKI_ID,
    OWN_GUID,
    Entry,
    History,
    Incoming,
    PastReview,
    check_count,
    flashcard,
)
from quizapp.library.ids import hash_text
from quizapp.prose import cloze
from quizapp.study.shelf import Report

_NOTES = "SELECT id, guid, mid, tags, flds FROM notes ORDER BY id"
# A card in a filtered deck remembers its home in `odid`.
_CARDS = "SELECT nid, ord, id, CASE WHEN odid THEN odid ELSE did END, queue = -1, type <> 0 FROM cards"
_REVIEWS = "SELECT cid, id, ease, type, factor, ivl FROM revlog ORDER BY id"
_FILTERED, _MANUAL = 3, 4


class _Card(NamedTuple):
    place: int
    id: int
    deck: int
    suspended: int
    started: int


def read_package(path: Path, report: Report) -> Incoming:
    with open_package(path) as db:
        check_count(db.execute("SELECT count(*) FROM notes").fetchone()[0], path)
        types, decks = note_types(db), deck_names(db)
        cards: dict[int, list[_Card]] = defaultdict(list)
        for note, *card in db.execute(_CARDS):
            cards[note].append(_Card(*card))
        used = {decks.get(card.deck, "") for siblings in cards.values() for card in siblings}
        incoming = Incoming(title=shared_deck(used))
        reader = _NoteReader(decks, _reviews(db, incoming), incoming)
        for done, (note, guid, type_id, tags, values) in enumerate(db.execute(_NOTES)):
            if done % 1000 == 0:
                report("Reading notes", done, len(cards))
            incoming.is_our_export |= str(guid).startswith(OWN_GUID)
            if type_id in types and note in cards:
                reader.add(str(guid), types[type_id], tags, values.split("\x1f"), sorted(cards[note]))
            else:
                reader.unusable["notes with no card or no note type"] += 1
    incoming.left_out += [f"{what.capitalize()}: {count:,}." for what, count in reader.unusable.items()]
    if reader.without_log:
        incoming.remarks.append(
            f"Studied cards with no review log, which start as new: {reader.without_log:,}."
        )
    return incoming


def id_from_guid(guid: str) -> str:
    """The same id for a note in a package and in a text export."""
    return (
        guid.removeprefix(OWN_GUID).split("/", 1)[-1]
        if guid.startswith(OWN_GUID)
        else ANKI_ID + hash_text(guid)
    )


def shared_deck(decks: Iterable[str]) -> str:
    """The deck that holds all of these, as a title, or nothing."""
    paths = [deck.split("::") for deck in decks if deck not in ("", "Default")]
    shared = []
    for names in zip(*paths, strict=False):
        if len(set(names)) > 1:
            break
        shared.append(names[0])
    return ": ".join(shared)


@lru_cache(maxsize=1000)
def deck_tags(deck: str, titled: bool) -> list[str]:
    """A tag for each level of a subdeck, so that a parent's tag selects its children too."""
    return [] if deck == "Default" else deck.split("::")[titled:]


def _reviews(db: sqlite3.Connection, incoming: Incoming) -> dict[int, list[PastReview]]:
    """The answers that count towards each card's schedule, as they do in Anki."""
    reviews: dict[int, list[PastReview]] = defaultdict(list)
    dropped = 0
    for card, at, rating, kind, factor, interval in db.execute(_REVIEWS):
        if kind == _MANUAL and not (rating or factor or interval):
            dropped += len(reviews.pop(card, ()))
        elif rating and kind == _FILTERED and not factor:
            dropped += 1
        elif 1 <= rating <= 4 and at > 0:
            reviews[card].append((int(at), int(rating)))
    if dropped:
        incoming.left_out.append(f"Reviews made while cramming, or before a card was reset: {dropped:,}.")
    return reviews


class _NoteReader:
    def __init__(
        self, decks: dict[int, str], reviews: dict[int, list[PastReview]], incoming: Incoming
    ) -> None:
        self.decks = decks
        self.reviews = reviews
        self.incoming = incoming
        self.unusable: Counter[str] = Counter()
        self.without_log = 0

    def add(self, guid: str, kind: NoteType, tags: str, values: list[str], cards: list[_Card]) -> None:
        if "::image-occlusion:" in values[0]:
            self.unusable["image occlusion cards, which need their pictures"] += len(cards)
            return
        deck = self.decks.get(cards[0].deck, "")
        fields = {"Tags": tags.strip(), "Type": kind.name, "Deck": deck, "Subdeck": deck.rpartition("::")[2]}
        fields.update(zip(kind.fields, values, strict=False))
        entry_id = id_from_guid(guid)
        for front, back, siblings in self.entries(kind, fields, cards):
            names = tags.split()
            for card in siblings.values():
                names += deck_tags(self.decks.get(card.deck, ""), bool(self.incoming.title))
            place = 0 if kind.is_cloze else next(iter(siblings.values())).place
            self.incoming.entries.append(
                Entry(
                    f"{entry_id}-{place + 1}" if place else entry_id,
                    flashcard(front, back, names, reverse="#r" in siblings),
                    tuple(self.history(siblings)),
                )
            )

    def entries(
        self, kind: NoteType, fields: dict[str, str], cards: list[_Card]
    ) -> Iterator[tuple[str, str, dict[str, _Card]]]:
        """The front and back of each entry that a note gives, and its cards by the end of their ids."""
        shown = []
        for card in cards[:1] if kind.is_cloze else cards:
            template = kind.templates.get(0 if kind.is_cloze else card.place)
            front, back = template.sides({"Card": template.name, **fields}) if template else ("", "")
            if front:
                shown.append((front, back, card))
            else:
                self.unusable["cards with an empty front"] += 1
        if len(shown) == 2 and shown[0][:2] == shown[1][1::-1] and "{{c" not in shown[0][0]:
            yield shown[0][0], shown[0][1], {"": shown[0][2], "#r": shown[1][2]}
            return
        for front, back, card in shown:
            numbers = cloze.numbers(front) if "{{c" in front else []
            if numbers and kind.is_cloze:
                live = {f"#c{card.place + 1}": card for card in cards if card.place + 1 in numbers}
                yield front, back, live or {f"#c{numbers[0]}": card}
            else:
                yield front, back, {f"#c{numbers[0]}" if numbers else "": card}

    def history(self, cards: dict[str, _Card]) -> Iterator[History]:
        for suffix, card in cards.items():
            reviews = self.reviews.get(card.id, [])
            self.without_log += bool(card.started and not reviews)
            if reviews or card.suspended:
                yield History(suffix, reviews, bool(card.suspended))
