"""A list with a cursor. Only the rows in view are drawn, so it opens at once however long it is."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from quizapp.tui.lines import COLUMN, Lines


class Rows(Lines):
    class Moved(Message):
        pass

    class Chosen(Message):
        """The row under the cursor was clicked."""

    def __init__(self, row: Callable[[int, int], Content], count: int, widest: int = COLUMN) -> None:
        """`row(index, width)` gives one row."""
        super().__init__(lambda width: (), widest)
        self._row = row
        self.count = count
        self.cursor = 0

    @staticmethod
    def keys(*also: str) -> list[Binding]:
        """For the screen, whose `move` action passes them on. Some would be typing where there is a box."""
        usual = {"up": "-1", "down": "1", "pageup": "-1, True", "pagedown": "1, True"}
        others = {"k": "-1", "j": "1", "home": "-1000000", "end": "1000000"}
        moves = usual | {key: others[key] for key in also}
        return [Binding(key, f"move({steps})", show=False) for key, steps in moves.items()]

    @property
    def text(self) -> str:
        return "\n".join(self._row(index, self.column - 2).plain for index in range(self.count))

    def show(self, count: int, cursor: int) -> None:
        self.count = count
        self._fit()
        self.move(cursor - self.cursor)

    def move(self, steps: int, pages: bool = False) -> None:
        steps *= self.size.height if pages else 1
        self.cursor = max(0, min(self.count - 1, self.cursor + steps))
        top = max(min(self.scroll_offset.y, self.cursor), self.cursor - self.size.height + 1)
        self.put_at_top(top if self.size.height else 0)
        self.refresh()
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        self.call_after_refresh(self.move, 0)  # keeps the cursor in view

    def _fit(self) -> None:
        self.virtual_size = Size(1, self.count)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.column - 2
        if index >= self.count:
            return self.strip([])
        row = self._row(index, width).truncate(width, ellipsis=True, pad=True)
        if index == self.cursor:
            return self.strip(Content.assemble(("▸ ", "$primary"), row).stylize_before("bold on $panel"))
        return self.strip(Content.assemble("  ", row))

    def on_click(self, event: events.Click) -> None:
        index = event.y + self.scroll_offset.y
        if index == self.cursor < self.count:
            self.post_message(self.Chosen())
        elif index < self.count:
            self.move(index - self.cursor)
