import random
import sys

import pytest
from support import numbered_cards, review, run, write_deck

from quizapp.study.history import adopt_history
from quizapp.study.practice import pick_weak
from quizapp.study.progress import measure
from quizapp.study.search import Search
from quizapp.study.settings import load_settings
from quizapp.study.sitting import Sitting


def test_retention_activity_workload_and_mastery(home, opened, clock):
    write_deck(home, "mine", numbered_cards(5))
    collection = opened()
    review(collection, "mine", rating=2, count=4)
    clock.pass_days(1)
    review(collection, "mine", rating=3, count=3)
    review(collection, "mine", rating=1, count=1)
    progress = measure(collection, collection.select(["mine"]))
    assert (progress.recalled, progress.tested, progress.streak) == (3, 4, 2)
    assert progress.activity == {collection.today - 1: 4, collection.today: 4}
    assert (progress.workload[0], sum(progress.workload)) == (1, 4)
    assert progress.topics[0].mastery == pytest.approx(3 / 5)  # one is unseen and one stands missed


def test_recurring_mistakes_are_named_and_drilled(opened):
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["precision"]))
    for _ in range(3):
        given = sitting.turn.question.given
        sitting.submit(f"{given['tp']}/({given['tp']}+{given['fn']})")
        sitting.advance()
    sitting.undo()
    top = measure(collection, collection.select()).mistakes[0]
    assert (top.name, top.times) == ("took recall for precision", 2)
    assert {collection.card(key).item.id for key in pick_weak(collection, collection.select(), 3)} == {
        "precision"
    }


def test_search(home, opened):
    write_deck(
        home, "mine", "- {front: Größe, back: 100% sure, tags: [deutsch]}\n- {front: big_one, back: Size}"
    )
    collection = opened()
    review(collection, "mine", count=1)
    search = Search(collection, collection.select(["mine"]))
    for query, fronts in [
        ("", ["Größe", "big_one"]),
        ("GRÖSSE", ["Größe"]),
        ("si", ["big_one"]),
        ("s", ["Größe", "big_one"]),
        ("sure deutsch", ["Größe"]),
        ("%", ["Größe"]),
        ("is:new", ["big_one"]),
        ("is:ne", ["Größe", "big_one"]),
        ("'; --", []),
    ]:
        assert [collection.card(key).item.front for key in search.find(query)] == fronts, query


def give_history(home, opened, recalls):
    """Five reviews a card, with `recalls(days since the last)` deciding each."""
    path = write_deck(home, "mine", numbered_cards(300))
    collection, rng, histories = opened(), random.Random(1), {}
    for card in collection.cards(["mine"]):
        at, reviews = int(collection.clock() - rng.randint(200, 400) * 86400) * 1000, []
        for index in range(5):
            gap = rng.randint(1, 12) if index else 0
            reviews.append((at := at + gap * 86_400_000, 3 if rng.random() < recalls(gap) else 1, 0))
        histories[card.item.id] = reviews, False
    adopt_history(collection, path, histories)


def test_optimize_keeps_a_better_fit_and_then_finds_no_better(home, opened):
    give_history(home, opened, lambda gap: 0.85**gap)
    before = [card.due for card in opened().cards(["mine"])]
    assert "now in use" in run("optimize").out
    fitted = load_settings(home).fsrs_parameters
    assert len(fitted) == 21
    assert sum(card.due for card in opened().cards(["mine"])) < sum(before)
    assert "nothing changed" in run("optimize").out
    assert load_settings(home).fsrs_parameters == fitted


def test_optimize_says_what_it_lacks(home, opened, monkeypatch):
    assert "too little history" in run("optimize").err
    give_history(home, opened, lambda gap: 0.9)
    monkeypatch.setitem(sys.modules, "fsrs_rs_python", None)
    result = run("optimize")
    assert (result.code, "[optimize]" in result.err) == (1, True)


@pytest.mark.parametrize("chance", [0, 1])
def test_optimize_survives_a_uniform_history(home, opened, chance):
    give_history(home, opened, lambda gap: chance)
    result = run("optimize")
    assert "Log loss" in result.out or "too uniform" in result.err
