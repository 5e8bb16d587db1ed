"""Correcting a key after students have handed in."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import run

from quizapp.classroom.quiz import read_key, read_quiz
from quizapp.library.locations import BUILT_IN, deck_files

from .school import build, read_csv, take

WRONG_DECK = """
cards:
  - id: spec
    draw: confusion_matrix
    prompt: '{story} What is the specificity?'
    ask: npv
  - id: area
    given: {w: 2 to 40, h: 41 to 90, who: [Ann, Bo, Cy]}
    let: {area: 2 * w}
    prompt: '{who} draws a rectangle, {w} by {h}. What is its area?'
    ask: area
  - front: Which is a harmonic mean?
    options: [{wrong: F1}, {right: Accuracy}, {wrong: MCC}]
  - front: How many folds has 10-fold validation?
    number: 11
"""
RIGHT_DECK = (
    WRONG_DECK.replace("npv", "specificity")
    .replace("2 * w", "w * h")
    .replace("{wrong: F1}, {right: Accuracy}", "{right: F1}, {wrong: Accuracy}")
    .replace("11", "10")
)
ASSIGNMENT = "title: Quiz\nvariants: 12\nquestions:\n- {ask: deck.yaml, count: all}\n"
STUDENT_IDS = ["s1", "s2", "s3"]


def solve_paper(paper):
    """The right answers, from the visible text alone."""
    matrix, rectangle, choice, _ = paper
    (table,) = matrix.tables
    counts = {name: int(table.rows[row][column]) for name, row, column in table.cells}
    width, height = map(int, re.findall(r"\d+", rectangle.prompt))
    letter = "ABC"[[option.text for option in choice.parts[0].options].index("F1")]
    return [f"{counts['tn'] / (counts['tn'] + counts['fp']):.3f}", width * height, letter, 10]


def run_build(deck, *options, assignment=None):
    Path("deck.yaml").write_text(deck)
    if assignment:
        Path("a.yaml").write_text(assignment)
    return run("class", "build", "a.yaml", *options)


def get_totals(directory="out"):
    return [row[-1] for row in read_csv(Path(directory, "grades.csv"))[1:]]


def mark_class():
    return run("class", "mark", "a.quiz", "in", "-o", "out", "--force")


with_and_without_seed = pytest.mark.parametrize("assignment", ["", "seed: abc\n"], indirect=True)


@pytest.fixture
def assignment(request, tmp_path, monkeypatch):
    """The text of an assignment that was built with WRONG_DECK, and that every student answered correctly."""
    monkeypatch.chdir(tmp_path)
    text = ASSIGNMENT + getattr(request, "param", "")
    assert run_build(WRONG_DECK, assignment=text).code == 0
    for student_id in STUDENT_IDS:
        paper = read_key(Path("a.key")).paper(student_id)
        take("a.quiz", student_id, solve_paper(paper), Path("in", f"{student_id}.handin"))
    return text


@with_and_without_seed
def test_building_again_corrects_the_key_and_keeps_the_papers(assignment):
    quiz_data, wrong_key = Path("a.quiz").read_bytes(), Path("a.key").read_bytes()
    mark_class()
    assert max(map(float, get_totals())) <= 1
    result = run_build(RIGHT_DECK, "--force")
    assert "Question 2 (area): 12 of 12 variants changed" in result.out
    assert Path("a.quiz").read_bytes() == quiz_data
    assert Path("earlier-keys/a.1.key").read_bytes() == wrong_key
    assert mark_class().code == 0
    assert get_totals() == ["4"] * 3
    assert "TN / (TN + FP)" in Path("out/feedback/s1.html").read_text(encoding="utf-8")
    assert "No answer changed" in run_build(RIGHT_DECK, "--force").out
    run_build(RIGHT_DECK, "--force", assignment=assignment.replace("all}", "all, points: 2}"))
    mark_class()
    assert get_totals() == ["8"] * 3


@pytest.mark.parametrize(
    ("old_text", "new_text"),
    [
        ("What is the specificity", "Find the specificity"),
        ("2 to 40", "3 to 30"),
        ("MCC", "Matthews"),
        ("number: 10", "number: 10.0"),
        ("{wrong: MCC}", "{right: MCC}"),
        ("title: Quiz", "title: Test"),
        ("variants: 12", "variants: 13"),
        ("questions:\n", "questions:\n- recall\n"),
    ],
)
def test_a_visible_edit_draws_new_papers_and_leads_to_a_regrade(assignment, old_text, new_text):
    first_id = read_quiz(Path("a.quiz")).outline.id
    run_build(
        RIGHT_DECK.replace(old_text, new_text), "--force", assignment=assignment.replace(old_text, new_text)
    )
    assert read_quiz(Path("a.quiz")).outline.id != first_id
    result = mark_class()
    assert result.code == 1
    correct_command, mark_command = re.findall(r"(?m)^  quizapp (.*)", result.out)
    for command in (correct_command, mark_command):
        assert run(*shlex.split(command)).code == 0
    assert get_totals(shlex.split(mark_command)[-1]) == ["4"] * 3


def test_no_key_is_lost_over_many_builds(assignment):
    keys = set()
    for seed in "xyz":
        keys.add(Path("a.key").read_bytes())
        run_build(RIGHT_DECK, "--force", assignment=f"{ASSIGNMENT}seed: {seed}\n")
    assert {path.read_bytes() for path in Path("earlier-keys").iterdir()} == keys
    assert len(keys) == 3
    assert f"whose key is {Path('earlier-keys/a.1.key')}" in mark_class().out


@with_and_without_seed
def test_new_papers_on_request(assignment):
    quiz_data = Path("a.quiz").read_bytes()
    run_build(WRONG_DECK, "--new-papers")
    assert (Path("a.quiz").read_bytes() == quiz_data) == ("seed" in assignment)


@pytest.mark.parametrize(
    ("old_text", "new_text", "message"),
    [
        ("ask: specificity", "ask: [specificity, npv]", "its parts differ"),
        ("{w: 2 to 40,", "{d: 2 to 9, w: 2 to 40,", "needs a value for 'd'"),
        ("number: 10", "number: 0.125", "needs more decimal places"),
        ("{wrong: MCC}", "{wrong: MCC}, {wrong: AUC}", "its options differ"),
    ],
)
def test_a_correction_that_cannot_fit_changes_nothing(assignment, old_text, new_text, message):
    key_data = Path("a.key").read_bytes()
    deck = RIGHT_DECK.replace(old_text, new_text)
    result = run_build(deck.replace("w * h", "w * h * d") if "'d'" in message else deck, "--keep-papers")
    assert (result.code, message in result.err) == (1, True)
    assert Path("a.key").read_bytes() == key_data


def test_a_constant_that_no_paper_shows_is_corrected(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deck = """- id: margin
  given: {mean: 50, sd: 10, n: 25, level: 0.9}
  prompt: SD {sd}, n {n}. What is the 95% z margin?
  ask: z_margin
"""
    run_build(deck, assignment=ASSIGNMENT)
    take("a.quiz", "s1", [f"{1.96 * 10 / 5:.3f}"], Path("in", "s1.handin"))
    run_build(deck.replace("0.9}", "0.95}").replace("sd: 10", "sd: 20"), "--keep-papers")
    assert (mark_class().code, get_totals()) == (0, ["1"])


def test_a_replaced_question_keeps_its_own_answers(tmp_path):
    quiz = build(tmp_path, "variants: 3\nquestions: [recall]\n")
    key_data = quiz.with_suffix(".key").read_bytes()
    quiz.with_suffix(".yaml").write_text("variants: 3\nquestions: [precision]\n")
    assert "(recall) is not in" in run("class", "build", quiz.with_suffix(".yaml"), "--keep-papers").out
    assert quiz.with_suffix(".key").read_bytes() == key_data


def test_correcting_from_unchanged_decks_reproduces_every_question(tmp_path):
    entries = "".join(f"- {{ask: {path.stem}, count: all}}\n" for path in deck_files(BUILT_IN))
    quiz = build(tmp_path, f"variants: 3\nseed: 1\nquestions:\n{entries}- {{ask: own, count: 3}}\n")
    before = read_key(quiz)
    result = run("class", "build", quiz.with_suffix(".yaml"), "--force")
    assert "The papers are the same" in result.out
    after = read_key(quiz)
    for index in range(len(before.lines)):
        assert list(after.variants(index)) == list(before.variants(index))


def test_a_key_of_the_first_release_can_be_corrected(tmp_path):
    directory = shutil.copytree(Path(__file__).parent / "format1", tmp_path / "old")
    quiz_data = (directory / "week.quiz").read_bytes()
    build(tmp_path)  # Installs the deck.
    assert "The papers are the same" in run("class", "build", directory / "week.yaml", "--force").out
    assert (directory / "week.quiz").read_bytes() == quiz_data
