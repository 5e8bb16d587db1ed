"""Questions that ask for a formula. Two formulas are equal when they agree at random points."""

import math
import random
import re
from collections.abc import Callable
from contextlib import suppress

from quizapp.errors import UserError
from quizapp.formula.parse import parse
from quizapp.formula.plan import Plan
from quizapp.formula.quantity import Domain
from quizapp.formula.sheet import Sheet
from quizapp.formula.show import show
from quizapp.formula.tree import Call, Name, Node, Undefined, names_in, walk
from quizapp.metrics.registry import BOOK
from quizapp.questions import entry
from quizapp.questions.entry import Fields, Flaw, Flaws, Place
from quizapp.questions.formula_response import agree
from quizapp.questions.model import FormulaPart, WrongFormula
from quizapp.questions.number import read_mistakes
from quizapp.questions.number_key import matching

_COUNTS = ("tp", "fp", "fn", "tn")
_INITIALS = {"precision": "P", "recall": "R", "beta": "b"}
_POINTS = 6


def formula_part(fields: Fields) -> FormulaPart:
    flaws = Flaws()
    with flaws.at(fields, "formula"):
        written = entry.text(fields, "formula")
        symbols = _symbols(fields, written)
        plan = _plan(list(symbols))
        key = plan.local(written, "")
        sheets = _trial_sheets(plan, key)
        values = tuple(float(sheet.evaluate(key)) for sheet in sheets)
    flaws.raise_any()
    wrong = []
    for mistake, place in read_mistakes(fields):
        with flaws.at(*place):
            results = tuple(float(sheet.evaluate(plan.local(mistake.formula, ""))) for sheet in sheets)
            if agree(results, values):
                raise Flaw("This mistake is equal to the right formula.", place)
            wrong.append(WrongFormula(mistake.name, results, f"This matches {mistake.says}"))
    flaws.raise_any()
    for slip in plan.slips(key) if key in plan.rules else ():
        found = tuple(value for sheet in sheets if (value := sheet.mistaken(key, slip)) is not None)
        if len(found) == _POINTS and not any(
            agree(found, known) for known in (values, *(w.values for w in wrong))
        ):
            wrong.append(WrongFormula(slip.mistake.name, found, matching(slip, key)))
    initials = {
        name: short for name, short in _INITIALS.items() if name in symbols and short.lower() not in symbols
    }
    return FormulaPart(
        prompt="",
        key=show(_spelled_out(parse(key), plan, symbols), lambda name: symbols[name]),
        symbols=", ".join(
            f"{symbol} ({initials[name]})" if name in initials else symbol for name, symbol in symbols.items()
        ),
        points=tuple(_spellings(sheet.number, symbols, initials) for sheet in sheets),
        values=values,
        mistakes=tuple(wrong),
    )


def _symbols(fields: Fields, written: str) -> dict[str, str]:
    """The names that the learner may use, each with the symbol to show."""
    spellings = [
        name.strip() for place in entry.each(fields, "using", 20) for name in entry.text(*place).split(",")
    ]
    target = BOOK.canonical(written)
    if not spellings and target in BOOK.routes and BOOK[target].formula:
        spellings = list(names_in(parse(BOOK[target].formula)))
        if BOOK.plan((*_COUNTS, "beta")).reaches(target):
            spellings = [*_COUNTS, *(name for name in spellings if name in ("n", "specificity", *_INITIALS))]
    elif not spellings:
        as_written = {word.lower(): word for word in re.findall(r"\w+", written)}
        spellings = [as_written.get(name, name) for name in names_in(parse(written))]
    symbols = {}
    for spelling in spellings:
        name = BOOK.canonical(spelling)
        if not name.isidentifier() or name == target:
            raise Flaw(f"'{spelling}' cannot be one of this formula's symbols.", Place(fields, "using"))
        is_ours = (
            spelling == name and name in BOOK.routes and BOOK[name].symbol.replace("²", "").isidentifier()
        )
        symbols[name] = BOOK[name].symbol if is_ours else spelling
    return symbols


def _plan(names: list[str]) -> Plan:
    """A plan in which symbols that follow from the others, such as precision from the counts, do so."""
    free = list(names)
    for name in reversed(names):
        rest = BOOK.plan(other for other in free if other != name)
        if rest.reaches(name) and not any(_needs_a_list(rule.tree) for rule in rest.order(name)):
            free.remove(name)
    return BOOK.plan(free)


def _needs_a_list(tree: Node) -> bool:
    return any(
        isinstance(node, Call) and node.function in ("sum", "len", "mean", "sd", "list")
        for node in walk(tree)
    )


def _trial_sheets(plan: Plan, key: str) -> list[Sheet]:
    if _needs_a_list(parse(key)):
        raise UserError("A typed formula works on single numbers, not on lists.")
    rng = random.Random(0)
    sheets = []
    for trial in range(40 * _POINTS):
        sheet = Sheet(
            plan, {name: _trial_value(plan.quantity(name).domain, trial, rng) for name in sorted(plan.given)}
        )
        with suppress(Undefined):
            sheet.evaluate(key)
            sheets.append(sheet)
        if len(sheets) == _POINTS:
            return sheets
    raise UserError("This formula is undefined for almost all positive values of its symbols.")


def _trial_value(domain: Domain, trial: int, rng: random.Random) -> float:
    if domain.whole:
        return float(rng.randint(5, 90))
    # An author's symbol may be a probability, so large values are tried only if small ones fail.
    return rng.uniform(0.1, 0.9) if domain.high <= 1 or trial < 20 * _POINTS else rng.uniform(1, 50)


def _spelled_out(node: Node, plan: Plan, symbols: dict[str, str]) -> Node:
    if isinstance(node, Name) and node.text not in symbols:
        rule = plan.rules[node.text]
        forms = [rule.tree, *map(parse, rule.quantity.otherwise[:1])]
        direct = (form for form in forms if symbols.keys() >= set(names_in(form)))
        return _spelled_out(next(direct, rule.tree), plan, symbols)
    if isinstance(node, Call):
        return Call(
            node.function, tuple(_spelled_out(argument, plan, symbols) for argument in node.arguments)
        )
    return node


def _spellings(
    value: Callable[[str], float], symbols: dict[str, str], initials: dict[str, str]
) -> dict[str, float]:
    point: dict[str, float] = {}
    for name, symbol in symbols.items():
        aliases = BOOK[name].aliases if name in BOOK.routes else ()
        point |= dict.fromkeys((*aliases, initials.get(name, name).lower(), symbol.lower()), value(name))
        if symbol.endswith("²") and value(name) >= 0:  # R² is typed as R^2
            point[symbol[:-1].lower()] = math.sqrt(value(name))
    return {spelling: number for spelling, number in point.items() if spelling.isidentifier()} | {
        name: value(name) for name in symbols
    }
