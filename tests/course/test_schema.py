import json

import pytest
import yaml
from course.built_in import PATHS, ROOT
from jsonschema import Draft202012Validator

from quizapp.library.deck import DECK_KEYS, parse_deck
from quizapp.library.entries import KEYS
from quizapp.questions import asks, choice, draws, exercise, number

SCHEMA = json.loads((ROOT / "decks" / "deck.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)


def test_the_schema_has_the_readers_keys_and_draws():
    Draft202012Validator.check_schema(SCHEMA)
    expected = KEYS | {
        "deck": DECK_KEYS,
        "option": choice.OPTION_KEYS,
        "part": asks.PART_KEYS,
        "decision": asks.DECISION_KEYS,
        "outcome": asks.OUTCOME_KEYS,
        "let": exercise.LET_KEYS,
        "mistake": number.MISTAKE_KEYS,
    }
    described = {
        name: set(part["properties"]) for name, part in SCHEMA["$defs"].items() if "properties" in part
    }
    assert described == {name: set(keys) for name, keys in expected.items()}
    assert SCHEMA["$defs"]["exercise"]["properties"]["draw"]["enum"] == list(draws.DRAWS)


@pytest.mark.parametrize(
    "path", [*PATHS, ROOT / "docs" / "examples" / "tutorial.yaml"], ids=lambda path: path.name
)
def test_real_decks_fit_the_schema(path):
    VALIDATOR.validate(yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader))


@pytest.mark.parametrize(
    "entry",
    [
        "{front: Q}",
        "{front: Q, bakc: A}",
        "{front: Q, options: [{right: A}]}",
        "{front: Q, options: [{right: A, wrong: B}, {wrong: C}]}",
        "{front: Q, number: 1, places: 13}",
        "{prompt: Q, ask: recall, draw: nonsense}",
        "{prompt: Q, draw: node}",
        "{prompt: Q, ask: gini, draw: node, mistakes: [{formula: 1}]}",
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_entries(entry):
    assert not VALIDATOR.is_valid([yaml.safe_load(entry)])
    assert parse_deck(f"- {entry}", ROOT / "deck.yaml").problems
