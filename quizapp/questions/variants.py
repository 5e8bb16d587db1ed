"""Drawing an exercise's numbers again until they make a fair question."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product

from quizapp.formula.evaluate import as_value, holds
from quizapp.formula.functions import FUNCTIONS
from quizapp.formula.plan import Slip
from quizapp.formula.sheet import Sheet
from quizapp.formula.tree import FormulaError, Undefined
from quizapp.formula.working import UNROUNDED
from quizapp.metrics.axes import SWAPPED_AXES
from quizapp.questions.accepted_ranges import has_ambiguous_mistake, within
from quizapp.questions.asks import Ask, Decision
from quizapp.questions.draws import Drawn
from quizapp.questions.entry import Flaw, Place
from quizapp.questions.exercise import Exercise
from quizapp.questions.model import NumberPart, Part, Question
from quizapp.questions.number_key import KeyBuilder, tolerance_for
from quizapp.questions.parts import is_no_slip, slip_values
from quizapp.questions.wording import Numbers, word

MAX_DRAWS = 2000
MAX_OPERATIONS = 4_000_000
"""Terms evaluated in the search for one variant. A count, unlike a timeout, does not depend on load."""
_STRICT_DRAWS = 12
_TIDY_TRIES = 4
_MAX_AMBIGUOUS_DRAWS = 25
_TOO_SLOW = "This exercise takes too long to work out."


class Rejected(Flaw):
    """Why one set of numbers will not do."""


@lru_cache(maxsize=256)
def load_exercise(source: str) -> Exercise:
    return Exercise(json.loads(source))


def variant(exercise: Exercise, rng: random.Random, rejections: list[Rejected] | None = None) -> Question:
    """A question whose keys are all defined and lie clear of every known mistake."""
    untidy_count = 0
    ambiguous_draws: list[Numbers] = []
    rejected: list[Rejected] = []

    def finish(numbers: Numbers) -> Question | None:
        nonlocal untidy_count
        if rejections is not None and not ambiguous_draws and not untidy_count:
            rejections.extend(rejected)  # later ones are the cost of preferences, not of the author's ranges
        parts = {}
        for index, part in _build_number_parts(exercise, numbers):
            # A preference, not a condition: marking copes where an author's ranges allow nothing better.
            if len(ambiguous_draws) < _MAX_AMBIGUOUS_DRAWS and has_ambiguous_mistake(part):
                ambiguous_draws.append(numbers)
                return None
            parts[index] = part
        question = _worded(exercise, numbers, parts)
        # A solution reads best when its rounded steps end on the key, as another draw nearly always does.
        untidy_count += 1
        return question if untidy_count > _TIDY_TRIES or all(map(_ends_on_key, question.parts)) else None

    try:
        return _redraw(exercise, rng, rejected, finish)
    except Flaw:
        for numbers in ambiguous_draws:
            with suppress(Rejected, Undefined):
                return _worded(exercise, numbers, dict(_build_number_parts(exercise, numbers)))
        raise


def _build_number_parts(exercise: Exercise, numbers: Numbers) -> Iterator[tuple[int, NumberPart]]:
    builder = KeyBuilder(numbers.sheet)
    for index, ask in enumerate(exercise.asks):
        if isinstance(ask, Ask):
            names_swapped_axes = ask.ignore.isdisjoint({"all", SWAPPED_AXES})
            yield (
                index,
                builder.build_part(ask.quantity, ask.places, numbers.slips[index], True, names_swapped_axes),
            )


def _ends_on_key(part: Part) -> bool:
    return not any(isinstance(block, str) and block.endswith(UNROUNDED) for block in part.solution)


def fair_numbers(exercise: Exercise, rng: random.Random, rejections: list[Rejected]) -> Numbers:
    """A variant's numbers, without the cost of writing out its solution."""
    return _redraw(exercise, rng, rejections, lambda numbers: numbers)


def build_fixed_variant(exercise: Exercise, numbers: Numbers) -> Question:
    """A question on `numbers` that cannot be drawn again. A mistake too near its key is left out."""
    sheet = numbers.sheet
    for index, ask in enumerate(exercise.asks):
        if isinstance(ask, Decision):
            numbers.decisions[index] = _find_right_option(ask, sheet)
            continue
        key = sheet.number(ask.quantity)
        distance = 2 * tolerance_for(key, ask.places, counted=True) or 0.5
        values = slip_values(sheet, ask.quantity, (slip for slip, _ in exercise.slips[ask.quantity]))
        numbers.slips[index] = [(slip, value) for slip, value in values if not within(value, key, distance)]
    return word(exercise, numbers, dict(_build_number_parts(exercise, numbers)))


def _redraw[Result](
    exercise: Exercise,
    rng: random.Random,
    rejected: list[Rejected],
    finish: Callable[[Numbers], Result | None],
) -> Result:
    for draws in range(min(MAX_DRAWS, MAX_OPERATIONS // exercise.operation_count)):
        try:
            numbers = _draw(exercise, rng)
            _check(exercise, numbers, strict=draws < _STRICT_DRAWS)
            if (result := finish(numbers)) is not None:
                return result
        except Rejected as rejection:
            rejected.append(rejection.with_traceback(None))
        except Undefined as reason:
            rejected.append(
                Rejected(f"A value that is shown is undefined, as {reason}", Place(exercise.fields))
            )
    if not rejected:
        raise Flaw(_TOO_SLOW, Place(exercise.fields))
    raise commonest(rejected, "No usable numbers could be drawn.")


def commonest(rejections: list[Rejected], opening: str) -> Flaw:
    reason, count = Counter(map(str, rejections)).most_common(1)[0]
    place = next(rejection.place for rejection in rejections if str(rejection) == reason)
    advice = " Widen the ranges or ask for more 'places'." * ("told from" in reason)
    advice += " A built-in mistake can be left out with 'ignore'." * ("told from the key" in reason)
    return Flaw(
        f"{opening} {reason} (in {count / len(rejections):.0%} of the rejected draws).{advice}", place
    )


def _draw(exercise: Exercise, rng: random.Random) -> Numbers:
    drawn = exercise.draw(rng) if exercise.draw else Drawn({}, {})
    sources = exercise.inputs | (rng.choice(exercise.scenarios) if exercise.scenarios else {})
    inputs = {**drawn.values, **drawn.words} | {name: source(rng) for name, source in sources.items()}
    values = {name: as_value(value) for name, value in inputs.items() if name in exercise.numbers}
    sheet = Sheet(exercise.drawn_plan, dict(values))
    for name, decimals in exercise.shown.items():
        values[name] = FUNCTIONS["round"].apply(sheet[name], decimals)
        sheet = sheet.swapped({shown: values[shown] for shown in exercise.shown if shown in values})
    words = {
        name: value if isinstance(value, str) else f"{value:g}"
        for name, value in inputs.items()
        if name in exercise.words
    }
    return Numbers(Sheet(exercise.plan, values), words, drawn, {}, {})


def _check(exercise: Exercise, numbers: Numbers, strict: bool) -> None:
    sheet = numbers.sheet
    for condition in exercise.conditions:
        if not _holds(sheet, condition.formula, condition.place):
            raise Rejected(f"The condition '{condition.written}' fails", condition.place)
    for index, ask in enumerate(exercise.asks):
        if isinstance(ask, Decision):
            numbers.decisions[index] = _find_right_option(ask, sheet)
        else:
            numbers.slips[index] = _separated_slips(exercise, ask, sheet, strict)


def _find_right_option(ask: Decision, sheet: Sheet) -> int:
    true = [at for at, option in enumerate(ask.options) if _holds(sheet, option.when, option.place)]
    if len(true) != 1:
        raise Rejected(f"{'Several options are' if true else 'No option is'} right", ask.place)
    return true[0]


def _separated_slips(exercise: Exercise, ask: Ask, sheet: Sheet, strict: bool) -> list[tuple[Slip, float]]:
    try:
        key = sheet.number(ask.quantity)
    except Undefined as reason:
        raise Rejected(f"The key '{ask.quantity}' is undefined, as {reason}", ask.place) from None
    except FormulaError as error:
        raise Flaw(str(error), ask.place) from None
    slips = exercise.slips[ask.quantity]
    tolerance = tolerance_for(key, ask.places, counted=True)
    if not within(key, 0, 0) and within(key, 0, tolerance):
        raise Rejected(f"The key '{ask.quantity}' cannot be told from 0", ask.place)
    kept = []
    for slip, value in slip_values(sheet, ask.quantity, (slip for slip, _ in slips)):
        if not within(value, key, 2 * tolerance or 0.5):  # nor may it round to an exact count
            kept.append((slip, value))
            continue
        # An earlier slip may have no effect at all on this part, as inside max().
        has_no_effect = not strict and slip.rule.name != ask.quantity and within(value, key, 0)
        if not has_no_effect and not is_no_slip(sheet, slip):
            place = next(place for known, place in slips if known is slip)
            raise Rejected(f"The mistake '{slip.mistake.name}' cannot be told from the key", place)
    return kept


def _worded(exercise: Exercise, numbers: Numbers, number_parts: dict[int, NumberPart]) -> Question:
    """Following the rounded steps is right too, so no mistake may land there either."""
    question = word(exercise, numbers, number_parts)
    for index, (part, ask) in enumerate(zip(question.parts, exercise.asks, strict=True)):
        if not isinstance(part, NumberPart):
            continue
        for (slip, value), other in product(numbers.slips[index], part.also):
            if within(value, other, 1.5 * part.tolerance):
                raise Rejected(f"The mistake '{slip.mistake.name}' cannot be told from the key", ask.place)
    return question


def _holds(sheet: Sheet, condition: str, place: Place) -> bool:
    try:
        return holds(sheet.evaluate(condition))
    except Undefined as reason:
        raise Rejected(f"This condition is undefined, as {reason}", place) from None
    except FormulaError as error:
        raise Flaw(str(error), place) from None
