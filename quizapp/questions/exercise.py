"""An exercise entry, read and checked: where its numbers come from and what it asks."""

import random
from dataclasses import dataclass, replace
from itertools import islice

from quizapp.errors import UserError, did_you_mean
from quizapp.formula.parse import parse, parse_use
from quizapp.formula.plan import COPY, Book, Missing, Plan, Slip
from quizapp.formula.quantity import Quantity
from quizapp.formula.tree import names_in, walk
from quizapp.metrics.axes import SWAPPED_AXES
from quizapp.metrics.registry import BOOK
from quizapp.questions import entry
from quizapp.questions.asks import Ask, Decision, read_asks
from quizapp.questions.draws import DRAWS, Draw
from quizapp.questions.entry import Fields, Flaw, Flaws, Place
from quizapp.questions.inputs import Source, read_input
from quizapp.questions.template import placeholders

LET_KEYS = ("formula", "symbol")
MAX_NODES = 3000
MAX_PLACEHOLDERS = 300
SHOWN_PLACES = 3


@dataclass(frozen=True)
class Condition:
    formula: str
    written: str
    place: Place


def _count_nodes(formula: str) -> int:
    return sum(1 for _ in walk(parse(formula)))


class Exercise:
    """Raises `Flaws` with everything that is wrong with the entry, short of drawing it."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.draw: Draw | None = None
        self.inputs: dict[str, Source] = {}
        self.scenarios: list[dict[str, Source]] = []
        self.numbers: set[str] = set()
        self.words: set[str] = set()
        self._own: dict[str, Quantity] = {}
        self._spellings: dict[str, str] = {}
        self._in_table: set[str] = set()
        self._flaws = flaws = Flaws()
        for read in (self._read_draw, self._read_inputs, self._read_lets, self._read_text):
            with flaws.at(fields):
                read()
        self.book = Book(self._own.values(), BOOK)
        with flaws.at(fields, "ask"):
            self.asks = read_asks(fields, self.book)
        flaws.raise_any()

        self.drawn_plan = self.book.plan(self.numbers)
        """The plan before any computed value is rounded for display."""
        self._check_lets()
        self.shown = self._shown_decimals()
        """Decimals of each value that the question shows rounded. The key comes from the rounded values."""
        self.plan = self.book.plan(self.numbers | self.shown.keys())
        self.conditions: list[Condition] = []
        for place in entry.each(fields, "require"):
            with flaws.at(*place):
                self.conditions.append(Condition(self._formula(place), entry.text(*place), place))
        self.slips: dict[str, list[tuple[Slip, Place]]] = {}
        for ask in self.asks:
            with flaws.at(*ask.place):
                self._check_ask(ask)
        flaws.raise_any()
        node_counts = {name: _count_nodes(rule.formula) for name, rule in self.plan.rules.items()}
        if sum(node_counts.values()) > MAX_NODES:
            raise Flaw("This exercise's formulas are too long. Split it in two.", Place(fields))
        self.operation_count = self._count_operations(node_counts)
        """An upper bound on the terms that one draw evaluates."""

    def _count_operations(self, node_counts: dict[str, int]) -> int:
        count = 1 + sum(node_counts.values()) + sum(_count_nodes(each.formula) for each in self.conditions)
        for name, slips in self.slips.items():
            step_count = sum(node_counts.get(source, 0) for source in self.plan.sources(name))
            count += sum(_count_nodes(slip.formula) for slip, _ in slips)
            count += step_count * sum(slip.rule.name != name for slip, _ in slips)
        return count

    def _read_draw(self) -> None:
        if name := entry.text(self.fields, "draw", "").lower():
            if name not in DRAWS:
                hint = did_you_mean(name, DRAWS) or f" The draws are: {', '.join(DRAWS)}."
                raise Flaw(f"There is no draw called '{name}'.{hint}", Place(self.fields, "draw"))
            self.draw = DRAWS[name]
            sample = self.draw(random.Random(0))
            self.numbers |= sample.values.keys()
            self.words |= sample.words.keys()
            if sample.table and "table" not in self.fields:
                self._in_table = set(sample.values)

    def _read_inputs(self) -> None:
        self.inputs = self._sources(entry.mapping(self.fields, "given"))
        for place in entry.each(self.fields, "scenarios"):
            self.scenarios.append(self._sources(entry.mapping(*place)))
            if odd := self.scenarios[-1].keys() ^ self.scenarios[0].keys():
                raise Flaw(f"Every scenario needs the same names, but '{min(odd)}' is not in all.", place)
        self.numbers -= self.words  # a word in one scenario makes the name a word in all

    def _sources(self, inputs: Fields) -> dict[str, Source]:
        sources = {}
        for spelling in inputs:
            with self._flaws.at(inputs, spelling):
                source, is_number = read_input(inputs, spelling)
                name = self._declare(spelling, "") if is_number else BOOK.canonical(spelling)
                if name in self._in_table:
                    raise UserError(
                        f"The draw's table shows its own '{spelling}'. Remove this one, or write a 'table'."
                    )
                sources[name] = source
                (self.numbers if is_number else self.words).add(name)
        return sources

    def _read_lets(self) -> None:
        lets, given = entry.mapping(self.fields, "let"), self.numbers | self.words
        for spelling, written in lets.items():
            with self._flaws.at(lets, spelling):
                full = entry.mapping(lets, spelling, LET_KEYS) if isinstance(written, dict) else {}
                formula = entry.text(full, "formula") if full else entry.text(lets, spelling)
                use = parse_use(formula)
                for text in use[1].values() if use else [formula]:
                    parse(text)
                if self._declare(spelling, formula, entry.text(full, "symbol", "")) in given:
                    raise UserError(f"'{spelling}' is given, so it cannot also have a formula.")

    def _declare(self, spelling: str, formula: str, symbol: str = "") -> str:
        name = BOOK.canonical(spelling)
        if (first := self._spellings.setdefault(name, spelling)) != spelling:
            why = "names ignore case" if first.lower() == spelling.lower() else f"both mean '{name}'"
            raise UserError(f"'{spelling}' is the same name as '{first}', as {why}. Rename one.")
        if not spelling.isidentifier() or COPY in name or name.endswith("_") or name.startswith("_"):
            raise UserError(
                f"'{spelling}' cannot be a name: use letters and digits, with single _ between words."
            )
        known = BOOK[name] if name in BOOK.routes else Quantity(spelling)
        symbol = symbol or (known.symbol if spelling == name else spelling.replace("_", " "))
        title = known.title if symbol == known.symbol else symbol
        # An author's n or k may be moles or a spring constant, so only the four cells stay counts.
        domain = replace(known.domain, whole=name in ("tp", "fp", "fn", "tn"))
        self._own[name] = Quantity(name, formula, symbol, title, known.aliases, domain)
        return name

    def _read_text(self) -> None:
        self.prompt = entry.text(self.fields, "prompt")
        self.back = entry.text(self.fields, "back", "")
        self.table: list[list[str]] | None = None
        """None for the draw's own table."""
        if "table" in self.fields:
            rows = [] if self.fields["table"] == "none" else entry.each(self.fields, "table", 30)
            self.table = [[entry.text(*cell, "") for cell in entry.each(*row, 30)] for row in rows]

    def _check_lets(self) -> None:
        lets = entry.mapping(self.fields, "let")
        for spelling in lets:
            with self._flaws.at(lets, spelling):
                self._reach(BOOK.canonical(spelling), self.drawn_plan)
        # One bad name breaks every formula after it; its own line is enough.
        self._flaws.found = list({str(flaw): flaw for flaw in reversed(self._flaws.found)}.values())

    def _shown_decimals(self) -> dict[str, int]:
        shown: dict[str, int] = {}
        asked = {ask.quantity for ask in self.asks if isinstance(ask, Ask)}
        texts = self._texts()
        holders = (holder for text, _, _ in texts for holder in placeholders(text))
        if next(islice(holders, MAX_PLACEHOLDERS, None), None):
            raise Flaw(f"An exercise can show at most {MAX_PLACEHOLDERS} values.", Place(self.fields))
        for text, place, before_answer in texts:
            for holder in placeholders(text):
                name = self.book.canonical(holder.name)
                with self._flaws.at(*place):
                    if name in self.words or (not self.drawn_plan.order(name) and holder.decimals is None):
                        continue
                    if before_answer and name in asked:
                        raise UserError(f"'{{{holder.name}}}' shows the learner an answer that is asked for.")
                    if before_answer and self.drawn_plan.quantity(name).places is None:
                        decimals = SHOWN_PLACES if holder.decimals is None else holder.decimals
                        shown[name] = min(decimals, shown.get(name, decimals))
        return dict(sorted(shown.items(), key=lambda item: len(self.drawn_plan.order(item[0]))))

    def _texts(self) -> list[tuple[str, Place, bool]]:
        """Every template, and whether the learner sees it before answering."""
        texts = [
            (self.prompt, Place(self.fields, "prompt"), True),
            (self.back, Place(self.fields, "back"), False),
        ]
        texts += [(cell, Place(self.fields, "table"), True) for row in self.table or () for cell in row]
        for ask in self.asks:
            texts.append((ask.prompt, ask.place, True))
            if isinstance(ask, Decision):
                texts += [(option.text, option.place, True) for option in ask.options]
                texts += [(option.why, option.place, False) for option in ask.options]
            else:
                texts += [(mistake.says, place, False) for mistake, place in ask.mistakes]
        return texts

    def _formula(self, place: Place, written: str = "") -> str:
        """A formula in the plan's names, all of which must be within reach."""
        with self._flaws.at(*place):
            formula = self.plan.local(written or entry.text(*place), "")
            self._reach(formula, self.plan)
            return formula
        return ""

    def _reach(self, formula: str, plan: Plan) -> None:
        for name in names_in(parse(formula)):
            try:
                plan.order(name)
            except Missing as missing:
                if words := self.words.intersection(missing.names):
                    raise UserError(
                        f"'{min(words)}' holds words, not a number or a range such as 10 to 50."
                    ) from None
                raise

    def _check_ask(self, ask: Ask | Decision) -> None:
        if isinstance(ask, Decision):
            ask.options[:] = [
                replace(option, when=self._formula(option.place, option.when)) for option in ask.options
            ]
            return
        self._reach(ask.quantity, self.plan)
        if ask.quantity in self.plan.given:
            raise UserError(f"'{ask.quantity}' is given, so there is nothing to work out.")
        rule, sources = self.plan.rules[ask.quantity], self.plan.sources(ask.quantity)
        slips = [
            (Slip(rule, mistake, self._formula(place, mistake.formula), ""), place)
            for mistake, place in ask.mistakes
        ]
        built_in = {slip.mistake.name for slip in self.plan.slips(ask.quantity)}
        if unknown := ask.ignore - built_in - {"all", SWAPPED_AXES}:
            raise UserError(
                f"There is no mistake '{min(unknown)}' to ignore.{did_you_mean(min(unknown), built_in)}"
            )
        if "all" not in ask.ignore:
            slips += [
                (slip, ask.place)
                for slip in self.plan.slips(ask.quantity)
                if slip.mistake.name not in ask.ignore
            ]
            for earlier in sorted(sources & self.slips.keys()) if rule.quantity.inherits else ():
                slips += [
                    pair
                    for pair in self.slips[earlier]
                    if pair[0].rule.name == earlier and pair[1].key == "formula"
                ]
        self.slips[ask.quantity] = slips
