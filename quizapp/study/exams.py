"""Exam dates: setting them, the pace that they ask for, and recall on the day."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.storage.database import listed
from quizapp.study.collection import Collection
from quizapp.study.days import day_text, when_text
from quizapp.study.progress import mean_recall
from quizapp.study.selection import Selection

_SPELLINGS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y")
_FURTHEST = 3650


class Outlook(NamedTuple):
    day: int
    days_left: int
    decks: tuple[int, ...]
    recall: float
    """On the day, if study stopped now. Unseen cards count as 0."""

    def __str__(self) -> str:
        when = f"{day_text(self.day)} ({when_text(self.days_left)})"
        return f"Exam on {when}: predicted recall {self.recall:.0%} if you stop now"


def read_exam_day(text: str, today: int) -> int:
    """A date in any spelling that has one reading, or a number of days from today."""
    words = "".join(character if character.isalnum() else " " for character in text).split()
    days = {today + int(text)} if text.strip().removeprefix("+").isdecimal() and len(text) < 6 else set()
    days.update(_readings(words))
    days |= {
        today + ahead for ahead, word in enumerate(("today", "tomorrow")) if word == text.strip().lower()
    }
    if not days and len(words) == 2 and any(map(str.isalpha, words)):  # with no year, the next such day
        year = date.fromordinal(today).year
        later = (day for each in (year, year + 1) for day in _readings([*words, str(each)]) if day >= today)
        days = set(islice(later, 1))
    if len(days) > 1:
        raise UserError(f"Is '{text}' {' or '.join(map(day_text, sorted(days)))}? Type one of those.")
    if not days:
        example = date.fromordinal(today + 21)
        raise UserError(
            f"'{text}' is not a date. Type one such as {example}, or the number of days from now."
        )
    if not today <= (day := days.pop()) <= today + _FURTHEST:
        raise UserError(f"{day_text(day)} is {'in the past' if day < today else 'more than ten years away'}.")
    return day


def _readings(words: Sequence[str]) -> Iterator[int]:
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            yield datetime.strptime(" ".join(words), spelling).toordinal()


def set_exam(collection: Collection, decks: Sequence[int], day: int | None) -> None:
    today = collection.today
    with collection.record_events() as events:
        for location, sequence in collection.db.rows(
            f"SELECT location, max(exam_sequence + 1, ?) FROM decks WHERE key IN {listed(decks)}",
            collection.timestamp,
        ):
            events.append(
                {"type": "exam", "deck": location, "sequence": sequence, "day": today, "exam_day": day}
            )
    collection.decks |= {key: collection.decks[key]._replace(exam=day, exam_set=today) for key in decks}


def daily_pace(collection: Collection, exam: int, unseen: int) -> int:
    """New cards a day. They fill the first two thirds of the time, since a card needs reviews to last."""
    today, start = (
        collection.today,
        collection.db.value("SELECT min(exam_set) FROM decks WHERE exam = ?", exam),
    )
    days = start + 2 * (exam - start) // 3 - today
    return math.ceil(unseen / (days if days > 0 else max(1, (exam - today) // 2)))


def outlooks(collection: Collection) -> list[Outlook]:
    decks = defaultdict(list)
    for deck in collection.decks.values():
        if deck.exam:
            decks[deck.exam].append(deck.key)
    return [
        Outlook(
            day, day - collection.today, tuple(keys), mean_recall(collection, Selection(tuple(keys)), day)
        )
        for day, keys in sorted(decks.items())
    ]
