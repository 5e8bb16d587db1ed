from datetime import date

import pytest
from support import numbered_cards, review, run, write_deck

from quizapp.errors import UserError
from quizapp.study.agenda import count_cards
from quizapp.study.exams import outlooks, read_exam_day, set_exam
from quizapp.study.history import memory_of, record_response

TODAY = date(2027, 3, 1).toordinal()


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-22",
        "2027/3/22",
        "22 March 2027",
        "mar 22, 2027",
        "22.03.2027",
        "3/22/2027",
        "21",
        "+21",
        "22 March",
    ],
)
def test_date_spellings(text):
    assert read_exam_day(text, TODAY) == TODAY + 21


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("04/05/2027", "2027-04-05 or 2027-05-04"),
        ("2027-02-01", "past"),
        ("soon", "not a date"),
        ("99999", "years"),
    ],
)
def test_bad_dates(text, cause):
    with pytest.raises(UserError, match=cause):
        read_exam_day(text, TODAY)


def test_three_weeks_to_an_exam(home, opened, clock):
    write_deck(home, "mine", numbered_cards(84))
    collection = opened()
    mine, exam = collection.select(["mine"]), collection.today + 21
    set_exam(collection, mine.decks, exam)
    unseen = []
    for _ in range(21):
        review(collection, "mine")
        unseen.append(count_cards(collection, mine).new)
        clock.pass_days(1)
    assert unseen == [*range(78, -1, -6), *[0] * 7]
    memories = [memory_of(collection, card.key) for card in collection.cards(["mine"])]
    assert min(collection.scheduler.recall(m.stability, exam - m.last) for m in memories) > 0.97
    assert outlooks(collection)[0].recall > 0.98
    clock.pass_days(1)
    collection = opened()
    assert outlooks(collection) == []
    assert [card.due for card in collection.cards(["mine"])] == [m.last + m.interval for m in memories]


def test_no_review_is_put_off_by_an_exam(home, opened):
    write_deck(home, "mine", numbered_cards(1))
    collection = opened()
    set_exam(collection, collection.select(["mine"]).decks, collection.today + 4)
    review(collection, "mine")
    assert next(collection.cards(["mine"])).due - collection.today == 2


def test_setting_a_date_pulls_reviews_in_and_clearing_it_lets_them_go(home, opened):
    write_deck(home, "mine", numbered_cards(1))
    collection = opened()
    review(collection, "mine", rating=4)
    decks = collection.select(["mine"]).decks
    set_exam(collection, decks, collection.today + 6)
    assert 3 <= next(collection.cards(["mine"])).due - collection.today <= 5
    set_exam(collection, decks, None)
    assert next(collection.cards(["mine"])).due - collection.today == 8


def test_the_command_and_a_renamed_deck(home):
    path = write_deck(home, "mine", numbered_cards(2))
    assert "(in 10 days): predicted recall 0%" in run("exam", "10", "mine").out
    path.rename(path.with_name("renamed.yaml"))
    assert "renamed" in run("exam").out
    year = date.today().year + 2
    assert f"{year}-06-14" in run("exam", "14", "June", year, "renamed").out
    assert run("exam", "none").out == "No exam is set.\n"


@pytest.mark.parametrize("wrong_day_count", [1, 3])
def test_a_clock_that_was_a_year_ahead(home, opened, clock, wrong_day_count):
    write_deck(home, "mine", numbered_cards(wrong_day_count))
    collection = opened()
    today = collection.today
    set_exam(collection, collection.select(["mine"]).decks, today + 21)
    clock.pass_days(364)
    for _ in range(wrong_day_count):
        clock.pass_days(1)
        collection = opened()
        assert outlooks(collection) == []
        review_new_card(collection)
    clock.set("2027-03-01 13:00")
    collection = opened()
    assert [outlook.day for outlook in outlooks(collection)] == [today + 21]
    assert [card.due - today for card in collection.cards(["mine"])] == [2] * wrong_day_count


def review_new_card(collection):
    card = next(card for card in collection.cards(["mine"]) if not card.due)
    record_response(collection, card, {"mode": "review", "rating": 3})


@pytest.mark.parametrize("offset_days", [365, 7, -7, -365])
def test_answers_under_a_wrong_clock_count_for_the_last_right_day(home, opened, clock, offset_days):
    write_deck(home, "mine", numbered_cards(2))
    today = opened().today
    clock.pass_days(offset_days)
    review_new_card(opened())
    clock.pass_days(-offset_days)
    review_new_card(collection := opened())
    collection.db.delete()
    for _ in range(4):  # past the wrong date too
        collection = opened()
        wrong, right = (memory_of(collection, card.key) for card in collection.cards(["mine"]))
        assert (wrong, wrong.last) == (right, today)
        clock.pass_days(abs(offset_days) // 2)


def test_an_answer_from_the_future_with_no_earlier_day_is_due_at_once(home, opened, clock):
    write_deck(home, "mine", numbered_cards(1))
    clock.pass_days(365)
    review_new_card(opened())
    clock.pass_days(-365)
    assert review(opened(), "mine") == ["Question 0"]


def test_a_clock_set_back_changes_no_earlier_answer(home, opened, clock):
    write_deck(home, "mine", numbered_cards(8))
    for _ in range(8):
        clock.pass_days(1)
        review_new_card(opened())
    expected = [card.due for card in opened().cards(["mine"])]
    for jump in (-5, 5):
        clock.pass_days(jump)
        collection = opened()
    assert [card.due for card in collection.cards(["mine"])] == expected
