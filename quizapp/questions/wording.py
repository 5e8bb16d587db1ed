"""An exercise's drawn numbers, put into words as a question."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from quizapp.formula.parse import parse
from quizapp.formula.plan import Slip
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.formula.tree import names_in
from quizapp.formula.working import Working, steps_to
from quizapp.metrics.registry import BOOK
from quizapp.questions.asks import Ask, Decision
from quizapp.questions.draws import Drawn
from quizapp.questions.exercise import SHOWN_PLACES, Exercise
from quizapp.questions.model import ChoicePart, NumberPart, Option, Part, Question
from quizapp.questions.number_key import plain_data
from quizapp.questions.parts import add_wording, following, hide_critical_value_mistakes, hint
from quizapp.questions.template import Placeholder, fill, sole_placeholder


@dataclass(frozen=True)
class Numbers:
    sheet: Sheet
    words: dict[str, str]
    drawn: Drawn
    slips: dict[int, list[tuple[Slip, float]]]
    """For each part that asks for a number, what its slips lead to."""
    decisions: dict[int, int]
    """For each decision, its right option."""


def word(exercise: Exercise, numbers: Numbers, number_parts: Mapping[int, NumberPart]) -> Question:
    """`number_parts` holds the key of each numeric part, by its index."""
    return hide_critical_value_mistakes(_Writer(exercise, numbers, number_parts).question(), numbers.sheet)


class _Writer:
    def __init__(self, exercise: Exercise, numbers: Numbers, number_parts: Mapping[int, NumberPart]) -> None:
        self.exercise = exercise
        self.numbers = numbers
        self.number_parts = number_parts
        self.sheet = numbers.sheet
        self.places = {ask.quantity: ask.places for ask in exercise.asks if isinstance(ask, Ask)}
        self.working = Working(
            self.sheet, max(self.places.values(), default=SHOWN_PLACES), numbers.drawn.labels
        )

    def question(self) -> Question:
        parts: list[Part] = []
        for index, ask in enumerate(self.exercise.asks):
            earlier = [part for part in parts if isinstance(part, NumberPart)]
            parts.append(
                self._number(index, ask, earlier)
                if isinstance(ask, Ask)
                else self._decision(index, ask, earlier)
            )
        table = self.numbers.drawn.table if self.exercise.table is None else self._table(self.exercise.table)
        return Question(
            id="",
            prompt=self._fill(self.exercise.prompt),
            back=self._fill(self.exercise.back),
            parts=tuple(parts),
            tables=(table,) if table else (),
            given=self._given(),
        )

    def _given(self) -> dict[str, object]:
        """The inputs, without an author's own that served only to make others."""
        plan = self.sheet.plan
        decisions = (ask for ask in self.exercise.asks if isinstance(ask, Decision))
        decided = (
            name for ask in decisions for option in ask.options for name in names_in(parse(option.when))
        )
        used = {source for name in (*self.places, *decided) for source in plan.sources(name)}
        return {
            name: plain_data(value)
            for name, value in self.sheet.values.items()
            if name in plan.given and (name in used or name in BOOK.routes)
        }

    def _number(self, index: int, ask: Ask, earlier: list[NumberPart]) -> NumberPart:
        part = self.number_parts[index]
        if any("{" in mistake.message for mistake in part.mistakes):
            mistakes = tuple(replace(each, message=self._fill(each.message)) for each in part.mistakes)
            part = replace(part, mistakes=mistakes)
        return add_wording(part, self.working, self._fill(ask.prompt), earlier)

    def _decision(self, index: int, ask: Decision, earlier: list[NumberPart]) -> ChoicePart:
        right = self.numbers.decisions[index]
        options = tuple(
            Option(self._fill(option.text), at == right, self._fill(option.why))
            for at, option in enumerate(ask.options)
        )
        names = dict.fromkeys(name for option in ask.options for name in names_in(parse(option.when)))
        asked = {part.quantity for part in earlier}
        known = set(asked)
        steps = [step for name in names for step in steps_to(self.sheet, name, known)]
        return ChoicePart(
            self._fill(ask.prompt),
            options,
            follow=following(self.sheet, asked, *(option.when for option in ask.options)),
            hint=hint(self.sheet, steps),
            solution=(
                *(block for name in names for block in self.working.to(name)),
                *filter(None, [options[right].why]),
            ),
        )

    def _table(self, written: list[list[str]]) -> Table | None:
        """A cell that holds a list spreads across the row."""
        rows: list[list[str]] = []
        cells = []
        for templates in written:
            row: list[str] = []
            rows.append(row)
            for template in templates:
                holder = sole_placeholder(template)
                name = self.exercise.book.canonical(holder.name) if holder else ""
                if holder and name not in self.numbers.words:
                    start = len(row)
                    row += self._show(holder).replace(";", ",").split(", ")
                    cells += [(name, len(rows) - 2, column) for column in range(start, len(row))]
                else:
                    row.append(self._fill(template))
        width = max(map(len, rows), default=0)
        if not width:
            return None
        padded = [(*row, *[""] * (width - len(row))) for row in rows]
        if any(row < 0 for _, row, _ in cells):  # the first row holds data, so there is no header
            return Table(
                ("",) * width,
                tuple(padded),
                cells=tuple((name, row + 1, column) for name, row, column in cells),
            )
        return Table(padded[0], tuple(padded[1:]), cells=tuple(cells))

    def _fill(self, text: str) -> str:
        return fill(text, self._show)

    def _show(self, holder: Placeholder) -> str:
        name = self.exercise.book.canonical(holder.name)
        if name in self.numbers.words:
            return self.numbers.words[name]
        if holder.decimals is None and name in self.places:
            holder = holder._replace(places=self.places[name])
        return holder.format(self.sheet[name], None if name in self.sheet.plan.given else SHOWN_PLACES)
