"""Keys that a build replaced. Hand-ins for their papers may still arrive, so none is deleted."""

import glob
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from quizapp.classroom.quiz import read_key
from quizapp.errors import UserError
from quizapp.files.atomic import write_atomic

ARCHIVE_DIRECTORY = "earlier-keys"


def archive_key(key_file: Path) -> Path:
    """Copy `week3.key` to `earlier-keys/week3.N.key`, with the next N, and return that path."""
    number = max(_list_archived_keys(key_file), default=0) + 1
    archived = _get_directory(key_file) / f"{key_file.stem}.{number}.key"
    write_atomic(archived, key_file.read_bytes())
    return archived


def find_archived_keys(key_file: Path, assignment_ids: Collection[str]) -> list[Path]:
    """The latest archived key for each of `assignment_ids` that has one."""
    found: dict[str, Path] = {}
    for _, path in sorted(_list_archived_keys(key_file).items(), reverse=True):
        if len(found) == len(assignment_ids):
            break
        with suppress(UserError):
            if (assignment_id := read_key(path).outline.id) in assignment_ids:
                found.setdefault(assignment_id, path)
    return list(found.values())


def _get_directory(key_file: Path) -> Path:
    return (
        key_file.parent if key_file.parent.name == ARCHIVE_DIRECTORY else key_file.parent / ARCHIVE_DIRECTORY
    )


def _list_archived_keys(key_file: Path) -> dict[int, Path]:
    paths = _get_directory(key_file).glob(f"{glob.escape(key_file.stem)}.*.key")
    numbers = {path.stem.removeprefix(f"{key_file.stem}."): path for path in paths}
    return {int(number): path for number, path in numbers.items() if number.isdecimal()}
