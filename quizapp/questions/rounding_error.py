"""What a right method gives when its intermediate values are rounded."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache, partial, reduce
from itertools import product
from math import floor, log10
from typing import Any

import numpy as np

from quizapp.formula.evaluate import as_value
from quizapp.formula.functions import FUNCTIONS
from quizapp.formula.numbers import rounded
from quizapp.formula.parse import parse
from quizapp.formula.plan import COPY
from quizapp.formula.tree import Call, FormulaError, Name, Node, Number, walk
from quizapp.questions.accepted_ranges import ACCEPTED_STEP_PLACES
from quizapp.questions.model import Follow

EARLY_STEP_PLACES = 2
_CRITICAL_CONSTANTS = (1.645, 1.96, 2.576, 3.841, 3.842)
"""The usual z and z² to 3 places, which an author may write as literals."""
_INEXACT = frozenset(("*", "/", "^", "sqrt", "exp", "ln", "log2", "log10", "plog2p", "mean", "sd", "shares"))
_ARITHMETIC = _INEXACT | {"+", "-", "sum"}
_MAX_REPEATED_NAMES = 3
_EVALUATION_ERRORS = (ArithmeticError, ValueError, TypeError, LookupError, FormulaError)


class _Role(Enum):
    """How an intermediate value is used, which limits how a person rounds it."""

    STEP = auto()
    OPERAND = auto()
    SMALL_ADDEND = auto()
    DIVISOR = auto()
    CRITICAL_VALUE = auto()


type _Bounds = tuple[Any, ...]
"""One exact number or array, or its elementwise minimum and maximum."""
type BoundsCache = dict[int, dict[str, _Bounds]]
"""For one set of inputs: by the places that steps keep, the bounds of each rounded step."""
type _Rounder = Callable[[Any, _Role, str], Sequence[Any]]
"""Maps a value, its role and its step's name to the values that may be used in its place."""
type _Selector = Callable[[_Role, str], bool]
"""Whether a value with this role, in the step of this name, is rounded."""


def has_intermediate_values(derivation: Follow) -> bool:
    """False for one product or quotient of exact inputs, such as TP / (TP + FN)."""
    if len(derivation.steps) > 1 or any(map(is_critical_value_name, derivation.values)):
        return True
    _, *operands = walk(parse(derivation.steps[0][1]))
    return any(isinstance(node, Call) and node.function in _INEXACT for node in operands)


def compute_accepted_bounds(
    derivation: Follow, decimal_places: int, cache: BoundsCache | None = None
) -> tuple[float, ...]:
    """The extreme results of rounding any steps to 3 places, or to `decimal_places` if that is more."""
    step_places = max(ACCEPTED_STEP_PLACES, decimal_places)

    def list_alternatives(value: Any, role: _Role, _: str) -> Sequence[Any]:
        places = ACCEPTED_STEP_PLACES if role is _Role.CRITICAL_VALUE else step_places
        return value, _round_to_places(value, role, places)

    return _evaluate_steps(
        derivation, list_alternatives, None if cache is None else cache.setdefault(step_places, {})
    )


def compute_early_bounds(derivation: Follow) -> tuple[float, ...]:
    """The extreme results of rounding any steps to 2 places or 3 significant digits, or of z = 2."""

    def list_alternatives(value: Any, role: _Role, _: str) -> Sequence[Any]:
        if role is _Role.CRITICAL_VALUE:
            return value, rounded(rounded(value, 3), 2), _round_to_two(value)
        return value, _round_to_places(value, role, EARLY_STEP_PLACES), _round_large_value(value)

    return _evaluate_steps(derivation, list_alternatives)


def compute_rounded_results(derivation: Follow, step_places: int) -> set[float]:
    """The results of the commonest habits: rounding every operation, every step, one step or only z."""
    selectors: list[_Selector] = [
        lambda role, name: True,
        lambda role, name: role is _Role.STEP,
        lambda role, name: False,
        lambda role, name: role is not _Role.STEP,
        *(partial(_is_step, step_name) for step_name, _ in derivation.steps[:-1]),
    ]
    habits: list[tuple[_Selector, Callable[[float], float]]] = [(selector, float) for selector in selectors]
    if step_places == EARLY_STEP_PLACES:
        habits += product(selectors[:3], (partial(rounded, places=2), _round_to_two))
    results: set[float] = set()
    for selector, round_critical_value in habits:
        rounder = partial(_round_selected, selector, round_critical_value, step_places)
        results.update(_evaluate_steps(derivation, rounder))
    return results


def _is_step(step_name: str, role: _Role, name: str) -> bool:
    return role is _Role.STEP and name == step_name


def _round_selected(
    selector: _Selector,
    round_critical_value: Callable[[float], float],
    places: int,
    value: Any,
    role: _Role,
    name: str,
) -> Sequence[Any]:
    if role is _Role.CRITICAL_VALUE:
        return [round_critical_value(rounded(value, 3))]
    return [_round_to_places(value, role, places) if selector(role, name) else value]


def _round_to_two(critical_value: float) -> float:
    return 2.0 if abs(critical_value - 2) < 0.1 else critical_value


def _round_large_value(value: Any) -> Any:
    """To 3 significant digits, where that is coarser than 2 places."""
    return _round_to_digits(value, 3) if isinstance(value, float) and abs(value) > 10 and value % 1 else value


def _round_to_digits(value: float, digit_count: int) -> float:
    return rounded(value, digit_count - 1 - floor(log10(abs(value))))


def _round_to_places(value: Any, role: _Role, places: int) -> Any:
    """Only the smaller addend of a sum is rounded to 0, and a small divisor keeps 2 significant digits."""
    if not isinstance(value, float):
        results = (value * (1 + 1e-12)).round(places)
        return np.where(results, results, value)
    if role is _Role.SMALL_ADDEND or abs(value) < 1e-100:
        return rounded(value, places)
    if role is _Role.DIVISOR and abs(value) < 10 ** (1 - max(places, ACCEPTED_STEP_PLACES)):
        return _round_to_digits(value, 2)
    return rounded(value, places) or rounded(value, places + 1) or _round_to_digits(value, 2)


@np.errstate(all="raise", under="ignore")
def _evaluate_steps(
    derivation: Follow, rounder: _Rounder, cache: dict[str, _Bounds] | None = None
) -> tuple[float, ...]:
    """The bounds of the last step, which is not itself rounded. Empty if rounding leaves it undefined."""
    known = {} if cache is None else cache
    with suppress(*_EVALUATION_ERRORS):
        for name in derivation.values.keys() - known.keys():
            known[name] = (value := as_value(derivation.values[name]),)
            if is_critical_value_name(name) or _is_critical_constant(value):
                known[name] = _find_bounds(rounder(value, _Role.CRITICAL_VALUE, name))
        evaluator = _StepEvaluator(rounder, known, {name for name, _ in derivation.steps})
        *intermediate_steps, (last_name, last_formula) = derivation.steps
        for name, formula in intermediate_steps:
            if name not in known:
                bounds = evaluator.evaluate_step(name, formula)
                is_computed = _is_arithmetic(parse(formula))
                known[name] = evaluator.apply_rounding(bounds, _Role.STEP) if is_computed else bounds
        return tuple(map(float, evaluator.evaluate_step(last_name, last_formula)))
    return ()


class _StepEvaluator:
    """Interval arithmetic in which each operand may be rounded."""

    def __init__(self, rounder: _Rounder, known: Mapping[str, _Bounds], step_names: set[str]) -> None:
        self.rounder, self.known, self.step_names = rounder, known, step_names
        self.step_name = ""
        self.pinned: dict[str, Any] = {}

    def evaluate_step(self, name: str, formula: str) -> _Bounds:
        # A name that occurs twice has the same value in both places, as in a / (a + b).
        self.step_name = name
        repeated = [read for read in _list_repeated_names(formula) if len(self.known[read]) > 1]
        results: list[Any] = []
        for corner in product(*(self.known[read] for read in repeated)):
            self.pinned = dict(zip(repeated, corner, strict=True))
            results += self._evaluate_node(parse(formula))
        return _find_bounds(results)

    def apply_rounding(self, bounds: _Bounds, role: _Role) -> _Bounds:
        if len(bounds) == 1 and isinstance(bounds[0], float) and bounds[0].is_integer():
            return bounds
        return _find_bounds([each for value in bounds for each in self.rounder(value, role, self.step_name)])

    def _evaluate_node(self, node: Node) -> _Bounds:
        if isinstance(node, Name):
            return (self.pinned[node.text],) if node.text in self.pinned else self.known[node.text]
        if isinstance(node, Number):
            is_critical = node.value in _CRITICAL_CONSTANTS
            return self.apply_rounding((node.value,), _Role.CRITICAL_VALUE) if is_critical else (node.value,)
        if node.function == "if":
            condition = self._evaluate_node(node.arguments[0])[0]
            if isinstance(condition, float):  # the other branch may be undefined
                return self._evaluate_node(node.arguments[1 if condition else 2])
        operands = [self._evaluate_node(argument) for argument in node.arguments]
        roles = _assign_roles(node.function, operands)
        operands = list(map(self._round_operand, node.arguments, operands, roles, strict=True))
        # With more operands, the function is a list or a reduction, and monotonic in all of them.
        corners = (
            product(*operands)
            if len(operands) <= 3
            else ([each[end] for each in operands] for end in (0, -1))
        )
        apply = FUNCTIONS[node.function].apply
        results = [apply(*corner) for corner in corners]
        return _find_bounds([each if getattr(each, "ndim", 0) else float(each) for each in results])

    def _round_operand(self, operand: Node, bounds: _Bounds, role: _Role) -> _Bounds:
        if not _is_arithmetic(operand):
            # A step is rounded where it is defined, but never to 0 there.
            is_step = isinstance(operand, Name) and operand.text in self.step_names
            return self.apply_rounding(bounds, role) if is_step and role is _Role.SMALL_ADDEND else bounds
        if _is_critical_constant(bounds[0]):
            bounds = self.apply_rounding(bounds, _Role.CRITICAL_VALUE)
        return self.apply_rounding(bounds, role)


def _assign_roles(function: str, operands: Sequence[_Bounds]) -> list[_Role]:
    roles = [_Role.OPERAND] * len(operands)
    if function == "/":
        roles[1] = _Role.DIVISOR
    elif function in ("+", "-") and all(isinstance(bounds[0], float) for bounds in operands):
        sizes = [abs(bounds[0]) for bounds in operands]
        if min(sizes) < 0.01:
            roles[sizes.index(min(sizes))] = _Role.SMALL_ADDEND
    return roles


def _is_arithmetic(node: Node) -> bool:
    """Other functions select or compare values, which keep their digits."""
    if isinstance(node, Call) and node.function in ("negate", "abs"):
        return _is_arithmetic(node.arguments[0])
    return isinstance(node, Call) and node.function in _ARITHMETIC


def is_critical_value_name(name: str) -> bool:
    return name.partition(COPY)[0] in ("z_critical", "t_critical")


def _is_critical_constant(value: Any) -> bool:
    return isinstance(value, float) and 1.6 < value < 3.9 and round(value, 3) in _CRITICAL_CONSTANTS


@lru_cache(maxsize=1024)
def _list_repeated_names(formula: str) -> tuple[str, ...]:
    counts = Counter(node.text for node in walk(parse(formula)) if isinstance(node, Name))
    return tuple(name for name, count in counts.items() if count > 1)[:_MAX_REPEATED_NAMES]


def _find_bounds(values: Sequence[Any]) -> _Bounds:
    if len(values) == 1:
        return (values[0],)
    if isinstance(values[0], float):
        low, high = min(values), max(values)
        return (low,) if high - low <= 1e-13 * abs(high) else (low, high)
    low, high = reduce(np.minimum, values), reduce(np.maximum, values)
    return (low, high) if (high - low).max(initial=0) > 1e-12 else (values[0],)
