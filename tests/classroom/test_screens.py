import json
import random
import re

import pytest
from driving import drive
from support import rounds, run
from textual.events import Key

from quizapp.classroom.quiz import read_key, read_quiz
from quizapp.classroom.sitting import Sitting
from quizapp.questions.paper import Paper
from quizapp.tui.paper import PaperScreen
from quizapp.tui.present import PresentScreen

from .school import WEEK, answers, asking, build, rates


def sitting_screen(quiz, home, **options):
    sitting = Sitting(read_quiz(quiz), "s1", home, **options)
    sitting.begin(quiz.with_suffix(".handin"))
    return PaperScreen(sitting.paper)


def sent(quiz):
    return json.loads(quiz.with_suffix(".handin").read_text())["answers"]


def test_skip_go_back_leave_resume_and_hand_in(quiz, home):
    screen = sitting_screen(quiz, home)

    async def first(pilot):
        await pilot.press("q", "enter")
        assert "'q' is not a number" in screen.view.text
        await pilot.press("backspace", *".5", "enter")
        assert "fewer decimal places" in screen.view.text
        await pilot.press("enter", "tab", *"1/3", "tab", "tab", "b")
        assert "2 of 5 still blank" in screen.view.text
        await pilot.press("enter", "c", "up", "enter", *"2/3", "escape")

    drive(screen, first)
    assert not quiz.with_suffix(".handin").exists()
    screen = sitting_screen(quiz, home)

    async def second(pilot):
        assert screen.box.value == "2/3"
        for cancel_key in ("n", "escape"):
            await pilot.press("f2", "h", "h", "enter", "tab")
            assert "Hand in with 1 of 5 blank?" in screen.view.text
            await pilot.press(cancel_key, "y")
            assert "1 of 5 still blank" in screen.view.text
            assert not quiz.with_suffix(".handin").exists()
        await pilot.press("h", "y", "enter", "shift+tab")
        assert "Handed in" in screen.view.text
        assert not re.search("[✓✗]|scored", screen.view.text)

    drive(screen, second)
    assert sent(quiz) == [[".5"], ["", "1/3", "2/3"], ["C"]]


def test_keys_that_arrive_together_land_in_the_right_questions(quiz):
    paper = Paper("T", read_quiz(quiz).paper("s1"), "never")

    async def script(pilot):
        for key in (*"123", "tab", *"1/3", "enter", *"45", "f2"):
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await pilot.pause(0.2)

    drive(PaperScreen(paper), script)
    assert paper.answers == [["123"], ["1/3", "45", ""], [""]]


def test_a_mock_paper_is_reviewed_only_at_the_end(quiz):
    screen = PaperScreen(Paper("Mock", read_key(quiz).paper("s1")))

    async def script(pilot):
        await pilot.press(*answers(quiz, "s1", confused=True)[0], "enter", "shift+tab")
        assert "matches" not in screen.view.text
        await pilot.press("f2", "h", "y")
        assert "You scored 0 of 3 points" in screen.view.text
        await pilot.press("enter")
        assert "This matches recall" in screen.view.text
        await pilot.press("enter", "enter")
        assert "SECRET-BACK" in screen.view.text

    drive(screen, script)


def test_feedback_at_once_and_time_running_out(tmp_path, home):
    quiz, now = build(tmp_path, WEEK + "feedback: at once\nminutes: 1\n"), [0.0]
    screen, right = sitting_screen(quiz, home, clock=lambda: now[0]), answers(quiz, "s1")[0]

    async def script(pilot):
        await pilot.press(*right, "enter")
        assert "✓ Right" in screen.view.text
        now[0] = 61
        await pilot.pause(0.3)
        assert "Time is up. You scored 1 of 6 points" in screen.view.text

    drive(screen, script)
    assert sent(quiz)[0] == [right]


def test_presenting_counts_down_and_reveals_a_step_at_a_time(quiz):
    questions, now = read_key(quiz).paper("s1"), [0.0]
    screen = PresentScreen(questions, "quizapp drill x", 90, lambda: now[0])
    recall = f"{rates(questions[0].prompt)[1] + 1e-9:.3f}"

    async def script(pilot):
        await pilot.press("p")
        now[0] = 500
        await pilot.press("p")
        assert "Time is up" not in screen.view.text
        now[0] = 590
        await pilot.pause(0.15)
        assert "Time is up" in screen.view.text
        assert "TP / (TP + FP)" not in screen.view.text
        await pilot.press("space")
        assert "TP / (TP + FP)" in screen.view.text
        assert "took recall" not in screen.view.text
        await pilot.press("pagedown", "right")
        assert f"✗ {recall}  took recall for precision" in screen.view.text
        await pilot.press("n")
        assert "Find F1" in screen.view.text

    drive(screen, script)


def test_the_room_gets_the_projectors_questions(monkeypatch):
    shown = []
    monkeypatch.setattr("quizapp.cli.class_sit.has_terminal", lambda: True)
    monkeypatch.setattr("quizapp.tui.app.run_app", shown.append)
    assert run("class", "present", "adj_r2", "--count", "2").code == 0
    (screen,) = shown
    seen = {}

    async def script(pilot):
        seen["join"] = screen.query_one("#join").text.split("quizapp")[1].split()
        seen["first"] = re.findall(r"[\d.]+\d", screen.view.text)
        await pilot.press("n")
        seen["second"] = re.findall(r"[\d.]+\d", screen.view.text)

    drive(screen, script)
    first, second = run(*seen["join"], "--plain", keys="skip\n").out.split("[2/2]")
    for asked, numbers in ((first, seen["first"]), (second, seen["second"])):
        assert numbers
        assert re.findall(r"[\d.]+\d", asked.split("Give")[0]) == numbers


KEYS = [
    *"ab1.hnyp+",
    "enter",
    "enter",
    "tab",
    "tab",
    "shift+tab",
    "f2",
    "up",
    "down",
    "left",
    "space",
    "backspace",
]


@pytest.mark.parametrize("feedback", ["never", "at once", "at the end", "projector"])
def test_random_keys_and_sizes(tmp_path, feedback):
    kinds = ("own-several", "own-steps", "own-choice", "own-formula", "better_auc", "t_interval")
    questions = read_key(build(tmp_path, asking(*kinds, header="variants: 1\nseed: 1\n"))).paper("s1")
    rng = random.Random(feedback)
    for _ in range(rounds(1, 12)):
        paper = Paper("T", questions, feedback)
        screen = (
            PresentScreen(questions, "quizapp drill", 60) if feedback == "projector" else PaperScreen(paper)
        )

        async def script(pilot):
            for _ in range(rounds(2, 12)):
                await pilot.resize_terminal(rng.choice([40, 41, 80, 200]), rng.choice([12, 24, 60]))
                await pilot.press(*rng.choices(KEYS, k=5))
                await pilot.click(offset=(rng.randrange(40), rng.randrange(1, 10)))
            assert pilot.app.is_running
            assert pilot.app.screen.view.text.strip()

        drive(screen, script, (40, 12))
