"""Choosing what a drill asks."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.questions.build import make_question, seeded
from quizapp.questions.model import Item, Question
from quizapp.study.collection import Card, Collection
from quizapp.study.progress import MISTAKE_DAYS, recurring_mistakes
from quizapp.study.selection import Selection

USUAL_COUNT = 10


class Variant(NamedTuple):
    card: Card
    seed: str
    variant_index: int
    question: Question


def nth_question(item: Item, seed: object, index: int) -> Question:
    """With a seed, the same wherever the item is asked: in a drill, by `generate` or on the projector."""
    return make_question(item, seeded(seed, item.id, index))


def generate_variant(card: Card, seed: object, index: int) -> Variant:
    """With no `seed`, draws one, so that the stored response identifies its question."""
    seed = f"{random.getrandbits(64):016x}" if seed is None else str(seed)
    return Variant(card, seed, index, nth_question(card.item, seed, index))


def pick(
    collection: Collection, selection: Selection, count: int | None, seed: object, marked_only: bool = False
) -> list[int]:
    """Cards in a random order. With a seed, nothing that one learner has done changes it."""
    where = f"suspended IN {'(0)' if seed is None else '(0, 1)'}"
    where += " AND kind NOT IN ('card', 'cloze')" if marked_only else ""
    keys = [
        key
        for deck in selection.decks
        for key in collection.db.column(
            f"SELECT key FROM cards WHERE {selection.within(deck).where} AND {where} ORDER BY position"
        )
    ]
    if not keys:
        raise UserError(
            "Nothing here can be marked: a mock exam needs exercises, choices, numbers or formulas."
            if marked_only
            else "There is nothing to drill: no cards, or only suspended ones."
        )
    size = count or USUAL_COUNT
    return _filled(collection, seeded(seed, "order").sample(keys, min(size, len(keys))), count)


def pick_weak(
    collection: Collection, selection: Selection, count: int | None, seed: object = None
) -> list[int]:
    """The cards behind the commonest mistakes, and after them those that were missed most often."""
    keys = [key for mistake in recurring_mistakes(collection, selection) for key in mistake.cards]
    keys += collection.db.column(
        "SELECT card FROM standing WHERE kind IN ('review', 'drill') AND day > ? AND rating = 1"
        " GROUP BY card ORDER BY count(*) DESC",
        collection.today - MISTAKE_DAYS,
    )
    active = set(collection.db.column(f"SELECT key FROM cards WHERE {selection.where} AND suspended = 0"))
    keys = [key for key in dict.fromkeys(keys) if key in active][: count or USUAL_COUNT]
    if not keys:
        raise UserError(f"There is nothing to put right: you have missed nothing in {MISTAKE_DAYS} days.")
    seeded(seed, "order").shuffle(keys)
    return _filled(collection, keys, count)


def drill_questions(
    collection: Collection, whats: Sequence[str], count: int | None, seed: object
) -> list[Question]:
    keys = pick(collection, collection.select(whats), count, seed)
    return [variant.question for variant in questions_for(collection, keys, seed)]


def questions_for(collection: Collection, keys: Sequence[int], seed: object) -> Iterator[Variant]:
    for key, index in numbered(keys):
        if card := collection.card(key):
            yield generate_variant(card, seed, index)


def numbered(keys: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each key with the number of times that it has come before."""
    seen: Counter[int] = Counter()
    for key in keys:
        yield key, seen[key]
        seen[key] += 1


def _filled(collection: Collection, keys: list[int], count: int | None) -> list[int]:
    """Made up to the count with more variants of the exercises. Cards repeat only if a count insists."""
    if len(keys) >= (count or USUAL_COUNT):
        return keys
    exercises = [key for key in keys if (card := collection.card(key)) and card.item.kind == "exercise"]
    again = exercises or (keys if count else [])
    return keys + list(islice(cycle(again), (count or USUAL_COUNT) - len(keys)))
