"""Questions made from deck text, as a teacher would write them."""

import random
from pathlib import Path

from quizapp.library.deck import parse_deck
from quizapp.questions.build import make_question


def question(entry, seed=0):
    """From one entry's YAML, without its dash."""
    deck = parse_deck("- " + entry.strip().replace("\n", "\n  "), Path("deck.yaml"))
    assert deck.problems == []
    return make_question(deck.items[0], random.Random(seed))
