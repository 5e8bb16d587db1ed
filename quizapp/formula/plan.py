"""Which formula gives each name, once it is known which names are given."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from quizapp.errors import did_you_mean
from quizapp.formula.parse import parse, parse_use, rename
from quizapp.formula.quantity import Mistake, Quantity
from quizapp.formula.tree import FormulaError, Node, names_in

MAX_RULES = 600
MAX_CHAIN = 60
COPY = "__"
"""Joins a name to the use that copied it: `sse__model_a` is the SSE behind `model_a`."""


class Missing(FormulaError):
    """A name that is neither given nor within reach of what is."""

    def __init__(self, message: str, names: Iterable[str], progress: float = 0) -> None:
        super().__init__(message)
        self.names = tuple(dict.fromkeys(names))
        self.progress = progress


@dataclass(frozen=True)
class Rule:
    """A quantity under the name that it has in one plan."""

    name: str
    quantity: Quantity
    formula: str
    use: str = ""
    """The use, such as `gini(counts=left)`, for which it was copied."""

    @cached_property
    def tree(self) -> Node:
        return parse(self.formula)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        return names_in(self.tree)


@dataclass(frozen=True)
class Slip:
    """A mistake in one rule, with its formulas in the plan's names."""

    rule: Rule
    mistake: Mistake
    formula: str
    harmless: str


class Book:
    """Quantities by name. Of several routes to a name, the first whose inputs are known is taken."""

    def __init__(self, quantities: Iterable[Quantity], base: Book | None = None) -> None:
        own: dict[str, list[Quantity]] = {}
        for quantity in quantities:
            own.setdefault(quantity.name, []).append(quantity)
        self.routes: dict[str, list[Quantity]] = {**(base.routes if base else {}), **own}
        self.aliases = {alias: name for name, routes in self.routes.items() for alias in routes[0].aliases}
        self._plans: dict[frozenset[str], Plan] = {}

    def __getitem__(self, name: str) -> Quantity:
        return self.routes[name][0]

    def canonical(self, spelling: str) -> str:
        name = spelling.strip().lower().replace("-", "_").replace(" ", "_")
        return name if name in self.routes else self.aliases.get(name, name)

    def plan(self, given: Iterable[str]) -> Plan:
        names = frozenset(given)
        if names not in self._plans:
            self._plans[names] = Plan(self, names)
        return self._plans[names]


class Plan:
    def __init__(self, book: Book, given: frozenset[str]) -> None:
        self.book = book
        self.given = given
        self.rules: dict[str, Rule] = {}
        self._orders: dict[str, tuple[Rule, ...]] = dict.fromkeys(given, ())
        self._missing: dict[str, Missing] = {}
        self._sources: dict[str, frozenset[str]] = {}
        self._slips: dict[str, list[Slip]] = {}
        self._uses: dict[str, dict[str, str]] = {}

    def order(self, name: str, chain: tuple[str, ...] = ()) -> tuple[Rule, ...]:
        """The rules that lead to a name, each after those that it reads.

        `chain` holds the names being resolved. It is passed, not stored, as threads share a plan.
        """
        if name not in self._orders:
            if name in self._missing:
                raise self._missing[name].with_traceback(None)
            if name in chain:
                circle = " → ".join([*chain[chain.index(name) :], name])
                raise FormulaError(f"These names are defined in a circle: {circle}.")
            if len(chain) > MAX_CHAIN or len(self._orders) + len(self._missing) > MAX_RULES:
                raise FormulaError("These formulas take too many steps.")
            try:
                self._orders[name] = self._resolve(name, (*chain, name))
            except Missing as missing:
                self._missing[name] = missing
                raise
        return self._orders[name]

    def sources(self, name: str) -> frozenset[str]:
        """Every name that goes into this one, itself included."""
        if name not in self._sources:
            self._sources[name] = frozenset(
                [name, *(read for rule in self.order(name) for read in rule.reads)]
            )
        return self._sources[name]

    def reaches(self, formula: str) -> bool:
        try:
            for name in names_in(parse(formula)):
                self.order(name)
        except Missing:
            return False
        return True

    def quantity(self, name: str) -> Quantity:
        if name in self.rules:
            return self.rules[name].quantity
        return self.book[name] if name in self.book.routes else Quantity(name)

    def local(self, formula: str, use: str) -> str:
        """A quantity's formula in the names that its inputs have here."""

        def local_name(spelling: str) -> str:
            name = spelling if spelling in self.given else self.book.canonical(spelling)
            shared = not use or (name in self.given and name not in self._uses[use])
            return name if shared else name + COPY + use

        return rename(formula, local_name) if formula else ""

    def slips(self, name: str) -> list[Slip]:
        """The mistakes that can arise on the way to a name, its own first."""
        if name not in self._slips:
            slips, open_to_slips = [], {name}
            for rule in reversed(self.order(name)):
                if rule.name not in open_to_slips:
                    continue
                if rule.quantity.inherits:
                    open_to_slips.update(rule.reads)
                for mistake in rule.quantity.mistakes:
                    formula, harmless = (
                        self.local(text, rule.use) for text in (mistake.formula, mistake.harmless)
                    )
                    if self.reaches(formula):
                        slips.append(Slip(rule, mistake, formula, harmless))
            self._slips[name] = slips
        return self._slips[name]

    def _resolve(self, name: str, chain: tuple[str, ...]) -> tuple[Rule, ...]:
        base, _, use = name.partition(COPY)
        if base in self._uses.get(use, {}):
            routes = [Rule(name, Quantity(base, symbol=self.quantity(base).symbol), self._uses[use][base])]
        elif base in self.book.routes and (not use or use in self._uses):
            routes = [
                rule for quantity in self.book.routes[base] for rule in self._rules(name, quantity, use)
            ]
        else:
            known = [*self.given, *self.book.routes]
            raise Missing(f"The name '{base}' is not defined.{did_you_mean(base, known)}", [base])
        failures: dict[Rule, Missing] = {}
        for rule in sorted(routes, key=lambda rule: not rule.quantity.overrides):
            try:
                steps = self._steps(rule, chain)
            except Missing as missing:
                failures[rule] = missing
            else:
                self.rules[name] = rule
                return steps
        raise self._nearest([failures[rule] for rule in routes])

    def _nearest(self, failures: list[Missing]) -> Missing:
        """Of the routes that failed, the one most likely meant. Who gave only numbers has no list in mind."""

        def any_list(names: Iterable[str]) -> bool:
            return any(self.quantity(name).domain.dimensions for name in names)

        likely = [failure for failure in failures if any_list(self.given) or not any_list(failure.names)]
        return max(likely or failures, key=lambda failure: failure.progress)

    def _rules(self, name: str, quantity: Quantity, use: str) -> list[Rule]:
        """The quantity as a rule, or for a use the routes of the quantity that it works."""
        found = parse_use(quantity.formula)
        if not found:
            return [Rule(name, quantity, self.local(quantity.formula, use), use)]
        target = self.book.canonical(found[0])
        if target not in self.book.routes:
            raise FormulaError(
                f"There is no quantity called '{target}'.{did_you_mean(target, self.book.routes)}"
            )
        inputs = {self.book.canonical(key): self.local(formula, use) for key, formula in found[1].items()}
        self._uses[name] = self._uses.get(use, {}) | inputs
        routes = self.book.routes[target]
        if any(parse_use(route.formula) for route in routes):
            return [Rule(name, quantity, target + COPY + name, use)]
        named = [replace(route, name=quantity.name, symbol=quantity.symbol) for route in routes]
        return [Rule(name, route, self.local(route.formula, name), name) for route in named]

    def _steps(self, rule: Rule, chain: tuple[str, ...]) -> tuple[Rule, ...]:
        if not rule.formula:
            raise Missing(f"'{rule.quantity.name}' is not given.", [rule.quantity.name])
        steps: dict[str, Rule] = {}
        failures = []
        for read in rule.reads:
            try:
                steps |= {step.name: step for step in self.order(read, chain)}
            except Missing as missing:
                failures.append(missing)
        if not failures:
            return (*steps.values(), rule)
        names = list(dict.fromkeys(name for failure in failures for name in failure.names))
        progress = 1 - sum(1 - failure.progress for failure in failures) / len(rule.reads)
        unknown = [failure for failure in failures if failure.names[0] not in self.book.routes]
        message = str(unknown[0]) if unknown else f"'{rule.quantity.name}' also needs {', '.join(names)}."
        raise Missing(message, unknown[0].names if unknown else names, progress)
