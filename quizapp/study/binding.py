"""Bind the histories of the journal to the cards of the index.

A history is the log of one card, with a random id. Two machines that first study a card offline each start
one, so a card can have several. A card event describes a history's card by its deck and text.

A history's origin is the card that matches that description, followed through the edits that this machine
sees. Those make the history pending: the next write describes it again, since reading must not write.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b
from operator import itemgetter
from typing import NamedTuple

from quizapp.library.ids import DERIVED_ID_LENGTH, is_derived_id
from quizapp.storage.database import Database, listed
from quizapp.storage.events import CardEvent
from quizapp.study.shelf import get_deck_key
lazy from quizapp.study.absent_cards import find_successor_cards


class CardChanges(NamedTuple):
    """The card keys that a change of deck files affected."""

    added: Sequence[int]
    returned: list[int]
    edited: list[int]
    removed: list[int]


class _Card(NamedTuple):
    key: int
    id: str
    is_present: bool


class _Binding(NamedTuple):
    precedence: tuple[int, int] = (0, 0)
    origin: int | None = None
    is_origin_present: bool = False
    is_pending: bool = False


_CARDS = "cards JOIN decks ON decks.key = deck"


class HistoryBinder:
    """Use one within a transaction, then reschedule its `changed_cards`."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.changed_cards: set[int] = set()

    def apply_card_events(self, events: Iterable[CardEvent]) -> None:
        ranked = sorted(((_get_precedence(event), event) for event in events), key=itemgetter(0))
        latest = {event["history"]: (precedence, event) for precedence, event in ranked}
        bindings = {
            history: _Binding((sequence, fingerprint or 0), *origin_columns)
            for history, sequence, fingerprint, *origin_columns in self._db.stream(
                "SELECT histories.id, sequence, fingerprint, origin, present, is_pending FROM histories"
                f" JOIN cards ON key = origin WHERE histories.id IN {listed(latest)}"
            )
        }
        locations = {event["deck"] for _, event in latest.values()}
        deck_keys = {location: get_deck_key(self._db, location) for location in locations}
        cards = self._index_cards(f"present IN (0, 1) AND deck IN {listed(deck_keys.values())}")
        kept_ids, rows = {}, []
        for history, (precedence, event) in latest.items():
            old = bindings.get(history, _Binding())
            sequence, fingerprint = precedence
            if precedence <= old.precedence:
                continue
            card, is_pending = _choose_card(cards.get(fingerprint, ()), event["item"], old.origin), False
            if card and card.is_present:
                origin = card.key
                if card.id != event["item"] and old.origin is None:
                    kept_ids[origin] = event["item"]
            elif old.origin and old.is_origin_present and (old.is_pending or not event["is_present"]):
                origin, is_pending = old.origin, True  # the other machine has yet to see this version
            elif card:
                origin = card.key
            else:
                origin = self._add_absent_card(deck_keys[event["deck"]], event)
                cards[fingerprint].append(_Card(origin, event["item"], False))
            rows.append((history, origin, int(is_pending), sequence, fingerprint, int(event["is_present"])))
        self._db.run_each(
            "INSERT INTO histories VALUES (?1, ?2, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE"
            " SET (origin, is_pending, sequence, fingerprint, is_present) = (?2, ?3, ?4, ?5, ?6)",
            rows,
        )
        self._restore_ids(kept_ids)
        self._move_logs()

    def apply_card_changes(self, changes: CardChanges) -> None:
        db, changed = self._db, [*changes.returned, *changes.edited]
        confirm_bindings(db, changes.edited)
        db.run(f"UPDATE histories SET is_pending = 1 WHERE origin IN {listed([*changed, *changes.removed])}")
        # A card that matches the journal's description becomes the origin again.
        if unmatched := db.rows(
            "SELECT id, origin, fingerprint FROM histories WHERE is_pending UNION"
            " SELECT id, origin, fingerprint FROM histories"
            " WHERE origin IN (SELECT key FROM cards WHERE present = 0)"
        ):
            cards = self._index_cards(f"cards.key IN {listed([*changes.added, *changed])}")
            db.run_each(
                "UPDATE histories SET origin = ?, is_pending = NOT is_present WHERE id = ?",
                (
                    (card.key, history)
                    for history, origin, fingerprint in unmatched
                    if (card := _choose_card(cards.get(fingerprint, ()), "", origin))
                ),
            )
        self._move_logs()

    def get_card_keys(self, histories: Collection[int]) -> dict[int, int]:
        """Map each history to its card. One whose card event has yet to arrive gets a blank card."""
        keys = dict(self._db.rows(f"SELECT id, card FROM histories WHERE id IN {listed(histories)}"))
        for history in set(histories) - keys.keys():
            keys[history] = self._db.run(
                "INSERT INTO cards (present, deck, id, side, front, back) VALUES (0, ?, '', '', '', '')",
                get_deck_key(self._db, ""),
            )
            self._db.run(
                "INSERT INTO histories (id, card, origin, is_pending) VALUES (?1, ?2, ?2, 0)",
                history,
                keys[history],
            )
        return keys

    def take_pending_events(self, timestamp: int) -> list[CardEvent]:
        """Return a card event for each pending history whose card differs, and clear the flags."""
        events, rows = [], []
        for history, sequence, fingerprint, was_present, is_present, *text in self._db.rows(
            # A card of a broken or missing deck has not been deleted.
            "SELECT histories.id, sequence, fingerprint, is_present,"
            " present OR problems != '[]' OR stamp = '',"
            f" location, cards.id, side, front, back FROM histories CROSS JOIN {_CARDS}"
            " WHERE cards.key = origin AND is_pending"
        ):
            if (current := compute_fingerprint(*text)) != fingerprint or is_present != was_present:
                sequence = max(timestamp, sequence + 1)
                events.append(build_card_event(history, sequence, bool(is_present), *text))
            rows.append((sequence, current, is_present, history))
        self._db.run_each(
            "UPDATE histories SET (is_pending, sequence, fingerprint, is_present) = (0, ?, ?, ?)"
            " WHERE id = ?",
            rows,
        )
        return events

    def _move_logs(self) -> None:
        """Put each history on its origin or, if that is absent, on the card that it has become."""
        db, successors = self._db, find_successor_cards(self._db)
        moves = [
            (new_key, key, history)
            for history, key, origin in db.rows(
                "SELECT id, card, origin FROM histories"
                f" WHERE card != origin OR origin IN {listed(successors)}"
            )
            if (new_key := successors.get(origin, origin)) != key
        ]
        db.run_each("UPDATE OR REPLACE log SET card = ?1 WHERE card = ?2 AND history = ?3", moves)
        db.run_each("UPDATE histories SET card = ?1 WHERE card = ?2 AND id = ?3", moves)
        self.changed_cards.update(key for move in moves for key in move[:2])

    def _index_cards(self, condition: str) -> defaultdict[int, list[_Card]]:
        cards = defaultdict(list)
        for key, is_present, *text in self._db.stream(
            f"SELECT cards.key, present, location, id, side, front, back FROM {_CARDS} WHERE {condition}"
        ):
            cards[compute_fingerprint(*text)].append(_Card(key, text[1], is_present))
        return cards

    def _add_absent_card(self, deck_key: int, event: CardEvent) -> int:
        return self._db.run(
            "INSERT INTO cards (present, deck, id, side, front, back) VALUES (0, ?, ?, ?, ?, ?)",
            *(deck_key, event["item"], event["side"], event["front"], event["back"]),
        )

    def _restore_ids(self, kept_ids: dict[int, str]) -> None:
        """Give a newly indexed entry the derived id that it had before it was edited, if that is free."""
        if not kept_ids:
            return
        rows = self._db.rows("SELECT key, deck, id FROM cards WHERE present = 1")
        used = {(deck, card_id[:DERIVED_ID_LENGTH]) for _, deck, card_id in rows}
        replacements = {}
        for key, deck, card_id in rows:
            if key in kept_ids and (target := (deck, kept_ids[key][:DERIVED_ID_LENGTH])) not in used:
                used.add(target)
                replacements[deck, card_id[:DERIVED_ID_LENGTH]] = target[1]
        self._db.run_each(
            "UPDATE cards SET id = ? WHERE key = ?",
            (
                (prefix + card_id[DERIVED_ID_LENGTH:], key)
                for key, deck, card_id in rows
                if (prefix := replacements.get((deck, card_id[:DERIVED_ID_LENGTH])))
            ),
        )


def confirm_bindings(db: Database, card_keys: Iterable[int]) -> None:
    """Make each card the origin of the histories that it inherited, once the learner uses or edits it."""
    db.run(
        "UPDATE histories SET origin = card, is_pending = 1"
        f" WHERE card IN {listed(card_keys)} AND card != origin"
    )


def build_card_event(
    history: int, sequence: int, is_present: bool, deck: str, card_id: str, side: str, front: str, back: str
) -> CardEvent:
    return {
        "type": "card",
        "history": history,
        "sequence": sequence,
        "deck": deck,
        "item": card_id,
        "side": side,
        "front": front,
        "back": back,
        "is_present": is_present,
    }


def compute_fingerprint(deck: str, card_id: str, side: str, front: str, back: str) -> int:
    """Hash what identifies a card on every machine. A derived id depends on the edits that one has seen."""
    text = "\0".join((deck, "" if is_derived_id(card_id) else card_id, side, front, back))
    return int.from_bytes(blake2b(text.encode("utf-8", "replace"), digest_size=7).digest())


def _get_precedence(event: CardEvent) -> tuple[int, int]:
    text = event["deck"], event["item"], event["side"], event["front"], event["back"]
    return event["sequence"], compute_fingerprint(*text)


def _choose_card(identical: Iterable[_Card], card_id: str, current_key: int | None) -> _Card | None:
    return max(
        identical,
        key=lambda card: (card.is_present, card.key == current_key, card.id == card_id),
        default=None,
    )
