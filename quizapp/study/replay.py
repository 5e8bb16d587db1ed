"""Compute each card's schedule from its log. The result depends on the events, not on their arrival order."""

from collections.abc import Mapping, Sequence
from itertools import batched
from typing import NamedTuple

from quizapp.storage.database import Database, listed
from quizapp.study.days import CLOCK_TOLERANCE_DAYS
from quizapp.study.scheduler import ExamPlan, Memory, Scheduler, gap

_BATCH_SIZE = 2000


class LogEntry(NamedTuple):
    """The columns of the log that an event determines. Entries sort in replay order."""

    sequence: int
    id: int
    history: int
    kind: str
    at: int
    recorded_day: int
    # 0 and "" stand for none, because sqlite3 binds None several times more slowly.
    clock_id: int = 0
    rating: int = 0
    retention: float = 0
    typed: str = ""
    mistakes: str = ""
    undoes: int = 0


type _Derived = tuple[int, int | None, int]  # the columns day, gap and is_undone

_FIELD_COUNT = len(LogEntry._fields)
_COLUMNS = f"card, {', '.join(LogEntry._fields)}, day, gap, is_undone"
_NEW_CARD = (None,) * (len(Memory._fields) + 1)


def replay_cards(
    db: Database, scheduler: Scheduler, today: int, new_entries: Mapping[int, Sequence[LogEntry]]
) -> None:
    """Add `new_entries`, which may be empty, to the log of each card key, and reschedule that card."""
    latest_day = db.get_property("latest_day") or 0
    corrected_days = dict(db.rows("SELECT clock_id, day FROM clock_corrections"))
    for keys in batched(sorted(new_entries), _BATCH_SIZE, strict=False):
        stored: dict[int, dict[LogEntry, _Derived]] = {key: {} for key in keys}
        for row in db.stream(f"SELECT {_COLUMNS} FROM log WHERE card IN {listed(keys)}"):
            stored[row[0]][LogEntry._make(row[1 : 1 + _FIELD_COUNT])] = row[1 + _FIELD_COUNT :]
        log_rows, card_rows = [], []
        for key, exam_day, exam_set in db.rows(
            "SELECT cards.key, exam, exam_set FROM cards JOIN decks ON decks.key = deck"
            f" WHERE cards.key IN {listed(keys)}"
        ):
            known = stored[key]
            entries = sorted({entry.id: entry for entry in (*new_entries[key], *known)}.values())
            memory, is_suspended, derived = _replay_entries(entries, scheduler, today, corrected_days)
            for entry, columns in zip(entries, derived, strict=True):
                if not known or known.get(entry) != columns:
                    log_rows.append((key, *entry, *columns))
            exam = ExamPlan(exam_day, exam_set) if exam_day else None
            schedule = (*memory, scheduler.due(memory, exam)) if memory else _NEW_CARD
            card_rows.append((*schedule, int(is_suspended), key))
        latest_day = max([latest_day, *(entry.recorded_day for key in keys for entry in new_entries[key])])
        db.run_each(f"REPLACE INTO log ({_COLUMNS}) VALUES (?{', ?' * (_FIELD_COUNT + 3)})", log_rows)
        db.run_each(
            "UPDATE cards SET (stability, difficulty, last, interval, due, suspended) = (?, ?, ?, ?, ?, ?)"
            " WHERE key = ?",
            card_rows,
        )
    db.set_property("latest_day", latest_day)


def update_due_dates(db: Database, scheduler: Scheduler, condition: str) -> None:
    """Recompute the due dates of the cards that an SQL `condition` selects, after their exam changed."""
    studied = db.rows(
        "SELECT cards.key, exam, exam_set, stability, difficulty, last, interval"
        f" FROM cards CROSS JOIN decks ON decks.key = deck WHERE {condition} AND due IS NOT NULL"
    )
    db.run_each(
        "UPDATE cards SET due = ?1 WHERE key = ?2 AND due != ?1",
        (
            (scheduler.due(Memory(*memory), ExamPlan(exam_day, exam_set) if exam_day else None), key)
            for key, exam_day, exam_set, *memory in studied
        ),
    )


def _replay_entries(
    entries: Sequence[LogEntry], scheduler: Scheduler, today: int, corrected_days: Mapping[int, int]
) -> tuple[Memory | None, bool, list[_Derived]]:
    """Return one card's memory state, whether it is suspended, and the derived columns of each entry."""
    undone_ids = {entry.undoes for entry in entries}
    derived: list[_Derived] = []
    memory, is_suspended = None, False
    for entry in entries:
        day = corrected_days.get(entry.clock_id, entry.recorded_day)
        if is_future := day > today + CLOCK_TOLERANCE_DAYS:
            day = today
        if entry.id in undone_ids:
            derived.append((day, None, 1))
            continue
        derived.append((day, gap(memory, day), 0))
        if entry.kind == "review" and entry.rating:
            memory = scheduler.after(memory, entry.rating, day, entry.retention)
            if is_future:  # an interval counted from each new today would never end
                memory = memory._replace(interval=0)
        elif entry.kind == "reset":
            memory = None
        elif entry.kind in ("suspend", "unsuspend"):
            is_suspended = entry.kind == "suspend"
    return memory, is_suspended, derived
