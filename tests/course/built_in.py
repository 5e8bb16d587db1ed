"""The built-in decks, read once for all the course's tests."""

from pathlib import Path

from quizapp.library.deck import read_deck

ROOT = Path(__file__).parents[2]
PATHS = sorted((ROOT / "decks").glob("*.yaml"))
ITEMS = {item.id: item for path in PATHS for item in read_deck(path).items}


def ids(*kinds):
    return [item.id for item in ITEMS.values() if item.kind in kinds]
