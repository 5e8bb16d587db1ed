"""Keep the index equal to what the journal's events, the decks, the settings and today's date imply."""

from collections import defaultdict
from collections.abc import Iterable

from quizapp.storage.database import Database, listed
from quizapp.storage.events import ActionEvent, CardEvent, Event, ExamEvent, RenameEvent, ResponseGraded
from quizapp.study.binding import CardChanges, HistoryBinder
from quizapp.study.clock import start_clock_day
from quizapp.study.days import CLOCK_TOLERANCE_DAYS
from quizapp.study.replay import LogEntry, replay_cards, update_due_dates
from quizapp.study.scheduler import Scheduler
from quizapp.study.shelf import get_deck_key


class Projection:
    """Every method needs an open transaction."""

    def __init__(self, db: Database, scheduler: Scheduler, today: int) -> None:
        self._db = db
        self._scheduler = scheduler
        self._today = today

    def apply_events(self, events: Iterable[Event]) -> None:
        card_events: list[CardEvent] = []
        exam_events: list[ExamEvent] = []
        clock_ids: list[int] = []
        has_renames = False
        entries: dict[int, list[LogEntry]] = defaultdict(list)
        for event in events:
            match event["type"]:
                case "card":
                    card_events.append(event)
                case "exam":
                    exam_events.append(event)
                case "rename":
                    has_renames = True
                    self._apply_rename(event)
                case "clock":
                    clock_ids.append(event["clock_id"])
                    self._db.run(
                        "REPLACE INTO clock_corrections VALUES (?, ?, 0)", clock_ids[-1], event["day"]
                    )
                case "import":
                    history, retention = event["history"], event["retention"]
                    entries[history] += [
                        LogEntry(at, at, history, "review", at, day, 0, rating, retention)
                        for at, day, rating in event["reviews"]
                    ]
                case _:
                    entries[event["history"]].append(_build_log_entry(event))
        binder = HistoryBinder(self._db)
        if card_events or has_renames:
            binder.apply_card_events(card_events)
        if card_events or has_renames or exam_events:
            self._update_exams(exam_events)
        new_entries: dict[int, list[LogEntry]] = {
            key: [] for key in (*binder.changed_cards, *self._find_cards(clock_ids))
        }
        for history, key in binder.get_card_keys(entries).items():
            new_entries.setdefault(key, []).extend(entries.pop(history))
        replay_cards(self._db, self._scheduler, self._today, new_entries)

    def apply_card_changes(self, changes: CardChanges) -> None:
        if self._db.value("SELECT 1 FROM histories"):
            binder = HistoryBinder(self._db)
            binder.apply_card_changes(changes)
            self._replay(binder.changed_cards)
        self._update_exams(())
        if self._db.value("SELECT 1 FROM decks WHERE exam"):  # a card may have moved to another deck
            moved = listed([*changes.edited, *changes.returned])
            update_due_dates(self._db, self._scheduler, f"cards.key IN {moved}")

    def apply_date_and_parameters(self, parameters: str) -> None:
        """Reschedule what depends on today's date or on the FSRS `parameters`, if either has changed."""
        db, today = self._db, self._today
        if (db.get_property("parameters") or "") != parameters:
            db.set_property("parameters", parameters)
            self._replay(db.column("SELECT card FROM histories"))
        if (last_day := db.get_property("today")) == today:
            return
        db.set_property("today", today)
        self._replay(self._find_cards(start_clock_day(db, today)))
        limit = min(last_day or today, today) + CLOCK_TOLERANCE_DAYS
        if (db.get_property("latest_day") or 0) > limit:
            self._replay(db.column("SELECT DISTINCT card FROM log WHERE recorded_day > ?", limit))
        self._update_exams(())

    def take_pending_events(self, timestamp: int) -> list[Event]:
        """Return the events for edits, renames and wrong clocks that the journal lacks."""
        events: list[Event] = [*HistoryBinder(self._db).take_pending_events(timestamp)]
        for deck, sequence, successor in self._db.rows(
            "UPDATE decks SET is_successor_pending = 0, successor_sequence = max(?, successor_sequence + 1)"
            " WHERE is_successor_pending AND successor RETURNING location, successor_sequence,"
            " (SELECT location FROM decks AS new WHERE new.key = decks.successor)",
            timestamp,
        ):
            events.append({"type": "rename", "deck": deck, "sequence": sequence, "successor": successor})
        for clock_id, day in self._db.rows(
            "UPDATE clock_corrections SET is_pending = 0 WHERE is_pending RETURNING clock_id, day"
        ):
            events.append({"type": "clock", "clock_id": clock_id, "day": day})
        return events

    def _apply_rename(self, event: RenameEvent) -> None:
        keys = [get_deck_key(self._db, location) for location in (event["deck"], event["successor"])]
        self._db.run(
            "UPDATE decks SET (successor, successor_sequence, is_successor_pending) = (?2, ?3, 0)"
            " WHERE key = ?1 AND successor_sequence < ?3",
            *(*keys, event["sequence"]),
        )

    def _find_cards(self, clock_ids: list[int]) -> list[int]:
        query = f"SELECT DISTINCT card FROM log WHERE clock_id IN {listed(clock_ids)}"
        return self._db.column(query) if clock_ids else []

    def _replay(self, card_keys: Iterable[int]) -> None:
        replay_cards(self._db, self._scheduler, self._today, dict.fromkeys(card_keys, ()))

    def _update_exams(self, events: Iterable[ExamEvent]) -> None:
        """Apply `events`, pass exams on to renamed decks, and start or end each one by today's date."""
        db, changed = self._db, set()
        for event in events:
            changed.update(
                db.column(
                    "UPDATE decks SET (exam_sequence, exam_day, exam_set) = (?1, ?2, ?3)"
                    " WHERE key = ?4 AND (exam_sequence, ifnull(exam_day, 0)) <= (?1, ifnull(?2, 0))"
                    " RETURNING key",
                    *(event["sequence"], event["exam_day"], event["day"], get_deck_key(db, event["deck"])),
                )
            )
        while successors := db.column(
            "UPDATE decks SET (exam_sequence, exam_day, exam_set)"
            " = (old.exam_sequence, old.exam_day, old.exam_set) FROM decks AS old"
            " WHERE old.successor = decks.key AND old.stamp = ''"
            " AND old.exam_sequence > decks.exam_sequence RETURNING key"
        ):
            changed.update(successors)
        active = "iif(exam_day >= ?1, exam_day, NULL)"
        changed.update(
            db.column(
                f"UPDATE decks SET exam = {active} WHERE exam IS NOT {active} RETURNING key", self._today
            )
        )
        if changed:
            update_due_dates(db, self._scheduler, f"deck IN {listed(changed)}")


def _build_log_entry(event: ResponseGraded | ActionEvent) -> LogEntry:
    entry = LogEntry(
        *(event["sequence"], event["id"], event["history"], event["type"]),
        *(event["at"], event["day"], event.get("clock_id", 0)),
    )
    match event["type"]:
        case "review" | "drill" | "part":
            return entry._replace(
                rating=event.get("rating", 0),
                retention=event.get("retention", 0),
                typed=event.get("response", ""),
                mistakes="\n".join(" ".join(name.split()) for name in event.get("misconceptions", ())),
            )
        case _:
            return entry._replace(undoes=event.get("undoes", 0))
