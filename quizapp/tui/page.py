"""What every screen has: a heading, a footer of keys, F1 help and Escape."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from quizapp.errors import UserError
from quizapp.prose.markup import plain
from quizapp.tui.app import QuizApp
from quizapp.tui.lines import Lines, clickable

_FULL_WIDTH = 1000


class Page(Screen[object]):
    HELP = ""
    """Markdown."""
    DEFAULT_CSS = """
    Page { background: $background; }
    Page > #heading { dock: top; height: 1; background: $panel; overflow: hidden; }
    Page > #keys { dock: bottom; height: auto; max-height: 2; background: $surface; overflow: hidden; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "Help"),
        Binding("escape", "leave", "Back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._heading_text: tuple[str, str | Content] = ("", "")
        self._keys_shown: list[tuple[str, str, str]] = []
        self._heading = Lines(self._draw_heading, _FULL_WIDTH, "heading")
        self._keys = Lines(self._draw_keys, _FULL_WIDTH, "keys")

    @property
    def quiz_app(self) -> QuizApp:
        return cast(QuizApp, self.app)

    def body(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield from self.body()
        yield self._keys

    def on_mount(self) -> None:
        self.refresh_bindings()

    def set_heading(self, left: str, right: str | Content = "") -> None:
        if (left, right) != self._heading_text:
            self._heading_text = left, right
            if self._heading.is_mounted:
                self._heading.redraw()

    def refresh_bindings(self) -> None:
        """At once, so that the footer changes in the same frame as the rest."""
        if self._keys.is_mounted and (keys := self._keys_to_show()) != self._keys_shown:
            self._keys_shown = keys
            self._keys.redraw()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Shows an error as a notice. Key actions do this by themselves."""
        try:
            yield
        except (UserError, OSError) as error:
            self.quiz_app.complain(error)

    def leave(self, result: object = None) -> None:
        if len(self.app.screen_stack) == 1:
            self.app.exit()
        elif self.is_active:
            self.dismiss(result)

    def action_leave(self) -> None:
        self.app.clear_notifications()
        self.leave()

    def action_help(self) -> None:
        from quizapp.tui.help import HelpScreen

        self.app.push_screen(HelpScreen(self._heading_text[0], self.HELP))

    def _draw_heading(self, width: int) -> list[Content]:
        left, right = self._heading_text
        status = Content(plain(right)) if isinstance(right, str) else right
        name = Content.assemble(("quizapp", "bold $primary"), ("  ›  " if left else "", "dim"))
        title = Content.styled(" ".join(plain(left).split()), "bold")
        room = max(width // 3, width - status.cell_length - 1)
        start = name + title if name.cell_length + title.cell_length <= room or not left else title
        return [Content.assemble(start.truncate(room, ellipsis=True, pad=True), " ", status)]

    def _keys_to_show(self) -> list[tuple[str, str, str]]:
        shown: dict[str, tuple[str, str, str]] = {}
        for _, binding, enabled, _ in self.active_bindings.values():
            if binding.show and enabled and binding.description:
                shown.setdefault(
                    binding.action, (binding.key, self.app.get_key_display(binding), binding.description)
                )
        return sorted(shown.values(), key=lambda key: {"f1": 1, "escape": 2}.get(key[0], 0))

    def _draw_keys(self, width: int) -> list[Content]:
        self._keys_shown = self._keys_shown or self._keys_to_show()
        labels = [
            clickable(
                Content.assemble((display, "bold $accent"), f" {description}"), f"app.simulate_key({key!r})"
            )
            for key, display, description in self._keys_shown
        ]
        while len(lines := _packed(labels, width)) > 2 and len(labels) > 2:
            del labels[-3]  # Help, which lists them all, and the way out come last and stay
        return lines


def _packed(labels: list[Content], width: int) -> list[Content]:
    lines = labels[:1]
    for label in labels[1:]:
        if lines[-1].cell_length + 2 + label.cell_length > width:
            lines.append(label)
        else:
            lines[-1] += "  " + label
    return lines
