"""The `#key:value` lines at the top of Anki's text exports."""

import io
import re
from dataclasses import replace
from itertools import islice

from quizapp.errors import UserError
from quizapp.files.tables import Table, parse_table

_HEADER = re.compile(
    r'"?#\s*(separator|html|columns|if matches|match scope|(?:guid|notetype|deck|tags)(?: column)?)\s*:(.*)',
    re.IGNORECASE,
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_TWO_WAY = re.compile(r"revers|invers|invert|umgekehrt|omgekeerd|обратн|反転|翻转", re.IGNORECASE)
_OPTIONAL = re.compile(r"optional|optionnel|opcional|opzional|выбор|任意|可选", re.IGNORECASE)
_TOP_LINES = 30


def split_headers(table: Table, separator: str | None) -> tuple[dict[str, str], Table]:
    """The headers, by lower-case key, and the table below them."""
    if table.grid is None:
        lines = [line.decode().removesuffix("\n") for line in islice(io.BytesIO(table.data), _TOP_LINES)]
    else:
        lines = ["\t".join(cells) for cells in table.grid[:_TOP_LINES]]
    headers: dict[str, str] = {}
    used = 0
    for number, line in enumerate(lines, 1):
        if found := _HEADER.match(line.lstrip()):
            key, value = found[1].lower(), found[2]
            # A spreadsheet pads these lines with separators, and may put them in quotes.
            headers[key] = value.rstrip(',;\t"').strip(' "') or value[: key == "separator"]
            used = number
        elif headers and line.strip(',;\t "') and not line.startswith("#"):
            break
    if not headers:
        return headers, table
    first_line = table.first_line + used
    if table.grid is not None:
        return headers, replace(table, grid=table.grid[used:], first_line=first_line)
    data = table.data[sum(len(line.encode()) + 1 for line in lines[:used]) :]
    declared = headers.get("separator", "")
    declared = _SEPARATORS.get(declared.lower(), declared)
    if separator is None and declared and declared.encode() in data:  # A spreadsheet may have changed it.
        separator = declared
    return headers, parse_table(data, table.name, separator, first_line)


def special_columns(headers: dict[str, str], name: str) -> dict[int, str]:
    """The positions of the columns that are not fields: "guid", "notetype", "deck" and "tags"."""
    columns = {}
    for key, value in headers.items():
        if key.endswith(" column"):
            if not re.fullmatch("[0-9]{1,3}", value):
                raise UserError(f"{name}: '#{key}:' needs a column's number, not {value!r}.")
            if int(value):
                columns[int(value) - 1] = key.split()[0]
    return columns


def two_way(note_type: str, extra_fields: list[str]) -> bool:
    """Whether a note has a reversed card, judged by its type's name: a text export holds no templates.

    The field that switches on an optional reverse is no part of the card, so it is removed.
    """
    if not _TWO_WAY.search(note_type):
        return False
    return not _OPTIONAL.search(note_type) or bool(extra_fields and extra_fields.pop(0))
