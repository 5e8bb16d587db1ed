"""Derive, for a question from a key file of version 1, the data that later marking rules need."""

from contextlib import suppress
from dataclasses import replace

from quizapp.formula.tree import FormulaError
from quizapp.questions.model import NumberPart, Part, Question, WrongAnswer
lazy from quizapp.metrics.registry import BOOK, sheet
lazy from quizapp.questions.accepted_ranges import ACCEPTED_STEP_PLACES, within
lazy from quizapp.questions.number_key import KeyBuilder
lazy from quizapp.questions.parts import hide_critical_value_mistakes

_INHERITED_PREFIX = "This matches taking "
_CRITICAL_VALUE_PREFIX = "This matches taking the critical value "
_AUTHORED_PREFIX = "This matches a known mistake."


def upgrade_question(question: Question) -> Question:
    """Keys, tolerances and wording stay as stored. A question of a later version is returned as it is."""
    number_parts = [part for part in question.parts if isinstance(part, NumberPart)]
    if not question.given or not number_parts or any(part.rounding_bounds for part in number_parts):
        return question
    try:
        builder = KeyBuilder(sheet(**question.given))
    except ValueError, TypeError:  # `given` is free-form JSON
        return question
    parts: list[Part] = []
    for part in question.parts:
        if isinstance(part, NumberPart):
            mistakes = tuple(replace(each, step=_infer_step(each, part, parts)) for each in part.mistakes)
            part = _add_rounding(replace(part, mistakes=mistakes), builder)
        parts.append(part)
    return hide_critical_value_mistakes(replace(question, parts=tuple(parts)), builder.sheet)


def _infer_step(mistake: WrongAnswer, part: NumberPart, earlier_parts: list[Part]) -> str:
    """Version 1 stores no step, but an inherited mistake has the name that it has in the earlier part."""
    if mistake.message.startswith(_CRITICAL_VALUE_PREFIX):
        return "t_critical" if part.quantity.startswith("t_") else "z_critical"
    is_inherited = mistake.message.startswith(_INHERITED_PREFIX)
    if is_inherited or (part.follow and mistake.message.startswith(_AUTHORED_PREFIX)):
        for earlier in earlier_parts:
            if isinstance(earlier, NumberPart) and any(
                each.name == mistake.name for each in earlier.mistakes
            ):
                return earlier.quantity
    return ""


def _add_rounding(part: NumberPart, builder: KeyBuilder) -> NumberPart:
    """From the built-in formula if that gives the stored key, or else from the stored results."""
    with suppress(FormulaError):
        if part.quantity in BOOK.routes and within(builder.sheet.number(part.quantity), part.answer, 0):
            rebuilt = builder.build_part(part.quantity, part.places, (), counted=not part.tolerance)
            return replace(
                part,
                mistakes=(*part.mistakes, *rebuilt.mistakes),
                rounded_early=(),
                derivation=rebuilt.derivation,
                rounding_bounds=rebuilt.rounding_bounds,
            )
    if part.places == ACCEPTED_STEP_PLACES and len(part.rounded_early) == 2:
        return replace(part, rounding_bounds=part.rounded_early[1:])  # steps to 2 places, then to 3
    # Results of steps rounded to 1 place are too crude to take precedence over a known mistake.
    return part if part.places >= ACCEPTED_STEP_PLACES else replace(part, rounded_early=())
