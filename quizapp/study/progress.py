"""How the learner is doing: mastery, retention, activity, workload and recurring mistakes."""

from collections import Counter, defaultdict
from typing import NamedTuple

from quizapp.study.agenda import Counts, count_cards
from quizapp.study.collection import Collection
from quizapp.study.selection import Selection

RETENTION_DAYS = 30
MISTAKE_DAYS = 60
CALENDAR_DAYS = 371
WORKLOAD_DAYS = 14


class Topic(NamedTuple):
    title: str
    counts: Counts
    mastery: float


class Recurring(NamedTuple):
    name: str
    times: int
    cards: tuple[int, ...]


class Progress(NamedTuple):
    today: int
    topics: list[Topic]
    recalled: int
    tested: int
    """Reviews of cards last seen on an earlier day. True retention is the share of them recalled."""
    activity: dict[int, int]
    """Answers on each study day."""
    workload: list[int]
    """Reviews due from today on. Today's include the overdue."""
    mistakes: list[Recurring]

    @property
    def streak(self) -> int:
        """Days in a row with study. Today does not break it before it is over."""
        day = start = self.today - (self.today not in self.activity)
        while day in self.activity:
            day -= 1
        return start - day


def measure(collection: Collection, selection: Selection, everything: bool = True) -> Progress:
    """With `everything`, the history includes cards outside the selection, such as those of removed decks."""
    db, today = collection.db, collection.today
    mine = "1" if everything else f"+card IN (SELECT key FROM cards WHERE {selection.where})"
    topics = [
        Topic(
            collection.decks[key].title, count_cards(collection, part), mean_recall(collection, part, today)
        )
        for key in selection.decks
        for part in [selection.within(key)]
    ]
    tested, recalled = db.rows(
        "SELECT count(*), total(rating > 1) FROM standing"
        f" WHERE kind = 'review' AND day > ? AND gap > 0 AND {mine}",
        today - RETENTION_DAYS,
    )[0]
    activity: Counter[int] = Counter()
    for kind in ("review", "drill"):
        by_day = f"SELECT day, count(*) FROM standing WHERE kind = ? AND day > ? AND {mine} GROUP BY day"
        activity.update(dict(db.rows(by_day, kind, today - CALENDAR_DAYS)))
    due = dict(
        db.rows(
            f"SELECT max(due - ?1, 0), count(*) FROM cards WHERE {selection.where} AND suspended = 0"
            " AND due < ?1 + ?2 GROUP BY 1",
            *(today, WORKLOAD_DAYS),
        )
    )
    workload = [due.get(ahead, 0) for ahead in range(WORKLOAD_DAYS)]
    mistakes = recurring_mistakes(collection, selection)
    return Progress(today, topics, int(recalled), tested, dict(activity), workload, mistakes)


def mean_recall(collection: Collection, selection: Selection, day: int) -> float:
    """The share that would be recalled on a day. A card that is unseen, or stands missed, counts as 0."""
    rows = collection.db.rows(
        # Reading a large deck in the order of its rows is twice as quick as following the index.
        "SELECT stability * (interval > 0), ? - last FROM cards WHERE key IN"
        f" (SELECT key FROM cards WHERE {selection.where} AND suspended = 0)",
        day,
    )
    recall = collection.scheduler.recall
    return sum(recall(stability, elapsed) for stability, elapsed in rows if stability) / (len(rows) or 1)


def recurring_mistakes(collection: Collection, selection: Selection) -> list[Recurring]:
    """Recent named mistakes, the commonest first."""
    cards = defaultdict(list)
    for key, names in collection.db.rows(
        "SELECT card, mistakes FROM standing WHERE mistakes != '' AND day > ?"
        f" AND EXISTS (SELECT 1 FROM cards WHERE key = card AND {selection.where}) ORDER BY day DESC",
        collection.today - MISTAKE_DAYS,
    ):
        for name in names.split("\n"):
            cards[name].append(key)
    found = (Recurring(name, len(keys), tuple(dict.fromkeys(keys))) for name, keys in cards.items())
    return sorted(found, key=lambda mistake: -mistake.times)


def mistake_text(name: str, times: int) -> str:
    return f"{name}, {'once' if times == 1 else f'{times} times'}"
