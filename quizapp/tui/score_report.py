"""The report on one file of predictions, under the choices that shape it."""

import random
import re
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center
from textual.message import Message

from quizapp.errors import UserError
from quizapp.prose.safe import clean
from quizapp.scoring.explain import explain
from quizapp.scoring.layout import Layout, layout_named, read_layouts
from quizapp.scoring.lines import STRONG, Line, paragraph
from quizapp.scoring.quiz import quiz
from quizapp.scoring.report import report
from quizapp.scoring.request import Request
from quizapp.scoring.results import Scored, score
from quizapp.scoring.wording import shown
from quizapp.tui.lines import Lines
from quizapp.tui.page import Page
from quizapp.tui.score_choices import Choices
from quizapp.tui.study import practice_screen

_SCROLLING = ("down", "pageup", "pagedown", "home", "end")


class ReportScreen(Page):
    HELP = """\
The columns, the task and the positive class are worked out for you, and marked "auto". \
Change any that is wrong.

**Score** is a column of scores for the positive class, and adds AUC and the ROC curve. \
**Beta** adds F-beta. **Predictors** adds adjusted R².

| Key | Does |
|---|---|
| Tab, Shift+Tab | Goes from one choice to the next |
| Enter | Opens a list, or applies a number |
| ↑ ↓, PgUp, PgDn | Scrolls |
| e | Shows the working, or the report again |
| q | Quizzes you on these numbers |
| Esc | Leaves the choices, then the file |
"""
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll('up')", "Scroll", key_display="↑↓"),
        *(Binding(key, f"scroll('{key.replace('page', 'page_')}')", show=False) for key in _SCROLLING),
        Binding("tab", "app.focus_next", "Change"),
        Binding("e", "explain", "Explain"),
        Binding("q", "quiz", "Quiz me"),
    ]

    class Worked(Message):
        def __init__(self, turn: int, outcome: Scored | UserError) -> None:
            super().__init__()
            self.turn, self.outcome = turn, outcome

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.scored: Scored | None = None
        self._layouts: list[Layout] = []
        self._turn = 0
        self._explaining = False
        self._choices = Choices()
        self._message = "Reading…"
        self._report = Lines(self._draw, id="report")

    def body(self) -> ComposeResult:
        yield Center(self._choices)
        yield self._report

    def on_mount(self) -> None:
        self.set_heading("Score your predictions", shown(self.path.name, 30))
        self._start()

    def on_resize(self) -> None:
        self._choices.styles.max_height = max(3, self.size.height // 3)

    def leave(self, result: object = None) -> None:
        if self.focused:
            self.set_focus(None)
        else:
            super().leave(result)

    def on_choices_changed(self) -> None:
        self._start()

    def on_report_screen_worked(self, worked: Worked) -> None:
        if worked.turn != self._turn:
            return
        if isinstance(worked.outcome, UserError):
            self.scored = None
            self._message = "✗ " + _without_options(
                str(worked.outcome).replace(str(self.path), self.path.name)
            )
        else:
            self.scored, notes = worked.outcome, worked.outcome.data.source.notes
            notes[:] = map(_without_options, notes)
        self._choices.show(self._layouts, self.scored)
        self._report.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("explain", "quiz") or self.scored is not None

    def action_explain(self) -> None:
        self._explaining = not self._explaining
        self._report.redraw()
        self._report.show_from(0)

    def action_scroll(self, way: str) -> None:
        getattr(self._report, f"scroll_{way}")(animate=False)

    def action_quiz(self) -> None:
        if self.scored:
            self.app.push_screen(practice_screen("Your model", quiz(self.scored, random.Random())))

    def _start(self) -> None:
        self._turn += 1
        turn = self._turn
        try:
            request = self._choices.request()
        except UserError as error:
            self.post_message(self.Worked(turn, error))
        else:
            self.run_worker(lambda: self.post_message(self.Worked(turn, self._work(request))), thread=True)

    def _work(self, request: Request) -> Scored | UserError:
        try:
            self._layouts = self._layouts or read_layouts(self.path, Request())
            return score(layout_named(self._layouts, request.sheet), request)
        except UserError as error:
            return error

    def _draw(self, width: int) -> list[Line]:
        if not self.scored:
            return [
                [],
                *(line for text in self._message.split("\n") for line in paragraph(text, width, STRONG)),
            ]
        return (
            explain(self.scored, width)
            if self._explaining
            else [[], *report(self.scored, width, with_source=False)]
        )


def _without_options(message: str) -> str:
    """A message written for the command line, in terms of the choices on this screen."""
    message = re.sub(r"\b([Aa])dd (?=--)", lambda found: "Set " if found[1] == "A" else "set ", message)
    message = re.sub(r"(--task|--decimal|--score) (?=classification|regression|comma|')", r"\1 to ", message)
    return clean(re.sub(r"(?<![^ ])--([a-z]+)\b", lambda found: found[1].title(), message))
