"""The text of a deck file, changed one entry at a time so that its comments and layout survive."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from quizapp.errors import UserError
from quizapp.exchange.incoming import Entry, Incoming, intern_fields
from quizapp.library.deck import FORMAT
from quizapp.library.entries import SYNONYMS, read_tags, respell
from quizapp.library.writing import mapping_text
from quizapp.library.yaml_tree import Unreadable, line_of, read_yaml
from quizapp.prose.safe import one_line

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")


def origin_line(source: str) -> str:
    return f"# Imported from {one_line(source)}. Importing it again keeps your edits.\n"


def new_deck(incoming: Incoming, source: str) -> str:
    about = {"title": incoming.title, "description": incoming.description}
    header = mapping_text({key: value for key, value in about.items() if value})
    cards = "\n".join([entry.text() for entry in incoming.entries])
    return f"{origin_line(source)}format: {FORMAT}\n{header}cards:\n{cards}"


class DeckSource:
    def __init__(self, text: str, path: Path) -> None:
        self.text = text if text.endswith("\n") else text + "\n"
        self.path = path
        try:
            root, faults = read_yaml(text, digest=intern_fields)
        except Unreadable as error:
            root, faults = None, [error.fault]
        if faults:
            raise self._refusal(f"line {faults[0].line}: {faults[0].message}")
        cards = root.get("cards") if isinstance(root, dict) else root
        if not isinstance(cards, list) and cards != "":
            raise self._refusal("it has no list of cards.")
        if isinstance(root, dict) and root.get("format", str(FORMAT)) != str(FORMAT):
            raise self._refusal("it is from a newer quizapp.")
        self.entries = [self._entry(fields, line_of(cards, place)) for place, fields in enumerate(cards)]
        self._starts = [line_of(cards, place) - 1 for place in range(len(cards))]
        later = [line_of(root, key) for key in root] if isinstance(root, dict) else []
        self._end = min((line - 1 for line in later if line > line_of(root, "cards")), default=None)

    def edited(self, changed: Mapping[int, Entry], removed: Sequence[int], added: Sequence[Entry]) -> str:
        text = self._splice_entries(changed, dropped := set(removed), added)
        kept = [changed.get(index, entry) for index, entry in enumerate(self.entries) if index not in dropped]
        self._verify(text, [*kept, *added])
        return text

    def _splice_entries(self, changed: Mapping[int, Entry], dropped: set[int], added: Sequence[Entry]) -> str:
        lines = re.findall(r".*\n", self.text)
        edges = [*self._starts, len(lines) if self._end is None else self._end]
        for place, start in enumerate(self._starts):
            edges[place] -= lines[start - 1].strip() == "-"
        indent = max(0, lines[edges[0]].find("-")) if self._starts else 2
        parts = lines[: edges[0]]
        for place, entry in enumerate(self.entries):
            old = lines[edges[place] : edges[place + 1]]
            if place in changed or place in dropped:
                parts += _rewritten(old, entry, changed.get(place), indent)
            else:
                parts += old
        return "".join([*parts, *(f"\n{entry.text(indent)}" for entry in added), *lines[edges[-1] :]])

    def _verify(self, text: str, wanted: list[Entry]) -> None:
        """Flow style and aliases can tie one entry's lines to another's."""
        try:
            found = DeckSource(text, self.path).entries
        except UserError:
            found = []
        if [(entry.id, entry.fields) for entry in found] != [(entry.id, entry.fields) for entry in wanted]:
            raise self._refusal("its cards need to stand on lines of their own, with no aliases.")

    def _entry(self, fields: Any, line: int) -> Entry:
        if not isinstance(fields, dict):
            raise self._refusal(f"line {line} is not a card.")
        try:
            respell(fields, SYNONYMS)
            if isinstance(fields.get("tags"), str):
                fields["tags"] = list(read_tags(fields))
        except UserError as error:
            raise self._refusal(f"line {line}: {error}") from None
        if str(fields.get("reverse")).lower() in ("true", "yes", "on"):
            fields["reverse"] = True
        return Entry(str(fields.pop("id", "")), fields)

    def _refusal(self, reason: str) -> UserError:
        return UserError(
            f"{self.path} cannot be updated: {reason} Put that right, or import as a new deck with --name."
        )


def _rewritten(lines: list[str], old: Entry, new: Entry | None, indent: int) -> list[str]:
    """The lines that replace an entry's. Comments inside it move above it; those after it stay."""
    values = "\n".join(map(str, old.fields.values()))
    comments = [
        next((found[0] for found in [_COMMENT.search(line)] if found and not _is_text(found[0], values)), "")
        for line in lines
    ]
    end = len(lines)
    while end and lines[end - 1].strip() == comments[end - 1].strip():
        end -= 1
    moved = [f"{' ' * indent}{comment}\n" for comment in comments[:end] if comment]
    return [*moved, new.text(indent), *lines[end:]] if new else [*moved, *filter(str.strip, lines[end:])]


def _is_text(comment: str, values: str) -> bool:
    return comment.removesuffix("'").removesuffix('"').replace("''", "'") in values
