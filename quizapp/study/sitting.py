"""One sitting: which question is next, and what each answer does. Both front ends drive this."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.questions.attempt import Attempt
from quizapp.questions.model import Question
from quizapp.questions.verdict import Verdict
from quizapp.storage.database import listed
from quizapp.study.agenda import count_cards, due_today, new_today, next_due
from quizapp.study.collection import Card, Collection
from quizapp.study.days import when_text
from quizapp.study.practice import Variant, generate_variant, numbered
from quizapp.study.progress import mistake_text
from quizapp.study.responses import describe_response, list_misconceptions
from quizapp.study.scheduler import AGAIN, GOOD, HARD, RATINGS, ExamPlan
from quizapp.study.selection import Selection
lazy from quizapp.storage.events import ResponseDetails
lazy from quizapp.study import history

_BEFORE_A_MISS_RETURNS = 4
Task = tuple[int, int] | Question
"""A card's key and which of its variants to ask, or a question that belongs to no card."""


@dataclass
class Turn:
    task: Task
    variant: Variant | None
    attempt: Attempt
    rating: int = 0
    """0 until the whole question is answered."""
    logged: list[history.EventReference] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)

    @property
    def question(self) -> Question:
        return self.attempt.question

    @property
    def card(self) -> Card | None:
        return self.variant.card if self.variant else None


class Summary(NamedTuple):
    answered: int
    right: int
    mistakes: list[str]
    outlook: list[str]
    """Sentences on what comes next."""
    more_new: bool


class Sitting:
    """Each method that takes an answer saves it first. If saving fails, nothing has changed."""

    def __init__(
        self,
        tasks: Iterable[Task],
        collection: Collection | None = None,
        scheduled: Selection | None = None,
        seed: object = None,
    ) -> None:
        self.collection = collection
        self.scheduled = scheduled
        """What is under review. None in a drill, which moves no due date."""
        self.turn: Turn | None = None
        self.finished: list[Turn] = []
        self.skipped: list[str] = []
        """Why any question could not be asked."""
        self._seed = seed
        self._shown_at = 0
        self._first_day = collection.today if collection else 0
        self._queue = deque(tasks)
        self.advance()

    @classmethod
    def review(cls, collection: Collection, selection: Selection, new: int | None = None) -> Sitting:
        due = due_today(collection, selection)
        # Opening on a flashcard gives the metrics engine time to load unseen.
        opener = collection.db.value(f"SELECT key FROM cards WHERE key IN {listed(due[:20])} AND source = ''")
        due.sort(key=lambda key: key != opener)
        return cls(numbered(due + new_today(collection, selection, new)), collection, selection)

    @classmethod
    def drill(cls, collection: Collection, keys: Sequence[int], seed: object = None) -> Sitting:
        return cls(numbered(keys), collection, seed=seed)

    @property
    def position(self) -> tuple[int, int]:
        """The number of this turn, and of all turns as things stand."""
        number = len(self.finished) + bool(self.turn and not self.turn.rating)
        return number, number + len(self._queue)

    def advance(self) -> None:
        self.turn = None
        while self._queue and not self.turn:
            self.turn = self._begin(self._queue.popleft())
        self._restart_timer()

    def take_new(self, count: int) -> None:
        """Goes on with new material past the daily limit."""
        assert self.collection and self.scheduled
        self._queue += numbered(new_today(self.collection, self.scheduled, count))
        self.advance()

    def days_until_due(self) -> dict[int, int]:
        """What each rating would do to this card. Empty in a drill."""
        if not (self.collection and self.scheduled and self.turn and (card := self.turn.card)):
            return {}
        scheduler, today = self.collection.scheduler, self.collection.today
        memory = history.memory_of(self.collection, card.key)
        deck = card.holder
        exam = ExamPlan(deck.exam, deck.exam_set or today) if deck.exam else None
        return {
            rating: scheduler.due(scheduler.after(memory, rating, today), exam) - today for rating in RATINGS
        }

    def comes_back(self) -> str:
        """When the question that was just answered returns."""
        if not (self.collection and self.scheduled and self.turn and self.turn.card):
            return ""
        if self.turn.rating == AGAIN:
            return f"It comes back soon{', with new numbers' * (self.turn.card.item.kind == 'exercise')}."
        card = self.collection.card(self.turn.card.key)
        return f"Next review {when_text(card.due - self.collection.today)}." if card and card.due else ""

    def rate(self, rating: int) -> None:
        """Rates a flashcard."""
        assert self.turn
        self._save(self.turn, rating, {})

    def submit(self, text: str | None) -> Verdict:
        """Marks the current part. None gives it up."""
        assert self.turn
        turn, attempt, part = self.turn, self.turn.attempt, self.turn.attempt.part
        verdict = attempt.give_up() if text is None else attempt.submit(text)
        if verdict.outcome != "retry":
            index = len(attempt.verdicts) - 1
            details: ResponseDetails = {"hint_count": int(index in attempt.hinted_parts)}
            if turn.variant:
                details |= describe_response(turn.variant, index, text or "", verdict)
            try:
                self._save(turn, rating_for(attempt) if attempt.done else 0, details)
            except UserError:
                del attempt.answers[-1], attempt.verdicts[-1]
                raise
            turn.mistakes += list_misconceptions(turn.card, part, verdict)
        return verdict

    @property
    def can_undo(self) -> bool:
        return bool(self.finished or (self.turn and self.turn.attempt.verdicts))

    def undo(self) -> None:
        """Takes back the latest answers, and asks their question again."""
        current = self.turn
        turn = current if current and current.attempt.verdicts else self.finished[-1]
        if self.collection and turn.card:
            history.undo_events(self.collection, turn.logged)
        if current and current is not turn:
            self._queue.appendleft(current.task)
        if turn.rating:
            self.finished.pop()
        if turn.rating == AGAIN and self.scheduled and turn.task in self._queue:
            self._queue.remove(turn.task)
        attempt = Attempt(turn.question, hinted_parts=turn.attempt.hinted_parts)
        self.turn = Turn(turn.task, turn.variant, attempt)
        self._restart_timer()

    def summary(self) -> Summary:
        right = sum(turn.rating != AGAIN for turn in self.finished)
        counted = Counter(name for turn in self.finished for name in turn.mistakes).most_common()
        mistakes = [mistake_text(name, times) for name, times in counted]
        if not (self.collection and self.scheduled):
            return Summary(len(self.finished), right, mistakes, [], more_new=False)
        counts, outlook = count_cards(self.collection, self.scheduled), []
        if counts.due:
            held = "" if self.turn else " Today's limit holds them back."
            outlook.append(f"Still due: {counts.due:,}.{held}")
        if coming := next_due(self.collection, self.scheduled):
            outlook.append(f"Due {when_text(coming[0] - self.collection.today)}: {coming[1]:,}.")
        if counts.new:
            outlook.append(f"Not yet seen: {counts.new:,}.{'' if self.turn else ' More come tomorrow.'}")
        return Summary(len(self.finished), right, mistakes, outlook, more_new=bool(counts.new))

    def _begin(self, task: Task) -> Turn | None:
        if isinstance(task, Question):
            return Turn(task, None, Attempt(task))
        assert self.collection
        card = self.collection.card(task[0])
        if not card and self.collection.is_stale:
            self.collection.refresh()  # its deck may have been broken and fixed since
            card = self.collection.card(task[0])
        # Another copy of the app may have removed, suspended or reviewed it since the sitting began.
        today = max(self._first_day, self.collection.today)
        if not card or (self.scheduled and (card.suspended or (card.due or 0) > today)):
            return None
        try:
            variant = generate_variant(card, self._seed, task[1])
        except UserError as error:
            self.skipped.append(f"{card.holder.path}:{card.item.line}: {error}")
            return None
        return Turn(task, variant, Attempt(variant.question))

    def _restart_timer(self) -> None:
        self._shown_at = self.collection.timestamp if self.collection else 0

    def _save(self, turn: Turn, rating: int, details: ResponseDetails) -> None:
        if self.collection and turn.card:
            details["mode"] = "review" if self.scheduled else "drill"
            details["duration_ms"] = max(0, self.collection.timestamp - self._shown_at)
            if rating:
                details["rating"] = rating
            turn.logged.append(history.record_response(self.collection, turn.card, details))
            self._restart_timer()
        if rating:
            turn.rating = rating
            self.finished.append(turn)
        if rating == AGAIN and self.scheduled:
            self._queue.insert(_BEFORE_A_MISS_RETURNS, turn.task)


def rating_for(attempt: Attempt) -> int:
    return AGAIN if not attempt.right else HARD if attempt.hinted else GOOD
