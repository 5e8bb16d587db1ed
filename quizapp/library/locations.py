"""Where the data folder and the decks are."""

import os
from pathlib import Path

import quizapp_decks

SUFFIXES = (".yaml", ".yml")
BUILT_IN = Path(quizapp_decks.__file__).resolve().parent


def data_folder() -> Path:
    if chosen := os.environ.get("QUIZAPP_HOME"):
        return Path(chosen).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("quizapp", appauthor=False).resolve()


def own_decks(home: Path) -> Path:
    return home / "decks"


def files_below(folder: Path) -> list[Path]:
    """Through linked folders too, but without hidden ones such as .git."""
    found, visited = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        is_loop = (real := os.path.realpath(parent)) in visited
        visited.add(real)
        folders[:] = [] if is_loop else sorted(name for name in folders if not name.startswith((".", "__")))
        found += [] if is_loop else [Path(parent, name) for name in names]
    return sorted(found)


def deck_files(folder: Path) -> list[Path]:
    """The decks in a folder and below it, apart from hidden files such as editors' copies."""
    return [path for path in files_below(folder) if path.suffix.lower() in SUFFIXES and path.name[0] != "."]


def installed_decks(home: Path) -> list[Path]:
    """The course in its teaching order, then the user's own decks."""
    return deck_files(BUILT_IN) + deck_files(own_decks(home))


def as_deck_path(what: str) -> Path | None:
    """The file that a WHAT names, if it is meant as a path."""
    path = Path(what).expanduser() if what.startswith(("~/", "~\\")) else Path(what)
    is_path = what.lower().endswith(SUFFIXES) or (len(path.parts) > 1 and path.is_file())
    return path.resolve() if is_path else None
