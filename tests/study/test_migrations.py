"""Stored progress opens whole. Release 0.1.0 wrote the format 1 fixtures, and the expected values in JSON."""

import json
import os
import random
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from support import delete_index, rounds, run, stats, write_deck

from quizapp.study.agenda import count_reviews
from quizapp.study.exams import set_exam
from quizapp.study.history import adopt_history, memory_of
from quizapp.study.progress import measure
from quizapp.study.search import history_lines

FIXTURES = Path(__file__).with_name("fixtures")
ARCHIVE = FIXTURES / "format-1-every-field.zip"
EXPECTED = json.loads(ARCHIVE.with_suffix(".json").read_text(encoding="utf-8"))
REVIEW_COUNT = EXPECTED["review_count"]
PAGE_SIZE = 4096


@pytest.fixture(autouse=True)
def fixture_time(clock, monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be changed here")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        clock.seconds = EXPECTED["now"]
        yield
    time.tzset()


@pytest.fixture
def database(home):
    """A data directory as release 0.1.0 left it."""
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(home)
    return home / "progress.db"


def describe_progress(collection):
    progress = measure(collection, collection.select(["mixed", "exam"]))
    description = {
        "now": EXPECTED["now"],
        "review_count": count_reviews(collection),
        "recalled": progress.recalled,
        "tested": progress.tested,
        "activity": progress.activity,
        "mistakes": [[mistake.name, mistake.times] for mistake in progress.mistakes],
        "exams": {deck.name: deck.exam for deck in collection.decks.values() if deck.exam},
        "cards": [
            {
                "id": card.item.id,
                "due": card.due,
                "suspended": card.suspended,
                "memory": memory_of(collection, card.key),
                "history": history_lines(collection, card),
            }
            for card in collection.cards(["mixed", "exam"])
        ],
    }
    return json.loads(json.dumps(description))


def add_reviews(connection, count, first_timestamp):
    rows = [(first_timestamp + index,) for index in range(count)]
    insert = "INSERT INTO log (card, kind, at, day, rating) SELECT min(card), 'review', ?, 739936, 3 FROM log"
    connection.executemany(insert, rows)
    connection.commit()


def test_the_fixture_uses_every_column_and_kind(database):
    with closing(sqlite3.connect(database)) as connection:
        for table in ("decks", "cards", "log"):
            for (column,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall():
                used = f"SELECT 1 FROM {table} WHERE {column} NOT IN ('', '[]', 0)"
                assert connection.execute(used).fetchone(), (table, column)
        kinds = {kind for (kind,) in connection.execute("SELECT kind FROM log")}
    assert kinds == {"review", "drill", "part", "reset", "undo"}


def test_a_data_directory_opens_whole_after_a_copy(home, database, opened):
    original = database.read_bytes()
    assert describe_progress(opened()) == EXPECTED
    (copy,) = home.glob("backups/format-1-*/progress.db")
    assert copy.read_bytes() == database.read_bytes() == original
    database.unlink()
    delete_index(home)
    assert describe_progress(opened()) == EXPECTED


def test_cards_of_removed_and_broken_decks_keep_their_history(home, database, opened):
    opened()
    write_deck(home, "removed", [("Card of a removed deck", "C")])
    write_deck(home, "broken", [("Card of a broken deck", "D")])
    assert [card.due is not None for card in opened().cards(["removed", "broken"])] == [True, True]


def test_migrating_again_writes_nothing(home, database, opened):
    opened()
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    delete_index(home)
    assert describe_progress(opened()) == EXPECTED
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == files


def test_an_archive_restores_whole(opened):
    for _ in range(2):
        assert run("restore", ARCHIVE).code == 0
        assert describe_progress(opened()) == EXPECTED


def test_an_archive_with_every_kind_of_card(opened):
    assert run("restore", FIXTURES / "format-1.zip").code == 0
    collection = opened()
    cards = {card.item.kind: card for card in collection.cards(["every-kind"])}
    assert set(cards) == {"card", "cloze", "choice", "number", "formula", "exercise"}
    assert all(card.due for card in cards.values())
    assert (count_reviews(collection), collection.settings.new_per_day, collection.problems) == (6, 12, [])


def test_format_2_opens_whole(opened, clock):
    """The fixture has every type of event, so renaming a stored key fails here."""
    with zipfile.ZipFile(FIXTURES / "format-2.zip") as archive:
        events = [
            json.loads(line.split(b" ", 2)[2]) for line in archive.read("progress.journal").splitlines()
        ]
    assert {event["type"] for event in events} == {
        *("card", "review", "drill", "part", "reset", "suspend", "unsuspend", "undo"),
        *("import", "exam", "rename", "clock"),
    }
    clock.set("2026-11-02 13:00")
    assert run("restore", FIXTURES / "format-2.zip").code == 0
    collection = opened()
    cards = list(collection.cards(["new"]))
    states = [(card.due and card.due - collection.today, card.suspended) for card in cards]
    assert states == [(2, False), (None, False), (None, True), (17, False), (0, False)]
    assert (cards[0].holder.exam - collection.today, count_reviews(collection)) == (30, 5)


def test_conflict_copies_and_later_answers_of_the_old_release_are_merged(home, database):
    conflict_copy = shutil.copy(database, home / "progress (conflicted copy).db")
    for path, first_timestamp in ((database, 1_794_831_000_000), (conflict_copy, 1_794_832_000_000)):
        stats()
        with closing(sqlite3.connect(path)) as connection:
            add_reviews(connection, 4, first_timestamp)
    assert stats()["reviews"] == REVIEW_COUNT + 8


def test_reviews_that_were_also_imported_here_count_once(home, database, tmp_path, opened):
    with closing(sqlite3.connect(moved := database.rename(tmp_path / "progress.db"))) as connection:
        query = "SELECT at, rating FROM log JOIN cards ON key = card WHERE cards.id = 'imported'"
        reviews = connection.execute(query).fetchall()
    assert adopt_history(opened(), home / "decks" / "mixed.yaml", {"imported": (reviews, False)}) == 3
    assert (run("restore", moved).code, stats()["reviews"]) == (0, REVIEW_COUNT)


def test_later_answers_of_the_old_release_leave_a_new_exam_date(database, opened):
    collection = opened()
    set_exam(collection, collection.select(["exam"]).decks, exam_day := collection.today + 40)
    with closing(sqlite3.connect(database)) as connection:
        add_reviews(connection, 1, 1_794_931_000_000)
    assert [deck.exam for deck in opened().decks.values() if deck.exam] == [exam_day]


def test_restore_reads_the_write_ahead_log(home, database, tmp_path, monkeypatch):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        add_reviews(connection, 10, 1_794_831_000_000)
        copy = shutil.copytree(home, tmp_path / "copied while open")
    monkeypatch.setenv("QUIZAPP_HOME", str(tmp_path / "new machine"))
    assert run("restore", copy / "progress.db").code == 0
    assert stats()["reviews"] == REVIEW_COUNT + 10


def test_restore_merges_all_automatic_backups_whatever_their_times(home, database):
    (home / "backups").mkdir()
    for day in (1, 2, 3):
        with closing(sqlite3.connect(database)) as connection:
            add_reviews(connection, 2, 1_794_831_000_000 + 100 * day)
        os.utime(shutil.copy(database, home / "backups" / f"progress-2026-11-0{day}.db"), (9 - day, 9 - day))
    (home / "backups" / "progress-2026-11-04.db").write_bytes(b"junk" * 999)
    database.unlink()
    assert "quizapp restore" in run("review", "--plain", "what-a-confusion-matrix-is", keys="\n3\n").err
    assert (run("restore", "--force").code, stats()["reviews"]) == (0, REVIEW_COUNT + 7)


def test_a_corrupt_page_loses_only_its_own_rows(home, database):
    with closing(sqlite3.connect(database)) as connection:
        add_reviews(connection, 1000, 1_794_831_000_000)
    data = bytearray(database.read_bytes())
    offset = data.index(b"review" + (1_794_831_000_500).to_bytes(6))
    start = offset - offset % PAGE_SIZE
    lost_count = int.from_bytes(data[start + 3 : start + 5])
    data[start : start + PAGE_SIZE] = b"\xff" * PAGE_SIZE
    database.write_bytes(data)
    assert "is corrupt" in run("stats").err
    assert stats()["reviews"] == REVIEW_COUNT + 1000 - lost_count


@pytest.mark.parametrize("seed", range(rounds(4, 200)))
def test_a_corrupt_page_is_filled_from_the_automatic_backup(home, database, seed):
    (home / "backups").mkdir()
    shutil.copy(database, home / "backups" / "progress-2026-11-16.db")
    data = bytearray(database.read_bytes())
    start = PAGE_SIZE * random.Random(seed).randrange(len(data) // PAGE_SIZE) if seed else 0
    data[start : start + PAGE_SIZE] = random.Random(seed).randbytes(PAGE_SIZE)
    database.write_bytes(data)
    assert (stats()["reviews"], database.read_bytes()) == (REVIEW_COUNT, data)


def test_a_database_from_a_newer_release_is_left_alone(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 2")
    original = database.read_bytes()
    assert "newer quizapp" in run("stats").err
    assert database.read_bytes() == original
