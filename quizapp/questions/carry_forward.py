"""When a part earns its mark by following from the learner's own earlier responses."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from quizapp.formula.evaluate import as_value, evaluate
from quizapp.formula.numbers import fixed, rounded, short
from quizapp.formula.parse import parse
from quizapp.formula.tree import FormulaError, names_in
from quizapp.questions.accepted_ranges import get_accepted_radius, within
from quizapp.questions.mark_number import mark_number, matches_mistake
from quizapp.questions.model import LETTERS, ChoicePart, Follow, FormulaPart, NumberPart, Part, Question
from quizapp.questions.typed import Typed
from quizapp.questions.verdict import Verdict

_WIDE_ERROR_SHARE = 0.25
_NARROW_ERROR_SHARE = 0.12

type _Inputs = Sequence[tuple[NumberPart, Verdict]]


def evaluate_rule(rule: Follow, responses: Mapping[str, float]) -> float | None:
    """A part's answer, given these responses to earlier parts. None if it is undefined."""
    values = {name: as_value(value) for name, value in rule.values.items()} | dict(responses)
    try:
        for name, formula in rule.steps:
            result = values[name] = evaluate(parse(formula), values.__getitem__)
    except FormulaError, KeyError:
        return None
    return result if isinstance(result, float) else None


def carry_number(
    question: Question, earlier: Sequence[Verdict], part: NumberPart, typed: Typed, verdict: Verdict
) -> Verdict:
    """`verdict`, or a right one if `typed` follows from the `earlier` responses."""
    inputs = _list_inputs(question, earlier)
    own_answer = _compute_own_answer(part, inputs, earlier)
    if own_answer is None:
        return verdict
    has_error = any(each.carried or not each.right for _, each in inputs if each.value is not None)
    if not has_error:  # only the rounding of right responses shows, which must not excuse a mistake
        is_mistake = any(matches_mistake(part, typed, value) for value in part.mistake_values)
        if is_mistake and (verdict.outcome == "retry" or not within(typed.value, own_answer, part.unit / 2)):
            return verdict
    own_part = NumberPart("", part.quantity, own_answer, part.places, get_accepted_radius(part))
    if not mark_number(own_part, typed).right:
        return verdict
    if not has_error:
        return Verdict("right", value=typed.value)
    note = f"Your earlier answers lead to {fixed(own_answer, part.places)}, so this earns the mark."
    return Verdict("right", (note,), value=typed.value, carried=True)


def carry_choice(
    question: Question, earlier: Sequence[Verdict], part: ChoicePart, picked: frozenset[int], verdict: Verdict
) -> Verdict:
    """`verdict`, or a right one if `picked` follows from the `earlier` responses."""
    own_index = _compute_own_answer(part, _list_inputs(question, earlier), earlier)
    if picked != {own_index}:
        return verdict
    return Verdict("right", ("That follows from your earlier answers, so it earns the mark.",), carried=True)


def describe_carry_forward(question: Question, part_index: int) -> str:
    """The rule for a human marker, with its limits for this variant. Empty if nothing is carried."""
    inputs = _list_input_parts(question, part_index)
    if not inputs:
        return ""
    labels = {f"({LETTERS[index].lower()})": part for index, part in inputs.items()}

    def format_limits(get_limit: Callable[[NumberPart], float]) -> str:
        return ", ".join(f"{label} {_format_range(part, get_limit(part))}" for label, part in labels.items())

    narrow_limits = format_limits(lambda part: _get_narrow_limit(part, len(inputs)))
    subject = "that" if len(inputs) == 1 else "each"
    text = (
        f"Also right if it follows from the student's own {' and '.join(labels)}, when {subject} is "
        f"right, a listed mistake, or near its key: {narrow_limits}."
    )
    if len(inputs) > 1:
        wide_limits = format_limits(partial(_get_wide_limit, question.parts[part_index]))
        text += f" If one is right or a listed mistake, the others may be {wide_limits}."
    mistake_values = {
        rounded(value, part.places) for part in inputs.values() for value in part.mistake_values
    }
    if 0 in mistake_values:
        text += " A wrong 0 is never carried."
    if any(map(_is_guessable, mistake_values)) and not _is_second_number(
        question.parts[part_index], part_index
    ):
        text += " A mistake with one significant digit counts only if another answer is right or listed."
    return text


def _format_range(part: NumberPart, limit: float) -> str:
    return " to ".join(short(part.answer + sign * limit, part.places + 2) for sign in (-1, 1))


def _list_input_parts(question: Question, part_index: int) -> dict[int, NumberPart]:
    part = question.parts[part_index]
    if isinstance(part, FormulaPart) or not part.follow:
        return {}
    names = _collect_names(part.follow.steps)
    return {
        index: earlier
        for index, earlier in enumerate(question.parts[:part_index])
        if isinstance(earlier, NumberPart) and earlier.quantity in names
    }


@lru_cache(maxsize=256)
def _collect_names(steps: tuple[tuple[str, str], ...]) -> frozenset[str]:
    return frozenset(name for _, formula in steps for name in names_in(parse(formula)))


def _list_inputs(question: Question, earlier: Sequence[Verdict]) -> _Inputs:
    return [(part, earlier[index]) for index, part in _list_input_parts(question, len(earlier)).items()]


def _compute_own_answer(
    target: NumberPart | ChoicePart, inputs: _Inputs, earlier: Sequence[Verdict]
) -> float | None:
    """None unless `inputs` show that the learner read the data. The key stands in for a blank."""
    if not target.follow or any(verdict.value == 0 and not verdict.right for _, verdict in inputs):
        return None  # a wrong 0 leaves nothing to work out
    responses = {part.quantity: part.answer if each.value is None else each.value for part, each in inputs}
    unexplained = []
    for part, verdict in inputs:
        is_corroborated = any(other.right or other.mistakes for other in earlier if other is not verdict)
        if not _is_explained(part, verdict, is_corroborated or _is_second_number(target, len(earlier))):
            unexplained.append((part, verdict.value))
    if len(unexplained) < len(inputs):
        is_credible = all(value is None or _is_plausible(part, value, target) for part, value in unexplained)
    else:
        is_credible = all(
            value is not None and within(value, part.answer, _get_narrow_limit(part, len(inputs)))
            for part, value in unexplained
        )
    return evaluate_rule(target.follow, responses) if is_credible else None


def _is_explained(part: NumberPart, verdict: Verdict, allows_guessable: bool) -> bool:
    """Whether a response is right or a known mistake, either of which takes reading the data."""
    if verdict.right or verdict.value is None:
        return verdict.right
    if _is_guessable(verdict.value) and not allows_guessable:
        return False
    return bool(verdict.mistakes) or any(
        within(verdict.value, each, part.unit / 2) for each in part.mistake_values
    )


def _is_second_number(target: Part, part_index: int) -> bool:
    """No third response can corroborate the first, and computing `target` is itself evidence of work."""
    return part_index == 1 and isinstance(target, NumberPart)


def _is_guessable(value: float) -> bool:
    """Whether `value` has one significant digit, as 0.5 and 2 have."""
    return len(short(abs(value)).replace(".", "").strip("0")) == 1


def _is_plausible(part: NumberPart, value: float, target: Part) -> bool:
    typed = Typed(value, len(short(value).partition(".")[2]))
    is_mistake = any(matches_mistake(part, typed, mistake_value) for mistake_value in part.mistake_values)
    return is_mistake or within(value, part.answer, _get_wide_limit(target, part))


def _get_wide_limit(target: Part, part: NumberPart) -> float:
    if isinstance(target, ChoicePart):  # any value on one side of a threshold selects the same option
        return _get_narrow_limit(part, 1)
    return max(_WIDE_ERROR_SHARE * abs(part.answer), 2 * part.tolerance)


def _get_narrow_limit(part: NumberPart, input_count: int) -> float:
    """Tight enough that typical values miss it. Proportions above 0.5 are measured from 1."""
    scale = 1 - part.answer if 0.5 < part.answer < 1 else abs(part.answer)
    return max(_NARROW_ERROR_SHARE * scale / input_count, 2 * part.tolerance)
