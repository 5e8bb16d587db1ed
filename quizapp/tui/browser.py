"""The card browser: search as you type, history, suspend, reset, add and edit."""

from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center
from textual.content import Content
from textual.widgets import Input

from quizapp.errors import UserError
from quizapp.library.adding import USUAL_DECK
from quizapp.prose.counting import counted
from quizapp.prose.safe import clean
from quizapp.questions.model import Item, Question, asking
from quizapp.study import history
from quizapp.study.collection import Card, Collection
from quizapp.study.practice import nth_question
from quizapp.study.search import Search, history_lines, state_text
from quizapp.study.shelf import DeckInfo
from quizapp.tui.editing import edit
from quizapp.tui.forms import card_form
from quizapp.tui.lines import Lines
from quizapp.tui.loading import with_fresh_decks
from quizapp.tui.page import Page
from quizapp.tui.problems import ProblemsScreen
from quizapp.tui.render import MUTED, blocks, rule, styled, wrapped
from quizapp.tui.rows import Rows

_WIDEST = 150


class BrowserScreen(Page):
    HELP = """\
Type to search every card's text, id, tags, kind and deck. A card must hold all your words.
`is:new`, `is:due` and `is:suspended` narrow the list.

| Key | Does |
|---|---|
| ↑ ↓ PgUp PgDn | Chooses a card |
| Shift+↑ ↓ | Scrolls its text and history |
| Ctrl+N | Adds a card to a deck of your own |
| Ctrl+O, Enter | Opens one of your cards in `$EDITOR`, at its line |
| Ctrl+S | Suspends the card, or brings it back |
| Ctrl+R | Resets it to new. Its history stays in the log |
| Ctrl+Z | Undoes a reset |
"""
    DEFAULT_CSS = f"""
    BrowserScreen > Center {{ height: 3; }}
    BrowserScreen Input, BrowserScreen Input:focus {{
        width: 100%; max-width: {_WIDEST}; margin: 0 2; padding: 0 1;
        border: round $primary; background: $background; background-tint: $foreground 0%;
    }}
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "add", "Add"),
        Binding("ctrl+o,enter", "edit", "Edit", priority=True),
        Binding("ctrl+s", "suspend", "Suspend"),
        Binding("ctrl+r", "reset", "Reset"),
        Binding("ctrl+z", "undo", "Undo"),
        Binding("shift+down", "scroll_card(1)", show=False),
        Binding("shift+up", "scroll_card(-1)", show=False),
        *Rows.keys(),
    ]

    def __init__(self, collection: Collection, deck: DeckInfo | None = None) -> None:
        super().__init__()
        self.collection = collection
        self._start = deck.name if deck else ""
        self._adding_to = deck.name if deck and not deck.built_in else USUAL_DECK
        self._card = lru_cache(maxsize=500)(collection.card)
        self._search = Search(collection, collection.select())
        self._found = self._search.find(self._start)
        self._resets: list[history.EventReference] = []
        self.rows = Rows(self._draw_row, len(self._found), _WIDEST)
        self.detail = Lines(self._draw_detail, _WIDEST)

    def body(self) -> ComposeResult:
        self.box = Input(clean(self._start), placeholder="Search all cards")
        self.box.cursor_blink = False
        yield from (Center(self.box), self.rows, self.detail)

    @property
    def card(self) -> Card | None:
        return self._card(self._found[self.rows.cursor]) if self._found else None

    def on_mount(self) -> None:
        self.on_rows_moved()

    def on_input_changed(self) -> None:
        self._found = self._search.find(self.box.value)
        self.rows.show(len(self._found), 0)

    def on_rows_moved(self) -> None:
        self.set_heading("Browse", counted(len(self._found), "card"))
        self.detail.redraw()
        self.detail.show_from(0)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        card = self.card
        return {
            "edit": bool(card and not card.holder.built_in),
            "suspend": bool(card),
            "reset": bool(card and card.due),
            "undo": bool(self._resets),
        }.get(action, True)

    def action_move(self, steps: int, pages: bool = False) -> None:
        self.rows.move(steps, pages)

    def action_scroll_card(self, lines: int) -> None:
        self.detail.scroll_relative(y=lines, animate=False)

    def action_suspend(self) -> None:
        if self.card:
            history.record_action(
                self.collection, self.card, "unsuspend" if self.card.suspended else "suspend"
            )
            self._changed()

    def action_reset(self) -> None:
        if self.card:
            self._resets.append(history.record_action(self.collection, self.card, "reset"))
            self._changed()

    def action_undo(self) -> None:
        history.undo_events(self.collection, self._resets[-1:])
        self._resets.pop()
        self._changed()

    def action_add(self) -> None:
        self.app.push_screen(card_form(self.collection, self._adding_to), self._added)

    def action_edit(self) -> None:
        if card := self.card:
            edit(self.quiz_app, card.holder.path, card.item.line)
            with_fresh_decks(self, self.collection, lambda: self._edited(card))

    def _edited(self, card: Card) -> None:
        if (deck := self.collection.decks.get(card.holder.key)) and deck.problems:
            self.app.push_screen(ProblemsScreen(self.collection), lambda _: self._reload(card.key))
        else:
            self._reload(card.key)

    def _added(self, saved: object) -> None:
        def show_it() -> None:
            newest = self.collection.db.value("SELECT max(key) FROM cards")
            self._reload(newest)
            if self.card:
                self._adding_to = self.card.deck

        if saved:
            with self.reporting():
                with_fresh_decks(self, self.collection, show_it)

    def _reload(self, key: int) -> None:
        """Keeps the cursor on a card, clearing the search if that no longer finds it."""
        self._search = Search(self.collection, self.collection.select())
        self._card.cache_clear()
        self._found = self._search.find(self.box.value)
        if key not in self._found and self._card(key):
            with self.prevent(Input.Changed):
                self.box.value = ""
            self._found = self._search.find("")
        self.rows.show(len(self._found), self._found.index(key) if key in self._found else self.rows.cursor)

    def _changed(self) -> None:
        self._card.cache_clear()
        self.rows.move(0)

    def _draw_row(self, index: int, width: int) -> Content:
        card = self._card(self._found[index])
        if not card:
            return Content.styled("(no longer in its deck)", MUTED)
        state = state_text(card, self.collection.today)
        style = {"new": "$text-primary", "due": "$text-accent", "suspended": "$text-error"}.get(state, MUTED)
        right = Content.assemble((f" {card.item.kind:>8}" * (width > 50), MUTED), (f" {state:>13}", style))
        front = styled(" ".join(_example(card.item).prompt[:400].split()))
        if card.item.kind == "exercise":  # their stories are alike
            front = Content.styled(clean(f"{card.item.id}  "), "$text-secondary") + front
        return front.truncate(max(1, width - right.cell_length), ellipsis=True, pad=True) + right

    def _draw_detail(self, width: int) -> list[Content]:
        card = self.card
        if not card:
            return [rule("", width), Content.styled("No card matches.", MUTED)]
        example = _example(card.item)
        where = "  ".join(
            [f"{card.deck}:{card.item.line}", f"id {card.item.id}", *(f"#{tag}" for tag in card.item.tags)]
        )
        lines = [rule("", width), *wrapped(example.prompt, width, "bold")]
        lines += blocks([*example.tables, *map(asking, example.parts)] or filter(None, [example.back]), width)
        lines += [*wrapped(Content.styled(clean(where), MUTED), width), rule("History", width)]
        for line in history_lines(self.collection, card):
            lines += wrapped(Content(clean(line)), width)
        return lines


@lru_cache(maxsize=200)
def _example(item: Item) -> Question:
    """An exercise shows one of its variants, and a cloze its whole text."""
    if item.kind in ("exercise", "cloze"):
        with suppress(UserError):
            return nth_question(item, "browser", 0)
    return Question(item.id, item.front, item.back)
