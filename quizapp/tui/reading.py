"""A screen that is one scrolling page of text."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from quizapp.tui.lines import Line, Lines
from quizapp.tui.page import Page


class ReadingPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_lines(1)", show=False),
        Binding("up", "scroll_lines(-1)", show=False),
        Binding("pagedown", "scroll_pages(1)", show=False),
        Binding("pageup", "scroll_pages(-1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.view = Lines(self.draw)

    def draw(self, width: int) -> Sequence[Line]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.view

    def action_scroll_lines(self, lines: int) -> None:
        self.view.scroll_relative(y=lines, animate=False, immediate=True)

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_lines(pages * max(1, self.view.size.height - 2))
