"""Picking up changed decks from inside the app, with a progress bar."""

from collections.abc import Callable, Sequence

from textual.content import Content

from quizapp.errors import UserError
from quizapp.prose.safe import clean
from quizapp.study.collection import Collection
from quizapp.tui.lines import Line
from quizapp.tui.page import Page
from quizapp.tui.reading import ReadingPage
from quizapp.tui.render import BLANK, meter


class LoadingScreen(ReadingPage):
    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._stage = "Reading decks", 0.0

    def on_mount(self) -> None:
        self.set_interval(0.1, self.view.redraw)
        self.run_worker(self._load, thread=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False  # the worker has the database

    def draw(self, width: int) -> Sequence[Line]:
        return [BLANK, Content(clean(self._stage[0])), meter(self._stage[1], width)]

    def _load(self) -> None:
        try:
            self._collection.refresh(self._report)
        except UserError as error:
            self.quiz_app.complain(error)
        self.app.call_later(self.leave)

    def _report(self, stage: str, done: int, total: int) -> None:
        self._stage = stage, done / total


def with_fresh_decks(page: Page, collection: Collection, then: Callable[[], None]) -> None:
    def go_on(_: object = None) -> None:
        with page.reporting():
            then()

    if collection.is_stale:
        page.app.push_screen(LoadingScreen(collection), go_on)
    else:
        collection.refresh()
        go_on()
