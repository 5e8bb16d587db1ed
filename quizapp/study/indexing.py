"""Copy changed deck files into the index, so that each card keeps its key."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from quizapp.library.deck import Deck, read_deck
from quizapp.library.ids import assign_card_ids, hash_text
from quizapp.storage.database import Database, listed
from quizapp.study.binding import CardChanges
from quizapp.study.identity import Sighting, match
from quizapp.study.shelf import (
    Change,
    Report,
    find_moved_decks,
    get_deck_key,
    get_file_version,
    record_renames,
)


class _Copy(NamedTuple):
    """The columns of a card that its deck decides."""

    deck: int
    position: int
    id: str
    kind: str
    tags: str
    line: int
    side: str
    front: str
    back: str
    source: str


class _Stored(NamedTuple):
    key: int
    present: bool
    copy: _Copy


_COPIED = ", ".join(_Copy._fields)
_SLOTS = ", ".join("?" * len(_Copy._fields))


def read_changed_decks(changes: Mapping[str, Change], report: Report) -> dict[str, tuple[str, Deck]]:
    """Map the location of each changed deck to its stamp and content."""
    return {location: (change.stamp, _read(change, report)) for location, change in changes.items()}


def _read(change: Change, report: Report) -> Deck:
    if not change.stamp:
        return Deck(change.path, change.path.stem)
    return read_deck(
        change.path, lambda share: report(f"Reading {change.path.name}", int(share * 1000), 1000)
    )


def update_cards(db: Database, changed_decks: Mapping[str, tuple[str, Deck]], report: Report) -> CardChanges:
    report("Indexing", 0, 3)
    decks = {
        _store_deck(db, location, stamp, deck): deck for location, (stamp, deck) in changed_decks.items()
    }
    rows = _candidates(db, decks)
    known = [Sighting(old.deck, old.id, old.side, old.front, old.back) for _, _, old in rows]
    found = [Sighting(key, i.id, i.side, i.front, i.back) for key, deck in decks.items() for i in deck.items]
    pairs, renamed = match(found, known, find_moved_decks(db))
    report("Indexing", 1, 3)
    record_renames(db, renamed.items())
    previous_ids = iter([known[pairs[index]].id if index in pairs else "" for index in range(len(found))])
    del known, found
    added, moved, updated = [], [], []
    edited_keys, returned_keys = [], []
    for index, new in enumerate(_iter_copies(db, decks, previous_ids)):
        if index not in pairs:
            added.append(new)
            continue
        key, is_present, old = rows[pairs[index]]
        if not is_present:
            returned_keys.append(key)
        elif new._replace(position=old.position, line=old.line) != old:
            edited_keys.append(key)
        else:
            if new != old:
                moved.append((new.position, new.line, key))
            continue
        updated.append((*new, key))
    report("Indexing", 2, 3)
    db.run_each(f"INSERT INTO cards ({_COPIED}) VALUES ({_SLOTS})", added)
    last_key = db.value("SELECT max(key) FROM cards") or 0
    db.run_each("UPDATE cards SET position = ?, line = ? WHERE key = ?", moved)
    db.run_each(f"UPDATE cards SET present = 1, ({_COPIED}) = ({_SLOTS}) WHERE key = ?", updated)
    matched = set(pairs.values())
    removed_keys = [row.key for index, row in enumerate(rows) if row.present and index not in matched]
    _remove_cards(db, removed_keys)
    report("Indexing", 3, 3)
    return CardChanges(
        range(last_key - len(added) + 1, last_key + 1), returned_keys, edited_keys, removed_keys
    )


def _store_deck(db: Database, location: str, stamp: str, deck: Deck) -> int:
    key = get_deck_key(db, location)
    problems = json.dumps([problem[1:] for problem in deck.problems])
    db.run("UPDATE decks SET successor = NULL WHERE key = ? AND stamp = '' AND last_version != ''", key)
    db.run("UPDATE decks SET stamp = ?, problems = ? WHERE key = ?", stamp, problems, key)
    if stamp:
        db.run(
            "UPDATE decks SET last_version = ?, title = ?, description = ? WHERE key = ?",
            *(get_file_version(stamp), deck.title, deck.description, key),
        )
    return key


def _iter_copies(db: Database, decks: Mapping[int, Deck], previous_ids: Iterator[str]) -> Iterator[_Copy]:
    """Store the sources of the decks' cards, and yield each card's columns."""
    sources = {item.source for deck in decks.values() for item in deck.items if item.source}
    digests = {source: hash_text(source) for source in sources}
    db.run_each("INSERT OR IGNORE INTO sources (text, digest) VALUES (?, ?)", digests.items())
    for key, deck in decks.items():
        card_ids = assign_card_ids(deck.items, list(islice(previous_ids, len(deck.items))))
        for position, (card_id, item) in enumerate(zip(card_ids, deck.items, strict=True)):
            tags, source = "\n".join(item.tags), digests.get(item.source, "")
            yield _Copy(
                key, position, card_id, item.kind, tags, item.line, item.side, item.front, item.back, source
            )


def _candidates(db: Database, decks: dict[int, Deck]) -> list[_Stored]:
    """The cards that these decks held, then those that have left any deck."""
    texts = {text: text for deck in decks.values() for item in deck.items for text in (item.front, item.back)}
    stored = db.stream(
        f"SELECT key, present, {_COPIED} FROM cards WHERE key IN ("
        f" SELECT key FROM cards WHERE present = 1 AND deck IN {listed(decks)}"
        " UNION ALL SELECT key FROM cards WHERE present = 0 AND line > 0)"
    )
    # Text that has not changed is held once.
    rows = [
        _Stored(row[0], row[1], _Copy(*row[2:5], *map(texts.setdefault, row[5:], row[5:], strict=True)))
        for row in stored
    ]
    return sorted(rows, key=lambda row: (not row.present, row.copy.deck, row.copy.position))


def _remove_cards(db: Database, keys: list[int]) -> None:
    """Mark cards as absent. Keep those with a history, and those of a deck that has problems."""
    db.run(f"UPDATE cards SET present = 0 WHERE key IN {listed(keys)}")
    db.run(
        "DELETE FROM cards WHERE present = 0"
        " AND NOT EXISTS (SELECT 1 FROM histories WHERE card = key OR origin = key)"
        " AND deck IN (SELECT key FROM decks WHERE problems = '[]')"
    )
    db.run("DELETE FROM sources WHERE digest NOT IN (SELECT source FROM cards WHERE source != '')")
