"""A learner at one lab: every move that a front end offers, and what it should show."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.random import Generator

from quizapp.lab.catalogue import TOPICS
from quizapp.lab.challenge import Challenge, Mark
from quizapp.lab.model import Control, Lab, Moment, Settings, View, shown


class Reading(NamedTuple):
    label: str
    text: str
    share: float | None
    """How full its meter is."""
    trend: int
    """1, 0 or −1, since the last move."""


@dataclass
class _Position:
    lab: Lab
    now: Settings
    selected: str
    trail: list[Settings] = field(default_factory=list)
    """The earlier settings: the last one, or in a challenge all of them."""


class Bench:
    def __init__(self, name: str, rng: Generator, own: Lab | None = None) -> None:
        """`own` is the lab on an exercise's numbers."""
        self.name, self.topic, self._rng = name, TOPICS[name], rng
        self.is_own = own is not None
        self.challenge: Challenge | None = None
        self.number = 0
        """Of the current or last challenge, counting from 1."""
        self.solved: set[int] = set()
        self.mark: Mark | None = None
        self.is_revealed = False
        self._exploring = self._at = _opening(own or self.topic.make(rng))

    @property
    def lab(self) -> Lab:
        return self._at.lab

    @property
    def settings(self) -> Settings:
        return self._at.now

    @property
    def selected(self) -> str:
        return self._at.selected

    @property
    def controls(self) -> list[Control]:
        """Those that offer a choice at all."""
        return [control for control in self.lab.controls if len(control.values) > 1]

    @property
    def movable(self) -> list[str]:
        return list(self.challenge.free) if self.challenge else [control.name for control in self.controls]

    @property
    def is_settled(self) -> bool:
        """Whether the challenge has been answered, by the learner or for them."""
        return bool(self.mark and self.mark.right)

    def select(self, step: int) -> None:
        names = self.movable
        self._at.selected = names[(names.index(self.selected) + step) % len(names)]

    def move(self, steps: int) -> None:
        values = self.lab.control(self.selected).values
        place = values.index(self.settings[self.selected]) + steps
        self.set(self.selected, values[min(max(place, 0), len(values) - 1)])

    def leap(self, direction: int) -> None:
        self.move(direction * max(2, round(len(self.lab.control(self.selected).values) / 10)))

    def set(self, name: str, value: Any) -> None:
        if name in self.movable:
            self._at.selected = name
            self._go({**self.settings, name: value})

    def renew(self) -> None:
        """New data: for a challenge, the same kind again."""
        if self.challenge:
            self._set_challenge()
            return
        lab = self.topic.make(self._rng)
        same_controls = not self.is_own and lab.name != "threshold"
        self._exploring = self._at = (
            _Position(lab, self.settings, self.selected) if same_controls else _opening(lab)
        )
        self.is_own = False

    def next_challenge(self) -> None:
        self.number = self.number % len(self.topic.challenges) + 1
        self._set_challenge()

    def explore(self) -> None:
        """Leaves the challenge for where the learner was before it."""
        self.challenge, self.mark, self._at = None, None, self._exploring

    def check(self) -> None:
        if self.challenge:
            self.mark = self.challenge.mark(self.settings)
            if self.mark.right and not self.is_revealed:
                self.solved.add(self.number)

    def reveal(self) -> None:
        if self.challenge and not self.is_settled:
            self._go(self.challenge.solution(self.settings))
            self.is_revealed = True
            self.check()

    def view(self) -> View:
        tried = (*self._at.trail, self.settings) if self.challenge and not self.is_settled else None
        return self.lab.view(Moment(self.settings, self._before, self.selected, tried))

    def readings(self) -> list[Reading]:
        now, before = self.lab.figures(self.settings), self.lab.figures(self._before)
        readings = []
        for readout in self.lab.readouts_at(self.settings):
            value, earlier = now[readout.name], before[readout.name]
            share = None if value is None or not readout.full else min(max(value / readout.full, 0), 1)
            trend = 0 if value is None or earlier is None else (value > earlier) - (value < earlier)
            readings.append(Reading(readout.label, shown(value), share, trend))
        return readings

    def verdict(self) -> str:
        if not self.mark:
            return ""
        opening = "✗ Not yet." if not self.mark.right else "Solution:" if self.is_revealed else "✓ Right."
        return f"{opening} {self.mark.message}"

    @property
    def _before(self) -> Settings:
        return self._at.trail[-1] if self._at.trail else self.settings

    def _go(self, settings: Settings) -> None:
        if settings != self.settings:
            self._at.trail = [*(self._at.trail if self.challenge else ()), self.settings]
            self._at.now, self.mark = settings, None

    def _set_challenge(self) -> None:
        self.challenge = challenge = self.topic.challenge(self.number - 1, self._rng)
        self._at = _Position(challenge.lab, challenge.start, challenge.free[0])
        self.mark, self.is_revealed = None, False


def _opening(lab: Lab) -> _Position:
    return _Position(
        lab, lab.start, next(control.name for control in lab.controls if len(control.values) > 1)
    )
