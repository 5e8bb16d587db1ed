"""What marking says of one answer."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["right", "wrong", "retry"]
    notes: tuple[str, ...] = ()
    """Sentences for the learner: the mistake that matches, or why to try again."""
    mistakes: tuple[str, ...] = ()
    value: float | None = None
    """The number that was read, for later parts to follow."""
    carried: bool = False
    """Right only given the learner's own earlier answers."""

    @property
    def right(self) -> bool:
        return self.outcome == "right"


def retry(reason: object) -> Verdict:
    return Verdict("retry", (str(reason),))
