"""The labs line by line, for screen readers and pipes: typed commands in, sentences and tables out."""

import math
from typing import Any

from numpy.random import Generator

from quizapp.errors import UserError, did_you_mean
from quizapp.formula.table import Block, Table, as_lines
from quizapp.lab import NAMES
from quizapp.lab.bench import Bench
from quizapp.lab.model import Control
from quizapp.plots.table import as_table

HELP = """\
Type a control and a value to set it, or + and - to step the last one.
Also: plots, challenge, check, solve, explore, new, lab NAME, help and quit."""
_TRENDS = ("", "up", "down")


class Dialogue:
    def __init__(self, name: str, rng: Generator) -> None:
        self._rng = rng
        self.bench = Bench(name, rng)

    def opening(self) -> str:
        return _text([f"The {self.bench.name} lab", "", *self._scene()])

    def reply(self, line: str) -> str:
        word, _, rest = " ".join(line.lower().replace("=", " ").split()).partition(" ")
        try:
            return _text(self._obey(word, rest))
        except UserError as error:
            return str(error)

    def _obey(self, word: str, rest: str) -> list[Block]:
        bench = self.bench
        fresh = {"challenge": bench.next_challenge, "new": bench.renew, "explore": bench.explore}
        controls = {control.name: control for control in bench.controls}
        if word in fresh:
            fresh[word]()
            return self._scene()
        if word in ("check", "solve"):
            return self._mark(word)
        if word in ("", "help", "?"):
            return [HELP]
        if word == "plots":
            return [block for row in bench.view().plots for plot in row for block in (as_table(plot), "")]
        if word in controls:
            if word not in bench.movable:
                raise UserError(f"In this challenge you move only: {', '.join(bench.movable)}.")
            bench.set(word, _value(controls[word], rest))
        elif word == "lab" or word in NAMES:
            if (name := rest or word) not in NAMES:
                raise UserError(f"The labs are: {', '.join(NAMES)}.")
            self.bench = Bench(name, self._rng)
            return [self.opening()]
        elif not word.strip("+-"):
            bench.move(word.count("+") - word.count("-"))
        else:
            hint = did_you_mean(word, [*controls, *fresh, "check", "solve", "plots", "quit"])
            raise UserError(f"There is no command '{word[:40]}'.{hint or ' Type help to list them.'}")
        return self._state()

    def _mark(self, word: str) -> list[Block]:
        bench = self.bench
        if not bench.challenge:
            raise UserError("No challenge is set. Type challenge to get one.")
        if word == "check":
            bench.check()
        else:
            bench.reveal()
        lesson = [bench.challenge.lesson] * bench.is_settled
        return [*(self._state() if word == "solve" else ()), bench.verdict(), *lesson]

    def _scene(self) -> list[Block]:
        return [as_table(self.bench.view().plots[0][0]), "", *self._state(ranges=True)]

    def _state(self, ranges: bool = False) -> list[Block]:
        bench, view = self.bench, self.bench.view()
        settings = [
            f"{control.name} {control.show(bench.settings[control.name])}"
            + (f" ({_range(control) if control.name in bench.movable else 'fixed'})" if ranges else "")
            for control in bench.controls
        ]
        figures = tuple((reading.label, reading.text, _TRENDS[reading.trend]) for reading in bench.readings())
        blocks: list[Block] = [
            ("\n" if ranges else ", ").join(settings),
            view.table,
            Table(("",) * 3, figures),
        ]
        blocks.append(view.observation)
        if bench.challenge and ranges:
            blocks.append(
                f"Challenge {bench.number} of {len(bench.topic.challenges)}: {bench.challenge.task}"
            )
        return blocks


def _value(control: Control, typed: str) -> Any:
    """The value that was meant: the word that starts so, or the nearest number."""
    if control.is_choice:
        letters = _letters(typed)
        if len(matches := [word for word in control.values if _letters(word).startswith(letters)]) == 1:
            return matches[0]
    elif (number := _number(typed)) is not None:
        low, high = control.values[0], control.values[-1]
        if "%" in typed or (control.show(high).endswith("%") and number >= 1):
            number /= 100
        if low - 1e-9 <= number <= high + 1e-9:
            return min(control.values, key=lambda value: abs(value - number))
    raise UserError(f"Give {control.name} a value: {_range(control)}.")


def _number(typed: str) -> float | None:
    try:
        number = float(typed.partition(" ")[0].rstrip("%").replace("−", "-").replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _range(control: Control) -> str:
    if control.is_choice:
        return " or ".join(control.values)
    return f"{control.show(control.values[0])} to {control.show(control.values[-1])}"


def _text(blocks: list[Block]) -> str:
    return "\n".join(line.rstrip() for line in as_lines(blocks))
