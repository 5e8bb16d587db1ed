"""The wrong answers that a marker or a lecturer should expect."""

from typing import NamedTuple

from quizapp.formula.numbers import fixed
from quizapp.questions.model import LETTERS, ChoicePart, NumberPart, Part


class Tempting(NamedTuple):
    answer: str
    """Empty for a formula, whose mistakes are known only by their values."""
    name: str
    why: str

    @property
    def value(self) -> float:
        """For a marker to look a number up by."""
        return float(self.answer.replace("−", "-") or 0)


def tempting(part: Part) -> list[Tempting]:
    """Mistakes that lead to the same number share an entry."""
    if isinstance(part, ChoicePart):
        wrong = [(LETTERS[at], option) for at, option in enumerate(part.options) if not option.right]
        return [Tempting(letter, option.text, option.why) for letter, option in wrong]
    if not isinstance(part, NumberPart):
        return [Tempting("", mistake.name, mistake.message) for mistake in part.mistakes]
    alike: dict[str, dict[str, str]] = {}
    for mistake in part.mistakes:
        alike.setdefault(fixed(mistake.value, part.places), {})[mistake.name] = mistake.message
    return [Tempting(value, ", or ".join(said), " ".join(said.values())) for value, said in alike.items()]
