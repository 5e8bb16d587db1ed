"""What the printed key says of one part, so that a person gives the grade that `class mark` gives."""

from typing import NamedTuple

from quizapp.classroom.accepted_answers import compute_accepted_answers, format_decimal
from quizapp.classroom.tempting import Tempting, tempting
from quizapp.formula.numbers import fixed, short
from quizapp.formula.table import Block
from quizapp.questions.accepted_ranges import get_accepted_radius
from quizapp.questions.carry_forward import describe_carry_forward
from quizapp.questions.mark_number import mark_number
from quizapp.questions.model import ChoicePart, NumberPart, Part, Question
from quizapp.questions.typed import Typed

_EXTRA_PLACES = 2


class MarkingGuide(NamedTuple):
    accepted: str
    mistakes: list[Tempting]
    """In order of size."""
    carry_forward: str
    working: list[Block]
    """For a part that carries forward: the steps to repeat with the student's own numbers."""


def build_marking_guide(question: Question, part_index: int) -> MarkingGuide:
    part = question.parts[part_index]
    carry_forward = describe_carry_forward(question, part_index)
    mistakes = []
    if isinstance(part, NumberPart):
        mistakes = tempting(part)
        if any(
            describe_carry_forward(question, later) for later in range(part_index + 1, len(question.parts))
        ):
            mistakes += _list_generic_mistakes(part, {mistake.answer for mistake in mistakes})
        if carry_forward and (radius := get_accepted_radius(part)):
            carry_forward += f" Allow ±{short(radius, part.places + _EXTRA_PLACES)}."
    working = list(part.solution) if carry_forward else []
    return MarkingGuide(
        _describe_accepted(part), sorted(mistakes, key=lambda mistake: mistake.value), carry_forward, working
    )


def _describe_accepted(part: Part) -> str:
    if isinstance(part, ChoicePart):
        return "all of these, and no other" if part.several else ""
    if not isinstance(part, NumberPart):
        return "or any equivalent formula"
    if not get_accepted_radius(part):
        return "exactly"
    answers = compute_accepted_answers(part, _EXTRA_PLACES)
    ranges = [f"{format_decimal(low)} to {format_decimal(high)}" for low, high in answers.ranges]
    text = f"accept {' or '.join([*ranges, *answers.short_accepted])}".replace("-", "−")
    return f"{text}, but not {', '.join(answers.short_refused)}" if answers.short_refused else text


def _list_generic_mistakes(part: NumberPart, listed_answers: set[str]) -> list[Tempting]:
    """A wrong sign, the complement and the reciprocal, since later parts carry these forward too."""
    values = [-part.answer, 1 - part.answer, 1 / part.answer] if part.answer else []
    mistakes = []
    for value in values:
        text = fixed(value, part.places)
        names = mark_number(part, Typed(float(text.replace("−", "-")), part.places)).mistakes
        if names and text not in listed_answers:
            mistakes.append(Tempting(text, f"{names[0]} (every digit)", ""))
    return mistakes
