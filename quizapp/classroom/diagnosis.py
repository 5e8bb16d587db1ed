"""What a class's scripts add up to: how hard each question was, and which misconceptions were common."""

from dataclasses import dataclass, field
from typing import NamedTuple

from quizapp.classroom.marks import Marked, Script
from quizapp.classroom.roster import Student
from quizapp.questions.marking import read_choice
from quizapp.questions.model import ChoicePart, Option, Question
from quizapp.questions.paper import label
from quizapp.storage.records.outline import Outline


@dataclass
class Misconception:
    name: str
    """It follows a share of the class: "took recall for precision"."""
    explanation: str
    """As the first student to make it was told."""
    students: set[Student] = field(default_factory=set)
    questions: set[int] = field(default_factory=set)


@dataclass
class Tally:
    """Counts of students for one part of a question."""

    right: int = 0
    named: int = 0
    """Wrong, by a known mistake."""
    other: int = 0
    blank: int = 0


class Doubt(NamedTuple):
    """An answer that the app would have asked for again. It earns nothing, but a teacher may disagree."""

    student: Student
    part: str
    answer: str
    key: str
    reason: str


class Diagnosis:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.earned: dict[Student, list[float]] = {}
        self.examples: dict[int, Question] = {}
        self.tallies: dict[int, list[Tally]] = {}
        self.doubts: list[Doubt] = []
        self._found: dict[object, Misconception] = {}

    def add(self, script: Script) -> None:
        self.earned[script.student] = [marked.earned for marked in script.questions]
        for index, marked in enumerate(script.questions):
            self.examples.setdefault(index, marked.question)
            tallies = self.tallies.setdefault(index, [Tally() for _ in marked.verdicts])
            for part, (tally, verdict) in enumerate(zip(tallies, marked.verdicts, strict=True)):
                if verdict.right:
                    tally.right += 1
                elif not marked.answers[part]:
                    tally.blank += 1
                elif verdict.mistakes:
                    tally.named += 1
                    self._note_mistakes(script.student, index, part, marked)
                else:
                    tally.other += 1
                if verdict.outcome == "retry":
                    where, key = label(marked.question, index, part), marked.question.parts[part].key
                    self.doubts.append(
                        Doubt(script.student, where, marked.answers[part], key, verdict.notes[0])
                    )

    @property
    def totals(self) -> list[float]:
        return [sum(earned) for earned in self.earned.values()]

    def ease(self, index: int) -> float:
        """The share of a question's points that the class earned."""
        earned = sum(points[index] for points in self.earned.values())
        return earned / self.outline.slots[index].points / len(self.earned)

    def misconceptions(self) -> list[Misconception]:
        """The commonest first. A student counts once, however often they made the mistake."""
        return sorted(self._found.values(), key=lambda found: (-len(found.students), found.name))

    def headline(self, found: Misconception) -> str:
        return f"{len(found.students) / len(self.earned):.0%} {found.name}"

    def _note_mistakes(self, student: Student, index: int, at: int, marked: Marked) -> None:
        part, verdict = marked.question.parts[at], marked.verdicts[at]
        slot = self.outline.slots[index]
        made: list[tuple[object, str, str]]
        if isinstance(part, ChoicePart):
            # An exercise's options keep their order but hold fresh numbers. Others keep their text.
            made = [
                (
                    (slot.name, at, pick if marked.question.given else option.text),
                    name,
                    option.why or marked.question.prompt,
                )
                for (pick, option), name in zip(
                    _wrong_picks(part, marked.answers[at]), verdict.mistakes, strict=True
                )
            ]
        else:
            told = {mistake.name: mistake.message for mistake in part.mistakes}
            made = [(name, name, told.get(name, verdict.notes[0])) for name in verdict.mistakes]
        for identity, name, explanation in made:
            found = self._found.setdefault(identity, Misconception(name, explanation))
            found.students.add(student)
            found.questions.add(index)


def _wrong_picks(part: ChoicePart, answer: str) -> list[tuple[int, Option]]:
    picks = sorted(read_choice(part, answer))
    return [(pick, part.options[pick]) for pick in picks if not part.options[pick].right]
