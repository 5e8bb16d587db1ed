"""The progress screen."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from quizapp.study.collection import Collection
from quizapp.study.practice import pick_weak
from quizapp.study.progress import measure
from quizapp.study.progress_text import sections
from quizapp.study.sitting import Sitting
from quizapp.tui.lines import Line
from quizapp.tui.reading import ReadingPage
from quizapp.tui.render import BLANK, rule, wrapped
from quizapp.tui.study import StudyScreen


class ProgressScreen(ReadingPage):
    HELP = """\
**Mastery** is the share of a deck that you would recall today, as the scheduler predicts it.

**True retention** is the share that you did recall, of cards that you had last seen on an earlier day.
It should lie near the desired retention in your settings.

| Key | Does |
|---|---|
| w | Drills the questions behind your recurring mistakes |
| ↑ ↓ PgUp PgDn | Scrolls |
"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "weak", "Drill my mistakes"),
        Binding("down", "scroll_lines(1)", "Scroll", key_display="↑↓"),
    ]

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._progress = measure(collection, collection.select())
        self.set_heading("Progress")

    def draw(self, width: int) -> Sequence[Line]:
        lines = []
        for title, rows in sections(self._progress, width):
            lines += [BLANK, rule(title, width)]
            for row in rows:
                shaded = Content(row).highlight_regex("[░▒▓█━]+", style="$primary")
                lines += wrapped(shaded.highlight_regex("·+", style="$foreground 25%"), width)
        return lines

    def action_weak(self) -> None:
        keys = pick_weak(self._collection, self._collection.select(), None)
        self.app.push_screen(
            StudyScreen(Sitting.drill(self._collection, keys), "Your mistakes"), self._returned
        )

    def _returned(self, _: object) -> None:
        with self.reporting():
            self._progress = measure(self._collection, self._collection.select())
        self.view.redraw()
