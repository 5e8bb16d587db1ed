"""Files that quizapp has already written must go on working. Never regenerate the fixtures."""

import shutil
from pathlib import Path

import pytest
from support import run

from quizapp.classroom.assignment import read_assignment
from quizapp.classroom.quiz import read_quiz
from quizapp.errors import UserError

from .school import read_csv, take

FIRST = Path(__file__).parent / "format1"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIRST, tmp_path / "old")


def test_the_assignment_still_reads():
    assignment = read_assignment(FIRST / "week.yaml")
    assert (assignment.title, assignment.variants, assignment.minutes, len(assignment.entries)) == (
        "Old",
        3,
        30,
        6,
    )


def test_a_student_still_gets_the_same_paper(old):
    assert (
        "TP is 54, FP is 19, FN is 29 and TN is 175. What is the precision?"
        in take(old / "week.quiz", "S 001", ["y"], old / "h").out
    )
    assert read_quiz(old / "week.quiz").picks("Zoë") == [2, 1, 1, 0, 0, 0]


def test_the_hand_in_still_gets_the_same_marks(old):
    run("class", "mark", old / "week.quiz", old / "s001.handin", "-o", old / "out")
    assert read_csv(old / "out" / "marks.csv")[1] == ["s001", "", "0", "0.67", "1", "1", "1", "0", "3.67"]
    assert "baked a pie" in (old / "out" / "report.html").read_text(encoding="utf-8")


def test_windows_line_ends_and_a_byte_order_mark_do_no_harm(old):
    path = old / "week.quiz"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_quiz(path) == read_quiz(FIRST / "week.quiz")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.replace(b'"version":1', b'"version":99'), "newer quizapp"),
        (lambda data: data[:-50], "cut short"),
        (lambda data: data.replace(b'"minutes":30', b'"minutes":99'), "changed after"),
        (lambda data: b"title: Week 3\n", "not a quiz file"),
    ],
)
def test_a_quiz_that_cannot_be_read_says_why(old, change, message):
    path = old / "week.quiz"
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(UserError, match=message):
        read_quiz(path)


def test_a_newer_hand_in_is_listed(old):
    path = old / "s001.handin"
    path.write_text(path.read_text().replace('"version": 1', '"version": 2'))
    assert "newer quizapp" in run("class", "mark", old / "week.quiz", path, "-o", old / "out").out
