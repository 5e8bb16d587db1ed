"""A challenge, and its marking: the best attempt is found by trying every setting on the engine."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from quizapp.formula.numbers import short
from quizapp.lab.model import PLACES, Figures, Lab, Settings, shown
from quizapp.prose.counting import counted


class Need(NamedTuple):
    """A figure that must be at least, or at most, a bound."""

    name: str
    label: str
    relation: Literal["at least", "at most"]
    bound: float

    def shortfall(self, figures: Figures) -> float | None:
        """0 when it is met, and None when the figure is undefined."""
        value = figures[self.name]
        if value is None:
            return None
        return max(0, self.bound - value if self.relation == "at least" else value - self.bound)


class Goal(NamedTuple):
    """A figure or a control to make as high, or as low, as possible."""

    name: str
    label: str
    wanted: Literal["highest", "lowest"]


class Mark(NamedTuple):
    right: bool
    message: str


@dataclass(frozen=True)
class Challenge:
    lab: Lab
    task: str
    free: tuple[str, ...]
    """The controls that may be moved."""
    start: Settings
    goal: Goal
    lesson: str
    need: Need | None = None

    @cached_property
    def scores(self) -> dict[tuple[object, ...], float]:
        """The goal's figure for every setting of the free controls that meets the need."""
        scores = {}
        for values in product(*(self.lab.control(name).values for name in self.free)):
            figures = self._figures({**self.start, **dict(zip(self.free, values, strict=True))})
            score = figures[self.goal.name]
            if score is not None and (not self.need or self.need.shortfall(figures) == 0):
                scores[values] = score
        return scores

    @cached_property
    def best(self) -> float:
        return (max if self.goal.wanted == "highest" else min)(self.scores.values())

    @property
    def is_fair(self) -> bool:
        """Whether it can be solved, and is not solved already."""
        return bool(self.scores) and not self.mark(self.start).right

    def solution(self, near: Settings) -> Settings:
        """Of the best settings, the nearest."""
        best = (values for values, score in self.scores.items() if score == self.best)
        settings = ({**self.start, **dict(zip(self.free, values, strict=True))} for values in best)
        return min(settings, key=lambda solution: self._steps(near, solution))

    def mark(self, settings: Settings) -> Mark:
        figures = self._figures(settings)
        if (need := self.need) and (gap := need.shortfall(figures)) != 0:
            if gap is None:
                return Mark(
                    False, f"{need.label} is undefined here. It must be {need.relation} {short(need.bound)}."
                )
            side = "short of" if need.relation == "at least" else "over"
            return Mark(
                False,
                f"{need.label} is {shown(figures[need.name])}: {shown(gap)} {side} {short(need.bound)}.",
            )
        score, label = figures[self.goal.name], self.goal.label
        if score == self.best:
            return Mark(True, f"{label} is {self._show(self.best)}, the {self.goal.wanted} possible.")
        solution = self.solution(settings)
        others = [name for name in self.free[1:] if solution[name] != settings[name]]
        where = (
            f"on another {others[0]}"
            if others
            else f"{counted(self._steps(settings, solution), 'step')} away"
        )
        if score is None:
            return Mark(False, f"{label} is undefined here. The best is {where}.")
        gap_text = f"{self._show(abs(score - self.best))} {'lower' if score > self.best else 'higher'}"
        return Mark(False, f"{label} is {self._show(score)}. The best is {gap_text}, {where}.")

    def _figures(self, settings: Settings) -> Figures:
        return {**settings, **self.lab.figures(settings)}

    def _show(self, value: float) -> str:
        is_readout = any(readout.name == self.goal.name for readout in self.lab.readouts_at(self.start))
        return shown(value) if is_readout else short(value, PLACES)

    def _steps(self, first: Settings, second: Settings) -> int:
        """Any change of a later control counts for more than the whole range of the first."""
        places = [self.lab.control(name).values.index for name in self.free]
        moves = [
            abs(place(first[name]) - place(second[name]))
            for name, place in zip(self.free, places, strict=True)
        ]
        return moves[0] + 1000 * sum(moves[1:])
