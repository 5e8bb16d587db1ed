"""What every lab is: controls to move, figures that follow from them, and a view of both."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from quizapp.formula.numbers import fixed, rounded, short
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.formula.tree import Undefined
from quizapp.formula.working import Working
from quizapp.plots.model import Plot

PLACES = 3
UNDEFINED = "undefined"
Settings = Mapping[str, Any]
"""The value of each control."""
Figures = dict[str, float | None]
"""Rounded as they are shown, so that remarks and marks agree with the screen. None is undefined."""


@dataclass(frozen=True)
class Control:
    name: str
    values: tuple[Any, ...]
    """Ascending numbers, or words."""
    start: Any
    show: Callable[[Any], str] = str

    @classmethod
    def of(
        cls, name: str, values: Iterable[float], start: float, show: Callable[[float], str] = short
    ) -> Control:
        """Numbers, among which the start is put."""
        return cls(name, tuple(sorted({*values, start})), start, show)

    @property
    def is_choice(self) -> bool:
        return isinstance(self.start, str)


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    full: float | None = 1
    """The value that fills its meter; None for no meter."""


@dataclass(frozen=True)
class Moment:
    """Where the learner is, and how they got there."""

    now: Settings
    before: Settings
    selected: str
    tried: tuple[Settings, ...] | None = None
    """In an open challenge, the only settings whose results may be shown."""

    @property
    def moved(self) -> str:
        """The one control that explains the change; empty if none or several moved."""
        names = [name for name in self.now if self.now[name] != self.before[name]]
        return names[0] if len(names) == 1 else ""


@dataclass(frozen=True)
class View:
    plots: tuple[tuple[Plot, ...], ...]
    """Row by row."""
    table: Table
    observation: str
    working: tuple[str, ...] = ()


class Lab(ABC):
    name: ClassVar[str]
    invitation: str
    """What to try first."""
    controls: tuple[Control, ...]
    readouts: tuple[Readout, ...]

    @property
    def start(self) -> Settings:
        return {control.name: control.start for control in self.controls}

    def control(self, name: str) -> Control:
        return next(control for control in self.controls if control.name == name)

    def readouts_at(self, settings: Settings) -> tuple[Readout, ...]:
        return self.readouts

    @abstractmethod
    def figures(self, settings: Settings) -> Figures: ...

    @abstractmethod
    def view(self, moment: Moment) -> View: ...


def read(sheet: Sheet, *names: str) -> Figures:
    figures: Figures = {}
    for name in names:
        try:
            figures[name] = rounded(sheet.number(name), PLACES)
        except Undefined:
            figures[name] = None
    return figures


def shown(value: float | None) -> str:
    return UNDEFINED if value is None else fixed(value, PLACES)


def change(label: str, before: float | None, now: float | None) -> str:
    """`precision fell by 0.052`"""
    if before is None or now is None:
        return f"{label} is {shown(now)}"
    if before == now:
        return f"{label} stayed at {shown(now)}"
    return f"{label} {'rose' if now > before else 'fell'} by {shown(abs(now - before))}"


def worked(sheet: Sheet, *names: str) -> tuple[str, ...]:
    """The lines of the worked solution, without its tables."""
    working = Working(sheet, PLACES)
    return tuple(block for name in names for block in working.to(name) if isinstance(block, str))
