import random

import pytest
from support import run, write_deck

from quizapp.classroom.assignment import read_assignment
from quizapp.classroom.quiz import read_key, read_quiz
from quizapp.errors import UserError
from quizapp.library.deck import read_deck
from quizapp.library.locations import BUILT_IN, deck_files
from quizapp.questions.build import make_question
from quizapp.storage.records.question import QUESTION
from quizapp.storage.records.schema import dump_json

from .school import DECK, WEEK, asking, build


def test_every_built_in_question_survives_freezing():
    items = [item for path in deck_files(BUILT_IN) for item in read_deck(path).items]
    for item in items:
        question = make_question(item, random.Random(1))
        assert QUESTION.load_json(dump_json(question)) == question, item.id
    assert {item.kind for item in items} >= {"exercise", "choice", "number", "formula"}


def test_the_students_file_is_the_same_whatever_the_answers_are(tmp_path):
    """So it cannot hold any of them, however they might be encoded."""
    swaps = [
        ("right: F1\n      - wrong: Accuracy", "wrong: F1\n      - right: Accuracy"),
        ("formula: recall", "formula: precision"),
        ("-271.828", "55.555"),
        ("314.159", "1"),
        ("SECRET", "OTHER"),
        ("ask: precision\n", "ask: recall\n"),
        ("own-", "my-"),
    ]
    deck = other = DECK.replace("    ask: precision\n", "    ask: precision\n    ignore: all\n")
    for old, new in swaps:
        assert old in other
        other = other.replace(old, new)
    assignment = asking(
        "own-precision", "own-choice", "own-formula", "own-number", header="title: T\nseed: 1\n"
    )
    first = build(tmp_path, assignment, "first", deck)
    second = build(tmp_path, assignment.replace("own-", "my-"), "second", other)
    assert first.read_bytes() == second.read_bytes()
    assert first.with_suffix(".key").read_bytes() != second.with_suffix(".key").read_bytes()


def test_the_students_file_has_no_working(quiz):
    for word in ("solution", "follow", "hint", "mistakes", "also", "SECRET", "true}", "own-"):
        assert word not in "".join(quiz.read_text().splitlines()[2:])
        assert word in quiz.with_suffix(".key").read_text() or word in ("also", "true}")


def test_an_id_picks_the_paper(quiz):
    students = read_quiz(quiz)
    assert students.paper("ab 12") == students.paper("  AB12\u200b ") == students.paper("ａｂ１２")
    assert len({tuple(students.picks(f"s{number}")) for number in range(30)}) > 25
    assert [q.prompt for q in students.paper("x")] == [q.prompt for q in read_key(quiz).paper("x")]


def test_numbers_are_fresh_unless_seeded(tmp_path):
    assert build(tmp_path, WEEK, "a").read_bytes() != build(tmp_path, WEEK, "b").read_bytes()
    seeded = WEEK + "seed: autumn\n"
    assert build(tmp_path, seeded, "c").read_bytes() == build(tmp_path, seeded, "d").read_bytes()


def test_counts_pick_from_a_deck_beside_the_assignment(tmp_path):
    (tmp_path / "mine.yaml").write_text(DECK)
    source = tmp_path / "a.yaml"
    source.write_text("variants: 3\nquestions:\n- {ask: mine.yaml, count: 4}\n- {ask: mine.yaml, count: 4}\n")
    result = run("class", "build", source)
    names = [slot.name for slot in read_key(tmp_path / "a.quiz").outline.slots]
    assert len(set(names[:6])) == 6
    assert set(names[6:]) == {"own-precision", "own-steps"}
    assert "cannot be marked (1 left out)" in result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (asking("own-card"), "a.yaml:3: 'own-card' has nothing to mark"),
        (asking("recall", "recal"), "a.yaml:4:"),
        ("questions:\n- ask: own-choice\n  count: 2\n", "Only exercises can be asked twice"),
        ("variants: 5000\nquestions:\n- {ask: recall, count: 11}\n", "50,000 variants in all"),
    ],
)
def test_what_cannot_be_built_is_named(tmp_path, home, text, message):
    write_deck(home, "own", DECK)
    (tmp_path / "a.yaml").write_text(text)
    result = run("class", "build", tmp_path / "a.yaml")
    assert result.code == 1
    assert message in result.err
    assert not list(tmp_path.glob("a.[qk]*"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "An assignment has 'questions:'"),
        ("cards: []\n", "This is a deck"),
        ("title: x\nvarients: 3\nquestions: [a]\n", ":2: Unknown key 'varients'. Did you mean 'variants'?"),
        ("questions:\n- ask: a\n  points: -1\n", ":3: 'points' must be a number"),
        ("questions:\n- ask: a\n  points: nan\n", ":3: 'points' must be a number"),
        ("questions:\n- points: 1\n", ":2: 'ask' is missing"),
        ("variants: 0\nquestions: [a]\n", ":1: 'variants' must be a whole number from 1 to 5000"),
        ("questions: [a]\nfeedback: maybe\n", ":2: 'feedback' must be"),
        ("questions: [a]\nformat: 2\n", "Upgrade quizapp"),
        ("questions: [a]\nquestions: [b]\n", ":2: The key 'questions' is repeated"),
        ("questions: [a\n", "not valid YAML"),
    ],
)
def test_flaws_have_lines(tmp_path, text, message):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(UserError) as error:
        read_assignment(tmp_path / "a.yaml")
    assert message in str(error.value)


def test_nothing_is_overwritten_unasked(quiz):
    source = quiz.with_suffix(".yaml")
    source.write_text(asking("recall"))
    key = quiz.with_suffix(".key").read_bytes()
    quiz.unlink()
    assert "week.key already exists" in run("class", "build", source).err
    assert quiz.with_suffix(".key").read_bytes() == key
    assert run("class", "build", source, "--force").code == 0
    assert quiz.with_suffix(".key").read_bytes() != key


def test_a_question_with_no_id_goes_by_its_words_and_only_in_the_key(tmp_path):
    quiz = build(tmp_path, asking("own"), deck="cards:\n- front: How many **folds**?\n  number: 10\n")
    assert read_key(quiz).outline.slots[0].name == "'How many folds?'"
    assert read_quiz(quiz).outline.slots[0].name == ""
