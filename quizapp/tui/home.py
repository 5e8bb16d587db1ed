"""The home screen: the decks, what is due in each, and the way to everything else."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from quizapp.prose.counting import counted
from quizapp.study.agenda import Counts, count_cards, due_today, new_today
from quizapp.study.collection import Collection
from quizapp.study.selection import Selection
from quizapp.study.shelf import DeckInfo
from quizapp.tui.lines import Lines
from quizapp.tui.loading import with_fresh_decks
from quizapp.tui.page import Page
from quizapp.tui.render import BLANK, MUTED, meter, styled, wrapped
from quizapp.tui.rows import Rows

_NUMBERS = "{:>7}{:>7}{:>9}"
_METER = 12
_LOW = 18


class HomeScreen(Page):
    HELP = """\
**New** cards are those you have not seen, **due** ones are ready for review,
and **learned** ones are resting.

| Key | Does |
|---|---|
| ↑ ↓ | Chooses a deck, or all of them |
| Enter | Studies what is due, then today's new material |
| d | Drills ten questions, and moves no due date |
| t | Starts a timed mock paper |
| l | Opens the lab: move thresholds, splits, outliers and intervals |
| p | Shows your progress and recurring mistakes |
| b | Browses, adds and edits cards |
| e | Sets an exam date for the deck |
| o | Scores your own model's predictions |
| s | Changes the settings |
| ! | Lists the problems in your decks, if there are any |
| q, Esc | Quits |

Your own decks go in the `decks` folder of your data folder.
`quizapp import FILE` brings them from Anki or a spreadsheet.
"""
    DEFAULT_CSS = """
    HomeScreen { align-vertical: middle; }
    HomeScreen > #today { height: auto; overflow: hidden; }
    HomeScreen > #about { height: 2; overflow: hidden; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "study", "Study"),
        Binding("d", "drill", "Drill"),
        Binding("t", "mock", "Mock exam"),
        Binding("l", "lab", "Lab"),
        Binding("p", "progress", "Progress"),
        Binding("b", "browse", "Browse"),
        Binding("e", "exam", "Exam date"),
        Binding("o", "score", "Own data"),
        Binding("s", "settings", "Settings"),
        Binding("exclamation_mark", "problems", "Problems"),
        Binding("escape,q", "leave", "Quit", key_display="q"),
        *Rows.keys("home", "end", "j", "k"),
    ]

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self.collection = collection
        self._count()
        self.today = Lines(self._draw_today, id="today")
        self.rows = Rows(self._draw_row, len(self._counts))
        self._about = Lines(self._draw_about, id="about")

    def body(self) -> ComposeResult:
        yield from (self.today, self.rows, self._about)

    @property
    def deck(self) -> DeckInfo | None:
        return self._decks[self.rows.cursor]

    @property
    def selection(self) -> Selection:
        """All decks, if the chosen one has just gone."""
        key = self.deck and self.deck.key
        return Selection((key,)) if key in self.collection.decks else self.collection.select()

    def on_mount(self) -> None:
        self.rows.styles.max_height = len(self._counts) + 1
        self.set_interval(60, self._recount)

    def on_resize(self) -> None:
        self._about.display = self.size.height >= _LOW
        self.today.redraw()

    def _recount(self) -> None:
        """The day may have rolled over, or another terminal have been used."""
        if self.is_active:
            self._returned(None)

    def on_rows_moved(self) -> None:
        self._about.redraw()

    def on_rows_chosen(self) -> None:
        with self.reporting():
            self.action_study()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "problems" or bool(self.collection.problems)

    def action_move(self, steps: int, pages: bool = False) -> None:
        self.rows.move(steps, pages)

    def action_study(self) -> None:
        from quizapp.study.sitting import Sitting
        from quizapp.tui.study import StudyScreen

        self._open(lambda: StudyScreen(Sitting.review(self.collection, self.selection), "Review"))

    def action_drill(self) -> None:
        from quizapp.study.practice import pick
        from quizapp.study.sitting import Sitting
        from quizapp.tui.study import StudyScreen

        collection = self.collection
        self._open(
            lambda: StudyScreen(
                Sitting.drill(collection, pick(collection, self.selection, None, None)), "Drill"
            )
        )

    def action_mock(self) -> None:
        from quizapp.study.mock import mock_paper
        from quizapp.study.practice import pick
        from quizapp.tui.paper import PaperScreen

        def paper() -> PaperScreen:
            keys = pick(self.collection, self.selection, None, None, marked_only=True)
            return PaperScreen(mock_paper(self.collection, keys))

        self._open(paper)

    def action_lab(self) -> None:
        from quizapp.tui.lab import LabScreen

        self.app.push_screen(LabScreen())

    def action_score(self) -> None:
        from quizapp.tui.score import ScoreScreen

        self.app.push_screen(ScoreScreen())

    def action_progress(self) -> None:
        from quizapp.tui.progress import ProgressScreen

        self._open(lambda: ProgressScreen(self.collection))

    def action_browse(self) -> None:
        from quizapp.tui.browser import BrowserScreen

        self._open(lambda: BrowserScreen(self.collection, self.deck))

    def action_problems(self) -> None:
        from quizapp.tui.problems import ProblemsScreen

        self._open(lambda: ProblemsScreen(self.collection))

    def action_settings(self) -> None:
        from quizapp.tui.forms import settings_form

        self._open(lambda: settings_form(self.collection, self.quiz_app))

    def action_exam(self) -> None:
        from quizapp.tui.forms import exam_form

        self._open(lambda: exam_form(self.collection, self.selection.decks))

    def _open(self, screen: Callable[[], Screen[object]]) -> None:
        def push() -> None:
            self.app.push_screen(screen(), self._returned)

        with_fresh_decks(self, self.collection, push)

    def _returned(self, _: object) -> None:
        with self.reporting():
            with_fresh_decks(self, self.collection, self._show)

    def _show(self) -> None:
        self._count()
        self.rows.styles.max_height = len(self._counts) + 1
        self.rows.show(len(self._counts), self.rows.cursor)
        self.today.redraw()
        self.refresh_bindings()

    def _count(self) -> None:
        collection, everything = self.collection, self.collection.select()
        counts = [count_cards(collection, everything.within(key)) for key in everything.decks]
        self._decks = [None, *(collection.decks[key] for key in everything.decks)]
        self._counts = [Counts(*map(sum, zip(*counts, strict=True))), *counts]
        self._plan = len(due_today(collection, everything)), len(new_today(collection, everything))
        self._warning = collection.warning
        self._exams: list[str] = []
        if any(deck.exam for deck in collection.decks.values()):
            from quizapp.study.exams import outlooks

            self._exams = [str(exam) for exam in outlooks(collection)]

    def _draw_today(self, width: int) -> list[Content]:
        due, new = self._plan
        plan = Content.assemble(
            ("Today: ", "bold"),
            (f"{due:,} to review", "$text-accent"),
            " and ",
            (f"{new:,} new", "$text-primary"),
        )
        lines = [BLANK, plan if due or new else Content.styled("✓ All done for today", "bold $text-success")]
        lines += [line for exam in self._exams[:2] for line in wrapped(exam, width, "$text-secondary")]
        if self._warning:
            lines += wrapped(self._warning, width, "$text-warning")
        if problems := len(self.collection.problems):
            warning = f"! Your decks have {counted(problems, 'problem')}. Press ! to see where."
            lines += wrapped(warning, width, "$text-error")
        numbers = _NUMBERS.format("New", "Due", "Learned") + " " * self._meter_room(width - 2)
        lines = [*lines, BLANK] if self.app.size.height >= _LOW else lines[1:3]
        return [*lines, Content.styled(f"  Deck{numbers:>{max(0, width - 6)}}", MUTED)]

    def _draw_row(self, index: int, width: int) -> Content:
        deck, counts = self._decks[index], self._counts[index]
        title = styled(deck.title) if deck else Content.styled("All decks", "bold")
        if deck and deck.exam:
            title += Content.styled("  exam", "$text-secondary")
        if deck and deck.problems:
            title = Content.styled("! ", "bold $text-error") + title
        numbers = Content.assemble(
            (f"{counts.new:>7,}", "$text-primary" if counts.new else MUTED),
            (f"{counts.due:>7,}", "bold $text-accent" if counts.due else MUTED),
            (f"{counts.learned:>9,}", "$text-success" if counts.learned else MUTED),
        )
        if self._meter_room(width):
            numbers += "  " + meter(counts.learned / (counts.cards or 1), _METER)
        return title.truncate(max(1, width - numbers.cell_length), ellipsis=True, pad=True) + numbers

    def _draw_about(self, width: int) -> list[Content]:
        if not self.deck:
            return wrapped("Enter starts today's study: what is due, then new material.", width, MUTED)
        return wrapped(self.deck.description or str(self.deck.path), width, MUTED)[:2]

    @staticmethod
    def _meter_room(width: int) -> int:
        return _METER + 2 if width >= 68 else 0
