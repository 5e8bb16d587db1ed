"""What the study and paper screens share: typing an answer, or choosing among options."""

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from quizapp.questions.model import LETTERS, ChoicePart, Part
from quizapp.tui.answer_box import AnswerBox
from quizapp.tui.reading import ReadingPage
from quizapp.tui.turn_lines import letters, picks_in

_TALL = 26


def answering_keys(*own: tuple[str, str, str]) -> list[BindingType]:
    """Keys, action and label. With priority, each key has its effect before the next is sent anywhere."""
    shared = (
        *((f"{key.lower()},{key},{at + 1}", f"pick({at})", "") for at, key in enumerate(LETTERS[:9])),
        ("space", "pick_cursor", ""),
        ("up", "arrow(-1)", ""),
        ("down", "arrow(1)", ""),
    )
    return [Binding(*binding, show=bool(binding[2]), priority=True) for binding in (*own, *shared)]


class AnsweringPage(ReadingPage):
    DEFAULT_CSS = "AnsweringPage > Center { height: 3; overflow: hidden; }"
    AUTO_FOCUS = ""
    FRAME = 5
    """The lines that the heading, the answer box and the footer take."""

    def __init__(self) -> None:
        super().__init__()
        self.choosing: ChoicePart | None = None
        self.picked: set[int] = set()
        self.cursor: int | None = None
        """On no option at first, so that a habitual Space or Enter answers nothing."""
        self.news = 0
        """The line from which the latest key changed the page. `draw` sets it."""

    def body(self) -> ComposeResult:
        self.box = AnswerBox()
        self._box_row = Center(self.box)
        yield from (self.view, self._box_row)

    def ask(self, part: Part | None, given: str = "") -> None:
        """Readies the box or the options. None takes both away."""
        self.choosing = part if isinstance(part, ChoicePart) else None
        self.picked = set(picks_in(part, given))
        self.cursor = min(self.picked, default=None)
        self._box_row.display = typing = bool(part and not self.choosing)
        if part and typing:
            self.box.ask(part, given)
        self.set_focus(self.box if typing else None, scroll_visible=False)

    @property
    def entered(self) -> str:
        """What Enter would submit."""
        if not self.choosing:
            return self.box.typed.strip()
        return letters(self.picked if self.choosing.several or self.cursor is None else [self.cursor])

    def action_submit(self) -> None:
        raise NotImplementedError

    def show(self) -> None:
        self.view.redraw()
        self.on_resize()
        self.view.show_from(self.news, self.room)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("pick", "pick_cursor") or bool(self.choosing)

    def action_pick(self, index: int) -> None:
        if self.choosing and index < len(self.choosing.options):
            self.cursor = index
            if self.choosing.several:
                self.picked ^= {index}
                self.show()
            else:
                self.action_submit()

    def action_pick_cursor(self) -> None:
        if self.cursor is not None:
            self.action_pick(self.cursor)

    def action_arrow(self, step: int) -> None:
        if self.choosing:
            moved = min(step, 0) if self.cursor is None else self.cursor + step
            self.cursor = moved % len(self.choosing.options)
            self.show()
        else:
            self.action_scroll_lines(step)

    def on_resize(self) -> None:
        """In a tall terminal, the answer box stays near the question."""
        height = max(_TALL, len(self.view.lines) + 1)
        if height < self.room:
            self.view.styles.max_height = height
        elif self.view.styles.has_rule("max_height"):  # clearing it forces a layout, even if it is clear
            self.view.styles.max_height = None

    @property
    def room(self) -> int:
        return max(1, self.app.size.height - self.FRAME)
