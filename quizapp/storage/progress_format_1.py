"""Convert a format 1 progress database to events, keeping every row that is still readable.

Ids derive from the rows' content, so that two copies of one database give the same events.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import date
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from quizapp.errors import UserError
from quizapp.library.entries import summarize_cloze_cards
from quizapp.library.ids import derive_card_id, is_derived_id
from quizapp.storage.events import MAX_TIMESTAMP, Event, validate_event

_APPLICATION_ID = 0x5155495A  # "QUIZ"
_MIN_ROW_SIZE = 16
_MAX_GUESSED_ROW_COUNT = 200_000

type RetentionFinder = Callable[[float, int], float]
"""Returns the desired retention at which a stability gives an interval."""


class Conversion(NamedTuple):
    events: list[Event]
    is_complete: bool
    """False if some rows were unreadable."""


class _DeckRow(NamedTuple):
    key: int
    location: str
    problems: str
    exam: int | None
    exam_set: int | None


class _CardRow(NamedTuple):
    key: int
    present: int
    suspended: int
    stability: float | None
    last: int | None
    interval: int | None
    deck: int
    id: str
    kind: str
    side: str
    front: str
    back: str
    source: str


class _LogRow(NamedTuple):
    id: int
    card: int
    kind: str
    at: int
    day: int
    rating: int | None
    typed: str | None
    mistakes: str | None
    undoes: int | None


def convert_database(path: Path, name: object, find_retention: RetentionFinder) -> Conversion:
    """Read the database at `path`, which SQLite may modify. `name` identifies it in errors."""
    with closing(sqlite3.connect(path)) as connection:
        connection.text_factory = lambda data: data.decode("utf-8", "replace")
        try:
            connection.execute("PRAGMA writable_schema = ON")  # lets SQLite open a truncated file
            header = "SELECT * FROM pragma_application_id, pragma_user_version"
            application_id, version = connection.execute(header).fetchone()
        except sqlite3.DatabaseError:
            return Conversion([], False)
        if application_id == _APPLICATION_ID and version > 1:
            raise UserError(f"{name} was written by a newer quizapp, and is unchanged. Upgrade quizapp.")
        converter = _Converter(connection, path.stat().st_size // _MIN_ROW_SIZE, find_retention)
        events = list(map(validate_event, converter.iter_fields()))
    return Conversion([event for event in events if event], converter.is_complete and None not in events)


class _Converter:
    def __init__(
        self, connection: sqlite3.Connection, max_row_count: int, find_retention: RetentionFinder
    ) -> None:
        self.is_complete = True
        self._connection = connection
        self._max_row_count = max_row_count
        self._find_retention = find_retention
        self._history_ids: dict[int, int] = {}
        self._last_reviews: dict[int, dict[str, Any]] = {}
        self._timestamp = 1
        """Of the latest row. It orders the card events of two copies of the database."""

    def iter_fields(self) -> Iterator[dict[str, Any]]:
        log = self._convert_log()
        decks = {row.key: row for row in self._read_rows("decks", _DeckRow)}
        for deck in decks.values():
            if deck.exam_set:
                fields = {"deck": deck.location, "day": deck.exam_set, "exam_day": deck.exam}
                # The day stands in for a time, and is less than any timestamp of format 2.
                yield {"type": "exam", "sequence": deck.exam_set, **fields}
        for card in self._read_rows("cards", _CardRow):
            try:
                yield from self._convert_card(card, decks.get(card.deck))
            except ArithmeticError, AttributeError, LookupError, TypeError, ValueError:
                self.is_complete = False
        while log:
            yield log.pop()

    def _convert_log(self) -> list[dict[str, Any]]:
        events: dict[int, dict[str, Any]] = {}
        review_times: set[tuple[int, int]] = set()
        for row in self._read_rows("log", _LogRow):
            if type(row.at) is not int or not 0 <= row.at <= MAX_TIMESTAMP:
                self.is_complete = False
                continue
            event_id = _derive_event_id(row.at, row.id)
            if row.kind == "review" and (row.card, row.at) not in review_times:
                review_times.add((row.card, row.at))
                event_id = row.at  # as in an import event, since the review may have come from Anki
            if row.card not in self._history_ids:
                self._history_ids[row.card] = _derive_history_id(row.card, event_id)
            history_id = self._history_ids[row.card]
            fields = {"id": event_id, "history": history_id, "sequence": row.at, "at": row.at, "day": row.day}
            optional = {
                "rating": row.rating,
                "response": row.typed,
                "misconceptions": row.mistakes and str(row.mistakes).split("\n"),
                "undoes": events[row.undoes]["id"] if row.undoes in events else None,
            }
            events[row.id] = {"type": row.kind, **fields} | {
                key: value for key, value in optional.items() if value
            }
            self._timestamp = max(self._timestamp, row.at)
        undone = {event.get("undoes") for event in events.values()}
        cards = {history_id: card for card, history_id in self._history_ids.items()}
        for event in sorted(events.values(), key=lambda event: (event["at"], event["id"])):
            if event["type"] == "review" and event["id"] not in undone:
                self._last_reviews[cards[event["history"]]] = event
        return list(events.values())

    def _convert_card(self, card: _CardRow, deck: _DeckRow | None) -> Iterator[dict[str, Any]]:
        # The id that an edited card kept cannot be derived again, and exports to Anki depend on it.
        derived_id = derive_card_id(card.front, card.back, card.source)
        has_kept_id = card.side != "r" and is_derived_id(card.id) and not card.id.startswith(derived_id)
        if not (card.key in self._history_ids or card.suspended or has_kept_id):
            return
        location = deck.location if deck else ""
        history_id = self._history_ids.get(card.key) or _derive_history_id(location, card.id)
        front, back = card.front, card.back
        if card.kind == "cloze" and card.source:
            entry = json.loads(card.source)
            front, back = summarize_cloze_cards(entry["cloze"], entry["back"])[card.side]
        common = {"history": history_id, "sequence": self._timestamp}
        is_present = bool(card.present or (deck and deck.problems != "[]"))
        text = {"item": card.id, "side": card.side, "front": front, "back": back}
        yield {"type": "card", "deck": location, "is_present": is_present, **common, **text}
        if card.suspended:
            day = date.fromtimestamp(self._timestamp / 1000).toordinal()
            event_id = _derive_event_id(self._timestamp + 1, 0)
            yield {"type": "suspend", "id": event_id, "at": self._timestamp, "day": day, **common}
        if card.stability and card.interval and card.key in self._last_reviews:
            self._last_reviews[card.key]["retention"] = self._find_retention(card.stability, card.interval)

    def _read_rows[Row: (_DeckRow, _CardRow, _LogRow)](
        self, table: str, row_type: type[Row]
    ) -> Iterator[Row]:
        """Yield the rows in order. After a corrupt page, look up each remaining key on its own."""
        query, key = f"SELECT {', '.join(row_type._fields)} FROM {table}", 0
        try:
            for row in self._connection.execute(f"{query} ORDER BY rowid"):
                key = row[0]
                yield row_type(*row)
        except sqlite3.DatabaseError:
            self.is_complete = False
            last_key = key + _MAX_GUESSED_ROW_COUNT
            with suppress(sqlite3.DatabaseError):
                last_key = self._connection.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0
            for remaining_key in range(key + 1, min(last_key, key + self._max_row_count) + 1):
                with suppress(sqlite3.DatabaseError):
                    rows = self._connection.execute(f"{query} WHERE rowid = ?", (remaining_key,)).fetchall()
                    yield from map(row_type._make, rows)


def _derive_event_id(timestamp: int, row_id: int) -> int:
    """Two copies that diverged reuse row ids, and the rows of one undo share a timestamp."""
    return timestamp * 1024 + row_id % 1024


def _derive_history_id(*identity: object) -> int:
    return int.from_bytes(blake2b(ascii(identity).encode(), digest_size=7).digest())
