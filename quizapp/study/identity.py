"""Recognising cards after their deck was edited, reordered, renamed or moved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from quizapp.study.similarity import match_edited_cards

_TELLING_BACK = 30


class Sighting(NamedTuple):
    deck: int
    id: str
    side: str
    front: str
    back: str


# From the surest sign that two sightings are one card to the weakest. An empty sign says nothing.
_SIGNS_UNCHANGED: tuple[Callable[[Sighting], Hashable], ...] = (
    lambda card: card.id and (card.deck, card.id),
    lambda card: (card.deck, card.side, card.front, card.back),
)
_SIGNS_IN_ANY_DECK: tuple[Callable[[Sighting], Hashable], ...] = (
    lambda card: card.id and (card.id, card.front, card.back),
    lambda card: (card.side, card.front, card.back),
    lambda card: (card.front, card.back),
)
# Only within a deck, or its renamed self: French and German decks share their fronts.
_SIGNS_IN_A_DECK: tuple[Callable[[Sighting], Hashable], ...] = (
    lambda card: card.id and (card.deck, card.id),
    lambda card: (card.deck, card.side, card.front),
    lambda card: len(card.back) >= _TELLING_BACK and (card.side, card.back),
)


class Matches(NamedTuple):
    cards: dict[int, int]
    """For each found card that is known, its index among the known."""
    renamed: dict[int, int]
    """For each deck that has another name now, the deck that it became."""


def match(
    found: Sequence[Sighting], known: Sequence[Sighting], moved_decks: Mapping[int, int | None] = frozendict()
) -> Matches:
    """Earlier known cards are preferred. `moved_decks` maps each missing deck to its likely successor."""
    new, old = dict(enumerate(found)), dict(enumerate(known))
    pairs = _take_all(new, old, _SIGNS_UNCHANGED)
    # A copy of a deck, such as a sync tool leaves, must not take the cards that were edited in the original.
    copied_decks = _find_copied_decks(new.values(), (known[index] for index in pairs.values()))
    copies = {index: new.pop(index) for index, card in list(new.items()) if card.deck in copied_decks}
    if moved_decks:
        pairs |= _take(new, old, lambda card: (moved_decks.get(card.deck, card.deck), *card[2:]))
    pairs |= _take_all(new, old, _SIGNS_IN_ANY_DECK)
    moves = Counter((known[other].deck, found[one].deck) for one, other in pairs.items())
    sizes = Counter(card.deck for card in known)
    renamed = {
        was: now for (was, now), count in moves.items() if was in moved_decks and 2 * count >= sizes[was]
    }
    old = {index: card._replace(deck=renamed.get(card.deck, card.deck)) for index, card in old.items()}
    pairs |= _take_all(new, old, _SIGNS_IN_A_DECK)
    for one, other in match_edited_cards(new, old).items():
        pairs[one] = other
        del old[other]
    return Matches(pairs | _take_all(copies, old, _SIGNS_IN_ANY_DECK), renamed)


def _find_copied_decks(unmatched: Collection[Sighting], unchanged: Iterable[Sighting]) -> set[int]:
    """Return the new decks in which at least half of the cards repeat an unchanged card of another deck."""
    sizes = Counter(card.deck for card in unmatched)
    fronts = {card.front for card in unmatched}
    texts = set()
    for card in unchanged:
        sizes.pop(card.deck, None)
        if card.front in fronts:
            texts.add((card.front, card.back))
    repeats = Counter(card.deck for card in unmatched if (card.front, card.back) in texts) if texts else {}
    return {deck for deck, count in repeats.items() if deck in sizes and 2 * count >= sizes[deck]}


def _take_all(
    new: dict[int, Sighting], old: dict[int, Sighting], signs: Iterable[Callable[[Sighting], Hashable]]
) -> dict[int, int]:
    return {one: other for sign in signs for one, other in _take(new, old, sign).items()}


def _take(
    new: dict[int, Sighting], old: dict[int, Sighting], sign: Callable[[Sighting], Hashable]
) -> dict[int, int]:
    """Pairs the cards that share a sign, and removes them from both sides."""
    pairs, waiting = {}, defaultdict(list)
    for index in reversed(old) if new else ():
        if mark := sign(old[index]):
            waiting[mark].append(index)
    for index, card in list(new.items()) if waiting else ():
        if twins := waiting.get(sign(card)):
            pairs[index] = twins.pop()
            del new[index], old[pairs[index]]
    return pairs
