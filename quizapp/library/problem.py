"""Something wrong with a deck, and where."""

from typing import NamedTuple


class Problem(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"
