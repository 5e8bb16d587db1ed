"""The study screen, for reviews and drills."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from quizapp.lab import lab_fits
from quizapp.questions.model import ChoicePart, Question
from quizapp.study.days import span_text
from quizapp.study.scheduler import GOOD, RATING_NAMES
from quizapp.study.sitting import Sitting, Turn
from quizapp.tui import turn_lines
from quizapp.tui.answering import AnsweringPage, answering_keys
from quizapp.tui.lines import Line, Lines
from quizapp.tui.render import BLANK, MUTED, buttons, meter, rule, wrapped

Stage = Literal["front", "back", "typing", "choosing", "solved", "over"]
_RATING_STYLES = ("$text-error", "$text-warning", "$text-success", "$text-primary")
_ANSWERING = ("typing", "choosing")
_MORE_NEW = 10
_SOLUTION_IN_VIEW = 4


class StudyScreen(AnsweringPage):
    HELP = """\
Each answer is saved as you give it.

| Key | Does |
|---|---|
| Space | Shows a card's answer, and then rates it Good |
| 1 2 3 4 | Again if you forgot. Hard, Good or Easy if you remembered |
| a b c … | Picks an option. So do ↑ ↓ with Enter, and a click |
| Enter | Checks your answer, and then goes on |
| Tab | Shows the formula. A right answer then counts as Hard |
| Ctrl+G | Gives up, and shows the answer |
| Ctrl+Z | Takes back your last answer |
| l | Opens a solved exercise in the lab, where one fits |
| ↑ ↓ PgUp PgDn | Scrolls |
| Esc | Ends the sitting |

Type `0.6`, `60%`, `3/5` or a whole sum such as `1 - sqrt(0.4^2)`: the box shows what it comes to.
An answer that cannot be read costs nothing.
"""
    DEFAULT_CSS = "StudyScreen > #buttons { height: 3; overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = answering_keys(
        ("enter", "submit", "Check"),
        ("enter,space", "go_on", ""),
        *((str(rating), f"rate({rating})", "") for rating in RATING_NAMES),
        ("pagedown", "more_below", "More"),
        ("tab", "hint", "Hint"),
        ("ctrl+g", "give_up", "Give up"),
        ("l", "lab", "Lab"),
        ("m", "more", f"{_MORE_NEW} more new"),
        ("ctrl+z,u", "undo", "Undo"),
        ("escape", "leave", "End"),
    )

    def __init__(self, sitting: Sitting, title: str) -> None:
        super().__init__()
        self.sitting = sitting
        self._title = title
        self._over = self._revealed = self._has_lab = False
        self._aside = ("", "")
        """A hint, or why to try again, with its style."""
        self._buttons = Lines(self._draw_buttons, id="buttons")

    def body(self) -> ComposeResult:
        yield from (*super().body(), self._buttons)

    def on_mount(self) -> None:
        self._begin_part()

    @property
    def turn(self) -> Turn:
        assert self.sitting.turn
        return self.sitting.turn

    @property
    def stage(self) -> Stage:
        if self._over or not self.sitting.turn:
            return "over"
        if not self.turn.question.parts:
            return "back" if self._revealed else "front"
        if self.turn.attempt.done:
            return "solved"
        return "choosing" if isinstance(self.turn.attempt.part, ChoicePart) else "typing"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "submit" | "give_up":
                return self.stage in _ANSWERING
            case "go_on":
                return self.stage not in _ANSWERING
            case "hint":
                return self.stage in _ANSWERING and bool(self.turn.attempt.part.hint)
            case "rate":
                return self.stage == "back"
            case "lab":
                return self._has_lab
            case "more_below":
                return self.stage != "over" and len(self.view.lines) > self.room
            case "more":
                return not self.sitting.turn and self._summary.more_new
            case "undo":
                return self.sitting.can_undo
        return super().check_action(action, parameters)

    def action_go_on(self) -> None:
        if self.stage == "front":
            self._revealed = True
            self.show()
        elif self.stage == "back":
            self.action_rate(GOOD)
        elif self.stage == "solved":
            self.sitting.advance()
            self._begin_part()
        elif self.stage == "over":
            self.leave()

    def action_rate(self, rating: int) -> None:
        self.sitting.rate(rating)
        self.sitting.advance()
        self._begin_part()

    def action_submit(self) -> None:
        verdict = self.sitting.submit(self.entered)
        if verdict.outcome == "retry":
            self._aside = f"↻ {' '.join(verdict.notes)}", "$text-warning"
            self.show()
        else:
            self._begin_part()

    def action_give_up(self) -> None:
        self.sitting.submit(None)
        self._begin_part()

    def action_hint(self) -> None:
        self._aside = self.turn.attempt.hint(), "$text-secondary"
        self.show()

    def action_undo(self) -> None:
        self.sitting.undo()
        self._over = False
        self._begin_part()

    def action_more_below(self) -> None:
        self.action_scroll_pages(1)

    def action_lab(self) -> None:
        from quizapp.tui.lab import LabScreen

        self.app.push_screen(LabScreen(self.turn.question))

    def action_more(self) -> None:
        self.sitting.take_new(_MORE_NEW)
        self._begin_part()

    def action_leave(self) -> None:
        if self.stage == "over" or not self.sitting.finished:
            self.leave()
        else:
            self._over = True
            self._begin_part()

    def _begin_part(self) -> None:
        self._revealed, self._aside = False, ("", "")
        if self.stage == "over":
            self._summary = self.sitting.summary()
        self._has_lab = self.stage == "solved" and lab_fits(self.turn.question)
        self.ask(self.turn.attempt.part if self.stage in _ANSWERING else None)
        self._buttons.display = self.stage != "typing"
        if self.sitting.skipped:
            self.quiz_app.complain("\n".join(self.sitting.skipped[:3]))
            self.sitting.skipped.clear()
        self.show()

    def show(self) -> None:
        if self.stage == "over":
            self.set_heading(self._title)
        else:
            number, total = self.sitting.position
            topic = f": {self.turn.card.holder.title}" if self.turn.card else ""
            self.set_heading(
                self._title + topic, meter(len(self.sitting.finished) / total, 12) + f" {number}/{total}"
            )
        self._buttons.redraw()
        super().show()

    def draw(self, width: int) -> Sequence[Line]:
        self.news = 0
        if self.stage == "over":
            return turn_lines.summary_lines(self._summary, width)
        attempt, question = self.turn.attempt, self.turn.question
        lines: list[Line] = [
            *turn_lines.question_lines(question, width, turn_lines.cells_that_matter(attempt))
        ]
        if self.stage == "back":
            self.news = len(lines)
            return [*lines, rule("", width), BLANK, *wrapped(question.back, width)]
        for index, (typed, verdict) in enumerate(zip(attempt.answers, attempt.verdicts, strict=True)):
            part = question.parts[index]
            if index + 1 < len(attempt.verdicts) and not (attempt.done and verdict.notes):
                lines += turn_lines.settled_lines(part, typed, verdict, width)
                continue
            self.news = len(lines)
            lines += turn_lines.asking_lines(question, index, width, answered=True)
            lines += [*turn_lines.verdict_lines(part, typed, verdict, width), BLANK]
        if self.stage == "solved":
            self.news = self.news if len(lines) + _SOLUTION_IN_VIEW > self.room else 0
            return lines + turn_lines.solution_lines(question, width)
        if question.parts:
            lines += turn_lines.asking_lines(question, len(attempt.verdicts), width)
            if isinstance(attempt.part, ChoicePart):
                options = turn_lines.option_lines(attempt.part, width, self.picked, self.cursor)
                self.news = self.news or (len(lines) if self.cursor else 0)
                lines += options
            if self._aside[0]:
                self.news = len(lines)
                lines += wrapped(self._aside[0], width, self._aside[1])
        return lines

    def _draw_buttons(self, width: int) -> list[Content]:
        if self.stage == "back":
            days = self.sitting.days_until_due()
            ratings = []
            for (rating, name), style in zip(RATING_NAMES.items(), _RATING_STYLES, strict=True):
                when = (span_text(days[rating]) if days[rating] else "soon") if days else ""
                ratings.append((str(rating), name, when, style))
            return buttons(tuple(ratings), width)
        key, label, remark = {
            "front": ("space", "Show the answer", ""),
            "choosing": ("enter", "Check", ""),
            "over": ("enter", "Done", ""),
        }.get(self.stage) or ("enter", "Next", self.sitting.comes_back() if self.stage == "solved" else "")
        return buttons(((key, label, remark, MUTED),), width)


def practice_screen(title: str, questions: Iterable[Question]) -> StudyScreen:
    return StudyScreen(Sitting(questions), title)
