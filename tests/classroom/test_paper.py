import io

import pytest

from quizapp.classroom.quiz import without_answers
from quizapp.cli.plain_paper import sit
from quizapp.errors import UserError
from quizapp.questions.model import ChoicePart, FormulaPart, NumberPart, Option, Question
from quizapp.questions.paper import Paper, caution, unreadable

NUMBER = NumberPart("", "x", 0.625, 3, 0.001, solution=("five eighths",))
CHOICE = ChoicePart("", (Option("yes", True), Option("no", False)))
FORMULA = FormulaPart("", "a + b", "a, b", ({"a": 1.0, "b": 2.0},), (3.0,))
QUESTIONS = [Question("1", "One", parts=(NUMBER, CHOICE)), Question("2", "Two", parts=(FORMULA,))]


def test_answers_can_change_until_handing_in():
    paper = Paper("T", QUESTIONS, points=[4, 1])
    paper.answer("0.1")
    paper.move(1)
    paper.answer("b+a")
    assert list(map(paper.label, paper.blanks())) == ["1b"]
    paper.move(-9)
    paper.answer("5/8")
    assert not paper.is_marked(0)
    paper.hand_in()
    assert paper.is_marked(0)
    assert paper.result() == "3 of 5 points"
    with pytest.raises(UserError, match="handed in"):
        paper.answer("A")


def test_feedback_at_once_fixes_a_whole_question():
    paper = Paper("T", QUESTIONS, "at once")
    assert "too coarse" in paper.objection("0.6")
    paper.answer("0.100")
    assert not paper.is_marked(0)
    paper.answer("A")
    paper.go(0)
    assert paper.is_marked(0)
    assert "stand" in paper.objection("0.625")


def test_an_answer_that_cannot_be_saved_is_not_kept():
    def refuse(paper):
        raise UserError("Full")

    paper = Paper("T", QUESTIONS, on_change=refuse)
    for change in (lambda: paper.answer("0.625"), paper.hand_in):
        with pytest.raises(UserError, match="Full"):
            change()
    assert (paper.given, paper.at, paper.handed_in) == ("", (0, 0), False)


def test_no_answer_counts_after_the_deadline():
    now = [0.0]
    paper = Paper("T", QUESTIONS, deadline=60, clock=lambda: now[0])
    assert not paper.objection("0.625")
    now[0] = 60
    assert paper.objection("0.625") == "Time is up."


@pytest.mark.parametrize(
    ("part", "good", "bad"),
    [
        (NUMBER, ["0.6", "0", "62.5", "1/3", "60%"], ["abc", "1,250", "1/0", "9^9^9^9"]),
        (CHOICE, ["A", "b", "no"], ["C", "AB"]),
        (FORMULA, ["a+b", "a/(a-b)", "1"], ["a+", "c"]),
    ],
)
def test_unreadable_answers_are_caught_without_the_key(part, good, bad):
    for known in (part, without_answers(Question("", "", parts=(part,))).parts[0]):
        assert not any(unreadable(known, text) for text in good)
        assert all(unreadable(known, text) for text in bad)


def test_a_short_answer_gets_a_caution_right_or_wrong():
    assert caution(NUMBER, "0.6") == caution(NUMBER, "0.1") != ""
    assert not any(caution(NUMBER, text) for text in ("0.625", "5/8", "62.5%", "abc"))


def test_plain_review_at_the_end(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("0.375\n\na+b\ny\n"))
    sit(Paper("T", QUESTIONS))
    during, after = capsys.readouterr().out.split("Handed in.")
    assert "0.625" not in during
    for text in ("The answer is 0.625", "complement", "You left this blank", "five eighths", "1 of 2 points"):
        assert text in after
