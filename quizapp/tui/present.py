"""A live drill for the projector: one question, a countdown, then its solution a step at a time."""

import time
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from quizapp.prose.safe import clean
from quizapp.questions.model import Question
from quizapp.questions.paper import clock_text
from quizapp.tui.lines import COLUMN, Line, Lines
from quizapp.tui.present_lines import asked_lines, centred, large, steps
from quizapp.tui.reading import ReadingPage
from quizapp.tui.render import BLANK, MUTED, meter, wrapped

_MORE_SECONDS = 30
_HURRY = 10
_COUNTDOWN_LINES = 5
_BARS = 3  # Lines that the heading, the command and the keys take.


class PresentScreen(ReadingPage):
    HELP = """\
Enlarge the terminal's font until the question fills the screen: about 70 columns by 24 lines.

| Key | Does |
|---|---|
| Space, →, PgDn | Shows the next step, and then the next question. A clicker works too |
| ←, PgUp | Takes a step back |
| n | Skips to the next question |
| p | Pauses the countdown, or starts it again |
| + | Adds 30 seconds |
| ↑ ↓ | Scrolls |

The command at the foot gives everyone in the room these same questions.
"""
    DEFAULT_CSS = "PresentScreen > #join { height: auto; max-height: 3; overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "forward", "Step"),
        Binding("left", "back", "Back"),
        Binding("right,pagedown,enter", "forward", show=False),
        Binding("pageup,backspace", "back", show=False),
        Binding("n", "next", "Skip"),
        Binding("p", "pause", "Pause"),
        Binding("plus,equals_sign", "more_time", "More time"),
        Binding("escape", "leave", "End"),
    ]

    def __init__(
        self,
        questions: Sequence[Question],
        command: str,
        seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__()
        self._questions, self._command, self._seconds, self._clock = questions, command, seconds, clock
        self._index = self._step = self._step_count = self._news = 0
        self._left, self._read_at, self._paused = seconds, clock(), False

    def body(self) -> ComposeResult:
        yield from (self.view, Lines(self._draw_join, id="join"))

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        self._open(0)

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    @property
    def _counting(self) -> bool:
        return bool(self._seconds) and not self._step

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "next": self._index + 1 < len(self._questions),
            "forward": self._step < self._step_count or self._index + 1 < len(self._questions),
            "pause": self._counting,
            "more_time": self._counting,
        }.get(action, True)

    def action_forward(self) -> None:
        if self._step == self._step_count:
            self.action_next()
        else:
            self._step += 1
            self._show()

    def action_back(self) -> None:
        if self._step:
            self._step -= 1
        elif self._index:
            self._open(self._index - 1)
            self._step = self._step_count
        self._show()

    def action_next(self) -> None:
        self._open(self._index + 1)

    def action_pause(self) -> None:
        self._tick()
        self._paused = not self._paused
        self._redraw()

    def action_more_time(self) -> None:
        self._left += _MORE_SECONDS
        self._redraw()

    def _open(self, index: int) -> None:
        self._index, self._step, self._paused = index, 0, False
        self._step_count = len(steps(self._questions[index], COLUMN))
        self._left, self._read_at = self._seconds, self._clock()
        self._show()

    def _tick(self) -> None:
        now, shown = self._clock(), clock_text(self._left)
        if self._counting and not self._paused:
            self._left = max(0, self._left - (now - self._read_at))
        self._read_at = now
        if clock_text(self._left) != shown:
            self._redraw()

    def _show(self) -> None:
        self._redraw()
        self.view.show_from(self._news)
        self.refresh_bindings()

    def _redraw(self) -> None:
        """The heading has the time too, for a question that leaves no room for it below."""
        status = f"step {self._step} of {self._step_count}" if self._step else ""
        if self._counting:
            status = clock_text(self._left) + " paused" * self._paused
        self.set_heading(f"Question {self._index + 1} of {len(self._questions)}", status)
        self.view.redraw()

    def draw(self, width: int) -> Sequence[Line]:
        question, self._news = self._questions[self._index], 0
        lines: list[Line] = [*asked_lines(question, width)]
        room = (self.view.size.height or self.app.size.height - _BARS) - len(lines)
        if self._counting and room >= _COUNTDOWN_LINES:
            lines += self._countdown(width)
        # The question keeps its place as the steps appear under it.
        lines[:0] = [BLANK] * max(0, min(room - _COUNTDOWN_LINES, max(1, room // 5)))
        for step in steps(question, width)[: self._step] if self._step else ():
            self._news = len(lines)
            lines += step
        return lines

    def _countdown(self, width: int) -> list[Content]:
        style = "bold $text-error" if self._left <= _HURRY else "bold $text-primary"
        state = "Paused" if self._paused else "" if self._left else "Time is up"
        bar = meter(min(1, self._left / self._seconds), min(40, width))
        under = Content.styled(state, style) if state else bar
        return [BLANK, *large(clock_text(self._left), width, style), centred(under, width)]

    def _draw_join(self, width: int) -> list[Content]:
        text = Content.assemble(("Join in: ", MUTED), (clean(self._command), "bold $text-accent"))
        return [centred(line, width) for line in wrapped(text, width)]
