"""When a card falls due: FSRS-6 on whole study days, bent towards an exam when there is one."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

import fsrs
from fsrs.scheduler import DEFAULT_PARAMETERS

from quizapp.study.settings import Settings

AGAIN, HARD, GOOD, EASY = RATINGS = (1, 2, 3, 4)
RATING_NAMES = dict(zip(RATINGS, ("Again", "Hard", "Good", "Easy"), strict=True))
EXAM_RECALL = 0.98
"""A card whose recall on the day would fall below this gets a last review before the exam."""
LAST_DAYS = 3
"""Those last reviews are spread over this many days."""
_SAFE = 0.987
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


class Memory(NamedTuple):
    stability: float
    difficulty: float
    last: int
    interval: int
    """Days from the last review to the next, exams aside. After a miss it is 0."""


class ExamPlan(NamedTuple):
    day: int
    set_day: int
    """The day on which the date was set. No review is moved to before it."""


class Scheduler:
    def __init__(self, settings: Settings) -> None:
        parameters = settings.fsrs_parameters or DEFAULT_PARAMETERS
        self._fsrs = fsrs.Scheduler(parameters, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        self._retention = settings.desired_retention
        self._decay = -parameters[20]
        self._factor = 0.9 ** (1 / self._decay) - 1
        self._step = lru_cache(maxsize=50_000)(self._review)  # imported histories share their beginnings

    def after(self, memory: Memory | None, rating: int, day: int, retention: float = 0) -> Memory:
        """`retention` is the desired retention at the time of the review, by default today's."""
        stability, difficulty, last, _ = memory or (None, None, day, 0)
        elapsed, retention = max(0, day - last), retention or self._retention
        stability, difficulty, interval = self._step(stability, difficulty, elapsed, rating, retention)
        return Memory(stability, difficulty, day, interval)

    def find_retention(self, stability: float, interval: int) -> float:
        """Return a desired retention at which `stability` gives `interval`, preferring today's."""
        if self._compute_interval(stability, self._retention) == interval:
            return self._retention
        return max(0.5, self.recall(stability, interval))

    def recall(self, stability: float, elapsed: int) -> float:
        """The forgetting curve, without the cost of the library's dates on 100,000 cards."""
        chance: float = (1 + self._factor * max(elapsed, 0) / stability) ** self._decay
        return chance

    def due(self, memory: Memory, plan: ExamPlan | None) -> int:
        usual = memory.last + memory.interval
        if plan is None:
            return usual
        exam, earliest = plan.day, max(memory.last + 1, plan.set_day)
        if earliest >= exam or usual < exam:
            return usual
        if self.recall(memory.stability, exam - memory.last) >= EXAM_RECALL:
            return usual
        # The firmer the card, the earlier its last review can be, which spreads the load.
        for day in range(max(earliest, exam - LAST_DAYS), exam - 1):
            if self.recall(self.after(memory, GOOD, day).stability, exam - day) >= _SAFE:
                return day
        return exam - 1

    def _compute_interval(self, stability: float, retention: float) -> int:
        """Invert the forgetting curve. The library fixes one retention for all reviews."""
        days: float = stability / self._factor * (retention ** (1 / self._decay) - 1)
        return min(max(round(days), 1), self._fsrs.maximum_interval)

    def _review(
        self, stability: float | None, difficulty: float | None, elapsed: int, rating: int, retention: float
    ) -> tuple[float, float, int]:
        state = fsrs.State.Review if stability else fsrs.State.Learning
        card = fsrs.Card(1, state, None, stability, difficulty, _EPOCH, _EPOCH if stability else None)
        now = _EPOCH + timedelta(elapsed)
        card, _ = self._fsrs.review_card(card, fsrs.Rating(rating), now)
        assert card.stability and card.difficulty
        interval = 0 if rating == AGAIN else self._compute_interval(card.stability, retention)
        return card.stability, card.difficulty, interval


def gap(memory: Memory | None, day: int) -> int | None:
    """Days since the last review. A clock that was set back counts as the same day."""
    return max(0, day - memory.last) if memory else None
