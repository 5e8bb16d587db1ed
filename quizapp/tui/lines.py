"""Widgets that draw themselves line by line, so that new content costs no layout."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

Line = Content | list[Segment]
COLUMN = 100
"""Text keeps to a column this wide, in the middle of a wide terminal."""
_BLANK = Content()


class Lines(ScrollView, can_focus=False):
    """Shows `draw(width)`, scrolling if it has to."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Lines {
        height: 1fr; background: $background;
        overflow-x: hidden; overflow-y: auto; scrollbar-size-vertical: 1; scrollbar-background: $background;
    }
    """

    def __init__(
        self, draw: Callable[[int], Sequence[Line]], widest: int = COLUMN, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._draw = draw
        self._widest = widest
        self._drawn: Sequence[Line] = ()
        self._drawn_for = 0
        self._strips: dict[int, Strip] = {}
        """One key can cause several repaints."""
        self._content_strips: LRUCache[tuple[object, ...], Strip] = LRUCache(256)
        """Most lines outlast a redraw, and converting one takes longer than comparing it."""

    @property
    def column(self) -> int:
        return max(8, min(self._widest, (self.outer_size.width or self.app.size.width) - 4))

    @property
    def lines(self) -> Sequence[Line]:
        if self._drawn_for != self.column:
            self._drawn, self._drawn_for = self._draw(self.column), self.column
            self._strips.clear()
        return self._drawn

    @property
    def text(self) -> str:
        return "\n".join(
            line.plain if isinstance(line, Content) else "".join(part.text for part in line)
            for line in self.lines
        )

    def redraw(self) -> None:
        before, self._drawn_for = len(self._drawn), 0
        count = len(self.lines)
        if self.styles.is_auto_height:
            self.refresh(layout=count != before)
            return
        self._fit()
        self.refresh()

    def show_from(self, line: int, height: int = 0) -> None:
        """Scrolls no further than it takes to show all from this line on, and never past it."""
        height = height or self.size.height
        self.put_at_top(max(0, min(line, len(self.lines) - height)) if height else 0)

    def put_at_top(self, line: int) -> None:
        if line != self.scroll_offset.y:
            self.scroll_to(y=line, animate=False, immediate=True, force=True)
            self.vertical_scrollbar.position = line  # it may only now be about to appear

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        self.virtual_size = Size(1, max(len(self.lines), self.size.height))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(max(8, min(self._widest, width - 4))))

    def render_line(self, y: int) -> Strip:
        index = min(y + self.scroll_offset.y, len(lines := self.lines))
        strip = self._strips.get(index)
        if strip is None or strip.cell_length != self.outer_size.width:
            strip = self._strips[index] = self.strip(lines[index] if index < len(lines) else _BLANK)
        return strip

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()
        self._content_strips.clear()

    def strip(self, line: Line) -> Strip:
        if not isinstance(line, Content):
            return self._build_strip(line)
        key = (self.outer_size.width, line.plain, *line.spans)
        if (strip := self._content_strips.get(key)) is None:
            strip = self._content_strips[key] = self._build_strip(line)
        return strip

    def _build_strip(self, line: Line) -> Strip:
        base, width = self.rich_style, self.outer_size.width
        if isinstance(line, Content):
            line = line.truncate(self.column, ellipsis=True)
            strips = Visual.to_strips(self, line, self.column, 1, self.visual_style, apply_selection=False)
            line = list(strips[0]) if strips else []
        margin = Segment(" " * max(0, (width - self.column) // 2), base)
        return Strip([margin, *Segment.apply_style(line, base)]).adjust_cell_length(width, base)


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))
