"""Read and grade a learner's response to a formula part."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from quizapp.formula.evaluate import evaluate
from quizapp.formula.parse import parse, parse_typed
from quizapp.formula.tree import Call, FormulaError, Node, Number, Undefined, names_in, walk
from quizapp.questions.model import FormulaPart
from quizapp.questions.notation import normalize_notation
from quizapp.questions.verdict import Verdict, retry

type Points = Sequence[Mapping[str, float]]

_CUSTOMARY_SYMBOLS = (
    (("n", "total"), "tp + fp + fn + tn"),
    (("σ", "s", "stdev"), "sd"),
    (("σ",), "sqrt(noise)"),
    (("var",), "variance"),
    (("var", "variance"), "sd^2"),
    (("phat",), "p"),
    (("q",), "1 - p"),
    (("p0",), "po"),
    (("prec",), "precision"),
    (("rec",), "recall"),
    (("ß",), "beta"),
    (("ssres",), "sse"),
    (("sstot",), "sst"),
)
"""Symbols that a learner may use wherever the question offers those of their definition."""
_PHRASES = (
    (r"\b([tf])(?:rue|alse)[ _-]?([pn])(?:ositive|egative)s?\b", r"\1\2"),
    (r"\bstandard deviation\b", "sd"),
    (r"\br[ -]squared\b", "r2"),
    (r"\b(?:square )?root\b(?: of\b)?", "sqrt"),
    (r"(?<=\w)\u0302|^ ?±", ""),
    (r"_[({](\w+)[)}]", r"_\1"),
)
_MAX_BRACKETINGS = 20


def grade_formula(part: FormulaPart, text: str) -> Verdict:
    """Raises `FormulaError` with the reason if `text` cannot be parsed."""
    points = _add_customary_symbols(part)
    expression = _extract_expression(text, points[0])
    tree = parse_typed(expression, points[0])
    names = names_in(tree)
    if unknown := [name for name in names if name not in points[0]]:
        return retry(f"'{unknown[0]}' is not one of the symbols. {part.instruction}")
    if "n" not in part.points[0] and re.search(r"\bN\b", expression) and {"tp", "fn"}.isdisjoint(names):
        return retry(f"'N' can mean the negatives or all cases. {part.instruction}")
    try:
        values = _evaluate_at(tree, points)
    except Undefined as reason:
        if not names:
            return retry(f"That has no value: {reason}.")
        note = _explain_brackets(part, expression, points)
        return Verdict(
            "wrong", (note or f"That formula can be undefined where the right one is not: {reason}.",)
        )
    if agree(values, part.values):
        return Verdict("right")
    matches = [mistake for mistake in part.mistakes if agree(values, mistake.values)]
    if not matches and _is_key_as_percentage(part, tree, values):
        return Verdict("right", ("That gives it as a percentage.",))
    notes = (*(match.message for match in matches), _explain_brackets(part, expression, points))
    return Verdict("wrong", tuple(filter(None, notes)), tuple(match.name for match in matches))


def agree(values: Sequence[float], others: Sequence[float]) -> bool:
    return all(math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12) for a, b in zip(values, others, strict=True))


def build_bracket_warning(part: FormulaPart, text: str) -> str:
    """A warning if a sum stands beside the only `/` with no brackets. It does not depend on the key."""
    expression = _extract_expression(text, part.points[0])
    outer = "".join(
        char for char, depth in zip(expression, _list_depths(expression), strict=True) if not depth
    )
    if outer.count("/") != 1 or not re.search(r"[-+]", re.sub(r"^(?:1 ?)?-", "", outer)):
        return ""
    return "A / divides only the terms next to it. If a whole sum is above or below it, add brackets."


def _add_customary_symbols(part: FormulaPart) -> Points:
    points = [dict(point) for point in part.points]
    for spellings, definition in _CUSTOMARY_SYMBOLS:
        tree = parse(definition)
        if not part.points[0].keys() >= set(names_in(tree)):
            continue
        with suppress(Undefined):
            values = _evaluate_at(tree, part.points)
            # A symbol for the answer itself would earn the mark with no formula.
            if not any(part.values) or not agree(values, part.values):
                for point, value in zip(points, values, strict=True):
                    point |= {spelling: value for spelling in spellings if spelling not in point}
    return points


def _extract_expression(text: str, symbols: Mapping[str, float]) -> str:
    """The formula without its label, and with each symbol in a spelling of `symbols` if it has one."""
    *earlier_sides, expression = re.split(r"[=:≈]", normalize_notation(text))
    if earlier_sides and not re.search(r"[-+*/×÷√(]", expression) and re.search(r"[/÷+]", earlier_sides[-1]):
        expression = earlier_sides[-1]  # TP/(TP+FN) = recall
    for pattern, replacement in _PHRASES:
        expression = re.sub(pattern, replacement, expression, flags=re.IGNORECASE)

    def remove_underscores(name: re.Match[str]) -> str:
        joined = name[0].replace("_", "")
        return joined if name[0].lower() not in symbols and joined.lower() in symbols else name[0]

    return re.sub(r"[^\W\d]\w*", remove_underscores, expression).strip()


def _evaluate_at(tree: Node, points: Points) -> list[float]:
    return [float(evaluate(tree, point.__getitem__)) for point in points]


def _is_key_as_percentage(part: FormulaPart, tree: Node, values: Sequence[float]) -> bool:
    """Whether `tree` is a proportion's formula times 100, as some textbooks write it."""
    is_proportion = all(0 <= value <= 1 for value in part.values)
    return is_proportion and Number(100.0) in walk(tree) and agree([v / 100 for v in values], part.values)


def _explain_brackets(part: FormulaPart, expression: str, points: Points) -> str:
    """A note if `expression` is wrong only in its brackets, or else ""."""
    for bracketed in islice(_generate_bracketings(expression), _MAX_BRACKETINGS):
        with suppress(FormulaError, KeyError):
            if agree(_evaluate_at(parse_typed(bracketed, points[0]), points), part.values):
                return f"Brackets are missing: a / divides only the terms next to it. Write {bracketed}."
    with suppress(FormulaError, KeyError):
        typed_terms, key_terms = (
            list(_flatten_tree(parse_typed(formula, points[0]), points[0]))
            for formula in (expression, part.key)
        )
        if typed_terms == key_terms:
            return "Brackets are missing or misplaced. The symbols and their order are right."
    return ""


def _generate_bracketings(expression: str) -> Iterator[str]:
    """Each reading of a `/` as a fraction bar that runs to the end of its enclosing brackets."""
    depths = _list_depths(expression)
    for slash in re.finditer("[/÷]", expression):
        bar = slash.start()
        outside = [index for index, depth in enumerate(depths) if depth < depths[bar]]
        start = max((index + 1 for index in outside if index < bar), default=0)
        end = min((index for index in outside if index > bar), default=len(expression))
        signs = [
            index for index in range(start, bar) if expression[index] in "+-" and depths[index] == depths[bar]
        ]
        rest = f"/{_enclose(expression[bar + 1 : end])}{expression[end:]}"
        yield expression[:bar].rstrip() + rest
        for term_start in (start, *(index + 1 for index in signs)):
            yield expression[:term_start] + _enclose(expression[term_start:bar]) + rest


def _enclose(term: str) -> str:
    """Add brackets, unless `term` is one symbol or is in brackets already."""
    term = term.strip()
    is_enclosed = term.startswith("(") and all(_list_depths(term)[1:-1])
    return term if term.isalnum() or is_enclosed else f"({term})"


def _list_depths(expression: str) -> list[int]:
    """The count of open brackets at each character. A bracket counts as outside its own pair."""
    depths, depth = [], 0
    for character in expression:
        if character in ")]}":
            depth -= 1
        depths.append(depth)
        if character in "([{":
            depth += 1
    return depths


def _flatten_tree(node: Node, point: Mapping[str, float]) -> Iterator[str | float]:
    """The operators and operand values in written order, which brackets do not change."""
    if not isinstance(node, Call):
        yield node.value if isinstance(node, Number) else point[node.text]
        return
    *left, last = node.arguments
    for argument in left:
        yield from _flatten_tree(argument, point)
    yield node.function
    yield from _flatten_tree(last, point)
