"""The deck files that the database knows, and which of them have changed."""

import filecmp
import json
from collections.abc import Callable, Iterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from quizapp import __version__
from quizapp.library.locations import BUILT_IN, installed_decks, own_decks
from quizapp.library.problem import Problem
from quizapp.storage.database import Database

Report = Callable[[str, int, int], None]
"""Called with the name of a stage, the work done and the work there is."""


class DeckInfo(NamedTuple):
    key: int
    location: str
    path: Path
    title: str
    description: str
    problems: tuple[Problem, ...]
    exam: int | None
    exam_set: int | None
    installed: bool
    """False for a deck that was named by its path."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def built_in(self) -> bool:
        return self.path.parent == BUILT_IN


class Change(NamedTuple):
    path: Path
    stamp: str
    """Empty for a file that is gone."""


class Shelf:
    def __init__(self, db: Database, home: Path, named: Iterable[Path]) -> None:
        self._db = db
        self._roots = {"course:": BUILT_IN, "own:": own_decks(home)}
        self._installed = {self._location(path): path for path in installed_decks(home)}
        self._paths = dict(self._installed)
        if named := list(named):
            linked = {path.resolve() for path in self._installed.values()}
            self._paths |= {
                self._location(path): path
                for path in named
                if path not in linked and not self._is_installed(path)
            }

    def changes(self) -> dict[str, Change]:
        indexed = dict(self._db.rows("SELECT location, stamp FROM decks"))
        now = {location: Change(path, _stamp(path)) for location, path in self._paths.items()}
        # A deck that was tried by its path and is then copied in hands its cards to the copy.
        arrived = {path.name for location, path in self._installed.items() if not indexed.get(location)}
        for location in indexed.keys() - now.keys():
            path = Path(location)
            if location.startswith(tuple(self._roots)) or path.name in arrived or not _stamp(path):
                now[location] = Change(path, "")
        return {location: change for location, change in now.items() if change.stamp != indexed.get(location)}

    def decks(self) -> dict[int, DeckInfo]:
        query = "SELECT location, key, title, description, problems, exam, exam_set FROM decks"
        rows = {row[0]: row[1:] for row in self._db.rows(query)}
        decks = {}
        for location, path in self._paths.items():
            if location not in rows:
                self._db.raise_corruption(f"it lacks the deck {location}")
            key, title, description, noted, exam, exam_set = rows[location]
            problems = tuple(Problem(str(path), *problem) for problem in json.loads(noted))
            is_installed = location in self._installed
            decks[key] = DeckInfo(
                key, location, path, title, description, problems, exam, exam_set, is_installed
            )
        return decks

    def _is_installed(self, path: Path) -> bool:
        twins = (twin for twin in self._installed.values() if twin.name == path.name and twin.is_file())
        return any(filecmp.cmp(twin, path, shallow=False) for twin in twins)

    def _location(self, path: Path) -> str:
        """Relative where it can be, so that the data folder and the app can both move."""
        prefix = next((prefix for prefix, root in self._roots.items() if path.is_relative_to(root)), "")
        location = prefix + path.relative_to(self._roots[prefix]).as_posix() if prefix else str(path)
        return location.encode("utf-8", "backslashreplace").decode()


def get_deck_key(db: Database, location: str) -> int:
    """Return the key of the deck at `location`, adding a row if there is none."""
    db.run("INSERT OR IGNORE INTO decks (location) VALUES (?)", location)
    return int(db.value("SELECT key FROM decks WHERE location = ?", location))


def find_moved_decks(db: Database) -> dict[int, int | None]:
    """Map each deck whose file is gone to the deck that its name, size or title suggests it became."""
    gone: dict[int, list[tuple[object, ...]]] = {}
    present: dict[tuple[object, ...], int] = {}
    for key, location, stamp, version, title in db.rows(
        "SELECT key, location, stamp, last_version, title FROM decks ORDER BY key"
    ):
        path = PureWindowsPath(location.removeprefix("own:"))  # accepts both separators
        parent, name = path.parent.name, path.name
        signatures: list[tuple[object, ...]] = [
            (parent, name),
            (name, version),
            (name,),
            (None, version),
            (None, None, title),
        ]
        if stamp:
            present |= dict.fromkeys(signatures, key)
        else:
            gone[key] = signatures
    return {key: next(filter(None, map(present.get, signatures)), None) for key, signatures in gone.items()}


def record_renames(db: Database, renames: Iterable[tuple[int, int]]) -> None:
    """Store each pair of a missing deck's key and its successor's, for the next write to journal."""
    db.run_each(
        "UPDATE decks SET successor = ?2, is_successor_pending = 1 WHERE key = ?1 AND successor IS NOT ?2",
        renames,
    )


def get_file_version(stamp: str) -> str:
    """Return the size and modification time in `stamp`, which a move leaves unchanged."""
    return " ".join(stamp.split()[1:3])


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return "unreadable" if path.is_symlink() else ""
    except UnicodeError:  # a name that this locale cannot spell
        return ""
    return f"{__version__} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
