"""Which deck a file's cards belong in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from quizapp.errors import UserError
from quizapp.exchange.deck_source import DeckSource, origin_line
from quizapp.exchange.incoming import ANKI_ID, Entry, Incoming
from quizapp.exchange.merge import build_sighting
from quizapp.exchange.records import Record, new_record
from quizapp.files.atomic import safe_name
from quizapp.files.text import read_text
from quizapp.library.locations import BUILT_IN, deck_files, own_decks
from quizapp.study.similarity import match_edited_cards


def choose_deck(
    home: Path, source: Path, name: str | None, incoming: Incoming, records: Sequence[Record]
) -> Record:
    """The record of the deck to update, or a blank one. Its deck may not exist yet."""
    own = {deck.stem.casefold(): deck for deck in deck_files(own_decks(home))}
    recorded = {record.deck: record for record in records}
    course = {deck.stem.casefold() for deck in deck_files(BUILT_IN)}
    origin = origin_line(source.name)
    if name:
        stem = safe_name(re.sub(r"(?i)\.ya?ml$", "", name))
        if stem.casefold() in course:
            raise UserError(f"'{stem}' is the name of a built-in deck. Choose another --name.")
        deck = own.get(stem.casefold(), own_decks(home) / f"{stem}.yaml")
        return recorded.get(deck) or new_record(home, deck, origin)
    stem = "imported" if str(source) == "-" else safe_name(source.stem)
    if record := _imported_before(source, stem, incoming, records):
        return record
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    while (stem := next(stems)).casefold() in own or stem.casefold() in course:
        taken = own.get(stem.casefold())
        if taken and taken not in recorded and _holds(taken, incoming):
            return new_record(home, taken, origin)
    return new_record(home, own_decks(home) / f"{stem}.yaml", origin)


def _imported_before(source: Path, stem: str, incoming: Incoming, records: Sequence[Record]) -> Record | None:
    """The deck that has most of these cards, or else the one that an earlier version of this file made.

    A path alone says little: many tools save every export as `export.txt`.
    """
    shares = [_share(incoming, record.entries, Path(record.source).stem == stem) for record in records]
    is_from_here = [record.is_from(source) for record in records]
    ranks = [(share >= 0.5, here, share) for share, here in zip(shares, is_from_here, strict=True)]
    if (best := max(ranks, default=(False, False, 0.0)))[0]:
        return records[ranks.index(best)]
    same_path = (record for record in records if record.is_from(source))
    return next((record for record in same_path if _is_revision(incoming.entries, record.entries)), None)


def _is_revision(new: Sequence[Entry], old: Sequence[Entry]) -> bool:
    """Whether enough cards survive in `new`. A French and a German list share only their fronts."""
    new_cards, old_cards = ({(entry.front, entry.back): entry for entry in side} for side in (new, old))
    added, dropped = (
        dict(enumerate(build_sighting(cards[sides]) for sides in cards if sides not in others))
        for cards, others in ((new_cards, old_cards), (old_cards, new_cards))
    )
    edited = match_edited_cards(added, dropped)
    surviving_count = len(new_cards) - len(added) + len(edited)
    dropped_fronts = {card.front for card in dropped.values()}
    replaced_count = sum(card.front in dropped_fronts for index, card in added.items() if index not in edited)
    if len(new) == len(old) == replaced_count == 1:
        return True
    return surviving_count >= max(1, replaced_count, min(len(new), len(old)) / 10)


def _share(incoming: Incoming, old: Sequence[Entry], same_name: bool) -> float:
    """How much two sets of cards overlap. Anki's ids are sure, so that a part of a deck is enough."""
    new = incoming.entries
    ids = {entry.id for entry in old if entry.id.startswith(ANKI_ID)}
    sides = {(entry.front, entry.back) for entry in old if not incoming.is_our_export}
    by_id = sum(entry.id in ids for entry in new)
    by_text = sum((entry.front, entry.back) in sides for entry in new)
    sizes = len(new), len(old) or 1
    return max(by_id / min(sizes), by_text / (min if same_name else max)(sizes))


def _holds(deck: Path, incoming: Incoming) -> bool:
    """Whether a deck with no record has these cards, as after a crash or a move to another computer."""
    with suppress(UserError):
        return _share(incoming, DeckSource(read_text(deck), deck).entries, same_name=True) >= 0.5
    return False
