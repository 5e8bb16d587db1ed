"""A table of text, as questions and solutions show it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""
    cells: tuple[tuple[str, int, int], ...] = ()
    """The name, row and column of each cell that a formula can read, for highlighting."""

    def lines(self) -> list[str]:
        """As aligned plain text."""
        rows = [self.header, *self.rows] if any(self.header) else list(self.rows)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pad = [str.ljust if self.has_row_titles else str.rjust] + [str.rjust] * len(widths)
        lines = [
            "  "
            + "   ".join(
                align(cell, width) for align, cell, width in zip(pad, row, widths, strict=False)
            ).rstrip()
            for row in rows
        ]
        return [self.caption, *lines] if self.caption else lines

    @property
    def has_row_titles(self) -> bool:
        return any(any(map(str.isalpha, row[0])) for row in self.rows)


Block = str | Table
"""A line or paragraph of text, or a table."""


def as_lines(blocks: Iterable[Block]) -> list[str]:
    return [
        line for block in blocks for line in (block.split("\n") if isinstance(block, str) else block.lines())
    ]
