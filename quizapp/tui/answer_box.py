"""Where an answer is typed. Its border shows what a sum comes to, so that it doubles as a calculator."""

from textual.content import Content
from textual.widgets import Input

from quizapp.prose.safe import clean
from quizapp.questions.model import NumberPart, Part
from quizapp.tui.lines import COLUMN


class AnswerBox(Input):
    DEFAULT_CSS = f"""
    AnswerBox, AnswerBox:focus {{
        width: 100%; max-width: {COLUMN}; margin: 0 2; padding: 0 1;
        border: round $primary; background: $background; background-tint: $foreground 0%;
        border-subtitle-color: $text-accent; border-subtitle-style: bold; border-subtitle-align: left;
    }}
    """

    def __init__(self) -> None:
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self._part: Part | None = None

    def ask(self, part: Part, text: str = "") -> None:
        self._part = part
        self.placeholder = (
            "A number, or a sum such as 30/(30+20)" if isinstance(part, NumberPart) else "A formula"
        )
        self.value = text
        self.cursor_position = len(text)

    @property
    def typed(self) -> str:
        return clean(self.value)

    def watch_value(self, value: str) -> None:
        shown = ""
        if self._part and value:
            from quizapp.questions.marking import preview

            shown = preview(self._part, value)
        self.border_subtitle = Content(shown)
