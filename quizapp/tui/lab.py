"""The lab screen: arrow keys move things, and everything redraws at once."""

from typing import ClassVar

from numpy.random import Generator, default_rng
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from quizapp.lab import NAMES
from quizapp.lab.bench import Bench
from quizapp.lab.own import lab_for
from quizapp.questions.model import Question
from quizapp.tui.lab_layout import Row, lay_out
from quizapp.tui.lines import Lines, clickable
from quizapp.tui.page import Page

_WIDEST = 170
_STYLES = ("main", "other", "wrong", "right", "focus", "guide", "title", "text")


class LabView(Lines):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"lab--{name}" for name in _STYLES}
    DEFAULT_CSS = """
    LabView > .lab--main { color: $primary; }
    LabView > .lab--other { color: $secondary; }
    LabView > .lab--wrong { color: $error; }
    LabView > .lab--right { color: $success; text-style: bold; }
    LabView > .lab--focus { color: $accent; text-style: bold; }
    LabView > .lab--guide { text-style: dim; }
    LabView > .lab--title { text-style: bold; }
    """

    def __init__(self, bench: Bench) -> None:
        super().__init__(self._lay_out, _WIDEST)
        self.bench = bench

    def on_resize(self) -> None:
        self.redraw()  # the plots fill the height too

    def _lay_out(self, width: int) -> list[Row]:
        palette = {name: self.get_component_rich_style(f"lab--{name}") for name in _STYLES}
        return lay_out(self.bench, width, self.size.height, palette)


class LabScreen(Page):
    HELP = """\
Move one thing, and see why the numbers move. ▲ and ▼ mark what your last move changed.

| Key | Does |
|---|---|
| ← → | Moves the chosen control; with Shift, in large steps |
| ↑ ↓ | Chooses a control. You can also click one |
| Tab, 1 to 4 | Goes to another lab |
| c | Sets the next challenge |
| Enter | Checks your answer to it |
| s | Shows its solution |
| r | Starts again on new data |
| PgUp, PgDn | Scrolls, in a small terminal |
| Esc | Leaves the challenge, then the lab |
"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", "Move", key_display="←→"),
        Binding("right", "move(1)", show=False),
        Binding("shift+left", "leap(-1)", show=False),
        Binding("shift+right", "leap(1)", show=False),
        Binding("up", "select(-1)", "Choose", key_display="↑↓"),
        Binding("down", "select(1)", show=False),
        Binding("enter", "check", "Check"),
        Binding("s", "reveal", "Solve"),
        Binding("c", "challenge", "Challenge"),
        Binding("r", "renew", show=False),
        Binding("tab", "turn(1)", show=False),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        *(Binding(str(number), f"open('{name}')", show=False) for number, name in enumerate(NAMES, 1)),
    ]

    def __init__(
        self, question: Question | None = None, lab: str = NAMES[0], rng: Generator | None = None
    ) -> None:
        super().__init__()
        self._rng = rng or default_rng()
        own = lab_for(question, self._rng) if question else None
        self._view = LabView(Bench(own.name if own else lab, self._rng, own))
        self._benches = {self.bench.name: self.bench}

    @property
    def bench(self) -> Bench:
        return self._view.bench

    def body(self) -> ComposeResult:
        yield self._view

    def on_resize(self) -> None:
        self.set_heading(*self._titles())

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("control"):
            self.bench.set(name, self.bench.lab.control(name).values[event.style.meta["place"]])
            self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("check", "reveal"):
            return bool(self.bench.challenge)
        return action != "select" or len(self.bench.movable) > 1

    def leave(self, result: object = None) -> None:
        if self.bench.challenge:
            self.bench.explore()
            self._show()
        else:
            super().leave(result)

    def action_move(self, steps: int) -> None:
        self.bench.move(steps)
        self._show()

    def action_leap(self, direction: int) -> None:
        self.bench.leap(direction)
        self._show()

    def action_select(self, step: int) -> None:
        self.bench.select(step)
        self._show()

    def action_check(self) -> None:
        if self.bench.is_settled:
            self.bench.next_challenge()
        else:
            self.bench.check()
        self._show()

    def action_reveal(self) -> None:
        self.bench.reveal()
        self._show()

    def action_challenge(self) -> None:
        self.bench.next_challenge()
        self._show()

    def action_renew(self) -> None:
        self.bench.renew()
        self._show()

    def action_turn(self, step: int) -> None:
        self.action_open(NAMES[(NAMES.index(self.bench.name) + step) % len(NAMES)])

    def action_open(self, name: str) -> None:
        if name not in self._benches:
            self._benches[name] = Bench(name, self._rng)
        self._view.bench = self._benches[name]
        self._view.scroll_home(animate=False)
        self._show()

    def action_page(self, direction: int) -> None:
        self._view.scroll_relative(y=direction * self._view.size.height, animate=False, immediate=True)

    def _show(self) -> None:
        self._view.redraw()
        self.set_heading(*self._titles())
        self.refresh_bindings()

    def _titles(self) -> tuple[str, Content]:
        bench, total = self.bench, len(self.bench.topic.challenges)
        title = "Lab: your exercise" if bench.is_own else "Lab"
        if bench.challenge:
            title = f"Challenge {bench.number} of {total}"
        if bench.solved:
            title += f" · {len(bench.solved)} solved"
        if self.size.width < 76:
            return title, Content(bench.name.title())
        tabs = (
            Content.styled(f"[{number} {name.title()}]", "bold $accent")
            if name == bench.name
            else clickable(Content.styled(f" {number} {name.title()} ", "dim"), f"screen.open({name!r})")
            for number, name in enumerate(NAMES, 1)
        )
        return title, Content().join(tabs)
