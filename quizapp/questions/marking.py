"""Typed text to verdict, for every kind of part. It needs nothing but the question."""

import re
from collections.abc import Sequence

from quizapp.formula.numbers import short
from quizapp.formula.tree import FormulaError
from quizapp.metrics.axes import SWAPPED_AXES, SWAPPED_AXES_STEP
from quizapp.questions.carry_forward import carry_choice, carry_number
from quizapp.questions.formula_response import grade_formula
from quizapp.questions.mark_number import mark_number
from quizapp.questions.model import LETTERS, ChoicePart, NumberPart, Part, Question, WrongAnswer
from quizapp.questions.number_response import read_number_response
from quizapp.questions.typed import tidy
from quizapp.questions.verdict import Verdict, retry


def mark(question: Question, text: str, earlier: Sequence[Verdict] = ()) -> Verdict:
    """Marks the part that follows those with the `earlier` verdicts."""
    part = question.parts[len(earlier)]
    try:
        if isinstance(part, NumberPart):
            typed = read_number_response(part, text, question.full_prompt)
            verdict = mark_number(part, typed, _find_disproved_mistakes(question, earlier, part))
            return verdict if verdict.right else carry_number(question, earlier, part, typed, verdict)
        if isinstance(part, ChoicePart):
            picked = read_choice(part, text)
            verdict = _mark_choice(part, picked)
            return verdict if verdict.right else carry_choice(question, earlier, part, picked, verdict)
        return grade_formula(part, text)
    except FormulaError as reason:
        return retry(reason)


def mark_all(question: Question, answers: Sequence[str]) -> list[Verdict]:
    verdicts: list[Verdict] = []
    for text in answers:
        verdicts.append(mark(question, text, verdicts))
    return verdicts


def preview(part: Part, text: str) -> str:
    """What a half-typed sum comes to, so that the answer box doubles as a calculator."""
    if not isinstance(part, NumberPart):
        return ""
    try:
        typed = read_number_response(part, text)
    except FormulaError:
        return ""
    is_bare = typed.places is not None and not typed.percent
    return "" if is_bare else f"= {short(typed.value, part.places + 3)}"


def read_choice(part: ChoicePart, text: str) -> frozenset[int]:
    """The options picked by letter, by their text or by position."""
    text = tidy(text).upper().strip(".()")
    letters, texts = (
        LETTERS[: len(part.options)],
        [option.text.upper().strip(".()") for option in part.options],
    )
    picks = re.sub(r"\bAND\b|[\s,;+&]", "", text)
    if text in texts and not (len(text) == 1 and text in letters):
        return frozenset([texts.index(text)])
    for labels in (letters, "123456789"[: len(letters)]):
        if picks and set(picks) <= set(labels) and (part.several or len(picks) == 1):
            return frozenset(map(labels.index, picks))
    raise FormulaError(
        f"Type {'one or more letters' if part.several else 'one letter'} from A to {letters[-1]}."
    )


def _find_disproved_mistakes(
    question: Question, earlier: Sequence[Verdict], part: NumberPart
) -> set[WrongAnswer]:
    """The mistakes of `part` that would also have changed an earlier part, which was answered correctly."""
    correct_steps, avoided = set(), set()
    for earlier_part, verdict in zip(question.parts, earlier, strict=False):
        if verdict.right and isinstance(earlier_part, NumberPart):
            correct_steps.add(earlier_part.quantity)
            avoided |= {(mistake.step, mistake.name) for mistake in earlier_part.mistakes if mistake.step}
    if not part.follow:  # the matrix is read afresh for this part
        avoided.discard((SWAPPED_AXES_STEP, SWAPPED_AXES))
    return {each for each in part.mistakes if each.step in correct_steps or (each.step, each.name) in avoided}


def _mark_choice(part: ChoicePart, picked: frozenset[int]) -> Verdict:
    notes, mistakes = [], []
    for index, option in enumerate(part.options):
        if index in picked and not option.right:
            notes.append(f"Not {LETTERS[index]}. {option.why}".strip())
            mistakes.append(f"chose “{option.text}”")
        elif index not in picked and option.right and part.several:
            notes.append(f"{LETTERS[index]} applies too. {option.why}".strip())
    return Verdict("wrong" if notes else "right", tuple(notes), tuple(mistakes))
