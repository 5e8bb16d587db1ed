"""Given values, and every quantity that follows from them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from quizapp.formula.evaluate import NoValue, as_value, evaluate, holds
from quizapp.formula.functions import Value
from quizapp.formula.parse import parse
from quizapp.formula.plan import Book, Plan, Rule, Slip
from quizapp.formula.tree import FormulaError, Undefined

Rounding = Callable[[Rule, Value], Value]


class Sheet:
    """`sheet[name]` works a value out on first use, or raises `Undefined` with the reason."""

    def __init__(self, plan: Plan, values: dict[str, Value], rounding: Rounding | None = None) -> None:
        self.plan = plan
        self.values = values
        self._rounding = rounding
        self._undefined: dict[str, Undefined] = {}
        self._stand_ins: dict[str, Rule] = {}

    @classmethod
    def of(cls, book: Book, given: Mapping[str, object]) -> Sheet:
        return cls(book.plan(given), {name: as_value(value) for name, value in given.items()})

    def __getitem__(self, name: str) -> Value:
        if name not in self.values:
            for rule in self.plan.order(name):
                if rule.name not in self.values and rule.name not in self._undefined:
                    self._work(rule)
            if name in self._undefined:
                raise self._undefined[name].with_traceback(None)
        return self.values[name]

    def number(self, name: str) -> float:
        value = self[name]
        if not isinstance(value, float):
            raise FormulaError(f"'{name}' is a list here, where one number is needed.")
        return value

    def evaluate(self, formula: str) -> Value:
        return evaluate(parse(formula), self.__getitem__)

    def rule(self, name: str) -> Rule | None:
        """The rule that gave a value; None for a given one."""
        return self._stand_ins.get(name) or self.plan.rules.get(name)

    def swapped(self, changes: Mapping[str, Value]) -> Sheet:
        """The sheet of someone who holds these values instead and goes on correctly."""
        sources = self.plan.sources
        kept = {name: value for name, value in self.values.items() if sources(name).isdisjoint(changes)}
        return Sheet(self.plan, kept | dict(changes))

    def rounded(self, rounding: Rounding) -> Sheet:
        """The sheet of someone who rounds every step."""
        return Sheet(self.plan, {name: self.values[name] for name in self.plan.given}, rounding)

    def mistaken(self, name: str, slip: Slip) -> float | None:
        """What someone who makes this slip gets, if it leads to a number."""
        try:
            value = self.evaluate(slip.formula)
            if slip.rule.name != name:
                value = self.swapped({slip.rule.name: value})[name]
        except FormulaError:
            return None
        return value if isinstance(value, float) else None

    def _work(self, rule: Rule) -> None:
        try:
            value = self._apply(rule)
        except Undefined as undefined:
            others = (self.plan.local(formula, rule.use) for formula in rule.quantity.otherwise)
            stand_in = next(filter(self.plan.reaches, others), rule.formula)
            if stand_in != rule.formula:
                self._stand_ins[rule.name] = replace(rule, formula=stand_in)
                self._work(self._stand_ins[rule.name])
            else:
                self._undefined[rule.name] = undefined
        else:
            self.values[rule.name] = self._rounding(rule, value) if self._rounding else value

    def _apply(self, rule: Rule) -> Value:
        quantity = rule.quantity
        if quantity.requires and not holds(self.evaluate(self.plan.local(quantity.requires, rule.use))):
            raise Undefined(quantity.undefined)
        try:
            return evaluate(rule.tree, self.__getitem__)
        except NoValue as bare:
            raise Undefined(quantity.undefined or str(bare)) from None
