import random
import time
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import fsrs
import fsrs_rs_python
import pytest
from support import numbered_cards, review, write_deck

from quizapp.study import history
from quizapp.study.agenda import count_cards, count_reviews
from quizapp.study.days import study_day
from quizapp.study.practice import pick
from quizapp.study.scheduler import Scheduler
from quizapp.study.settings import Settings, save_settings
from quizapp.study.sitting import Sitting


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be changed here")

    def change(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield change
    monkeypatch.undo()
    time.tzset()


def ahead(collection, what):
    return [card.due and card.due - collection.today for card in collection.cards([what])]


def test_memory_agrees_with_the_rust_engine():
    rng, scheduler = random.Random(0), Scheduler(Settings())
    engine = fsrs_rs_python.FSRS(fsrs_rs_python.DEFAULT_PARAMETERS)
    for _ in range(200):
        memory, day, reviews = None, 0, []
        for index in range(rng.randint(1, 8)):
            gap, rating = rng.choice([1, 2, 5, 30]) if index else 0, rng.randint(1, 4)
            memory = scheduler.after(memory, rating, day := day + gap)
            reviews.append(fsrs_rs_python.FSRSReview(rating, gap))
        state = engine.memory_state(fsrs_rs_python.FSRSItem(reviews), None)
        assert memory[:2] == pytest.approx((state.stability, state.difficulty), rel=1e-3)


@pytest.mark.parametrize("retention", [0.7, 0.9, 0.99])
def test_intervals_are_the_librarys(retention):
    library = fsrs.Scheduler(desired_retention=retention, learning_steps=(), enable_fuzzing=False)
    scheduler, card, memory = Scheduler(Settings()), fsrs.Card(1), None
    now = datetime(2027, 1, 1, tzinfo=UTC)
    for rating in (2, 3, 3, 4, 4, 4):
        card, _ = library.review_card(card, fsrs.Rating(rating), now)
        memory = scheduler.after(memory, rating, now.toordinal(), retention)
        assert memory.interval == (card.due - now).days
        now = card.due


def test_the_forgetting_curve_is_the_librarys():
    then = datetime(2027, 1, 1, tzinfo=UTC)
    for stability, days in [(0.2, 1), (3, 3), (40, 400)]:
        card = fsrs.Card(1, stability=stability, last_review=then)
        expected = fsrs.Scheduler().get_card_retrievability(card, then + timedelta(days))
        assert Scheduler(Settings()).recall(stability, days) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2026-10-25 03:30", "2026-10-24"),
        ("2026-10-25 04:00", "2026-10-25"),
        ("2026-03-29 03:59", "2026-03-28"),
        ("2026-03-29 04:00", "2026-03-29"),
    ],
)
def test_rollover_when_the_clocks_change(zone, moment, day):
    zone("Europe/Berlin")
    seconds = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    assert date.fromordinal(study_day(seconds, 4)).isoformat() == day


def test_evening_and_next_morning_are_a_day_apart(home, opened, clock):
    write_deck(home, "mine", numbered_cards(1))
    clock.set("2027-03-01 21:00")
    review(opened(), "mine", rating=2)
    clock.set("2027-03-02 03:00")
    assert review(opened(), "mine") == []
    clock.set("2027-03-02 08:00")
    assert review(opened(), "mine") == ["Question 0"]
    assert opened().db.column("SELECT gap FROM log ORDER BY at") == [None, 1]


def test_a_clock_set_back_or_a_flight_west_loses_nothing(home, opened, clock, zone):
    zone("Pacific/Auckland")
    write_deck(home, "mine", numbered_cards(2))
    clock.set("2027-03-02 08:00")
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["mine"]))
    sitting.rate(1)
    sitting.advance()
    zone("Pacific/Honolulu")
    assert not collection.warning
    clock.pass_days(-400)
    assert "last studied on 2027-03-02" in collection.warning
    while sitting.turn:
        sitting.rate(3)
        sitting.advance()
    assert count_reviews(collection) == 3
    assert all(1 <= days <= 3 for days in ahead(collection, "mine"))


def test_each_rating_moves_the_card_as_its_button_says(home, opened):
    write_deck(home, "mine", numbered_cards(4))
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["mine"]))
    promised = []
    for rating in (1, 2, 3, 4):
        promised.append(sitting.days_until_due()[rating])
        sitting.rate(rating)
        sitting.advance()
    assert ahead(collection, "mine") == promised == [0, 1, 2, 8]
    assert sitting.turn.question.prompt == "Question 0"


def test_daily_limits(home, opened, clock):
    write_deck(home, "mine", numbered_cards(30))
    assert len(review(opened(), "mine", count=15)) == 15
    assert len(review(opened(), "mine")) == 5
    assert review(opened(), "mine") == []
    save_settings(home, {"reviews_per_day": 7, "new_per_day": 2})
    clock.pass_days(5)
    fronts = review(opened(), "mine")
    assert (len(fronts), fronts[7:]) == (9, ["Question 20", "Question 21"])
    assert review(opened(), "mine") == []


def test_own_decks_take_turns_with_the_course(home, opened):
    write_deck(home, "mine", numbered_cards(30))
    collection = opened()
    sitting, decks = Sitting.review(collection, collection.select()), []
    while sitting.turn:
        decks.append(sitting.turn.card.deck)
        sitting.advance()
    assert (len(decks), decks.count("mine")) == (20, 10)


@pytest.mark.parametrize(("hinted", "days"), [(False, 2), (True, 1)])
def test_an_exercise_is_rated_from_its_verdict(opened, hinted, days):
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["recall"]))
    if hinted:
        assert "TP" in sitting.turn.attempt.hint()
    assert sitting.submit("nonsense").outcome == "retry"
    assert sitting.submit(sitting.turn.attempt.part.key).right
    assert (ahead(collection, "recall"), count_reviews(collection)) == ([days], 1)


def test_a_missed_exercise_returns_with_new_numbers(opened):
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["recall"]))
    first = sitting.turn.question
    sitting.submit(None)
    sitting.advance()
    assert sitting.turn.question.id == "recall"
    assert sitting.turn.question.given != first.given


def test_undo_restores_the_schedule_and_the_queue(home, opened, clock):
    write_deck(home, "mine", numbered_cards(2))
    review(opened(), "mine")
    clock.pass_days(3)
    collection = opened()
    before = collection.db.rows("SELECT * FROM cards")
    sitting = Sitting.review(collection, collection.select(["mine"]))
    first = sitting.turn.question
    for rating in (1, 4):
        sitting.rate(rating)
        sitting.advance()
    sitting.undo()
    sitting.undo()
    assert collection.db.rows("SELECT * FROM cards") == before
    assert (sitting.turn.question, sitting.position, sitting.can_undo) == (first, (1, 2), False)
    assert count_reviews(collection) == 2


def test_a_drill_moves_nothing(home, opened):
    write_deck(home, "mine", numbered_cards(3))
    collection = opened()
    review(collection, "mine", count=1)
    before = collection.db.rows("SELECT * FROM cards")
    sitting = Sitting.drill(collection, pick(collection, collection.select(["mine"]), None, None))
    while sitting.turn:
        sitting.rate(1)
        sitting.advance()
    assert len(sitting.finished) == 3
    assert collection.db.rows("SELECT * FROM cards") == before
    assert count_reviews(collection) == 1


def test_suspend_and_reset(home, opened):
    write_deck(home, "mine", numbered_cards(2))
    collection = opened()
    first, second = collection.cards(["mine"])
    history.record_action(collection, first, "suspend")
    assert review(collection, "mine") == ["Question 1"]
    history.record_action(collection, second, "reset")
    assert count_cards(collection, collection.select(["mine"])) == (2, 1, 0, 0)


def test_adopted_history_is_scheduled_as_if_studied_here(home, opened, clock):
    path = write_deck(home, "mine", "- {id: a, front: A, back: A}\n- {id: b, front: B, back: B}")
    reviews = []
    for rating, wait in [(3, 2), (3, 30), (2, 0)]:
        review(opened(), "a", rating=rating)
        reviews.append((int(clock() * 1000), rating, 0))
        clock.pass_days(wait)
    collection = opened()
    assert history.adopt_history(collection, path, {"b": (reviews, False)}) == 3
    assert history.adopt_history(collection, path, {"b": (reviews, False)}) == 0
    assert ahead(collection, "a") == ahead(collection, "b")
