"""A quantity is a name, a formula and its known mistakes. Everything else is derived from these."""

import math
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Mistake:
    name: str
    """A short phrase for statistics: "took recall for precision"."""
    formula: str
    """What the learner computes. It may use the right value of any quantity, its own included."""
    says: str
    """Completes the sentence "This matches …"."""
    harmless: str = ""
    """A condition under which it is no slip, so that it may coincide with the key."""


@dataclass(frozen=True)
class Domain:
    """What may be given for a quantity."""

    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    dimensions: int = 0
    """0 for a number, 1 for a list, 2 for a table."""


@dataclass(frozen=True)
class Quantity:
    name: str
    formula: str = ""
    """Empty for an input."""
    symbol: str = ""
    title: str = ""
    """Its name inside a sentence."""
    aliases: tuple[str, ...] = ()
    domain: Domain = Domain()
    mistakes: tuple[Mistake, ...] = ()
    inherits: bool = True
    """Whether the mistakes of the quantities that it uses count as its own."""
    words: str = ""
    """Shown in the working in place of a formula that only a program would write."""
    words_only: bool = True
    """False where the words are followed by the numbers put in."""
    places: int | None = None
    """For a value that people read from a printed table, the decimals printed there."""
    requires: str = ""
    undefined: str = ""
    """Why there is no value, when `requires` fails or the formula divides by zero."""
    caution: tuple[str, str] | None = None
    """A condition under which the value misleads, and the sentence that the working then adds."""
    otherwise: tuple[str, ...] = ()
    """Where the formula is undefined, the first of these whose inputs are known stands in for it."""
    overrides: bool = False
    """Tried before the earlier routes to the same name."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "symbol", self.symbol or self.name.replace("_", " "))
        object.__setattr__(self, "title", self.title or self.symbol)

    def route(self, formula: str, *mistakes: Mistake, words: str = "", overrides: bool = False) -> Quantity:
        """Another way to the same quantity, from other inputs and with its own mistakes."""
        return replace(self, formula=formula, mistakes=mistakes, words=words, overrides=overrides)
