"""A paper: questions to answer in any order, against an optional clock, until it is handed in."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quizapp.errors import UserError
from quizapp.formula.numbers import short
from quizapp.formula.tree import FormulaError
from quizapp.prose.safe import clean
from quizapp.questions.model import LETTERS, ChoicePart, FormulaPart, NumberPart, Part, Question
from quizapp.questions.verdict import Verdict
lazy from quizapp.questions.formula_response import build_bracket_warning
lazy from quizapp.questions.marking import mark, mark_all
lazy from quizapp.questions.number_response import read_number_response
lazy from quizapp.questions.percent_warning import build_percent_warning

Feedback = Literal["at once", "at the end", "never"]
"""At once, a question is marked as soon as all its parts are answered, and then cannot be changed."""


class Spot(NamedTuple):
    question: int
    part: int


@dataclass
class Paper:
    """Every question needs parts. With feedback "never", their keys are not looked at."""

    title: str
    questions: Sequence[Question]
    feedback: Feedback = "at the end"
    points: Sequence[float] = ()
    """For each question; 1 unless given. Its parts share them equally."""
    instructions: str = ""
    deadline: float | None = None
    """A reading of `clock`."""
    on_change: Callable[[Paper], None] | None = None
    """Called after an answer and on handing in. If it raises, the change is undone."""
    clock: Callable[[], float] = time.time
    answers: list[list[str]] = field(default_factory=list)
    at: Spot = field(default=Spot(0, 0))
    handed_in: bool = False
    resumes: bool = True
    """Whether it can be left and taken up again. If not, leaving hands it in."""

    def __post_init__(self) -> None:
        self.points = self.points or [1.0] * len(self.questions)
        self.answers = self.answers or [[""] * len(question.parts) for question in self.questions]
        self.spots = [
            Spot(index, part) for index, given in enumerate(self.answers) for part in range(len(given))
        ]

    @property
    def question(self) -> Question:
        return self.questions[self.at.question]

    @property
    def part(self) -> Part:
        return self.question.parts[self.at.part]

    @property
    def given(self) -> str:
        return self.answers[self.at.question][self.at.part]

    @property
    def at_last(self) -> bool:
        return self.at == self.spots[-1]

    def move(self, steps: int) -> None:
        """Skips ahead or goes back by so many parts, stopping at either end."""
        self.at = self.spots[max(0, min(self.spots.index(self.at) + steps, len(self.spots) - 1))]

    def go(self, question: int) -> None:
        self.at = Spot(max(0, min(question, len(self.questions) - 1)), 0)

    def label(self, spot: Spot) -> str:
        return label(self.questions[spot.question], *spot)

    def blanks(self) -> list[Spot]:
        return [spot for spot in self.spots if not self.answers[spot.question][spot.part]]

    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - self.clock())

    @property
    def out_of_time(self) -> bool:
        return self.seconds_left() == 0

    def objection(self, text: str) -> str:
        """Why this cannot be the current part's answer, if it cannot. Blank text clears an answer."""
        if self.handed_in or self.out_of_time:
            return "The paper is handed in." if self.handed_in else "Time is up."
        if self.is_marked(self.at.question):
            return "This question has been marked, so its answers stand."
        if not text.strip():
            return ""
        if self.feedback != "at once":
            return unreadable(self.part, text, self.question.full_prompt)
        verdict = mark_all(self.question, [*self.answers[self.at.question][: self.at.part], text])[-1]
        return verdict.notes[0] if verdict.outcome == "retry" else ""

    def answer(self, text: str, steps: int = 1) -> None:
        """Keeps the current part's answer and moves on. Raises `UserError` with any objection."""
        if objection := self.objection(text):
            raise UserError(objection)
        at, before = self.at, self.given
        self.answers[at.question][at.part] = clean(text).strip()
        self.move(steps)
        try:
            self._changed()
        except BaseException:
            self.at, self.answers[at.question][at.part] = at, before
            raise

    def hand_in(self) -> None:
        self.handed_in = True
        try:
            self._changed()
        except BaseException:
            self.handed_in = False
            raise

    def is_marked(self, question: int) -> bool:
        """Whether the learner may see this question's verdicts and solution."""
        if self.handed_in:
            return self.feedback != "never"
        return self.feedback == "at once" and all(self.answers[question])

    def verdicts(self, question: int) -> list[Verdict]:
        return final_verdicts(self.questions[question], self.answers[question])

    def earned(self, question: int) -> float:
        return earned(self.verdicts(question), self.points[question])

    def result(self) -> str:
        total = sum(map(self.earned, range(len(self.questions))))
        return f"{short(total, 2)} of {points_text(sum(self.points))}"

    def _changed(self) -> None:
        if self.on_change:
            self.on_change(self)


def final_verdicts(question: Question, answers: Sequence[str]) -> list[Verdict]:
    """Verdicts when nothing can be typed again. One that is still "retry" earns nothing."""
    return [
        verdict if text else Verdict("wrong")
        for text, verdict in zip(answers, mark_all(question, answers), strict=True)
    ]


def earned(verdicts: Sequence[Verdict], points: float) -> float:
    return points * sum(verdict.right for verdict in verdicts) / len(verdicts)


def unreadable(part: Part, text: str, full_prompt: str = "") -> str:
    """Why an answer cannot be read, if it cannot. This never depends on the key."""
    if not isinstance(part, NumberPart):
        verdict = mark(Question("", "", parts=(part,)), text)
        return verdict.notes[0] if verdict.outcome == "retry" else ""
    try:
        ambiguity = read_number_response(part, text, full_prompt).ambiguity
    except FormulaError as reason:
        return str(reason)
    return ambiguity.message if ambiguity and not ambiguity.alternatives else ""


def caution(part: Part, text: str, full_prompt: str = "") -> str:
    """A warning about an answer's form, since a paper cannot ask again. This never depends on the key."""
    if isinstance(part, ChoicePart) or unreadable(part, text, full_prompt):
        return ""
    if isinstance(part, FormulaPart):
        return build_bracket_warning(part, text)
    typed = read_number_response(part, text, full_prompt)
    if typed.ambiguity:
        return typed.ambiguity.message
    if warning := build_percent_warning(part, typed, full_prompt):
        return warning
    if typed.places is None or typed.places >= part.places:
        return ""
    return (
        f"That has fewer decimal places than the {part.places} asked for, which is safe only if it is exact."
    )


def label(question: Question, index: int, part: int) -> str:
    """`3`, or `3b` in a question with several parts."""
    return f"{index + 1}{part_letter(question, part)}"


def part_letter(question: Question, part: int) -> str:
    return LETTERS[part % len(LETTERS)].lower() if len(question.parts) > 1 else ""


def points_text(points: float) -> str:
    return f"{short(points, 2)} point{'s' * (points != 1)}"


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
