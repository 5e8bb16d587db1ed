"""Record what the learner does as journal events."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched
from pathlib import Path
from typing import Literal, NamedTuple

from quizapp.storage.database import listed
from quizapp.study.collection import Card, Collection
from quizapp.study.days import study_day
from quizapp.study.scheduler import RATINGS, Memory
lazy from quizapp.storage.events import (
    MAX_TIMESTAMP,
    ActionEvent,
    ClosedEventHeader,
    Event,
    ResponseDetails,
    ResponseGraded,
)
lazy from quizapp.study.binding import build_card_event, confirm_bindings

_DAY_MS = 86_400_000


class EventReference(NamedTuple):
    """Identifies an event for `undo_events`, whatever happens to its card."""

    history: int
    id: int


def memory_of(collection: Collection, key: int) -> Memory | None:
    rows = collection.db.rows(
        "SELECT stability, difficulty, last, interval FROM cards WHERE key = ? AND due IS NOT NULL", key
    )
    return Memory(*rows[0]) if rows else None


def record_response(collection: Collection, card: Card, details: ResponseDetails) -> EventReference:
    """Store a response durably. Only the rating of a whole question in a review moves the due date."""
    kind: Literal["review", "drill", "part"] = "part"
    if "rating" in details:
        kind = "review" if details["mode"] == "review" else "drill"
    with collection.record_events() as events:
        header = _build_header(collection, _open_history(collection, card, events))
        retention = collection.settings.desired_retention
        event: ResponseGraded = {
            "type": kind,
            **header,
            "item": card.item.id,
            "retention": retention,
            **details,
        }
        events.append(event)
    return EventReference(event["history"], event["id"])


def record_action(
    collection: Collection, card: Card, action: Literal["reset", "suspend", "unsuspend"]
) -> EventReference:
    with collection.record_events() as events:
        header = _build_header(collection, _open_history(collection, card, events))
        event: ActionEvent = {"type": action, **header}
        events.append(event)
    return EventReference(event["history"], event["id"])


def undo_events(collection: Collection, references: Iterable[EventReference]) -> None:
    with collection.record_events() as events:
        for history, event_id in references:
            event: ActionEvent = {"type": "undo", **_build_header(collection, history), "undoes": event_id}
            events.append(event)


def adopt_history(
    collection: Collection, deck_path: Path, histories: Mapping[str, tuple[Sequence[tuple[int, ...]], bool]]
) -> int:
    """Record another program's reviews, each (milliseconds, rating, …), and its suspensions, by card id.

    Reviews that are already recorded are skipped. Returns the number of the others.
    """
    db, hour = collection.db, collection.settings.rollover_hour
    deck = next(deck for deck in collection.decks.values() if deck.path.resolve() == deck_path.resolve())
    keys = db.rows("SELECT key, id FROM cards WHERE present = 1 AND deck = ? ORDER BY key", deck.key)
    review_count = 0
    # Batches bound the memory. Importing again completes an import that was interrupted between two.
    for batch in batched(((key, histories[id]) for key, id in keys if id in histories), 10_000, strict=False):
        with collection.record_events() as events:
            recorded = set(
                db.stream(f"SELECT card, at FROM log WHERE card IN {listed(key for key, _ in batch)}")
            )
            new_reviews = {
                key: rows
                for key, (reviews, _) in batch
                if (
                    rows := [
                        (at, study_day(at / 1000, hour), rating)
                        for at, rating, *_ in reviews
                        if rating in RATINGS and _DAY_MS < at < MAX_TIMESTAMP and (key, at) not in recorded
                    ]
                )
            }
            suspended_keys = [key for key, (_, is_suspended) in batch if is_suspended]
            events += _build_import_events(collection, new_reviews, suspended_keys)
        review_count += sum(map(len, new_reviews.values()))
    return review_count


def _build_import_events(
    collection: Collection, reviews: Mapping[int, list[tuple[int, int, int]]], suspended_keys: Sequence[int]
) -> Iterator[Event]:
    histories = _open_histories(collection, {*reviews, *suspended_keys})
    retention = collection.settings.desired_retention
    for key, rows in reviews.items():
        yield {"type": "import", "history": histories[key], "retention": retention, "reviews": rows}
    for key in suspended_keys:
        event: ActionEvent = {"type": "suspend", **_build_header(collection, histories[key])}
        yield event


def _open_history(collection: Collection, card: Card, events: list[Event]) -> int:
    """Return the history of `card`. If another process has dropped the card, add its event to `events`."""
    if collection.db.value("SELECT 1 FROM cards WHERE key = ?", card.key):
        return _open_histories(collection, {card.key})[card.key]
    history, item = _generate_id(), card.item
    text = card.holder.location, item.id, item.side, item.front, item.back
    events.append(build_card_event(history, collection.timestamp, False, *text))
    return history


def _open_histories(collection: Collection, card_keys: set[int]) -> dict[int, int]:
    """Map each card to a history, starting one where it has none."""
    db, condition = collection.db, f"card IN {listed(card_keys)}"
    confirm_bindings(db, card_keys)
    known = dict(db.rows(f"SELECT card, min(id) FROM histories WHERE {condition} GROUP BY card"))
    # Consecutive ids insert faster than random ones.
    started = {key: history for history, key in enumerate(sorted(card_keys - known.keys()), _generate_id())}
    db.run_each(
        "INSERT INTO histories (card, origin, id, is_pending) VALUES (?1, ?1, ?2, 1)", started.items()
    )
    return known | started


def _build_header(collection: Collection, history: int) -> ClosedEventHeader:
    db, at = collection.db, collection.timestamp
    latest = db.value(
        "SELECT max(sequence) FROM log WHERE card = (SELECT card FROM histories WHERE id = ?)", history
    )
    return {
        "id": _generate_id(),
        "history": history,
        "sequence": max(at, (latest or 0) + 1),
        "at": at,
        "day": collection.today,
        "clock_id": db.get_property("clock_id"),
    }


def _generate_id() -> int:
    return int.from_bytes(os.urandom(8)) >> 2
