"""Everything that a formula can do. Each function takes numbers or lists of them.

Functions that turn a list into a number turn a table into one number for each row.
"""

import math
import operator
from collections.abc import Callable, Container
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizapp.formula.numbers import half_up, rounded
from quizapp.formula.student_t import t_quantile
from quizapp.formula.tree import FormulaError, Undefined

Array = NDArray[np.float64]
Value = float | Array
MAX_ROWS = 20
_ANY_NUMBER = range(1, 1000)
_NOISE = 1e-12


class Function(NamedTuple):
    apply: Callable[..., Any]
    takes: Container[int] = (1,)


def _gap(left: Any, right: Any) -> Any:
    """The difference without float noise, so that 0.1 + 0.2 equals 0.3."""
    gap = left - right
    return gap * (abs(gap) > _NOISE * (abs(left) + abs(right)))


def _comparison(test: Callable[[Any, int], Any]) -> Function:
    return Function(lambda left, right: test(_gap(left, right), 0) * 1.0)


def _power(base: Any, exponent: Any) -> Any:
    both_numbers = isinstance(base, float) and isinstance(exponent, float)
    return math.pow(base, exponent) if both_numbers else base**exponent


def _listed(values: Value) -> Array:
    if isinstance(values, float):
        raise FormulaError("A list is needed where there is a single number.")
    return values


def _flat(values: Value) -> Array:
    if np.ndim(values) == 2:
        raise FormulaError("A list is needed where there is a table.")
    return _listed(values)


def _list(*items: Value) -> Array:
    values = np.array(items, dtype=float)
    # A table of one row or column would pair every item with every other, and grow without limit.
    if values.ndim > 2 or (values.ndim == 2 and (min(values.shape) < 2 or len(values) > MAX_ROWS)):
        raise FormulaError(f"A table has from 2 to {MAX_ROWS} rows, each a list of two or more numbers.")
    return values


def _round(value: Value, places: float = 0) -> Any:
    if isinstance(value, float):
        return rounded(value, int(places))
    scale = 10.0 ** int(places)
    return np.copysign(np.floor(half_up(abs(value) * scale)) / scale, value) + 0.0


def _where(values: Value, keep: Value) -> Array:
    return _flat(values).compress(np.broadcast_to(keep, np.shape(values)) != 0)


def _item(values: Value, position: float) -> Any:
    values = _listed(values)
    if position != int(position) or not 1 <= position <= len(values):
        raise FormulaError(f"There is no item {position:g}: the items count from 1 to {len(values)}.")
    return values[int(position) - 1]


def _reduction(reduce: Callable[[Array], Any], of_nothing: bool = False) -> Function:
    """Accepts one list, or several values, as in `max(a, b)`."""

    def apply(*items: Value) -> Any:
        values = _listed(items[0]) if len(items) == 1 else np.stack(np.broadcast_arrays(*items), axis=-1)
        if not values.size and not of_nothing:
            raise Undefined("the list is empty")
        return reduce(values)

    return Function(apply, _ANY_NUMBER)


def _mean(values: Array) -> Any:
    # Measured from the first item, the mean of equal numbers is exact and their spread exactly 0.
    return values[..., 0] + (values - values[..., :1]).sum(axis=-1) / values.shape[-1]


def _sample_sd(values: Array) -> Any:
    return np.sqrt(((values.T - _mean(values)) ** 2).sum(axis=0) / (values.shape[-1] - 1))


def _binary(labels: Value) -> Array:
    labels = _listed(labels)
    if not ((labels == 0) | (labels == 1)).all():
        raise FormulaError("Labels must be 1 (positive) or 0 (negative).")
    return labels


def _count_lower(values: Value, limits: Value, side: Any) -> Any:
    return np.searchsorted(np.sort(_listed(values)), limits, side) * 1.0


def _count_equal(values: Value, limits: Value) -> Any:
    return _count_lower(values, limits, "right") - _count_lower(values, limits, "left")


def _whole(direction: Callable[[Any], Any]) -> Function:
    return Function(lambda value: direction(np.round(value, 9)))


FUNCTIONS: dict[str, Function] = {
    "+": Function(operator.add),
    "-": Function(operator.sub),
    "*": Function(operator.mul),
    "/": Function(operator.truediv),
    "^": Function(_power),
    "negate": Function(operator.neg),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "==": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "and": Function(lambda left, right: ((left != 0) & (right != 0)) * 1.0),
    "or": Function(lambda left, right: ((left != 0) | (right != 0)) * 1.0),
    "not": Function(lambda value: (value == 0) * 1.0),
    "if": Function(np.where, (3,)),
    "list": Function(_list, _ANY_NUMBER),
    "item": Function(_item, (2,)),
    "abs": Function(abs),
    "sqrt": Function(np.sqrt),
    "exp": Function(np.exp),
    "ln": Function(np.log),
    "log2": Function(np.log2),
    "log10": Function(np.log10),
    "plog2p": Function(lambda p: p * np.log2(np.where(p == 0, 1, p))),
    "floor": _whole(np.floor),
    "ceil": _whole(np.ceil),
    "round": Function(_round, (1, 2)),
    "sum": _reduction(lambda values: values.sum(axis=-1), of_nothing=True),
    "mean": _reduction(_mean),
    "median": _reduction(lambda values: np.median(values, axis=-1)),
    "sd": _reduction(_sample_sd),
    "min": _reduction(lambda values: values.min(axis=-1)),
    "max": _reduction(lambda values: values.max(axis=-1)),
    "len": Function(lambda values: float(len(_listed(values)))),
    "reverse": Function(lambda values: _listed(values)[::-1]),
    "sort": Function(lambda values: np.sort(_listed(values))),
    "distinct": Function(lambda values: np.unique(_flat(values))),
    "shares": Function(lambda values: _listed(values) / values.sum(axis=-1, keepdims=True)),
    "where": Function(_where, (2,)),
    "transpose": Function(lambda table: _listed(table).T),
    "diagonal": Function(lambda table: _listed(table).diagonal()),
    "binary": Function(_binary),
    "count_below": Function(lambda values, limits: _count_lower(values, limits, "left"), (2,)),
    "count_equal": Function(_count_equal, (2,)),
    "normal_cdf": Function(NormalDist().cdf),
    "z_quantile": Function(NormalDist().inv_cdf),
    "t_quantile": Function(t_quantile, (2,)),
}
