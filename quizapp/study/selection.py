"""What a WHAT names: a deck file, a deck, an id or a tag, in that order."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from quizapp.errors import UserError, did_you_mean
from quizapp.library.locations import as_deck_path
from quizapp.storage.database import Database, listed
from quizapp.study.shelf import DeckInfo

_HAS_CARDS = "SELECT 1 FROM cards WHERE present = 1 AND deck = ? LIMIT 1"
_BY_ID = "(id = ?1 COLLATE NOCASE OR (side != '' AND id = (?1 || '#' || side) COLLATE NOCASE))"
_BY_TAG = (
    "tags != '' AND instr(lower(char(10) || replace(tags, '::', char(10)) || char(10)),"
    " lower(char(10) || replace(?1, '::', char(10)) || char(10)))"
)


class Selection(NamedTuple):
    decks: tuple[int, ...]
    """Every deck that has a card in it, in order."""
    condition: str = "1"
    """SQL that picks the cards from those decks."""

    @property
    def where(self) -> str:
        return f"present = 1 AND deck IN {listed(self.decks)} AND {self.condition}"

    def within(self, *decks: int) -> Selection:
        return Selection(decks, self.condition)


def select(db: Database, decks: Collection[DeckInfo], whats: Sequence[str]) -> Selection:
    installed = [deck for deck in decks if deck.installed]
    if not whats:
        return Selection(tuple(deck.key for deck in installed))
    order: list[int] = []
    whole: list[int] = []
    cards: list[int] = []
    for what in whats:
        named = _decks_named(what, decks)
        rows = [] if named else _cards_named(db, what, decks)
        named = named or (
            [] if rows else [deck.key for deck in installed if what.casefold() in _nicknames(deck)]
        )
        if not named and not rows:
            raise _unknown(db, what, installed)
        for deck in decks:
            if deck.key in named and deck.problems and not db.value(_HAS_CARDS, deck.key):
                raise UserError(f"{deck.path} has no card that can be read. Mend its problems first.")
        holders = {deck for _, deck in rows}
        order += named or [deck.key for deck in decks if deck.key in holders]
        whole += named
        cards += [key for key, _ in rows]
    condition = f"(deck IN {listed(whole)} OR key IN {listed(cards)})" if cards else "1"
    return Selection(tuple(dict.fromkeys(order)), condition)


def _decks_named(what: str, decks: Collection[DeckInfo]) -> list[int]:
    if path := as_deck_path(what):
        same_file = [deck.key for deck in decks if deck.path.resolve() == path]
        name = path.name if path.exists() else what  # an installed copy stands for the file
        return same_file or [deck.key for deck in decks if deck.path.name.casefold() == name.casefold()]
    return [deck.key for deck in decks if deck.installed and deck.name.casefold() == what.casefold()]


def _cards_named(db: Database, what: str, decks: Collection[DeckInfo]) -> list[tuple[int, int]]:
    """By id, by tag, or as `deck/id` where two decks share an id."""
    what = what.encode("utf-8", "replace").decode()
    deck_name, _, name = what.rpartition("/")
    every = [deck.key for deck in decks if deck.installed]
    for condition, text, keys in (
        (_BY_ID, what, every),
        (_BY_TAG, what, every),
        (_BY_ID, name, _decks_named(deck_name, decks)),
    ):
        if rows := db.rows(
            f"SELECT key, deck FROM cards WHERE {Selection(tuple(keys), condition).where}", text
        ):
            return rows
    return []


def _nicknames(deck: DeckInfo) -> tuple[str, str]:
    return deck.title.casefold(), deck.name.casefold().lstrip("0123456789-_ ")


def _unknown(db: Database, what: str, decks: Collection[DeckInfo]) -> UserError:
    if as_deck_path(what):
        return UserError(f"{what}: no such file.")
    known = {name for deck in decks for name in (deck.name, _nicknames(deck)[1])}
    for name, tags in db.rows("SELECT id, tags FROM cards WHERE present = 1 LIMIT 3000"):
        known |= {name, *tags.split("\n")}
    advice = did_you_mean(what, known) or " 'quizapp list' shows them all."
    return UserError(f"No deck, id or tag is called '{what}'.{advice}")
