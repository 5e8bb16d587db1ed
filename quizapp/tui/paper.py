"""Sitting a paper: answer in any order, look over the answers, hand in, and review if that is allowed."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from quizapp.questions.model import ChoicePart
from quizapp.questions.paper import Paper, Spot, caution, clock_text
from quizapp.tui import paper_lines
from quizapp.tui.answering import AnsweringPage, answering_keys
from quizapp.tui.lines import Line, Lines
from quizapp.tui.render import wrapped
from quizapp.tui.turn_lines import letters, picks_in

Stage = Literal["typing", "choosing", "marked", "list", "confirming"]
_TICK = 0.25
_LAST_MINUTE = 60
_PAPER_ACTIONS = ("open", "move", "list", "stop")  # Disabled until a confirmation is answered.


class PaperScreen(AnsweringPage):
    HELP = """\
Answer in any order, and change your mind until you hand in. If a paper gives feedback at once,
a question is fixed as soon as all its parts are answered.

| Key | Does |
|---|---|
| Enter | Keeps your answer and goes on. An empty box clears it |
| Tab, Shift+Tab | Skips ahead, or goes back |
| a b c … | Picks an option. So do ↑ ↓ with Space or Enter, and a click |
| Backspace | Clears a choice |
| F2 | Lists your answers. There, h hands in. With blanks, it asks first |
| PgUp PgDn | Scrolls |
| Esc | Leaves without handing in. A time limit keeps running |

Along the top, ○ is blank, ◐ is partly answered and ● is answered.
Type `0.6`, `60%`, `3/5` or a whole sum such as `1 - sqrt(0.4^2)`: the box shows what it comes to.
"""
    DEFAULT_CSS = "PaperScreen > #strip { height: 1; overflow: hidden; }"
    FRAME = AnsweringPage.FRAME + 1
    BINDINGS: ClassVar[list[BindingType]] = answering_keys(
        ("enter", "submit", "Answer"),
        ("enter", "open_selected", "Open"),
        ("enter", "go_on", "Next"),
        ("tab", "move(1)", "Skip"),
        ("shift+tab", "move(-1)", "Back"),
        ("f2", "list", "All answers"),
        ("h", "hand_in", "Hand in"),
        ("y", "confirm_hand_in", "Hand in with blanks"),
        ("n,escape", "cancel_hand_in", "Keep working"),
        ("backspace", "clear", ""),
        ("escape", "stop", "Leave"),
    )

    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.paper = paper
        self._listing = paper.handed_in
        self._timed_out = False
        self._is_confirming = False
        self._aside = ""
        self._strip = Lines(self._draw_strip, id="strip")

    def body(self) -> ComposeResult:
        yield from (self._strip, *super().body())

    def on_mount(self) -> None:
        self._begin()
        if self.paper.deadline is not None:
            self.set_interval(_TICK, self._tick)
            self._tick()

    def on_unmount(self) -> None:
        if not self.paper.resumes and not self.paper.handed_in:
            with self.reporting():
                self.paper.hand_in()

    @property
    def stage(self) -> Stage:
        if self._is_confirming:
            return "confirming"
        if self._listing:
            return "list"
        if self.paper.is_marked(self.paper.at.question):
            return "marked"
        return "choosing" if isinstance(self.paper.part, ChoicePart) else "typing"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("confirm_hand_in", "cancel_hand_in"):
            return self._is_confirming
        if self._is_confirming and action in _PAPER_ACTIONS:
            return False
        sealed = self.paper.handed_in and self.paper.feedback == "never"
        return {
            "submit": self.stage in ("typing", "choosing"),
            "open_selected": self.stage == "list" and not sealed,
            "open": not sealed,
            "go_on": self.stage == "marked",
            "move": not sealed and (self.stage != "list" or parameters == (-1,)),
            "list": self.stage != "list",
            "hand_in": self.stage == "list" and not self.paper.handed_in,
            "clear": self.stage == "choosing",
        }.get(action, super().check_action(action, parameters))

    def action_submit(self) -> None:
        part, text = self.paper.part, self.entered
        is_new = text != self.paper.given
        if not self._keep(text):
            return
        if self.stage == "marked":
            self._begin()
        elif (
            is_new
            and self.paper.feedback != "at once"
            and (warning := caution(part, text, self.paper.question.full_prompt))
        ):
            self._tell(f"! {warning} Enter goes on.")
        else:
            self._step(1)

    def action_go_on(self) -> None:
        self._step(1)

    def action_move(self, step: int) -> None:
        if self._listing:
            self.action_open_selected()
        elif self._keep_entered():
            self._step(step)

    def action_open(self, question: int, part: int = 0) -> None:
        if self._keep_entered():
            self.paper.at, self._listing = Spot(question, part), False
            self._begin()

    def action_open_selected(self) -> None:
        self.action_open(*self.paper.at)

    def action_list(self) -> None:
        if self._keep_entered():
            self._listing = True
            self._begin()

    def action_hand_in(self) -> None:
        if self.paper.blanks():
            self._is_confirming = True
            self.show()
        else:
            self.action_confirm_hand_in()

    def action_cancel_hand_in(self) -> None:
        self._is_confirming = False
        self.paper.at = self.paper.blanks()[0]
        self.show()

    def action_confirm_hand_in(self) -> None:
        self._is_confirming = False
        self.paper.hand_in()
        self.paper.go(0)
        self._listing = True
        self._begin()

    def action_clear(self) -> None:
        if self._keep(""):
            self._begin()

    def action_arrow(self, step: int) -> None:
        if self._listing:
            self.paper.move(step)
            self.show()
        else:
            super().action_arrow(step)

    def action_stop(self) -> None:
        """What leaving would cut short, a review or a paper that cannot resume, goes by way of the list."""
        if (self.paper.handed_in or not self.paper.resumes) and not self._listing:
            self.action_list()
            return
        with self.reporting():
            self._keep_entered()
        self.leave()

    def _keep_entered(self) -> bool:
        """Moving away keeps what was typed or ticked, unless that would have it marked for good."""
        if self.stage not in ("typing", "choosing") or self.paper.feedback == "at once":
            return True
        if not self.choosing:
            return self._keep(self.entered)
        unchanged = sorted(self.picked) == picks_in(self.choosing, self.paper.given)
        return unchanged or self._keep(letters(self.picked))

    def _keep(self, text: str) -> bool:
        if text == self.paper.given:
            return True
        if objection := self.paper.objection(text):
            self._tell(f"↻ {objection}")
            return False
        self.paper.answer(text, steps=0)
        self.picked = set(picks_in(self.paper.part, text))
        return True

    def _step(self, step: int) -> None:
        """To the next part, or past the whole of a marked question. After the last comes the list."""
        paper, start = self.paper, self.paper.at
        paper.go(start.question + step) if self.stage == "marked" else paper.move(step)
        self._listing = step > 0 and paper.at <= start
        self._begin()

    def _tick(self) -> None:
        left = self.paper.seconds_left()
        if self.paper.handed_in or left is None:
            return
        self._show_heading()
        with self.reporting():
            if 0 < left <= 2 * _TICK:
                self._keep_entered()
            elif not left and not self._timed_out:
                self._timed_out = self._listing = True
                self._begin()
                self.action_confirm_hand_in()

    def _tell(self, text: str) -> None:
        self._aside = text
        self.show()

    def _begin(self) -> None:
        self._aside = ""
        self.ask(self.paper.part if self.stage in ("typing", "choosing") else None, self.paper.given)
        self.show()

    def show(self) -> None:
        self._show_heading()
        self._strip.redraw()
        super().show()

    def _show_heading(self) -> None:
        paper, left = self.paper, self.paper.seconds_left()
        status = Content(f"{len(paper.spots) - len(paper.blanks())}/{len(paper.spots)} answered")
        if paper.handed_in:
            status = Content("Handed in")
        elif left is not None:
            status = Content.styled(
                f"{clock_text(left)} left", "bold $text-error" if left < _LAST_MINUTE else "bold"
            )
        self.set_heading(paper.title, status)

    def _draw_strip(self, width: int) -> list[Content]:
        return [paper_lines.strip(self.paper, width, None if self._listing else self.paper.at.question)]

    def draw(self, width: int) -> Sequence[Line]:
        paper, self.news = self.paper, 0
        if self._is_confirming:
            return paper_lines.draw_confirmation(paper, width)
        if self._listing:
            lines = paper_lines.standing_lines(paper, width, self._timed_out)
            self.news = len(lines) + paper.spots.index(paper.at) + 2 - self.room
            return lines + [
                paper_lines.answer_row(paper, spot, width, spot == paper.at) for spot in paper.spots
            ]
        lines = paper_lines.stem_lines(paper, width)
        if self.stage == "marked":
            self.news = 0 if paper.handed_in else len(lines)
            return [*lines, *paper_lines.marked_lines(paper, width)]
        for at in range(len(paper.question.parts)):
            is_current = at == paper.at.part
            if is_current and (at or self.cursor):
                self.news = len(lines)
            lines += paper_lines.part_lines(paper, at, width, self.picked, self.cursor)
            if is_current and self._aside:
                self.news = len(lines)
                lines += wrapped(Content.styled(self._aside, "$text-warning"), width)
        return lines
