"""A learner's decks and progress, open."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from quizapp.errors import UserError
from quizapp.library.locations import as_deck_path, own_decks
from quizapp.library.problem import Problem
from quizapp.questions.model import Item
from quizapp.storage.database import CorruptIndexError, Database, get_index_path
from quizapp.storage.journal import Journal
from quizapp.storage.migrations import (
    FORMAT_1_FILE_NAME,
    find_unmigrated_files,
    list_format_1_backups,
    run_migrations,
)
from quizapp.study.days import CLOCK_TOLERANCE_DAYS, day_text, study_day
from quizapp.study.selection import Selection, select
from quizapp.study.settings import as_text, load_settings
from quizapp.study.shelf import DeckInfo, Report, Shelf
lazy from quizapp.files.bulk import no_collecting
lazy from quizapp.storage.events import Event
lazy from quizapp.study.indexing import read_changed_decks, update_cards
lazy from quizapp.study.projection import Projection
lazy from quizapp.study.scheduler import Scheduler

_EVENT_BATCH_SIZE = 100_000
_CARD = "SELECT key, deck, due, suspended, id, kind, front, back, tags, line, side, source FROM cards"


class Card(NamedTuple):
    key: int
    holder: DeckInfo
    due: int | None
    """None while it is new."""
    suspended: bool
    item: Item

    @property
    def deck(self) -> str:
        return self.holder.name


class Collection:
    """Call `refresh` before use. `whats` may name deck files outside the data folder."""

    def __init__(self, home: Path, whats: Sequence[str] = (), clock: Callable[[], float] = time.time) -> None:
        self.home = home
        self.clock = clock
        self.decks: dict[int, DeckInfo] = {}
        self._named = [path for what in whats if (path := as_deck_path(what)) and path.exists()]
        self._corrupt_paths: list[Path] = []
        self._read_source = lru_cache(maxsize=64)(self._read_source_uncached)
        try:
            own_decks(home).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"The data folder {home} cannot be used: {error.strerror}. Set QUIZAPP_HOME to another."
            ) from None
        self.settings = load_settings(home)
        try:
            self._open_index()
        except CorruptIndexError:
            self._open_index()

    @property
    def timestamp(self) -> int:
        """Milliseconds since 1970."""
        return int(self.clock() * 1000)

    @property
    def today(self) -> int:
        return study_day(self.clock(), self.settings.rollover_hour)

    @cached_property
    def scheduler(self) -> Scheduler:
        return Scheduler(self.settings)

    @property
    def problems(self) -> list[Problem]:
        return [problem for deck in self.decks.values() for problem in deck.problems]

    @property
    def warning(self) -> str:
        if corrupt_paths := self._corrupt_paths + self.journal.corrupt_paths:
            return f"{corrupt_paths[0]} is corrupt. Every readable answer in it and its backups is kept."
        if self._is_progress_missing():
            return "Your progress is missing, so this is a fresh start. 'quizapp restore' brings it back."
        latest = self.db.get_property("last_study_day") or 0
        if latest <= self.today + CLOCK_TOLERANCE_DAYS:
            return ""
        return f"Check the clock: it says {day_text(self.today)}, but you last studied on {day_text(latest)}."

    @property
    def is_stale(self) -> bool:
        """Whether `refresh` has files to read."""
        return bool(
            Shelf(self.db, self.home, self._named).changes()
            or self.journal.find_changes()
            or find_unmigrated_files(self.db, self.home)
        )

    def refresh(self, report: Report = lambda stage, done, total: None) -> None:
        """Bring the index up to date with the deck files, the journal, the settings and the date."""
        try:
            self._update_index(report)
        except CorruptIndexError:
            self._open_index()
            self._update_index(report)

    @contextmanager
    def record_events(self) -> Iterator[list[Event]]:
        """Yield a list for events, which are applied and durable when the block ends, or not at all."""
        with self.journal.transaction() as events:
            projection = self._start_projection()
            yield events
            pending_events = projection.take_pending_events(self.timestamp)
            projection.apply_events(events)
            if events:
                self.db.set_property("last_study_day", self.today)
            events[:0] = pending_events

    def append_events(self, events: list[Event]) -> None:
        """Record `events`, and any lost or pending ones, in batches that bound the memory."""
        for start in range(0, len(events) or 1, _EVENT_BATCH_SIZE):
            with self.record_events() as recorded:
                recorded += events[start : start + _EVENT_BATCH_SIZE]

    def preview_pending_events(self) -> list[Event]:
        """Return the events that the next write will add, without writing them."""
        with self.db.transaction():
            events = self._start_projection().take_pending_events(self.timestamp)
            self.db.roll_back()
        return events

    def rebuild_index(self) -> None:
        """Replace the index, which may be wrong in ways that SQLite cannot detect."""
        self.append_events([])
        self.db.delete()
        self._open_index()
        self.refresh()

    def reload_settings(self) -> None:
        self.settings = load_settings(self.home)
        self.__dict__.pop("scheduler", None)

    def select(self, whats: Sequence[str] = ()) -> Selection:
        return select(self.db, self.decks.values(), whats)

    def cards(self, whats: Sequence[str] = ()) -> Iterator[Card]:
        """In the order of their decks."""
        selection = self.select(whats)
        wheres = (selection.within(deck).where for deck in selection.decks)
        return (
            self._card(row)
            for where in wheres
            for row in self.db.stream(f"{_CARD} WHERE {where} ORDER BY position")
        )

    def card(self, key: int) -> Card | None:
        """None once it has left its deck."""
        rows = self.db.rows(f"{_CARD} WHERE key = ? AND present = 1", key)
        return self._card(rows[0]) if rows and rows[0][1] in self.decks else None

    def close(self) -> None:
        self.db.close()

    def _open_index(self) -> None:
        self.db = Database(get_index_path(self.home))
        self.journal = Journal(self.db, self.home)
        if self.journal.is_replaced():
            self.db.delete()
            self._open_index()

    def _update_index(self, report: Report) -> None:
        db, shelf = self.db, Shelf(self.db, self.home, self._named)
        # Decks come first: the journal of another machine may describe their new versions.
        if changes := shelf.changes():
            with no_collecting():
                decks = read_changed_decks(changes, report)
                with db.transaction():
                    self._start_projection().apply_card_changes(update_cards(db, decks, report))
        if self.journal.find_changes():
            report("Reading progress", 0, 1)
            with no_collecting(), db.transaction():
                self._start_projection().apply_events(self.journal.read_new_events())
        if find_unmigrated_files(db, self.home):
            report("Migrating progress", 0, 1)
            with no_collecting():
                self._corrupt_paths += run_migrations(
                    db, self.home, self.scheduler.find_retention, self.append_events
                )
        if (db.get_property("today"), db.get_property("parameters") or "") != (self.today, self._parameters):
            with db.transaction():
                self._start_projection()
        self.decks = shelf.decks()

    @property
    def _parameters(self) -> str:
        return as_text(self.settings.fsrs_parameters)

    def _start_projection(self) -> Projection:
        projection = Projection(self.db, self.scheduler, self.today)
        projection.apply_date_and_parameters(self._parameters)
        return projection

    def _is_progress_missing(self) -> bool:
        if self.db.value("SELECT 1 FROM segments LIMIT 1") or (self.home / FORMAT_1_FILE_NAME).exists():
            return False
        return bool(list_format_1_backups(self.home))

    def _read_source_uncached(self, digest: str) -> str:
        return str(self.db.value("SELECT text FROM sources WHERE digest = ?", digest))

    def _card(self, row: Any) -> Card:
        key, deck, due, suspended, name, kind, front, back, tags, line, side, digest = row
        source = digest and self._read_source(digest)
        item = Item(name, kind, front, back, tuple(tags.split("\n")) if tags else (), line, side, source)
        return Card(key, self.decks[deck], due, bool(suspended), item)
