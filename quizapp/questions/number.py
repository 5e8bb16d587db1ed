"""Questions with one fixed number as their answer, and the mistakes that an author lists."""

from quizapp.formula.numbers import MAX_PLACES
from quizapp.formula.quantity import Mistake
from quizapp.questions import entry
from quizapp.questions.accepted_ranges import within
from quizapp.questions.carry_forward import evaluate_rule
from quizapp.questions.entry import Fields, Flaw, Flaws, Place
from quizapp.questions.model import Follow, NumberPart, WrongAnswer
from quizapp.questions.number_key import AUTHORED, add_derivation, tolerance_for
from quizapp.questions.typed import read_number

MISTAKE_KEYS = ("formula", "name", "feedback")


def read_mistakes(fields: Fields) -> list[tuple[Mistake, Place]]:
    flaws = Flaws()
    mistakes = []
    for place in entry.each(fields, "mistakes", 30):
        with flaws.at(*place):
            written = entry.mapping(*place, MISTAKE_KEYS)
            formula, feedback = entry.text(written, "formula"), entry.text(written, "feedback")
            name = entry.text(written, "name", f"worked out {formula}")
            mistakes.append((Mistake(name, formula, AUTHORED + feedback), Place(written, "formula")))
    flaws.raise_any()
    return mistakes


def fixed_number_part(fields: Fields) -> NumberPart:
    flaws = Flaws()
    with flaws.at(fields, "number"):
        key = read_number(entry.text(fields, "number"))
    flaws.raise_any()
    places = entry.decimal_places(fields, 3 if key.places is None else min(key.places, MAX_PLACES))
    tolerance = tolerance_for(key.value, places, counted=True)
    wrong = []
    for mistake, place in read_mistakes(fields):
        with flaws.at(*place):
            value = read_number(mistake.formula).value
            if within(value, key.value, 2 * tolerance):
                raise Flaw(
                    "This mistake cannot be told from the key. Ask for more 'places', or change it.", place
                )
            wrong.append(WrongAnswer(mistake.name, value, f"This matches {mistake.says}"))
    flaws.raise_any()
    part = NumberPart("", "answer", key.value, places, tolerance, mistakes=tuple(wrong))
    return _add_written_steps(part, entry.text(fields, "number")) if key.places is None else part


def _add_written_steps(part: NumberPart, expression: str) -> NumberPart:
    """A key written as an expression, such as 1.96 * sqrt(0.2 * 0.8 / 50), has steps that can be rounded."""
    derivation = Follow((("answer", expression),), {})
    value = evaluate_rule(derivation, {})
    return add_derivation(part, derivation) if value is not None and within(value, part.answer, 0) else part
