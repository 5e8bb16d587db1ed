"""A timed mock paper. Its answers count as a drill once it is handed in."""

from collections import Counter
from collections.abc import Sequence

from quizapp.prose.counting import counted
from quizapp.questions.model import NumberPart
from quizapp.questions.paper import Paper, Spot
from quizapp.study.collection import Collection
from quizapp.study.history import record_response
from quizapp.study.practice import Variant, questions_for
from quizapp.study.responses import describe_response
from quizapp.study.scheduler import AGAIN, GOOD

_MINUTES_FOR_A_NUMBER = 2
_MINUTES_FOR_THE_REST = 1


class _ResponseRecorder:
    """Times the answers to a paper, and stores every part once it is handed in. A blank is a miss."""

    def __init__(self, collection: Collection, variants: Sequence[Variant]) -> None:
        self._collection = collection
        self._variants = variants
        self._stored: set[Spot] = set()
        self._responses: dict[Spot, str] = {}
        self._durations: Counter[Spot] = Counter()
        self._last_change = collection.timestamp

    def on_change(self, paper: Paper) -> None:
        now = self._collection.timestamp
        for spot in paper.spots:
            response = paper.answers[spot.question][spot.part]
            if response != self._responses.get(spot, ""):
                self._responses[spot] = response
                self._durations[spot] += max(0, now - self._last_change)
        self._last_change = now
        if paper.handed_in:
            for question_index in range(len(self._variants)):
                self._store_question(paper, question_index)

    def _store_question(self, paper: Paper, question_index: int) -> None:
        variant, verdicts = self._variants[question_index], paper.verdicts(question_index)
        for part_index, verdict in enumerate(verdicts):
            spot = Spot(question_index, part_index)
            if spot in self._stored:  # an earlier attempt to hand in failed after it
                continue
            details = describe_response(variant, part_index, self._responses.get(spot, ""), verdict)
            details |= {"mode": "exam", "hint_count": 0, "duration_ms": self._durations[spot]}
            if part_index == len(verdicts) - 1:
                details["rating"] = GOOD if all(each.right for each in verdicts) else AGAIN
            record_response(self._collection, variant.card, details)
            self._stored.add(spot)


def mock_paper(
    collection: Collection, keys: Sequence[int], seed: object = None, minutes: int | None = None
) -> Paper:
    variants = list(questions_for(collection, keys, seed))
    questions = [variant.question for variant in variants]
    parts = [part for question in questions for part in question.parts]
    minutes = minutes or sum(
        _MINUTES_FOR_A_NUMBER if isinstance(part, NumberPart) else _MINUTES_FOR_THE_REST for part in parts
    )
    return Paper(
        "Mock exam",
        questions,
        instructions=f"You have {counted(minutes, 'minute')}. Marks come at the end.",
        deadline=collection.clock() + 60 * minutes,
        on_change=_ResponseRecorder(collection, variants).on_change,
        resumes=False,
        clock=collection.clock,
    )
