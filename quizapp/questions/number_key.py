"""What grading needs of a numeric part: its answer, its known mistakes and the effect of rounding."""

from collections.abc import Iterable
from dataclasses import replace

from quizapp.formula.functions import Value
from quizapp.formula.plan import Rule, Slip
from quizapp.formula.sheet import Sheet
from quizapp.formula.tree import FormulaError
from quizapp.metrics.axes import SWAPPED_AXES, SWAPPED_AXES_FEEDBACK, SWAPPED_AXES_STEP, swap_axes
from quizapp.questions.accepted_ranges import get_max_rounding_error, within
from quizapp.questions.model import Follow, NumberPart, WrongAnswer
from quizapp.questions.rounding_error import BoundsCache, compute_accepted_bounds, has_intermediate_values

AUTHORED = "a known mistake. "
"""Opens a deck author's feedback, which is a sentence of its own."""


class KeyBuilder:
    """Builds the parts of one question, without their wording. Steps that parts share are analysed once."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._swapped_sheet = swap_axes(sheet)
        self._bounds_cache: BoundsCache = {}

    def build_part(
        self,
        name: str,
        places: int,
        slips: Iterable[tuple[Slip, float]],
        counted: bool = False,
        names_swapped_axes: bool = True,
    ) -> NumberPart:
        answer = self.sheet.number(name)
        mistakes = tuple(
            WrongAnswer(slip.mistake.name, value, matching(slip, name), _get_earlier_step(slip, name))
            for slip, value in slips
        )
        part = NumberPart("", name, answer, places, tolerance_for(answer, places, counted), mistakes=mistakes)
        part = add_derivation(part, self._build_derivation(name), self._bounds_cache)
        return self._add_swapped_axes(part) if names_swapped_axes else part

    def _build_derivation(self, name: str) -> Follow:
        """The steps to `name`. Whole numbers and critical values are inputs, without their own steps."""
        steps: dict[str, str] = {}
        values: dict[str, object] = {}

        def visit_step(rule: Rule) -> None:
            for read in rule.reads:
                if read in steps or read in values:
                    continue
                value, read_rule = self.sheet[read], self.sheet.rule(read)
                if read_rule is None or read_rule.quantity.places is not None or _is_whole(value):
                    values[read] = plain_data(value)
                else:
                    visit_step(read_rule)
            steps[rule.name] = rule.formula

        if last_rule := self.sheet.rule(name):
            visit_step(last_rule)
        return Follow(tuple(steps.items()), values)

    def _add_swapped_axes(self, part: NumberPart) -> NumberPart:
        """Omits the mistake where it cannot be told from the key, so that it causes no redraw."""
        if self._swapped_sheet is None:
            return part
        try:
            value = self._swapped_sheet.number(part.quantity)
        except FormulaError:
            return part
        if within(value, part.answer, 2 * part.tolerance):
            return part
        mistake = WrongAnswer(SWAPPED_AXES, value, SWAPPED_AXES_FEEDBACK, SWAPPED_AXES_STEP)
        return replace(part, mistakes=(*part.mistakes, mistake))


def add_derivation(part: NumberPart, derivation: Follow, cache: BoundsCache | None = None) -> NumberPart:
    """`part`, accepting the results of `derivation` with its steps rounded."""
    if not has_intermediate_values(derivation):
        return replace(part, rounding_bounds=(part.answer,))
    limit = get_max_rounding_error(part)
    bounds = compute_accepted_bounds(derivation, part.places, cache) or (part.answer,)
    clamped = tuple(min(max(bound, part.answer - limit), part.answer + limit) for bound in bounds)
    return replace(part, derivation=derivation, rounding_bounds=clamped)


def tolerance_for(answer: float, places: int, counted: bool) -> float:
    """One unit in the last place, except that a count is right or it is not."""
    return 0.0 if counted and not places and within(answer, round(answer), 1e-9) else 10.0**-places


def matching(slip: Slip, name: str) -> str:
    if slip.rule.name == name or slip.mistake.says.startswith(AUTHORED):
        return f"This matches {slip.mistake.says}"
    return f"This matches taking {slip.rule.quantity.title} to be {slip.mistake.says}"


def plain_data(value: Value) -> object:
    """As JSON would hold it, with whole numbers as integers."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else value
    return [plain_data(item) for item in (value.tolist() if value.ndim == 1 else value)]


def _get_earlier_step(slip: Slip, name: str) -> str:
    return "" if slip.rule.name == name else slip.rule.name


def _is_whole(value: Value) -> bool:
    return value.is_integer() if isinstance(value, float) else not (value % 1).any()
