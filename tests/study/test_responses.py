"""What the journal stores of each response."""

import json
from datetime import date

from support import numbered_cards, review, run, write_deck

from quizapp.study.mock import mock_paper
from quizapp.study.practice import pick
from quizapp.study.sitting import Sitting


def read_responses(home):
    lines = [line for path in (home / "journal").iterdir() for line in path.read_bytes().splitlines()]
    events = [json.loads(line.split(b" ", 2)[2]) for line in lines]
    return [event for event in events if event["type"] in ("review", "drill", "part")]


def test_each_part_is_stored_with_what_generates_its_question_again(home, opened, clock):
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["precision_recall_f1"]))
    question = sitting.turn.question
    clock.seconds += 12
    sitting.submit(question.parts[1].key)
    sitting.turn.attempt.hint()
    sitting.submit(question.parts[1].key)
    sitting.submit(None)
    first, second, third = events = read_responses(home)
    assert len({event["id"] for event in events}) == 3
    names = ("part_index", "quantity", "grade", "hint_count", "mode", "item")
    assert [tuple(event[name] for name in names) for event in events] == [
        (0, "precision", "wrong", 0, "review", "precision_recall_f1"),
        (1, "recall", "right", 1, "review", "precision_recall_f1"),
        (2, "f1", "skipped", 0, "review", "precision_recall_f1"),
    ]
    assert first["response"] == question.parts[1].key
    assert "took recall for precision" in first["misconceptions"]
    assert (first["duration_ms"] // 1000, second["duration_ms"] // 1000) == (12, 0)
    assert [event.get("rating") for event in events] == [None, None, 1]
    generated = run("generate", third["item"], "--seed", third["seed"], "--json")
    assert json.loads(generated.out)[third["variant_index"]]["given"] == question.given


def test_a_flashcard_is_stored_with_its_rating(home, opened):
    write_deck(home, "mine", numbered_cards(1))
    review(opened(), "mine", rating=2)
    (event,) = read_responses(home)
    assert (event["type"], event["rating"], "duration_ms" in event) == ("review", 2, True)


def test_a_mock_exam_stores_each_part_with_its_time(home, opened, clock):
    collection = opened()
    paper = mock_paper(collection, pick(collection, collection.select(["precision_recall_f1"]), 1, "s"), "s")
    clock.seconds += 30
    paper.answer(paper.part.key)
    paper.hand_in()
    stored = [
        (e["mode"], e["grade"], e["duration_ms"] // 1000, e.get("rating")) for e in read_responses(home)
    ]
    assert stored == [("exam", "right", 30, None), ("exam", "skipped", 0, None), ("exam", "skipped", 0, 1)]


def test_a_blank_in_a_mock_exam_is_a_miss(opened):
    collection = opened()
    collection.clock.set(f"{date.today()} 12:00")
    mock_paper(collection, pick(collection, collection.select(["npv"]), 1, None)).hand_in()
    result = run("drill", "--weak", "--count", "1", "--plain", keys="skip\n")
    assert (result.code, "NPV" in result.out) == (0, True)
