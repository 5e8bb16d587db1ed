"""The value of a tree."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from quizapp.formula.functions import FUNCTIONS, Value
from quizapp.formula.tree import Call, FormulaError, Name, Node, Undefined

Lookup = Callable[[str], Value]


class NoValue(Undefined):
    """Undefined for a bare arithmetical reason, which a quantity may put in its own words."""


@np.errstate(all="raise", under="ignore")
def evaluate(node: Node, lookup: Lookup) -> Value:
    try:
        value: Value = _value(node, lookup)
    except OverflowError:
        raise Undefined("the number is too large") from None
    except ZeroDivisionError:
        raise NoValue("it divides by zero") from None
    except FloatingPointError as error:
        raise _explain(str(error)) from None
    except (ValueError, TypeError, IndexError) as error:
        if "domain" in str(error) or "p must be" in str(error):
            raise NoValue("a value is outside the range of a function") from None
        raise FormulaError("The lists and numbers in this formula do not fit together.") from None
    return value


def holds(condition: Value) -> bool:
    return condition != 0 if isinstance(condition, float) else bool(condition.all())


def as_value(numbers: object) -> Value:
    """A number, list or table from Python, as formulas want it."""
    return float(numbers) if isinstance(numbers, int | float) else _plain(np.asarray(numbers, dtype=float))


def _value(node: Node, lookup: Lookup) -> Any:
    if not isinstance(node, Call):
        return lookup(node.text) if isinstance(node, Name) else node.value
    arguments, apply = node.arguments, FUNCTIONS[node.function].apply
    left = arguments[0]
    first = lookup(left.text) if isinstance(left, Name) else _value(left, lookup)
    if len(arguments) == 2:
        right = arguments[1]
        result = apply(first, lookup(right.text) if isinstance(right, Name) else _value(right, lookup))
    elif len(arguments) == 1:
        result = apply(first)
    elif node.function == "if" and isinstance(first, float):
        return _value(arguments[1 if first else 2], lookup)  # the other branch may be undefined
    else:
        result = apply(first, *(_value(argument, lookup) for argument in arguments[1:]))
    if type(result) is not float:
        result = _plain(result)
    if type(result) is float and not math.isfinite(result):
        raise OverflowError
    return result


def _plain(result: Any) -> Value:
    return result if getattr(result, "ndim", 0) else float(result)


def _explain(numpy_message: str) -> Undefined:
    if "overflow" in numpy_message:
        return Undefined("the number is too large")
    if "sqrt" in numpy_message or "power" in numpy_message:
        return NoValue("it takes the root of a negative number")
    if "log" in numpy_message:
        return NoValue("it takes the logarithm of a number that is not positive")
    return NoValue("it divides by zero")
