"""Files that a release wrote keep their content and their meaning."""

import json
import shutil
from dataclasses import dataclass

import pytest
from support import run

from quizapp.classroom.assignment import read_assignment
from quizapp.classroom.quiz import read_key
from quizapp.errors import UserError
from quizapp.exchange.records import read_records
from quizapp.library.deck import read_deck
from quizapp.storage.records.header import FileFormat
from quizapp.storage.records.outline import OUTLINE
from quizapp.storage.records.question import QUESTION
from quizapp.storage.records.schema import INTEGER, TEXT, Field, RecordType, dump_json
from quizapp.storage.records.submission import SUBMISSION

from .released import FIRST_RELEASE, find_quiz_fixtures, find_submission_fixtures, read_fixture


@pytest.fixture
def released_files(tmp_path):
    """A copy of the first release's files. Its `home` directory is the test's data directory."""
    return shutil.copytree(FIRST_RELEASE, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("path", find_quiz_fixtures(), ids=lambda path: path.name)
def test_quiz_and_key_records_are_rewritten_byte_for_byte(path):
    _, outline, *questions = read_fixture(path).splitlines()
    assert dump_json(OUTLINE.load_json(outline)) == outline
    assert [dump_json(QUESTION.load_json(line)) for line in questions] == questions


@pytest.mark.parametrize("path", find_submission_fixtures(), ids=lambda path: path.name)
def test_hand_ins_and_drafts_are_rewritten_byte_for_byte(path):
    assert SUBMISSION.load_json(path.read_bytes()).as_file() == path.read_text(encoding="utf-8")


def test_the_deck_yields_the_same_items():
    deck = read_deck(FIRST_RELEASE / "deck.yaml")
    assert (deck.title, deck.description, deck.problems) == ("Every key", "One entry of each kind.", [])
    items = [[item.id, item.kind, item.front, item.back, list(item.tags), item.side] for item in deck.items]
    assert items == json.loads((FIRST_RELEASE / "deck-items.json").read_bytes())


def test_the_assignment_yields_the_same_settings():
    assignment = read_assignment(FIRST_RELEASE / "held.yaml")
    assert (assignment.title, assignment.instructions) == ("Week 1, révision", "Work alone.")
    assert (assignment.variants, assignment.minutes, assignment.seed, assignment.held) == (1, 30, "1", True)
    assert [(entry.ask, entry.count, entry.points) for entry in assignment.entries] == [
        ("deck.yaml", None, 1.5)
    ]
    assert not read_assignment(FIRST_RELEASE / "at-once.yaml").held


def test_the_outline_and_the_hand_in_yield_the_same_values():
    outline = read_key(FIRST_RELEASE / "held.key").outline
    assert (outline.title, outline.instructions, outline.minutes) == ("Week 1, révision", "Work alone.", 30)
    assert (outline.slots[0].name, outline.slots[0].points, outline.slots[0].variants) == ("choice", 1.5, 1)
    submission = SUBMISSION.load_json((FIRST_RELEASE / "held.handin").read_bytes())
    assert (submission.assignment, submission.student, submission.handed_in) == (outline.id, "Zoë 7", True)
    assert (submission.started, submission.saved) == (1799219203.416, 1799219203.46)


def test_the_hand_in_earns_the_same_points(released_files):
    output_directory = released_files / "marks"
    run("class", "mark", released_files / "held.quiz", released_files / "held.handin", "-o", output_directory)
    assert "Zoë 7,,1.5,0,1.5,1.5,1.5,6" in (output_directory / "marks.csv").read_text(encoding="utf-8")


def test_the_draft_resumes_at_the_same_question_of_the_same_paper(released_files):
    options = ("--student", "s2", "--plain", "-o", released_files / "s2.handin")
    result = run("class", "take", released_files / "at-once.quiz", *options, keys="list\n")
    assert "Question 1 of 2" not in result.out
    assert "Question 2 of 2" in result.out
    assert "1  0.43" in result.out


def test_the_import_record_yields_the_same_values(released_files, home):
    (record,) = read_records(home)
    assert (record.deck, record.source) == (home / "decks" / "terms.yaml", "/tmp/terms.apkg")
    assert record.deck.read_text(encoding="utf-8").startswith(record.origin)
    assert record.suspended == ["anki-78e3dddcbd34#c1"]
    assert [(entry.id, entry.front, entry.back) for entry in record.entries] == [
        ("anki-2b86d8eeb0b3", "AUC", "Area under the curve"),
        ("anki-78e3dddcbd34", "{{c1::F1}} ignores TN", "So does recall"),
    ]
    assert json.loads(record.text(home)) == json.loads(record.file.read_bytes())


@dataclass(frozen=True)
class SampleRecord:
    title: str = ""
    penalty: int = 0


def test_a_renamed_attribute_fails_when_its_record_type_is_declared():
    with pytest.raises(TypeError, match="penalty"):
        RecordType(SampleRecord, title=Field("title", TEXT), deduction=Field("penalty", INTEGER, default=0))


def test_only_a_file_that_holds_a_newer_key_is_refused_by_an_older_reader():
    def declare_format(penalty_version):
        penalty = Field("penalty", INTEGER, default=0, version=penalty_version)
        return FileFormat("sample", [RecordType(SampleRecord, title=Field("title", TEXT), penalty=penalty)])

    older, newer = declare_format(1), declare_format(2)
    assert older.matches_header(newer.build_header(dump_json(SampleRecord('"penalty":'))))
    header = newer.build_header(dump_json(SampleRecord(penalty=1)))
    assert newer.matches_header(header)
    with pytest.raises(UserError, match="newer quizapp"):
        older.matches_header(header)
