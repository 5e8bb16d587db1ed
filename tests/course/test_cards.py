import random

import pytest
from course.built_in import ITEMS, PATHS, ids

from quizapp.library.check import check_deck
from quizapp.questions.build import make_question
from quizapp.questions.marking import mark


def asked(name):
    return make_question(ITEMS[name], random.Random(0))


def test_the_decks_are_sound_and_share_no_id():
    decks = [check_deck(path) for path in PATHS]
    assert [problem for deck in decks for problem in deck.problems] == []
    assert sum(len(deck.items) for deck in decks) == len(ITEMS) and "" not in ITEMS
    assert len(ids("exercise")) >= 45 and len(ITEMS) - len(ids("exercise")) >= 150


def test_every_stated_key_is_marked_right():
    for name in ids("choice", "number", "formula"):
        assert mark(asked(name), asked(name).parts[0].key).right, name


def test_every_stated_mistake_is_named():
    for name in ids("number"):
        for mistake in asked(name).parts[0].mistakes:
            assert mistake.name in mark(asked(name), f"{mistake.value:.4f}").mistakes, name


@pytest.mark.parametrize("text", ["2PR/(P+R)", "2/(1/recall + 1/precision)", "2TP/(2TP+FP+FN)"])
def test_f1_may_be_typed_in_any_usual_form(text):
    assert mark(asked("f1-formula"), text).right


def test_every_wrong_option_explains_itself():
    assert [
        name for name in ids("choice") if not all(o.right or o.why for o in asked(name).parts[0].options)
    ] == []


def test_length_does_not_give_the_right_option_away():
    parts = {name: asked(name).parts[0] for name in ids("choice") if not asked(name).parts[0].several}
    longest = shortest = 0
    for name, part in parts.items():
        (right,) = (len(option.text) for option in part.options if option.right)
        wrong = [len(option.text) for option in part.options if not option.right]
        assert right <= 1.15 * max(wrong), name
        longest, shortest = longest + (right > max(wrong)), shortest + (right < min(wrong))
    assert max(longest, shortest) <= len(parts) / 3, (longest, shortest, len(parts))
