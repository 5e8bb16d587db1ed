"""Every declared key occurs in a fixture, so renaming or dropping one fails a test."""

import json
from dataclasses import is_dataclass

import pytest
import yaml

from quizapp.classroom import assignment
from quizapp.library.deck import DECK_KEYS, read_deck
from quizapp.library.entries import KEYS
from quizapp.questions import asks, choice, exercise, number
from quizapp.storage.records.outline import OUTLINE, QUIZ_FORMATS
from quizapp.storage.records.question import QUESTION
from quizapp.storage.records.submission import SUBMISSION, SUBMISSION_FORMAT

from .released import find_fixtures, find_quiz_fixtures, find_submission_fixtures, read_fixture

RECORD_TYPES = {
    record_type.model: record_type
    for file_format in (*QUIZ_FORMATS.values(), SUBMISSION_FORMAT)
    for record_type in file_format.record_types
}


def walk_records(value):
    if is_dataclass(value):
        yield value
        value = tuple(RECORD_TYPES[type(value)].dump_fields(value).values())
    if isinstance(value, tuple | list):
        for child in value:
            yield from walk_records(child)


def walk_mappings(value, parent_key=""):
    """Each nested mapping, with the key under which it stands."""
    if isinstance(value, list):
        for child in value:
            yield from walk_mappings(child, parent_key)
    elif isinstance(value, dict):
        yield parent_key, value
        for key, child in value.items():
            yield from walk_mappings(child, key)


def load_yaml_fixtures(pattern):
    return [yaml.safe_load(path.read_bytes()) for path in find_fixtures(pattern)]


def test_every_record_key_occurs_in_a_fixture():
    records = [SUBMISSION.load_json(read_fixture(path)) for path in find_submission_fixtures()]
    for path in find_quiz_fixtures():
        _, outline, *questions = read_fixture(path).splitlines()
        records += [OUTLINE.load_json(outline), *map(QUESTION.load_json, questions)]
    stored = {
        (type(record).__name__, key)
        for record in walk_records(records)
        for key in RECORD_TYPES[type(record)].dump_fields(record)
    }
    declared = {
        (model.__name__, field.key)
        for model, record_type in RECORD_TYPES.items()
        for field in record_type.fields.values()
    }
    assert declared - stored == set(), "Add a file with these keys to fixtures/<next release>/."


@pytest.mark.parametrize("kind", KEYS)
def test_every_deck_entry_key_occurs_in_a_fixture(kind):
    stored = set()
    for path in find_fixtures("deck.yaml"):
        kind_by_line = {item.line: item.kind for item in read_deck(path).items}
        entries = yaml.safe_load(path.read_bytes())["cards"]
        for entry_kind, entry in zip(kind_by_line.values(), entries, strict=True):
            if entry_kind == kind:
                stored |= entry.keys()
    assert stored == set(KEYS[kind])


@pytest.mark.parametrize(
    ("parent_key", "declared"),
    [
        ("", DECK_KEYS),
        ("options", (*choice.OPTION_KEYS, *asks.OUTCOME_KEYS)),
        ("ask", (*asks.PART_KEYS, *asks.DECISION_KEYS)),
        ("mistakes", number.MISTAKE_KEYS),
        ("mailed_share", exercise.LET_KEYS),
    ],
)
def test_every_nested_deck_key_occurs_in_a_fixture(parent_key, declared):
    mappings = walk_mappings(load_yaml_fixtures("deck.yaml"))
    assert {key for parent, mapping in mappings if parent == parent_key for key in mapping} == set(declared)


def test_every_assignment_key_occurs_in_a_fixture():
    assignments = [root for root in load_yaml_fixtures("*.yaml") if "questions" in root]
    stored = {key for _, mapping in walk_mappings(assignments) for key in mapping}
    assert stored == {*assignment._KEYS, *assignment._ENTRY_KEYS}


def test_each_fixture_has_the_lowest_version_that_covers_its_keys():
    for path in find_quiz_fixtures():
        header, _, body = read_fixture(path).partition(b"\n")
        stored = json.loads(header)
        file_format = QUIZ_FORMATS[stored["format"].removeprefix("quizapp ")]
        assert file_format.build_header(body)["version"] == stored["version"], path
