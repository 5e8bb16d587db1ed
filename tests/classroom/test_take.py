import json
import os
import random
import re
import subprocess
import sys
import time

import pytest
from support import rounds, run

from quizapp.classroom.quiz import read_quiz
from quizapp.classroom.sitting import Sitting
from quizapp.errors import UserError

from .school import WEEK, answers, build, take


def sent(path):
    return [text for question in json.loads(path.read_text())["answers"] for text in question]


def test_skip_go_back_and_change(quiz, tmp_path):
    lines = ["0.1", "oops", "skip", "0.3", "back", "0.4", "go 1", "0.5", "go 2c", "0.6", "b", "y"]
    result = take(quiz, "s1", lines, tmp_path / "h")
    assert "'oops' is not a number" in result.out
    assert sent(tmp_path / "h") == ["0.5", "", "0.4", "0.6", "b"]


def test_the_end_of_input_keeps_everything_and_resumes(quiz, tmp_path):
    assert "Not handed in yet" in take(quiz, "S 1", ["0.1", "0.2"], tmp_path / "h").out
    assert not (tmp_path / "h").exists()
    take(quiz, "s1", ["0.3", "0.4", "A"], tmp_path / "h")
    assert sent(tmp_path / "h") == ["0.1", "0.2", "0.3", "0.4", "A"]


def test_handing_in_is_final_but_the_file_can_be_had_again(quiz, tmp_path):
    take(quiz, "s1", ["0.1", "hand in", "n", "hand in", "y"], tmp_path / "h")
    again = take(quiz, "s1", answers(quiz, "s1"), tmp_path / "again")
    assert "already handed" in again.out
    assert (tmp_path / "again").read_bytes() == (tmp_path / "h").read_bytes()
    assert sent(tmp_path / "h") == ["0.1", "", "", "", ""]


def test_another_file_is_not_overwritten(quiz, tmp_path):
    take(quiz, "s1", answers(quiz, "s1"), tmp_path / "h")
    before = (tmp_path / "h").read_bytes()
    result = take(quiz, "s2", answers(quiz, "s2"), tmp_path / "h")
    assert (result.code, result.out) == (1, "")
    assert (tmp_path / "h").read_bytes() == before


def test_held_feedback_looks_the_same_right_or_wrong(quiz, tmp_path, monkeypatch):
    quiz.with_suffix(".key").unlink()
    screens = []
    for name, lines in (
        ("right", answers(quiz, "s1")),
        ("wrong", ["0.001"] * 4 + answers(quiz, "s1", picks="MCC")[4:]),
    ):
        monkeypatch.setenv("QUIZAPP_HOME", str(tmp_path / name))
        result = take(quiz, "s1", lines, tmp_path / "h")
        (tmp_path / "h").unlink()
        screens.append(re.sub(r"(?m)^> .*", "", result.out + result.err))
    assert screens[0] == screens[1]


def test_feedback_at_once(tmp_path):
    quiz = build(tmp_path, WEEK + "feedback: at once\n")
    confused, *rest = answers(quiz, "s1", confused=True)
    result = take(quiz, "s1", [confused, "back", answers(quiz, "s1")[0], "skip", *rest], tmp_path / "h")
    assert "This matches recall" in result.out
    assert "You scored 5 of 6 points" in result.out
    assert sent(tmp_path / "h")[0] == confused


def test_the_clock_runs_while_the_app_is_closed_and_cannot_be_set_back(tmp_path, home):
    quiz = build(tmp_path, WEEK + "minutes: 10\n")
    now = [time.time() - 1000]

    def resume():
        sitting = Sitting(read_quiz(quiz), "s1", home, lambda: now[0])
        sitting.begin(tmp_path / "h")
        return sitting.paper

    resume().answer("0.5")
    now[0] += 200
    assert resume().seconds_left() == pytest.approx(400, abs=0.01)
    now[0] -= 3600
    assert resume().seconds_left() == pytest.approx(400, abs=0.01)
    assert "Time is up" in take(quiz, "s1", ["0.7"], tmp_path / "h").out
    assert sent(tmp_path / "h") == ["0.5", "", "", "", ""]


def test_the_last_answer_does_not_hand_in_blanks_unasked(quiz, tmp_path):
    result = take(quiz, "s1", ["0.1", "go 3", "A", "n"], tmp_path / "h")
    assert "Hand in with 2a, 2b, 2c blank?" in result.out
    assert not (tmp_path / "h").exists()


def test_piped_answers_that_reach_the_last_question_hand_in(quiz, tmp_path):
    take(quiz, "s1", ["0.1", "go 3", "A"], tmp_path / "h")
    assert sent(tmp_path / "h") == ["0.1", "", "", "", "A"]


def test_the_clock_starts_only_once_the_id_is_confirmed(tmp_path, home):
    quiz = build(tmp_path, WEEK + "minutes: 10\n")
    for lines in (["n", "y"], [], ["", "0.5"]):
        assert "Question 1" not in take(quiz, "s1", lines, tmp_path / "h").out
        assert not (home / "papers").exists()
    assert "Is your id s1" in take(quiz, "s1", ["y", "0.5"], tmp_path / "h").out
    assert "Is your id" not in take(quiz, "s1", ["hand in", "y"], tmp_path / "h").out
    assert sent(tmp_path / "h")[0] == "0.5"


def test_time_spent_confirming_is_not_counted(tmp_path, home):
    now = [0.0]
    sitting = Sitting(read_quiz(build(tmp_path, WEEK + "minutes: 10\n")), "s1", home, lambda: now[0])
    now[0] = 300
    sitting.begin(tmp_path / "h")
    assert sitting.paper.seconds_left() == 600


def test_two_terminals_keep_both_answers(quiz, tmp_path, home):
    one, two = (Sitting(read_quiz(quiz), "s1", home) for _ in range(2))
    one.begin(tmp_path / "h")
    one.paper.answer("0.1")
    two.begin(tmp_path / "h")
    two.paper.go(2)
    two.paper.answer("B")
    one.paper.hand_in()
    assert sent(tmp_path / "h") == ["0.1", "", "", "", "B"]
    with pytest.raises(UserError, match="another terminal"):
        two.paper.answer("C")


def test_a_hand_in_that_cannot_be_written_loses_nothing(quiz, tmp_path):
    (tmp_path / "file").touch()
    result = take(quiz, "s1", answers(quiz, "s1"), tmp_path / "file" / "h")
    assert result.code == 1
    take(quiz, "s1", ["hand in", "y"], tmp_path / "h")
    assert sent(tmp_path / "h") == answers(quiz, "s1")


def test_a_damaged_draft_is_left_alone(quiz, tmp_path, home):
    take(quiz, "s1", ["0.1"], tmp_path / "h")
    (draft,) = (home / "papers").iterdir()
    draft.write_text("{")
    assert "To start afresh, move" in take(quiz, "s1", ["0.2"], tmp_path / "h").err
    assert draft.read_text() == "{"


def test_a_blank_id_and_the_key_are_refused(quiz):
    assert "A student id" in run("class", "take", quiz, "--student", " ").err
    assert "teacher's key" in run("class", "take", quiz.with_suffix(".key"), "--student", "a").err


def test_every_acknowledged_answer_survives_a_kill(quiz, tmp_path, home):
    rng = random.Random(5)
    for trial in range(rounds(4, 200)):
        student, output = f"s{trial}", tmp_path / f"{trial}.handin"
        # Each pass answers the first part again, with a number that counts the passes.
        script = "".join(f"{count}\nback\n" for count in range(1, 20)) + "20\n1\n2\n3\nA\n"
        command = [
            sys.executable,
            "-u",
            "-m",
            "quizapp",
            "class",
            "take",
            quiz,
            "--student",
            student,
            "-o",
            output,
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ, encoding="utf-8", **pipes) as child:
            child.stdin.write(script)
            child.stdin.flush()
            seen, wanted = "", rng.randint(1, 24)
            while seen.count("Saved") < wanted and (line := child.stdout.readline()):
                seen += line
            time.sleep(rng.uniform(0, 0.003))
            child.kill()
            seen += child.stdout.read()
        take(quiz, student, ["hand in", "y"], output)
        first, *rest = sent(output)
        assert int(first) >= seen.count("Saved 1.") >= 1
        assert sum(map(bool, rest)) >= seen.count("Saved") - seen.count("Saved 1.")
