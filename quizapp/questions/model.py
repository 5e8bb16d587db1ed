"""A question as frozen plain data. Every front end presents the same thing, and none needs its deck."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from quizapp.formula.numbers import fixed
from quizapp.formula.table import Block, Table

Kind = Literal["card", "cloze", "choice", "number", "formula", "exercise"]
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Item(NamedTuple):
    """One thing to schedule, from which questions are made."""

    id: str
    """Empty in a deck that gives none. The cards of one entry end in `#c1`, `#c2` or `#r`."""
    kind: Kind
    front: str
    back: str
    """For a long cloze, both are excerpts. Its question has the whole text."""
    tags: tuple[str, ...]
    line: int
    side: str
    """Which of its entry's cards this is: "", "r" for the reverse, or "c1" for a cloze."""
    source: str
    """The deck entry as JSON, where front and back do not say it all."""

    @property
    def is_marked(self) -> bool:
        """The others are rated by the learner."""
        return self.kind not in ("card", "cloze")


@dataclass(frozen=True)
class WrongAnswer:
    name: str
    value: float
    message: str
    step: str = ""
    """The earlier step in which the mistake is made. Empty if it is in the part's own formula."""


@dataclass(frozen=True)
class Follow:
    """How to work a part again from the learner's answers to earlier ones."""

    steps: tuple[tuple[str, str], ...]
    """Names and their formulas in order. The last gives the answer, or the index of the right option."""
    values: dict[str, Any]
    """The other numbers and lists that the steps read."""


@dataclass(frozen=True)
class NumberPart:
    prompt: str
    quantity: str
    answer: float
    places: int
    tolerance: float
    also: tuple[float, ...] = ()
    """What following the solution's rounded steps gives."""
    mistakes: tuple[WrongAnswer, ...] = ()
    rounded_early: tuple[float, ...] = ()
    """Results of steps rounded too early. Only key files of version 1 hold them."""
    follow: Follow | None = None
    hint: str = ""
    cells: tuple[str, ...] = ()
    """The given names that the answer depends on."""
    solution: tuple[Block, ...] = ()
    derivation: Follow | None = None
    """The steps from exact inputs to the answer, if any intermediate value could be rounded."""
    rounding_bounds: tuple[float, ...] = ()
    """The least and greatest result of those steps rounded to 3 places, or the answer alone."""
    unnamed_mistakes: tuple[float, ...] = ()
    """Results of mistakes that are implausible in this question: never accepted, and never diagnosed."""

    @property
    def unit(self) -> float:
        """One unit in the last decimal place."""
        return 10.0**-self.places

    @property
    def mistake_values(self) -> tuple[float, ...]:
        return (*(mistake.value for mistake in self.mistakes), *self.unnamed_mistakes)

    @property
    def key(self) -> str:
        """The right answer as text. Typed back, it is always marked right."""
        return fixed(self.answer, self.places)

    @property
    def instruction(self) -> str:
        if not self.places:
            return "Give the nearest whole number." if self.tolerance else "Give a whole number."
        return f"Give {self.places} decimal place{'s' * (self.places > 1)}."


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    why: str = ""


@dataclass(frozen=True)
class ChoicePart:
    prompt: str
    options: tuple[Option, ...]
    several: bool = False
    follow: Follow | None = None
    hint: str = ""
    solution: tuple[Block, ...] = ()

    @property
    def key(self) -> str:
        return ", ".join(LETTERS[index] for index, option in enumerate(self.options) if option.right)

    @property
    def instruction(self) -> str:
        return "Choose all that apply." if self.several else "Choose one."


@dataclass(frozen=True)
class WrongFormula:
    name: str
    values: tuple[float, ...]
    message: str


@dataclass(frozen=True)
class FormulaPart:
    prompt: str
    key: str
    symbols: str
    points: tuple[dict[str, float], ...]
    """Trial values for every spelling of the symbols. Equal formulas agree at all of them."""
    values: tuple[float, ...]
    mistakes: tuple[WrongFormula, ...] = ()
    hint: str = ""
    solution: tuple[Block, ...] = ()

    @property
    def instruction(self) -> str:
        return f"Use any of: {self.symbols}."


Part = NumberPart | ChoicePart | FormulaPart


@dataclass(frozen=True)
class Question:
    """With no parts, a flashcard that the learner rates. All text is deck text: show it through `prose`."""

    id: str
    prompt: str
    back: str = ""
    """A flashcard's answer, or the remark that closes a solution."""
    parts: tuple[Part, ...] = ()
    tables: tuple[Table, ...] = ()
    given: dict[str, Any] = field(default_factory=dict)

    @property
    def full_prompt(self) -> str:
        """The prompt, followed by those of all parts."""
        return " ".join([self.prompt, *(part.prompt for part in self.parts)])

    @property
    def solution(self) -> tuple[Block, ...]:
        steps = tuple(block for part in self.parts for block in part.solution)
        return (*steps, self.back) if self.back else steps


def asking(part: Part) -> str:
    """What a part asks and in what form."""
    return f"{part.prompt} {part.instruction}".strip()


def one_line(item: Item) -> str:
    """The start of an item's front, for lists. An exercise's drawn words and numbers become dots."""
    front = " ".join(item.front[:1000].split())
    if item.kind != "exercise":
        return front
    return re.sub(r"\{[\w:%]+\}(?: \{[\w:%]+\})*", "…", front.replace("{story}", "").strip()) or item.id
