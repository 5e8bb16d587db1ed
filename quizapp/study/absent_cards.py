"""Find the present card that an absent one has become: a copy of it, or an edited version."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from quizapp.library.ids import is_derived_id
from quizapp.storage.database import Database
from quizapp.study.identity import Sighting, match
from quizapp.study.shelf import find_moved_decks, record_renames

_CARDS = "SELECT cards.key, deck, id, side, front, back FROM cards JOIN decks ON decks.key = deck"
# A deck with problems has not lost its cards: they return once it is fixed.
_IS_ABSENT = "present = 0 AND problems = '[]' AND cards.key IN (SELECT origin FROM histories)"
# This machine saw a card with a line number leave. If its deck remains, the card was deleted.
_IS_DELETED = "(line > 0 AND stamp != '' OR cards.key NOT IN (SELECT origin FROM histories WHERE is_present))"
_RENAMES = "SELECT key, successor FROM decks WHERE successor AND stamp = ''"


def find_successor_cards(db: Database) -> dict[int, int]:
    """Map the keys of absent cards to present ones, and note the decks that this shows to be renamed.

    It is computed afresh after each change, so that the order in which files arrived does not matter.
    """
    absent = _read_cards(db, _IS_ABSENT)
    if not absent:
        return {}
    moved_decks = find_moved_decks(db)
    copies = _find_copies(db, absent, moved_decks)
    sizes = Counter(card.deck for card in absent.values())
    moves = Counter((absent[key].deck, copy.deck) for key, (_, copy) in copies.items())
    renamed = dict(db.rows(_RENAMES))
    record_renames(
        db,
        [
            (old, new)
            for (old, new), count in moves.items()
            if old in moved_decks and old not in renamed and 2 * count >= sizes[old]
        ],
    )
    renamed = dict(db.rows(_RENAMES))
    possibly_edited: dict[int, dict[int, Sighting]] = defaultdict(dict)
    for key, card in _read_cards(db, f"{_IS_ABSENT} AND NOT {_IS_DELETED}").items():
        deck = card.deck
        for _ in renamed:  # bounded, since renames may form a cycle
            deck = renamed.get(deck, deck)
        possibly_edited[deck][key] = card._replace(deck=deck)
    successors = {key: copy_key for key, (copy_key, _) in copies.items()}
    for deck, cards in possibly_edited.items():
        successors |= _find_edits(_read_cards(db, f"present = 1 AND deck = {deck}"), cards)
    return successors


def _find_copies(
    db: Database, absent: Mapping[int, Sighting], moved_decks: Mapping[int, int | None]
) -> dict[int, tuple[int, Sighting]]:
    """Return the one card that has each absent card's text and no history of its own, if there is one."""
    by_text = defaultdict(list)
    is_candidate = (
        "+present AND front IN (SELECT front FROM cards WHERE present = 0)"
        " AND NOT EXISTS (SELECT 1 FROM histories WHERE origin = cards.key)"
    )
    for key, card in _read_cards(db, is_candidate).items():
        by_text[card.front, card.back].append((key, card))
    # A deck outside the data directory is indexed only when it is named, so it may not be missing at all.
    unread_decks = set(
        db.column(
            "SELECT key FROM decks WHERE last_version = ''"
            " AND location NOT LIKE 'own:%' AND location NOT LIKE 'course:%'"
        )
    )
    copies = {}
    for key, card in absent.items():
        candidates = [
            (copy_key, copy)
            for copy_key, copy in by_text.get((card.front, card.back), ())
            # Exercises with different ids may share their prompt.
            if copy.id == card.id or is_derived_id(copy.id) or is_derived_id(card.id)
        ]
        expected_deck = moved_decks.get(card.deck, card.deck)
        expected = [candidate for candidate in candidates if candidate[1].deck == expected_deck]
        if not expected and card.deck not in unread_decks and len({copy.deck for _, copy in candidates}) == 1:
            expected = candidates
        if expected:
            copies[key] = expected[0]
    return copies


def _find_edits(present: Mapping[int, Sighting], absent: Mapping[int, Sighting]) -> dict[int, int]:
    """Match within one deck, in rounds, because two machines may describe two versions of one card."""
    present_keys, found = list(present), list(present.values())
    edits: dict[int, int] = {}
    for _ in range(3):
        keys = [key for key in absent if key not in edits]
        pairs = match(found, [absent[key] for key in keys]).cards if keys else {}
        if not pairs:
            break
        edits |= {keys[known_index]: present_keys[found_index] for found_index, known_index in pairs.items()}
    return edits


def _read_cards(db: Database, condition: str) -> dict[int, Sighting]:
    rows = db.stream(f"{_CARDS} WHERE {condition} ORDER BY location, position, front")
    return {row[0]: Sighting(*row[1:]) for row in rows}
