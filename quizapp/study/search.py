"""Finding cards as the learner types, and what the browser shows of one."""

from datetime import datetime

from quizapp.prose.cloze import EXCERPT_LENGTH
from quizapp.study.collection import Card, Collection
from quizapp.study.days import when_text
from quizapp.study.history import memory_of
from quizapp.study.scheduler import RATING_NAMES
from quizapp.study.selection import Selection

STATES = {
    "is:new": "suspended = 0 AND due IS NULL",
    "is:due": "suspended = 0 AND due <= {today}",
    "is:suspended": "suspended = 1",
}


class Search:
    """Scanning text in memory is quicker than SQLite's scan, and needs no index that would slow loading."""

    def __init__(self, collection: Collection, selection: Selection) -> None:
        self._collection = collection
        self._selection = selection
        self._all: list[tuple[int, str]] = []
        # The cards of a long cloze hold excerpts, so its first card stands for the rest of its text.
        long_clozes = dict(
            collection.db.rows(
                "SELECT min(key), ' ' || (text ->> 'cloze') || ' ' || (text ->> 'back') FROM sources"
                " JOIN cards ON source = digest WHERE present = 1 AND kind = 'cloze' AND length(text) > ?"
                " GROUP BY deck, digest",
                EXCERPT_LENGTH,
            )
        )
        for key in selection.decks:
            name = collection.decks[key].name
            rows = collection.db.rows(
                "SELECT key, front || ' ' || back || ' ' || id || ' ' || kind || ' ' || tags || ' ' || ?"
                f" FROM cards WHERE {selection.within(key).where} ORDER BY position",
                name.encode("utf-8", "replace").decode(),
            )
            self._all += [(card, (text + long_clozes.get(card, "")).casefold()) for card, text in rows]
        self._latest: tuple[list[str], list[tuple[int, str]]] = ([], self._all)

    def find(self, query: str) -> list[int]:
        """The cards that hold every word, in their decks' order."""
        typed = query.casefold().split()
        words = [
            word for word in typed if not any(state.startswith(word) for state in STATES) or ":" not in word
        ]
        earlier, rows = self._latest
        if not all(any(old in word for word in words) for old in earlier):
            earlier, rows = [], self._all
        for word in sorted(set(words) - set(earlier), key=len, reverse=True):
            rows = [row for row in rows if word in row[1]]
        self._latest = words, rows
        keys = [row[0] for row in rows]
        for state in STATES.keys() & typed:
            condition = STATES[state].format(today=self._collection.today)
            held = set(
                self._collection.db.column(
                    f"SELECT key FROM cards WHERE {self._selection.where} AND {condition}"
                )
            )
            keys = [key for key in keys if key in held]
        return keys


def state_text(card: Card, today: int) -> str:
    if card.suspended:
        return "suspended"
    return "new" if card.due is None else "due" if card.due <= today else when_text(card.due - today)


def history_lines(collection: Collection, card: Card) -> list[str]:
    """The latest first."""
    lines = []
    if (memory := memory_of(collection, card.key)) and memory.interval:
        recall = collection.scheduler.recall(memory.stability, collection.today - memory.last)
        lines.append(
            f"Recall today {recall:.0%}, stability {memory.stability:.1f} days, "
            f"difficulty {memory.difficulty:.1f} of 10"
        )
    for at, kind, rating, typed, mistakes in collection.db.rows(
        "SELECT at, kind, rating, typed, mistakes FROM standing WHERE card = ?"
        " AND +kind NOT IN ('undo', 'suspend', 'unsuspend') ORDER BY sequence DESC, id DESC LIMIT 200",
        card.key,
    ):
        what = [kind, RATING_NAMES.get(rating), typed and f"typed {typed}", *mistakes.split("\n")]
        lines.append(f"{datetime.fromtimestamp(at / 1000):%Y-%m-%d %H:%M}  {', '.join(filter(None, what))}")
    return lines or ["Never studied"]
