"""The folders and tables that match a half-typed path."""

import os
from pathlib import Path
from typing import NamedTuple

from quizapp.errors import UserError

_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


class Entry(NamedTuple):
    name: str
    path: Path
    is_folder: bool


def browse(here: Path, typed: str) -> tuple[Path, list[Entry]]:
    """The folder that `typed` points into, seen from `here`, and its matches: tables first."""
    start, wanted = os.path.split(typed.strip().strip("'\""))  # A file dragged to a terminal comes in quotes.
    try:
        folder = (here / Path(start).expanduser()).resolve()
        with os.scandir(folder) as listing:
            found = [
                Entry(each.name, Path(each), each.is_dir()) for each in listing if _fits(each.name, wanted)
            ]
    except OSError, RuntimeError, ValueError:
        raise UserError(f"The folder {start or here} cannot be opened.") from None
    found = [
        each
        for each in found
        if each.is_folder or each.name == wanted or each.name.lower().endswith(_SUFFIXES)
    ]
    found.sort(key=lambda each: (each.name != wanted, each.is_folder, each.name.casefold()))
    if "..".startswith(wanted) and folder.parent != folder:
        found.insert(0 if wanted == ".." else len(found), Entry("..", folder.parent, True))
    return folder, found


def _fits(name: str, wanted: str) -> bool:
    hidden = name.startswith((".", "~$", "__")) and not (wanted and name.startswith(wanted))
    return wanted.casefold() in name.casefold() and not hidden
