"""Handing the terminal to the user's editor."""

from pathlib import Path

from textual.app import App, SuspendNotSupported

from quizapp.errors import UserError
from quizapp.library.editor import edit_at


def edit(app: App[None], path: Path, line: int) -> None:
    try:
        with app.suspend():
            failure = edit_at(path, line)
    except SuspendNotSupported:
        failure = f"No editor can open here. The place is {path}:{line}"
    if failure:
        raise UserError(failure)
