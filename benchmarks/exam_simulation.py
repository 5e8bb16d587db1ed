"""A simulation, not a measurement of people: 200 cards, 21 days, with and without an exam date.

The simulated learner recalls with the chance that FSRS predicts, and studies through the real sitting.
Plain FSRS has its desired retention raised until it has used at least as many reviews, and its
best result on the way is the one compared.
"""

import random
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from harness import Row

from quizapp.study.agenda import count_reviews
from quizapp.study.collection import Collection
from quizapp.study.exams import set_exam
from quizapp.study.history import memory_of
from quizapp.study.progress import mean_recall
from quizapp.study.scheduler import AGAIN, GOOD
from quizapp.study.settings import save_settings
from quizapp.study.sitting import Sitting

CARDS, DAYS, SEEDS = 200, 21, range(5)
KNOWN_AT_FIRST_SIGHT = 0.7
START = datetime(2027, 3, 1, 12).timestamp()


def simulate(scratch: Path, seed: int, exam: bool, retention: float = 0.9) -> tuple[int, float]:
    """The reviews made, and the share that is forgotten on the day."""
    rng, home, days = random.Random(seed), Path(tempfile.mkdtemp(dir=scratch)), 0
    save_settings(home, {"desired_retention": retention, "reviews_per_day": 9999})
    with closing(Collection(home, clock=lambda: START + 86400 * days)) as collection:
        (home / "decks" / "exam.yaml").write_text(
            "".join(f"- {{front: q{n}, back: a}}\n" for n in range(CARDS))
        )
        collection.refresh()
        deck, exam_day = collection.select(["exam"]), collection.today + DAYS
        if exam:
            set_exam(collection, deck.decks, exam_day)
        while days < DAYS:
            sitting = Sitting.review(collection, deck)
            while sitting.turn:
                chance = KNOWN_AT_FIRST_SIGHT
                if memory := memory_of(collection, sitting.turn.card.key):
                    chance = collection.scheduler.recall(memory.stability, collection.today - memory.last)
                sitting.rate(GOOD if rng.random() < chance else AGAIN)
                sitting.advance()
            days += 1
        return count_reviews(collection), 1 - mean_recall(collection, deck, exam_day)


def run(scratch: Path) -> Iterator[Row]:
    def mean(exam: bool, retention: float = 0.9) -> tuple[float, float]:
        runs = [simulate(scratch, seed, exam, retention) for seed in SEEDS]
        return statistics.mean(run[0] for run in runs), statistics.mean(run[1] for run in runs)

    reviews, forgotten = mean(exam=True)
    tried = [mean(exam=False)]
    while tried[-1][0] < reviews:
        tried.append(mean(False, 0.9 + 0.005 * len(tried)))
    plain = min(tried, key=lambda result: result[1])
    yield Row(
        "Simulated: share forgotten on exam day",
        f"{forgotten:.1%} after {reviews:.0f} reviews",
        f"plain FSRS: {plain[1]:.1%} after {plain[0]:.0f}",
        "half",
        2 * forgotten <= plain[1],
    )
