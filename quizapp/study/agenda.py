"""What there is to study today."""

from collections import defaultdict
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from quizapp.storage.database import listed
from quizapp.study.collection import Collection
from quizapp.study.selection import Selection


class Counts(NamedTuple):
    """Suspended cards count only among `cards`."""

    cards: int = 0
    new: int = 0
    due: int = 0
    learned: int = 0
    """Studied, and not due yet."""


def count_cards(collection: Collection, selection: Selection) -> Counts:
    # Four counts over ranges of the index are much quicker than one pass with conditions.
    ranges = ("suspended = 1", *(f"suspended = 0 AND due {when}" for when in ("IS NULL", "<= ?1", "> ?1")))
    counts = ", ".join(f"(SELECT count(*) FROM cards WHERE {selection.where} AND {part})" for part in ranges)
    suspended, *active = collection.db.rows(f"SELECT {counts}", collection.today)[0]
    return Counts(suspended + sum(active), *active)


def count_reviews(collection: Collection, selection: Selection | None = None) -> int:
    if selection:
        mine = f"card IN (SELECT key FROM cards WHERE {selection.where})"
        return int(collection.db.value(f"SELECT count(*) FROM standing WHERE +kind = 'review' AND {mine}"))
    # Most rows are reviews, and SQLite counts a whole table without reading its rows.
    others = ("is_undone = 1", "is_undone = 0 AND kind < 'review'", "is_undone = 0 AND kind > 'review'")
    counts = " - ".join(f"(SELECT count(*) FROM log WHERE {condition})" for condition in others)
    return int(collection.db.value(f"SELECT (SELECT count(*) FROM log) - {counts}"))


def due_today(collection: Collection, selection: Selection) -> list[int]:
    """The most overdue first. The daily limit holds back neither today's misses nor a deck with an exam."""
    db, today = collection.db, collection.today
    done = db.value("SELECT count(*) FROM standing WHERE kind = 'review' AND day = ? AND gap > 0", today)
    due = f"SELECT key FROM cards WHERE {selection.where} AND suspended = 0"
    # Mixing the decks and their order stops one card from cueing the next.
    mixed = "ORDER BY due, key * 7919 % 1009"
    with_exam = listed(key for key in selection.decks if collection.decks[key].exam)
    missed = "key IN (SELECT card FROM standing WHERE kind = 'review' AND day = ?1 AND rating = 1)"
    keys = db.column(f"{due} AND due <= ?1 AND (deck IN {with_exam} OR {missed}) {mixed}", today)
    return keys + db.column(
        f"{due} AND due <= ?1 AND deck NOT IN {with_exam} AND NOT {missed} {mixed} LIMIT ?2",
        *(today, max(0, collection.settings.reviews_per_day - done)),
    )


def new_today(collection: Collection, selection: Selection, count: int | None = None) -> list[int]:
    """What is left of today's new material, or else `count` cards of it."""
    if count is not None:
        return _first_new(collection, selection, count)
    by_exam = defaultdict(list)
    for key in selection.decks:
        by_exam[collection.decks[key].exam].append(key)
    return [
        key
        for exam in sorted(by_exam, key=lambda exam: (exam is None, exam))
        for key in _first_new(collection, selection.within(*by_exam[exam]), _allowance(collection, exam))
    ]


def _allowance(collection: Collection, exam: int | None) -> int:
    """The decks of one exam share a pace of their own. All others share the daily limit."""
    begun: int = collection.db.value(
        "SELECT count(*) FROM standing JOIN cards ON cards.key = card JOIN decks ON decks.key = deck"
        " WHERE standing.kind = 'review' AND day = ? AND gap IS NULL AND exam IS ?",
        *(collection.today, exam),
    )
    if exam is None:
        return max(0, collection.settings.new_per_day - begun)
    from quizapp.study.exams import daily_pace

    decks = Selection(tuple(deck.key for deck in collection.decks.values() if deck.exam == exam))
    return max(0, daily_pace(collection, exam, count_cards(collection, decks).new + begun) - begun)


def _first_new(collection: Collection, selection: Selection, count: int) -> list[int]:
    """The course goes in its order, taking turns with each of the user's decks."""
    streams: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for key in selection.decks:
        stream = streams[0 if collection.decks[key].built_in else key]
        stream += collection.db.rows(
            f"SELECT key, side FROM cards WHERE {selection.within(key).where}"
            " AND suspended = 0 AND due IS NULL ORDER BY position LIMIT ?",
            count - len(stream),
        )
    chosen = islice(filter(None, chain.from_iterable(zip_longest(*streams.values()))), count)
    # The later cards of one entry wait, because the first has just shown their answers.
    return [key for key, _ in sorted(chosen, key=lambda row: "" if row[1] == "c1" else row[1])]


def next_due(collection: Collection, selection: Selection) -> tuple[int, int] | None:
    """The first day after today with reviews, and how many."""
    active = f"FROM cards WHERE {selection.where} AND suspended = 0"
    day = collection.db.value(f"SELECT min(due) {active} AND due > ?", collection.today)
    return (day, collection.db.value(f"SELECT count(*) {active} AND due = ?", day)) if day else None
