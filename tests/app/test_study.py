import random

from driving import drive
from support import numbered_cards, write_deck
from textual.events import Key

from quizapp.questions.attempt import Attempt
from quizapp.questions.build import make_question
from quizapp.study.agenda import count_reviews
from quizapp.study.practice import pick
from quizapp.study.sitting import Sitting
from quizapp.tui import turn_lines
from quizapp.tui.home import HomeScreen
from quizapp.tui.study import StudyScreen


def reviewing(collection, *whats):
    collection.refresh()
    return StudyScreen(Sitting.review(collection, collection.select(whats)), "Review")


def test_from_home_through_a_sitting_and_back(home, collection):
    write_deck(home, "mine", numbered_cards(2))
    collection.refresh()

    async def script(app):
        assert "0 to review and 20 new" in app.visible
        await app.press("end", "enter", "space")
        assert all(text in app.visible for text in ("Answer 0", "2 Hard  1 day", "4 Easy  8 days"))
        await app.press("1", "space", "4", "ctrl+z")
        assert "Question 1" in app.visible
        await app.press("space")
        await app.click_on("Good")
        await app.press("space", "space")
        assert "2 of 3 right" in app.visible
        await app.press("enter")
        row = next(line for line in app.visible.split("\n") if "▸ mine" in line)
        assert "fresh start" not in app.visible
        assert row.split()[2:5] == ["0", "0", "2"]

    drive(HomeScreen(collection), script)
    assert count_reviews(collection) == 3


def test_an_exercise_with_preview_hint_mistake_and_lab(collection):
    screen = reviewing(collection, "precision")

    async def script(app):
        given = screen.turn.question.given
        await app.type("1/8")
        assert "= 0.125" in app.visible
        await app.press("ctrl+u", "tab")
        assert "TP / (TP + FP)" in app.visible
        await app.type("quit", "enter")
        assert ("not a number" in app.visible, count_reviews(collection)) == (True, 0)
        await app.press("ctrl+u")
        await app.type(f"{given['tp']}/{given['tp'] + given['fn']}", "enter")
        for text in ("✗ Wrong.", "This matches recall", f"TP {given['tp']}", f"FP {given['fp']}", "Solution"):
            assert text in app.visible
        await app.press("l")
        assert type(app.app.screen).__name__ == "LabScreen"
        await app.press("escape", "enter")
        await app.type(screen.turn.attempt.part.key, "enter")
        assert "✓ Right." in app.visible
        await app.press("enter")
        assert "took recall for precision, once" in app.visible

    drive(screen, script)


def test_an_error_is_carried_forward(collection):
    screen = reviewing(collection, "precision_recall_f1")

    async def script(app):
        recall = screen.turn.question.parts[1].key
        given = screen.turn.question.given
        mistaken = f"{given['tp'] / sum(given.values()):.3f}"  # TP over all cases, for precision
        await app.type(mistaken, "enter")
        await app.type(recall, "enter")
        await app.type(f"2*{mistaken}*{recall}/({mistaken}+{recall})", "enter")
        assert "error carried forward" in app.visible

    drive(screen, script)


def test_keys_that_arrive_in_one_burst(home, collection):
    write_deck(home, "mine", "[{front: a, back: b}, {front: c, number: 12}, {front: d, number: 34}]")

    async def script(app):
        for key in ("space", "3", "1", "2", "enter", "enter", "3", "4", "enter", "enter"):
            app.app.post_message(Key(key, key if len(key) == 1 else None))
        await app.press()
        await app.press()
        assert "3 of 3 right" in app.visible

    drive(reviewing(collection, "mine"), script)


def test_choices_by_key_and_mouse(home, collection):
    one = "- {front: 'E[X] [/]', options: [{right: '[b]yes'}, {wrong: nope, why: Because.}]}\n"
    write_deck(
        home, "mine", one + "- {front: Two, options: [{right: first}, {right: second}, {wrong: third}]}"
    )

    async def script(app):
        assert "E[X] [/]" in app.visible
        await app.press("space", "enter")
        assert count_reviews(collection) == 0
        await app.click_on("[b]yes")
        assert "✓ Right." in app.visible
        await app.press("enter")
        options = app.app.screen.turn.attempt.part.options
        await app.press(*(key for key, option in zip("abc", options, strict=True) if option.right), "enter")
        assert "✓ Right." in app.visible

    drive(reviewing(collection, "mine"), script)


def test_more_new_cards_past_the_limit(home, collection):
    write_deck(home, "mine", numbered_cards(3))
    collection.settings = collection.settings._replace(new_per_day=0)

    async def script(app):
        assert "Nothing to study now" in app.visible
        await app.press("m")
        assert "Question 0" in app.visible

    drive(reviewing(collection, "mine"), script)


def test_a_failed_save_is_shown_and_can_be_tried_again(home, collection):
    write_deck(home, "mine", numbered_cards(2))

    async def script(app):
        collection.db.run("PRAGMA query_only = 1")
        await app.press("space", "3")
        assert ("read-only" in app.visible, "Answer 0" in app.visible) == (True, True)
        collection.db.run("PRAGMA query_only = 0")
        await app.press("3")
        assert "Question 1" in app.visible

    drive(reviewing(collection, "mine"), script)


def test_every_question_of_the_course_fits_80_by_24(collection):
    for card in collection.cards():
        for seed in range(3):
            attempt = Attempt(question := make_question(card.item, random.Random(seed)))
            lines = turn_lines.question_lines(question, 76)
            if question.parts:
                lines += turn_lines.asking_lines(question, 0, 76)
                lines += (
                    turn_lines.option_lines(attempt.part, 76, (), None)
                    if hasattr(attempt.part, "options")
                    else []
                )
            assert len(lines) <= 19, card.item.id
            lines += turn_lines.blocks(question.solution, 76)
            assert max(line.cell_length for line in lines) <= 76, card.item.id


def test_a_drill_of_a_wide_table_continues_below(collection):
    screen = StudyScreen(
        Sitting.drill(collection, pick(collection, collection.select(["auc"]), 1, 1), 1), "Drill"
    )

    async def script(app):
        assert all(f"{score:.2f}" in app.whole for score in screen.turn.question.given["score"])
        assert "…" not in app.visible.partition("\n")[2]

    drive(screen, script, size=(40, 24))
