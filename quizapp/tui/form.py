"""A small form: a few labelled boxes, which stays open until what is typed is accepted."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalScroll
from textual.content import Content
from textual.widgets import Input

from quizapp.errors import UserError
from quizapp.prose.safe import clean
from quizapp.tui.lines import COLUMN, Lines
from quizapp.tui.page import Page
from quizapp.tui.render import BLANK, wrapped


class FormScreen(Page):
    """`accept` gets the text under each label, and raises `UserError` to keep the form open."""

    HELP = "Enter moves to the next box, and saves from the last. Ctrl+S saves from any. Esc cancels."
    DEFAULT_CSS = f"""
    FormScreen > #about {{ height: auto; max-height: 40%; overflow: hidden; }}
    FormScreen > VerticalScroll {{ scrollbar-size-vertical: 1; }}
    FormScreen Input, FormScreen Input:focus {{
        width: 100%; max-width: {COLUMN}; margin: 0 2; padding: 0 1; background: $background;
        border: round $foreground 30%; border-title-color: $foreground; background-tint: $foreground 0%;
    }}
    FormScreen Input:focus {{ border: round $primary; }}
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "Next", priority=True),
        Binding("enter", "finish", "Save", priority=True),
        Binding("ctrl+s", "save", "Save"),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("up", "app.focus_previous", show=False, priority=True),
        Binding("escape", "leave", "Cancel"),
    ]

    def __init__(
        self, title: str, about: str, fields: Mapping[str, str], accept: Callable[[list[str]], None]
    ) -> None:
        super().__init__()
        self.set_heading(title)
        self._fields = fields
        self._accept = accept
        self._about = about
        self._error = ""
        self.boxes: list[Input] = []
        self.note = Lines(self._draw_note, id="about")

    def body(self) -> ComposeResult:
        self.boxes = [Input(clean(value)) for value in self._fields.values()]
        for box, label in zip(self.boxes, self._fields, strict=True):
            box.border_title = Content(label)
        yield self.note
        yield VerticalScroll(*map(Center, self.boxes), can_focus=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_last = self.focused in self.boxes[-1:]
        return {"go_on": not on_last, "finish": on_last, "save": not on_last}.get(action, True)

    def action_go_on(self) -> None:
        self.focus_next()

    def action_finish(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        try:
            self._accept([box.value.strip() for box in self.boxes])
        except UserError as error:
            self._error = f"✗ {error}"
            self.note.redraw()
        else:
            self.leave(True)

    def _draw_note(self, width: int) -> list[Content]:
        text = Content.styled(clean(self._error), "$text-error") if self._error else self._about
        return [BLANK, *wrapped(text, width), BLANK]
