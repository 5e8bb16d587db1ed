"""The worked solution: formula, numbers put in, result. Lists become the columns of a table."""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np

from quizapp.formula.evaluate import evaluate, holds
from quizapp.formula.functions import Array, Value
from quizapp.formula.numbers import fixed, rounded, short, working_places
from quizapp.formula.parse import parse
from quizapp.formula.plan import Plan, Rule
from quizapp.formula.sheet import Sheet
from quizapp.formula.show import SUBSCRIPTS, show
from quizapp.formula.table import Block, Table
from quizapp.formula.tree import Call, Name, Node, Number, Undefined, names_in, walk

_SPELLED_OUT = 4
_ADDED_UP = 10
_TABLE_ROWS = 16
_LINE = 74
_REORDERING = (
    "item",
    "reverse",
    "sort",
    "distinct",
    "shares",
    "transpose",
    "where",
    "count_below",
    "count_equal",
)
UNROUNDED = " if no step is rounded)"
Columns = dict[str, Array]


def formula_line(sheet: Sheet, rule: Rule) -> str:
    """`precision = TP / (TP + FP)`"""
    symbol, formula = rule.quantity.symbol, rule.quantity.words or _in_symbols(sheet.plan, rule.formula)
    return symbol if formula == symbol or isinstance(rule.tree, Number) else f"{symbol} = {formula}"


@lru_cache(maxsize=1024)
def _in_symbols(plan: Plan, formula: str) -> str:
    return _symbolic(plan, parse(formula))


def steps_to(sheet: Sheet, name: str, known: set[str]) -> list[Rule]:
    """The rules that were used for a name, apart from `known` ones, to which they are added."""
    rule = sheet.rule(name)
    if rule is None or name in known:
        return []
    known.add(name)
    return [*(step for read in rule.reads for step in steps_to(sheet, read, known)), rule]


class Working:
    """Writes the steps to one answer after another, never repeating a step.

    Each step uses the earlier ones as printed, so that a reader's calculator agrees with every line.
    """

    def __init__(self, sheet: Sheet, places: int, labels: Sequence[str] = ()) -> None:
        self.exact = sheet
        self.places = places
        self.labels = labels
        self.sheet = sheet.rounded(self._as_printed)
        self._node_values: dict[Node, Value] = {}
        self._written: set[str] = set()
        self._blocks: list[Block | Columns] = []

    def followed(self, name: str) -> Value:
        """What a reader gets from the printed steps."""
        try:
            self.sheet[name]
            rule = self.sheet.rule(name)
            return self._value(rule.tree) if rule else self.sheet[name]
        except Undefined:  # truly, or only because a step was rounded to 0
            self.sheet = self.exact
            self._node_values.clear()
            return self.exact[name]

    def to(self, name: str, places: int | None = None) -> list[Block]:
        """The steps to a name; with `places`, ending on an answer rounded to them."""
        try:
            self.followed(name)
        except Undefined as reason:
            rule = self.exact.rule(name)
            formulas = [formula_line(self.exact, rule)] if rule else []
            return [*formulas, f"{self.exact.plan.quantity(name).symbol} is undefined: {reason}."]
        self._blocks = []
        steps = steps_to(self.sheet, name, self._written)
        for rule in sorted(steps, key=lambda step: not self._is_mean_of_given(step)):
            if rule.name == name or not is_renaming(rule):
                self._write(rule, places if rule.name == name else None)
                self._caution(rule)
        return [self._table(block) if isinstance(block, dict) else block for block in self._blocks]

    def _is_mean_of_given(self, rule: Rule) -> bool:
        """Such a mean is written first, as a table's columns may measure from it."""
        return rule.tree == Call("mean", tuple(map(Name, rule.reads))) and self.sheet.plan.given >= {
            *rule.reads
        }

    def _write(self, rule: Rule, places: int | None) -> None:
        value, quantity = self.sheet[rule.name], rule.quantity
        if isinstance(value, float):
            if not quantity.words:
                self._tabulate_terms(rule.tree)
            numbers = "" if quantity.words and quantity.words_only else self._with_numbers(rule)
            self._line(formula_line(self.sheet, rule), numbers, self._result(rule, value, places))
        elif value.ndim == 2 or not value.size:
            self._line(formula_line(self.sheet, rule), self._listed(value))
        elif not quantity.words and any(np.ndim(self.sheet[read]) == 2 for read in rule.reads):
            self._line(formula_line(self.sheet, rule))
            for row, item in enumerate(value[:_TABLE_ROWS].tolist()):
                symbol = quantity.symbol + str(row + 1).translate(SUBSCRIPTS)
                self._line(f"  {symbol}", show(self._filled(rule.tree, (row,))), short(item))
        elif quantity.words and self._stands_alone(rule, value):
            self._line(formula_line(self.sheet, rule), self._listed(value))
        else:
            inputs = {_symbolic(self.sheet.plan, Name(read)): self.sheet[read] for read in rule.reads}
            self._tabulate(value, inputs | {quantity.symbol: value}, formula_line(self.sheet, rule))

    def _caution(self, rule: Rule) -> None:
        if rule.quantity.caution:
            condition = self.exact.plan.local(rule.quantity.caution[0], rule.use)
            if self.exact.plan.reaches(condition) and holds(self.exact.evaluate(condition)):
                self._blocks.append(rule.quantity.caution[1])

    def _line(self, *sides: str) -> None:
        first, *rest = dict.fromkeys(side for side in sides if side)
        line = " = ".join([first, *rest])
        if len(line) > _LINE and rest:
            joined = " = ".join(rest)
            line = "\n    = ".join([first, joined] if len(joined) < _LINE - 5 else [first, *rest])
        if line not in self._blocks:
            self._blocks.append(line)

    def _result(self, rule: Rule, value: float, places: int | None) -> str:
        if places is None:
            return short(value, working_places(value, self.places))
        key = fixed(self.exact.number(rule.name), places)
        followed = fixed(float(self.followed(rule.name)), places)
        return key if key == followed else f"{followed} ({key}{UNROUNDED}"

    def _with_numbers(self, rule: Rule) -> str:
        """Empty where that would only repeat the result."""
        values = {read: self.sheet[read] for read in rule.reads}
        if values and all(isinstance(value, float) for value in values.values()):
            return show(rule.tree, lambda name: short(float(values[name])))
        filled = self._filled(rule.tree)
        return "" if isinstance(filled, Number) else show(filled)

    def _stands_alone(self, rule: Rule, values: Array) -> bool:
        """Whether a list reads better on one line than as a column."""
        if len(values) == len(self.labels) or len(values) > _ADDED_UP:
            return False
        return len(values) <= _SPELLED_OUT or _calls(rule, "where")

    def _tabulate(self, like: Array, columns: dict[str, Value], definition: str = "") -> None:
        """Adds columns to the table of their length. It follows the last definition of a column."""
        new = {title: column for title, column in columns.items() if _get_shape(column) == like.shape}
        table: Columns = {}
        for block in self._blocks:
            if isinstance(block, dict) and _belong_together(block, new):
                table = block
        if definition or not table:
            self._blocks = [block for block in self._blocks if block is not table]
            self._blocks += [definition, table] if definition else [table]
        table |= {title: np.asarray(column) for title, column in new.items()}

    def _tabulate_terms(self, tree: Node) -> None:
        """Gives the terms of each long sum a column."""
        for node in walk(tree):
            if _is_total(node) and isinstance(node, Call) and isinstance(term := node.arguments[0], Call):
                terms = self._value(term)
                if not isinstance(terms, float) and terms.ndim == 1 and len(terms) > _SPELLED_OUT:
                    shown: list[Node] = [*map(Name, names_in(term)), term]
                    self._tabulate(
                        terms, {_symbolic(self.sheet.plan, part): self._value(part) for part in shown}
                    )

    def _table(self, columns: Columns) -> Table:
        length = len(next(iter(columns.values())))
        cells = [[self._short(item) for item in column[:_TABLE_ROWS].tolist()] for column in columns.values()]
        header = list(columns)
        if length == len(self.labels):
            header, cells = ["", *header], [list(self.labels[:_TABLE_ROWS]), *cells]
        caption = f"The first {_TABLE_ROWS} of {length:,} rows" if length > _TABLE_ROWS else ""
        return Table(tuple(header), tuple(zip(*cells, strict=True)), caption)

    def _filled(self, node: Node, at: tuple[int, ...] = ()) -> Node:
        """The tree with numbers for names. Inside a sum, `at` picks the item of each list."""
        if isinstance(node, Number):
            return node
        if isinstance(node, Call):
            if _is_total(node) and (total := self._written_out(node, at)):
                return total
            shape = _get_shape(self._value(node))
            shapes = {_get_shape(self._value(argument)) for argument in node.arguments}
            if node.function not in _REORDERING and shapes <= {(), shape}:
                return Call(node.function, tuple(self._filled(argument, at) for argument in node.arguments))
        value = self._value(node)
        item = value if isinstance(value, float) else float(value[at[-value.ndim :]])
        return Number(item if isinstance(node, Name) else self._round(item))

    def _written_out(self, total: Call, at: tuple[int, ...]) -> Node | None:
        term = total.arguments[0]
        values = np.asarray(self._value(term))
        at = at[-1:] if values.ndim == 2 else ()
        count = values.shape[-1]
        if not count or (count > _ADDED_UP and total.function == "sum"):
            return None
        if count <= _SPELLED_OUT and not any(_is_total(inner) for inner in walk(term)):
            terms = [self._filled(term, (*at, index)) for index in range(count)]
        else:
            items = values[at].tolist() if count <= _ADDED_UP else [float(values[at].sum())]
            terms = [Number(self._round(item)) for item in items]
        added = reduce(_plus, terms)
        return added if total.function == "sum" else Call("/", (added, Number(float(count))))

    def _value(self, node: Node) -> Value:
        if isinstance(node, Name):
            return self.sheet[node.text]
        if isinstance(node, Number):
            return node.value
        if (value := self._node_values.get(node)) is None:
            value = self._node_values[node] = evaluate(node, self.sheet.__getitem__)
        return value

    def _round(self, value: float) -> float:
        return rounded(value, working_places(value, self.places))

    def _short(self, value: float) -> str:
        return short(value, working_places(value, self.places))

    def _listed(self, values: Array) -> str:
        shown = values[:_TABLE_ROWS]
        items = map(self._listed, shown) if values.ndim == 2 else map(self._short, shown.tolist())
        return f"({', '.join(items)}{', …' if len(values) > _TABLE_ROWS else ''})"

    def _as_printed(self, rule: Rule, value: Value) -> Value:
        if is_renaming(rule) or rule.quantity.domain.whole:
            return value
        if isinstance(value, float):
            return (
                self._round(value) if rule.quantity.places is None else rounded(value, rule.quantity.places)
            )
        if len(value) > _TABLE_ROWS or _calls(rule, "where", "distinct"):
            return value  # picked from the given numbers, which keep all their digits
        return np.array([self._round(item) for item in value.ravel().tolist()]).reshape(value.shape)


def is_renaming(rule: Rule) -> bool:
    """Whether a step only passes a value on under another name."""
    return isinstance(rule.tree, Name | Number) and not rule.quantity.words


def _get_shape(value: Value) -> tuple[int, ...]:
    """As `np.shape`, which is slow on a float."""
    return () if isinstance(value, float) else value.shape


def _calls(rule: Rule, *functions: str) -> bool:
    return any(isinstance(node, Call) and node.function in functions for node in walk(rule.tree))


def _plus(total: Node, term: Node) -> Node:
    if isinstance(term, Number) and term.value < 0:
        return Call("-", (total, Number(-term.value)))
    return Call("+", (total, term))


def _is_total(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("sum", "mean") and len(node.arguments) == 1


def _belong_together(table: Columns, new: dict[str, Value]) -> bool:
    """Whether new columns belong in a table: they are as long, and contradict none of its own."""
    same_length = np.shape(next(iter(table.values()))) == np.shape(next(iter(new.values())))
    return same_length and all(np.array_equal(table[title], new[title]) for title in table.keys() & new)


def _symbolic(plan: Plan, tree: Node) -> str:
    return show(tree, lambda name: plan.quantity(name).symbol)
