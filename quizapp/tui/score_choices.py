"""The lists and boxes that stand for the options of `quizapp score`."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, ItemGrid
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Label, Select

from quizapp.errors import UserError
from quizapp.scoring.column_names import ACTUAL, PREDICTED, SCORE
from quizapp.scoring.layout import Layout, layout_named
from quizapp.scoring.numbers import is_number, read_number
from quizapp.scoring.request import CLASSIFICATION, DECIMAL_MARKS, REGRESSION, TASKS, Request
from quizapp.scoring.results import Scored, ScoredAmounts, ScoredClasses
from quizapp.scoring.wording import shown

_LISTS = (ACTUAL, PREDICTED, "task", SCORE, "positive", "sheet", "decimal")
_MOST_LISTED = 2000
_BOXES = {"beta": "1", "threshold": "0.5", "predictors": "for adjusted R²"}
_ONLY_FOR = dict.fromkeys((SCORE, "positive", "beta", "threshold"), CLASSIFICATION) | {
    "predictors": REGRESSION
}


class Choices(ItemGrid):
    """Each is named after a field of `Request`. A blank one is worked out from the file."""

    DEFAULT_CSS = """
    Choices {
        height: auto; width: 100%; max-width: 104; margin-top: 1; padding: 0 2; grid-gutter: 0 2;
        overflow-y: auto; scrollbar-size-vertical: 1;
        & > Horizontal { height: 1; }
        & > Horizontal > Label { width: 11; color: $text-muted; }
        & > Horizontal:focus-within > Label { color: $text; text-style: bold reverse; }
        & Select, & Input { width: 1fr; }
        & SelectCurrent Static#label { color: $text; text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """

    class Changed(Message):
        pass

    def __init__(self) -> None:
        super().__init__(min_column_width=34)
        self.display = False
        self._lists = {name: Select[str]([], prompt="auto", compact=True, id=name) for name in _LISTS}
        self._boxes = {name: Input(placeholder=hint, compact=True, id=name) for name, hint in _BOXES.items()}
        self._applied = [""] * len(_BOXES)
        self._offered: dict[str, dict[str, str]] = {}

    def compose(self) -> ComposeResult:
        for name, control in (*self._lists.items(), *self._boxes.items()):
            yield Horizontal(Label(name.title()), control, id=f"{name}-row")

    def request(self) -> Request:
        asked: dict[str, Any] = {name: each.selection for name, each in self._lists.items()}
        for name, box in self._boxes.items():
            if box.value.strip() and self._applies(name, asked["task"]):
                if not is_number(box.value):
                    raise UserError(f"{name.title()} must be a number.")
                asked[name] = read_number(box.value.replace(",", "."), ".")
        if asked.get("predictors", 0) % 1:
            raise UserError("Predictors must be a whole number.")
        if "predictors" in asked:
            asked["predictors"] = int(asked["predictors"])
        return Request(**{name: value for name, value in asked.items() if self._applies(name, asked["task"])})

    def show(self, layouts: Sequence[Layout], scored: Scored | None) -> None:
        """Offers what the file has, and says what was chosen automatically."""
        if not layouts:
            return
        self.display = True
        names = layout_named(layouts, self._lists["sheet"].selection).header.cells
        # A column goes by its number where its name is missing or repeated.
        columns = {
            name if name and names.count(name) == 1 else str(place): name or f"column {place}"
            for place, name in enumerate(names[:_MOST_LISTED], 1)
        }
        offers = dict.fromkeys((ACTUAL, PREDICTED, SCORE), columns)
        offers["task"] = {task: task for task in TASKS}
        offers["decimal"] = {mark: name for name, mark in DECIMAL_MARKS.items()}
        offers["sheet"] = {each.table.sheet: each.table.sheet for each in layouts}
        used = {"sheet": layouts[0].table.sheet}
        if scored:
            used |= scored.data.source.columns
            used["task"] = REGRESSION if isinstance(scored, ScoredAmounts) else CLASSIFICATION
        if isinstance(scored, ScoredClasses):
            offers["positive"] = {label: label for label in scored.data.labels}
            used["positive"] = scored.positive or ""
        for name, select in self._lists.items():
            if name in offers and offers[name] != self._offered.get(name):
                self._offer(name, offers[name])
            automatic = used.get(name) and select.is_blank()
            prompt = f"{shown(used[name], 30)} (auto)" if automatic else "auto"
            select.prompt = prompt.replace("[", "(").replace("]", ")")  # A prompt is always read as markup.
        self._hide_unneeded(used.get("task"), scored, len(layouts))

    def _offer(self, name: str, options: dict[str, str]) -> None:
        select, self._offered[name] = self._lists[name], options
        chosen = select.selection
        with select.prevent(Select.Changed):
            select.set_options((Content(shown(text)), value) for value, text in options.items())
            if chosen in options:
                select.value = chosen

    def _hide_unneeded(self, task: str | None, scored: Scored | None, sheets: int) -> None:
        """After a failure everything is offered, since any choice might be the cure."""
        needed = {
            "sheet": sheets > 1,
            "decimal": not scored or not self._lists["decimal"].is_blank(),
            "threshold": not scored
            or (isinstance(scored, ScoredClasses) and scored.data.threshold is not None),
        }
        for name in (*_LISTS, *_BOXES):
            in_use = name in self._boxes and self._boxes[name].value and not self._lists["task"].selection
            self.query_one(f"#{name}-row").display = bool(
                in_use or (self._applies(name, task) and needed.get(name, True))
            )

    @staticmethod
    def _applies(name: str, task: str | None) -> bool:
        return task is None or _ONLY_FOR.get(name, task) == task

    def on_select_changed(self, event: Select.Changed) -> None:
        # Another sheet has other columns, and another column has other classes.
        stale = {"sheet": (ACTUAL, PREDICTED, SCORE, "positive"), ACTUAL: ("positive",)}
        for name in stale.get(event.select.id or "", ()):
            with self.prevent(Select.Changed):
                self._lists[name].clear()
        self.post_message(self.Changed())

    def on_input_submitted(self) -> None:
        self.screen.set_focus(None)

    def on_descendant_blur(self) -> None:
        typed = [box.value for box in self._boxes.values()]
        if typed != self._applied:
            self._applied = typed
            self.post_message(self.Changed())
