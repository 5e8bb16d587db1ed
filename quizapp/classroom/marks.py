"""Marking a student's raw answers against the teacher's key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from quizapp.classroom.quiz import Quiz
from quizapp.classroom.roster import Student
from quizapp.formula.parse import MAX_LENGTH
from quizapp.prose.safe import one_line
from quizapp.questions.model import Question
from quizapp.questions.paper import earned, final_verdicts
from quizapp.questions.verdict import Verdict
from quizapp.storage.records.submission import HandIn


class Marked(NamedTuple):
    variant: int
    question: Question
    answers: list[str]
    verdicts: list[Verdict]
    points: float
    earned: float


@dataclass(frozen=True)
class Script:
    """One student's marked paper."""

    student: Student
    questions: list[Marked]

    @property
    def total(self) -> float:
        return sum(marked.earned for marked in self.questions)


def mark_script(key: Quiz, student: Student, hand_in: HandIn, find: Callable[[int, int], Question]) -> Script:
    """The paper is the one for the id that was typed, which may not be the roster's first choice."""
    questions = []
    for index, (slot, variant) in enumerate(zip(key.outline.slots, key.picks(hand_in.student), strict=True)):
        question = find(index, variant)
        answers = [one_line(text[: MAX_LENGTH + 1]) for text in hand_in.answers[index]]
        verdicts = final_verdicts(question, answers)
        questions.append(
            Marked(variant, question, answers, verdicts, slot.points, earned(verdicts, slot.points))
        )
    return Script(student, questions)
