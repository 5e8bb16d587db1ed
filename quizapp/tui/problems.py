"""What is wrong with the decks, and where."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from quizapp.prose.safe import clean
from quizapp.study.collection import Collection
from quizapp.tui.editing import edit
from quizapp.tui.lines import Line
from quizapp.tui.loading import with_fresh_decks
from quizapp.tui.reading import ReadingPage
from quizapp.tui.render import BLANK, MUTED, wrapped

_SHOWN = 200


class ProblemsScreen(ReadingPage):
    HELP = """\
A flawed card is left out until you mend it, and keeps its history. `quizapp check` looks deeper.

Enter opens the first problem in `$EDITOR`, at its line.
"""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "edit", "Edit the first")]

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self.set_heading("Problems")

    def draw(self, width: int) -> Sequence[Line]:
        lines = []
        for problem in self._collection.problems[:_SHOWN]:
            lines += [BLANK, *wrapped(Content.styled(clean(f"{problem.file}:{problem.line}"), MUTED), width)]
            lines += wrapped(Content(clean(problem.message)), width)
        return lines

    def action_edit(self) -> None:
        for problem in self._collection.problems[:1]:
            edit(self.quiz_app, Path(problem.file), problem.line)
        with_fresh_decks(self, self._collection, self._edited)

    def _edited(self) -> None:
        self.view.redraw() if self._collection.problems else self.call_later(self.leave)
