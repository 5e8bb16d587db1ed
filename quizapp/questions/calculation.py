"""A problem that a user states as a quantity and `name=value` pairs, worked and marked."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.formula.evaluate import as_value
from quizapp.formula.functions import Value
from quizapp.formula.plan import Missing
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Block
from quizapp.formula.tree import FormulaError, Undefined
from quizapp.formula.working import Working
from quizapp.metrics.registry import BOOK, check_given, find, sheet
from quizapp.questions.accepted_ranges import within
from quizapp.questions.attempt import headline
from quizapp.questions.marking import mark
from quizapp.questions.model import Question
from quizapp.questions.number_key import KeyBuilder, plain_data, tolerance_for
from quizapp.questions.parts import add_wording, is_no_slip, slip_values
from quizapp.questions.typed import read_number
from quizapp.questions.verdict import Verdict

_USUAL_INPUTS = (
    ("tp", "fp", "fn", "tn", "beta"),
    ("actual", "predicted", "k"),
    ("actual", "score"),
    ("counts",),
    ("children",),
    ("mean", "sd", "n", "level"),
    ("successes", "n", "level"),
)
_CRITICAL_VALUES = {"z": "z_critical", "t": "t_critical"}
"""As the working writes them. They are no aliases, since authors use these letters for other things."""


class Calculation(NamedTuple):
    quantity: str
    value: object
    """A number, a list with one for each class, or None where it is undefined."""
    steps: Sequence[Block]
    verdict: Verdict | None = None
    headline: str = ""


def calculate(spelling: str, pairs: Sequence[str], places: int, answer: str | None) -> Calculation:
    name = find(spelling)
    numbers = _sheet_for(name, _read_given(pairs))
    is_count = BOOK[name].domain.whole
    places = 0 if is_count else places
    working = Working(numbers, places)
    try:
        value = numbers[name]
    except Undefined as reason:
        return _undefined(name, working.to(name), str(reason), answer)
    if answer is None:
        steps = working.to(name, places if isinstance(value, float) else None)
        return Calculation(name, value if isinstance(value, float) else plain_data(value), steps)
    if not isinstance(value, float):
        advice = " Add class=1, class=2 and so on." if "matrix" in numbers.values else ""
        raise UserError(f"'{name}' is a list here, and --answer marks one number.{advice}")
    slips = [
        (slip, wrong)
        for slip, wrong in slip_values(numbers, name, numbers.plan.slips(name))
        if not (within(wrong, value, tolerance_for(value, places, is_count)) and is_no_slip(numbers, slip))
    ]
    part = add_wording(KeyBuilder(numbers).build_part(name, places, slips, is_count), working, "", ())
    verdict = mark(Question("", "", parts=(part,)), answer)
    return Calculation(name, value, part.solution, verdict, headline(part, verdict))


def catalogue() -> Iterator[str]:
    """Each quantity that a user might ask for, with its other names."""
    for name, routes in BOOK.routes.items():
        if any(route.formula and route.mistakes for route in routes):
            also = f" (also {', '.join(routes[0].aliases)})" if routes[0].aliases else ""
            yield f"{name:<24} {routes[0].title}{also}"


def _sheet_for(name: str, given: dict[str, Value]) -> Sheet:
    if name in given:
        raise UserError(f"'{name}' is given, so there is nothing to work out.")
    check_given(given)
    numbers = sheet(**given)
    try:
        numbers.plan.order(name)
    except Missing as missing:
        wanted = " ".join(f"{needed}=…" for needed in _still_needed(name, given.keys()) or missing.names)
        raise UserError(f"'{name}' {'also ' * bool(given)}needs {wanted}") from None
    return numbers


def _still_needed(name: str, given: Set[str]) -> list[str]:
    """What is missing from the usual set of inputs that is nearest to what was given."""
    for usual in sorted(_USUAL_INPUTS, key=lambda usual: -len(given & set(usual))):
        plan = BOOK.plan({*given, *usual} - {name})
        if plan.reaches(name):
            return [needed for needed in usual if needed in plan.sources(name) - given]
    return []


def _undefined(name: str, steps: Sequence[Block], reason: str, answer: str | None) -> Calculation:
    if answer is None:
        return Calculation(name, None, steps)
    if answer.strip(" .").lower() in ("undefined", "not defined"):
        return Calculation(name, None, steps, Verdict("right"), "✓ Right. It is undefined.")
    try:
        read_number(answer)
    except FormulaError as unreadable:
        return Calculation(name, None, steps, Verdict("retry", (str(unreadable),)))
    return Calculation(name, None, steps, Verdict("wrong"), f"✗ Wrong. It is undefined: {reason}.")


def _read_given(pairs: Sequence[str]) -> dict[str, Value]:
    """The shell splits `tp = 3` and `actual=1, 2` into words, so they are joined and split again."""
    stray, *pieces = re.split(r"(?:^|(?<=[\s,;]))([^\W\d][\w-]*)\s*=", " ".join(pairs))
    if stray.strip():
        raise UserError(f"'{stray.strip()}' is not of the form name=value, such as tp=30.")
    given: dict[str, Value] = {}
    for spelling, text in zip(pieces[::2], pieces[1::2], strict=True):
        name = _CRITICAL_VALUES.get(spelling.lower()) or find(spelling)
        if name in given:
            raise UserError(f"'{name}' is given twice.")
        try:
            given[name] = as_value(_read_value(text.strip(" ,;"), BOOK[name].domain.dimensions))
        except FormulaError as error:
            raise UserError(f"{spelling}={text.strip()[:60]}: {error}") from None
    return given


def _read_value(text: str, dimensions: int) -> object:
    if dimensions == 0:
        return read_number(text).value
    if dimensions == 1:
        items = text.strip("[] ")
        # Where semicolons separate, a comma is a decimal point.
        separator = ";" if ";" in items else "," if "," in items else None
        return [read_number(item).value for item in items.split(separator) or [""]]
    rows = [_read_value(row, 1) for row in re.split(r"[/;]|\]\s*,", text)]
    if len({len(row) for row in rows if isinstance(row, list)}) > 1:
        raise FormulaError("Every row needs the same number of counts.")
    return rows
