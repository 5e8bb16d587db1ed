"""Picking a file of predictions to score."""

from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from quizapp.errors import UserError
from quizapp.scoring.browse import Entry, browse
from quizapp.scoring.wording import shown
from quizapp.tui.page import Page
from quizapp.tui.score_report import ReportScreen

_MOST_LISTED = 300


class PathBox(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Open")]


class ScoreScreen(Page):
    HELP = """\
Choose a CSV, TSV or Excel file that has one row for each case, with a column of actual values and a \
column of your model's predictions.

| Key | Does |
|---|---|
| Letters | Narrow the list. You can also type or paste a path |
| ↑ ↓ | Chooses a file or a folder; `..` is the folder above |
| Enter | Opens it |
| Esc | Goes back |
"""
    DEFAULT_CSS = """
    ScoreScreen {
        align-horizontal: center;
        & #picker { max-width: 104; }
        & #folder { margin: 1 2 0 2; color: $text-muted; }
        & Input { margin: 0 1; }
        & OptionList { height: 1fr; margin: 0 2; background: $background; }
        & OptionList > .option-list--option-highlighted { text-style: bold reverse; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')", "Choose", key_display="↑↓", priority=True),
        Binding("down", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._here = Path()
        self._entries: list[Entry] = []
        self._typed = PathBox(placeholder="Type part of a name, or a path")
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def body(self) -> ComposeResult:
        yield Vertical(Static(id="folder", markup=False), self._typed, self._list, id="picker")

    def on_mount(self) -> None:
        self.set_heading("Score your predictions", "Choose a file")
        self._typed.focus()
        self._fill()

    def on_input_changed(self) -> None:
        self._fill()

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        if self._list.highlighted is None:
            return
        entry = self._entries[self._list.highlighted]
        if entry.is_folder:
            self._here, self._typed.value = entry.path, ""
            self._fill()
        else:
            self.app.push_screen(ReportScreen(entry.path))

    def _fill(self) -> None:
        try:
            folder, entries = browse(self._here, self._typed.value)
            status = f"In {folder}"
            if len(entries) > _MOST_LISTED:
                status += f": the first {_MOST_LISTED} of {len(entries):,}"
            elif all(entry.is_folder for entry in entries):
                status = f"No {'matching ' * bool(self._typed.value)}CSV, TSV or Excel file in {folder}"
        except UserError as error:
            status, entries = str(error), []
        self._entries = entries[:_MOST_LISTED]
        self.query_one("#folder", Static).update(shown(status, 300))
        self._list.set_options(
            Content(shown(each.name, 200) + "/" * each.is_folder) for each in self._entries
        )
        self._list.highlighted = 0 if entries else None
