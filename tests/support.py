"""What the tests share."""

import json
import os
import subprocess
import sys
from datetime import datetime
from typing import NamedTuple

from click.testing import CliRunner

from quizapp.cli.main import quizapp
from quizapp.storage.database import Database, get_index_path
from quizapp.study.sitting import Sitting

COMMAND = [sys.executable, "-m", "quizapp"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*args, keys=""):
    """The command in this process. An exception that it would not catch fails the test."""
    result = CliRunner().invoke(quizapp, list(map(str, args)), input=keys, catch_exceptions=False)
    return Result(result.exit_code, result.stdout, result.stderr)


def run_process(*args, keys="", **options):
    done = subprocess.run(
        [*COMMAND, *map(str, args)], input=keys, capture_output=True, encoding="utf-8", timeout=120, **options
    )
    return Result(done.returncode, done.stdout, done.stderr)


def rounds(quick, long):
    """How often to repeat a fault or fuzz test. `make test-long` asks for the long count."""
    return long if os.environ.get("QUIZAPP_LONG_TESTS") else quick


class Clock:
    def __init__(self, local_time="2027-03-01 12:00"):
        self.set(local_time)

    def __call__(self):
        self.seconds += 0.001
        return self.seconds

    def set(self, local_time):
        self.seconds = datetime.fromisoformat(local_time).timestamp()

    def pass_days(self, days):
        self.seconds += days * 86400


def write_deck(home, name, cards):
    """`cards` is a deck's text, or pairs of front and back."""
    path = home / "decks" / f"{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(cards, str):
        cards = "cards:\n" + "".join(f"  - front: {front}\n    back: {back}\n" for front, back in cards)
    path.write_text(cards, encoding="utf-8")
    return path


def numbered_cards(count):
    return [(f"Question {number}", f"Answer {number}") for number in range(count)]


def review(collection, *whats, rating=3, count=10**9):
    """Rates flashcards until the sitting ends, and gives their fronts."""
    sitting, fronts = Sitting.review(collection, collection.select(whats)), []
    while sitting.turn and len(fronts) < count:
        fronts.append(sitting.turn.question.prompt)
        sitting.rate(rating)
        sitting.advance()
    return fronts


def delete_index(home):
    Database(get_index_path(home)).delete()


def stats(*whats):
    result = run("stats", *whats, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)
