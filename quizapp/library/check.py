"""The deeper check of a deck: drawing each exercise many times."""

import random
import time
from pathlib import Path

from quizapp.errors import UserError
from quizapp.library.deck import Deck, read_deck
from quizapp.library.yaml_tree import line_of
from quizapp.questions.entry import Fields

VARIANTS = 200
_WORDED = 20
_MOST_REJECTIONS_EACH = 50
_SECONDS_EACH = 1.0


def check_deck(path: Path) -> Deck:
    deck = read_deck(path)
    for fields in deck.exercises:
        try:
            _try_out(fields)
        except UserError as error:
            deck.report(error, line_of(fields))
    deck.problems.sort()
    return deck


def _try_out(fields: Fields) -> None:
    from quizapp.questions.exercise import Exercise
    from quizapp.questions.variants import Rejected, commonest, fair_numbers, variant

    exercise, rng = Exercise(fields), random.Random(0)
    rejections: list[Rejected] = []
    deadline = time.monotonic() + _SECONDS_EACH
    for drawn in range(1, VARIANTS + 1):
        (variant if drawn <= _WORDED else fair_numbers)(exercise, rng, rejections)
        if len(rejections) > _MOST_REJECTIONS_EACH * max(drawn, _WORDED):
            raise commonest(rejections, f"Only about 1 draw in {len(rejections) // drawn} is usable.")
        if time.monotonic() > deadline:
            break
