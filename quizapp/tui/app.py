"""The application around the screens: themes, quitting, and errors as notices."""

import asyncio
import gc
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen
from textual.theme import Theme

from quizapp.errors import UserError
from quizapp.library.locations import data_folder
from quizapp.prose.safe import clean
from quizapp.study.settings import load_settings

_THEMES = {
    "dark": Theme(
        "quizapp-dark",
        primary="#6ea8fe",
        secondary="#5fd0c5",
        accent="#f2b661",
        warning="#f2b661",
        error="#ff7b84",
        success="#6fd49a",
        foreground="#dde3ee",
        background="#12161f",
        surface="#1b212e",
        panel="#242c3d",
    ),
    "light": Theme(
        "quizapp-light",
        primary="#1f5fc4",
        secondary="#0b7a70",
        accent="#a35a00",
        warning="#a35a00",
        error="#c0262f",
        success="#157a3f",
        foreground="#1d2330",
        background="#fbfaf7",
        surface="#efede7",
        panel="#e1e4ec",
        dark=False,
    ),
}
_TERMINAL_COLOURS = "ansi-dark"


class QuizApp(App[None]):
    TITLE = "quizapp"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, first_screen: Screen[Any]) -> None:
        super().__init__()
        self._first_screen = first_screen
        self.animation_level = "none"
        for theme in _THEMES.values():
            self.register_theme(theme)
        self.use_theme(load_settings(data_folder()).theme)

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen

    def use_theme(self, name: str) -> None:
        self.theme = _THEMES[name].name if name in _THEMES else _TERMINAL_COLOURS

    def complain(self, problem: object) -> None:
        self.clear_notifications()
        self.notify(clean(str(problem)), severity="error", timeout=7, markup=False)

    async def on_event(self, event: events.Event) -> None:
        """Keys come in bursts over a slow link, and Enter must not overtake the digits before it."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            for node in (self.screen, self.focused):
                if node and node.call_later((caught_up := asyncio.Event()).set):
                    with suppress(TimeoutError):  # it may close first
                        await asyncio.wait_for(caught_up.wait(), 1)
        await super().on_event(event)

    async def run_action(
        self,
        action: str | ActionParseResult,
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """A key that meets a full disk, say, shows why and leaves the app as it was."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except (UserError, OSError) as error:
            self.complain(error)
            return True

    def on_ready(self) -> None:
        if not self.is_headless:
            threading.Thread(target=_warm_up).start()


def _warm_up() -> None:
    """Loads what a first answer needs while the learner reads the first screen."""
    for name in ("questions.variants", "plots.charts", "plots.terminal", "lab.own", "study.projection"):
        import_module(f"quizapp.{name}")
    import_module("pydantic_core")
    gc.freeze()  # or the collector walks all that was imported in the middle of a key press
    gc.set_threshold(2000)


def run_app(first_screen: Screen[Any]) -> None:
    app = QuizApp(first_screen)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
