"""Cards from a list with one card a row: CSV, TSV, a spreadsheet, or Anki's or Quizlet's text export."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from quizapp.errors import UserError
from quizapp.exchange.anki_notes import deck_tags, id_from_guid, shared_deck
from quizapp.exchange.anki_text import special_columns, split_headers, two_way
from quizapp.exchange.columns import OWN_COLUMNS, Columns, choose_columns, find_header, option_label
from quizapp.exchange.html_text import deck_text
from quizapp.exchange.incoming import (
    MAX_NOTES,
    Entry,
    Incoming,
    check_count,
    flashcard,
    lasting_id,
    split_tags,
)
from quizapp.exchange.typed_lists import card_rows
from quizapp.files.delimited import unguard
from quizapp.files.tables import TOP_ROWS, Row, Table, load_rows, read_tables
from quizapp.files.text import check_text_size
from quizapp.prose.markup import excerpt
from quizapp.study.shelf import Report


@dataclass(frozen=True)
class ListOptions:
    """The user's word on how to read a list. What is None is worked out from the file."""

    front: str | None = None
    back: str | None = None
    header: bool | None = None
    html: bool | None = None
    separator: str | None = None
    card_separator: str | None = None
    encoding: str | None = None


def read_list(path: Path, options: ListOptions, report: Report) -> Incoming:
    incoming = Incoming()
    single = options.separator if len(options.separator or "") == 1 else None
    tables = list(read_tables(path, single, encoding=options.encoding))
    for table in tables:
        table = replace(
            table, name=table.name.replace(str(path), path.name) if path.name != "-" else table.name
        )
        check_text_size(table.data, table.name)
        headers, table = split_headers(table, single)
        found = table.rows() if headers else card_rows(table, options.separator, options.card_separator)
        rows = load_rows(found, table.name, MAX_NOTES + 1)
        check_count(len(rows), path)
        reader = _ListReader(table, headers, options, incoming)
        if len(tables) > 1:
            reader.tags.append(table.sheet)
        reader.read(rows, report)
    if len(incoming.left_out) > len(incoming.entries) + 10 or not incoming.entries:
        first = f" {incoming.left_out[0]}" if incoming.left_out else ""
        raise UserError(
            f"{path} does not read as a list of cards.{first} Each row needs a question and an answer: "
            "name their columns with --front and --back, or give what stands between them with --separator."
        )
    return incoming


class _ListReader:
    def __init__(
        self, table: Table, headers: dict[str, str], options: ListOptions, incoming: Incoming
    ) -> None:
        self.table = table
        self.headers = headers
        self.options = options
        self.incoming = incoming
        self.tags = headers.get("tags", "").split()
        declared = {"true": True, "false": False}.get(headers.get("html", "").lower())
        self.html = declared if options.html is None else options.html
        self.uneven = False

    def read(self, rows: list[Row], report: Report) -> None:
        columns, header = self.columns(rows[:TOP_ROWS])
        decks = [place for place, role in columns.roles.items() if role == "deck"]
        names = {row.cells[place] for place in decks for row in rows if place < len(row.cells)}
        self.incoming.title = shared_deck(names or [self.headers.get("deck", "")])
        body = [row for row in rows if row.line > header]
        self.incoming.left_out += [
            f"{self.table.where(row.line)} is above the header."
            for row in rows[:TOP_ROWS]
            if row.line < header
        ]
        self.uneven = len({len(row.cells) for row in body if len(row.cells) > 1}) > 1
        for done, row in enumerate(body):
            if done % 1000 == 0:
                report("Reading rows", done, len(body))
            self.add(row, columns)

    def columns(self, top: list[Row]) -> tuple[Columns, int]:
        """What each column holds, and the line of the header, or 0."""
        front, back, wanted = self.options.front, self.options.back, self.options.header
        special = special_columns(self.headers, self.table.name)
        header = None
        if wanted or (wanted is None and not special and "columns" not in self.headers):
            header = find_header(top, [name for name in (front, back) if name])
        if wanted and not header:
            header = next((row for row in top if row.width > 1), None)
        if header:
            names = header.cells
            below = [row.cells[0] for row in top if row.line > header.line]
            if names[0] in ("", "Unnamed: 0") and len(names) > 2 and all(map(str.isdecimal, below)):
                special = {0: "idle"}  # the index that pandas and R write
            if tuple(names) == OWN_COLUMNS and self.html is None:
                self.html, self.incoming.is_our_export = False, True
                special = {OWN_COLUMNS.index("deck"): "deck"}
        elif "columns" in self.headers:
            names = [name.strip('" ') for name in re.split(r"[\t,;|]", self.headers["columns"])]
        else:
            names = [""] * max([2 + len(special), *(len(row.cells) for row in top)])
            special = special or _idle_columns(top, len(names))
        columns = choose_columns(names, front, back, special)
        if header:
            sides = [(names + [""] * 2)[place] for place in (columns.front, columns.back)]
            said = f"{sides[0]!r} is the front and {sides[1]!r} the back"
            used = {columns.front, columns.back, *columns.roles}
            if others := [repr(name) for place, name in enumerate(names) if name and place not in used]:
                said += f", followed by {', '.join(others[:10])}"
            self.incoming.remarks.append(f"{self.table.where(header.line)} is the header: {said}.")
        elif wanted is None and not self.headers and top:
            self.incoming.remarks.append(
                f"{self.table.name} has no header. If its first row is not a card, add --header."
            )
        return columns, header.line if header else 0

    def add(self, row: Row, columns: Columns) -> None:
        front = back = entry_id = ""
        note_type = self.headers.get("notetype", "")
        tags = list(self.tags)
        groups: list[str] = []
        extras: list[str] = []
        options: list[str] = []
        reverse = False
        for place, cell in enumerate(row.cells):
            role = columns.roles.get(place)
            if place == columns.front:
                front = deck_text(unguard(cell), self.html)
            elif place == columns.back:
                back = unguard(cell)
            elif not role:
                label = columns.labels[place] if place < len(columns.labels) else ""
                extras.append(f"{label}: {cell}" if label and cell else cell)
            elif role == "tags":
                tags += split_tags(unguard(cell))
            elif role in ("deck", "group"):
                groups += deck_tags(unguard(cell), role == "deck" and bool(self.incoming.title))
            elif role in ("guid", "id") and cell:
                entry_id = id_from_guid(cell) if role == "guid" else lasting_id(cell)
            elif role == "options" and cell:
                label, text = option_label(columns.labels[place]), deck_text(cell, self.html)
                options.append(f"{label}. {text}" if label else text.replace("|", "\n"))
            elif role == "notetype":
                note_type = cell
            elif role == "reverse":
                reverse = cell.lower() not in ("", "0", "n", "no", "false")
        reverse = reverse or bool(note_type and two_way(note_type, extras))
        if any(extras) and self.uneven and self.table.separator in ",;" and not any(columns.labels):
            back = f"{self.table.separator} ".join(filter(None, [back, *extras]))  # an answer with no quotes
            extras = []
        elif any(columns.labels) and any(row.cells[len(columns.labels) :]):
            self.incoming.remarks.append(
                f"{self.table.where(row.line)} has more cells than the header; the rest went on the back."
            )
        back = "\n".join([text for part in (back, *extras) if (text := deck_text(part, self.html))])
        if front and options:
            front = "\n".join([front, *options])
        fields = flashcard(front, back, tags + groups, reverse)
        if front and (back or entry_id or "cloze" in fields):
            self.incoming.entries.append(Entry(entry_id, fields))
        else:
            start = next(cell for cell in row.cells if cell) if any(row.cells) else ""
            lacks = "answer" if front else "question"
            self.incoming.left_out.append(f"{self.table.where(row.line)} has no {lacks}: {excerpt(start)}.")


def _idle_columns(top: list[Row], width: int) -> dict[int, str]:
    """The leading columns of a list with no header that are empty, or only number the rows."""
    rows = [row.cells for row in top if row.width > 1]
    idle = {}
    for place in range(width - 2):
        cells = [row[place] for row in rows if place < len(row)]
        counts = any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))
        if any(cells) and not (counts and len(cells) > 1 and all(len(row) == width for row in rows)):
            break
        idle[place] = "idle"
    return idle
