"""A held paper of the first release warns of a percentage without its sign, in time to correct it."""

import json

import pytest
from driving import drive
from formats.released import FIRST_RELEASE

from quizapp.classroom.quiz import read_quiz
from quizapp.questions.paper import Paper
from quizapp.tui.paper import PaperScreen

from .school import asking, build, take

WARNING = "That is read as 87.879, not 87.879%. If you mean a percentage, type 87.879% or 0.87879."


def test_plain_mode_warns_on_a_released_quiz_file(tmp_path):
    result = take(FIRST_RELEASE / "held.quiz", "s1", ["y", "go 4", "87.879"], tmp_path / "s1.handin")
    assert f"Saved 4a. {WARNING}" in result.out


def test_the_app_warns_on_a_released_quiz_file():
    paper = Paper("T", read_quiz(FIRST_RELEASE / "held.quiz").paper("s1"), "never")
    paper.go(3)
    screen = PaperScreen(paper)

    async def script(pilot):
        await pilot.press(*"87.879", "enter")
        assert WARNING in " ".join(screen.view.text.split())
        await pilot.press("f2")
        assert "! That is read as 87.879, not 87.879%." in screen.view.text

    drive(screen, script)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [(["87.879", "0.879"], "0.879"), (["87.879", ""], "87.879"), (["87.879"], "87.879")],
)
def test_a_warning_on_the_last_answer_comes_before_handing_in(tmp_path, lines, expected):
    output_path = tmp_path / "s1.handin"
    assert WARNING in take(build(tmp_path, asking("own-precision")), "s1", lines, output_path).out
    assert json.loads(output_path.read_bytes())["answers"] == [[expected]]
