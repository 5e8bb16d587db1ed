"""F1: what the keys of a screen do."""

from collections.abc import Sequence

from rich.markdown import Markdown

from quizapp.tui.lines import Line
from quizapp.tui.reading import ReadingPage

_EVERYWHERE = "\n\nThe keys in the footer can be clicked. Ctrl+C quits from anywhere."


class HelpScreen(ReadingPage):
    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._text = text + _EVERYWHERE
        self.set_heading(f"Help: {title}" if title else "Help")

    def draw(self, width: int) -> Sequence[Line]:
        console = self.app.console
        return [
            [],
            *console.render_lines(Markdown(self._text), console.options.update(width=width, height=None)),
        ]

    def action_help(self) -> None:
        self.leave()
