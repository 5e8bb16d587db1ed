"""Nothing that was acknowledged is lost, and no damaged file is overwritten."""

import random
import shutil
import subprocess
import sys
import time
import zipfile
import zlib
from contextlib import closing

import pytest
from support import COMMAND, delete_index, numbered_cards, review, rounds, run, run_process, stats, write_deck

from quizapp.errors import UserError
from quizapp.storage.database import Database, get_index_path
from quizapp.study.agenda import count_reviews
from quizapp.study.sitting import Sitting


def start_review(new):
    command = [*COMMAND, "review", "mine", "--plain", "--new", str(new)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def test_kills_at_random_moments(home):
    rng, acknowledged, kills = random.Random(0), 0, rounds(6, 200)
    cards = numbered_cards(60 * kills)
    for kill in range(kills):
        write_deck(home, "mine", cards[kill % 2 :])  # so that some kills land in indexing
        with start_review(60) as process:
            process.stdin.write(b"\n3\n" * 60)
            process.stdin.flush()
            shown = b""
            if kill % 3:
                shown = b"".join(process.stdout.readline() for _ in range(rng.randint(1, 200)))
            time.sleep(rng.uniform(0, 0.002 if kill % 3 else 0.4))
            process.kill()
            shown += process.stdout.read()
        acknowledged += max(0, shown.count(b"\n[") - 1)  # the next question showed
        saved = stats()["reviews"]
        assert acknowledged <= saved <= acknowledged + 1
        acknowledged = saved
    delete_index(home)
    assert stats()["reviews"] == acknowledged


def test_several_copies_from_the_very_first_launch(home):
    write_deck(home, "mine", numbered_cards(300))
    processes = [start_review(100) for _ in range(3)]
    for process in processes:
        process.stdin.write(b"\n3\n" * 10)
        process.stdin.close()
    for process in processes:
        with process:
            assert b"10 answered" in process.stdout.read()
    assert stats()["reviews"] == 30


def test_one_card_in_two_terminals(home, opened):
    write_deck(home, "mine", numbered_cards(2))
    one, other = (Sitting.review(c, c.select(["mine"])) for c in (opened(), opened()))
    one.rate(3)
    one.advance()
    one.rate(3)
    other.rate(4)
    other.advance()
    assert other.turn is None  # the second card is no longer due
    assert count_reviews(opened()) == 3


@pytest.mark.parametrize("deleted", [False, True])
def test_a_deck_changes_in_mid_sitting(home, opened, deleted):
    path = write_deck(home, "mine", numbered_cards(3))
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["mine"]))
    path.unlink() if deleted else write_deck(home, "mine", [("Question 2", "Mended")])
    opened()
    sitting.rate(3)
    sitting.advance()
    assert sitting.turn is None if deleted else sitting.turn.question.back == "Mended"
    write_deck(home, "mine", numbered_cards(3))
    assert [card.due is not None for card in opened().cards(["mine"])] == [True, False, False]


def test_a_deck_that_is_broken_and_fixed_in_mid_session(home, opened):
    path = write_deck(home, "mine", numbered_cards(3))
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["mine"]))
    path.write_text("cards: [")
    opened()
    write_deck(home, "mine", numbered_cards(3))
    sitting.rate(3)
    sitting.advance()
    assert sitting.turn.question.prompt == "Question 1"
    assert [card.due is not None for card in opened().cards(["mine"])] == [True, False, False]


def test_a_deck_that_is_deleted_and_restored_in_mid_session(home, opened):
    path = write_deck(home, "mine", numbered_cards(3))
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["mine"]))
    path.unlink()
    opened()
    write_deck(home, "mine", numbered_cards(3))
    opened()
    sitting.rate(3)
    assert [card.due is not None for card in opened().cards(["mine"])] == [True, False, False]


def test_a_full_disk_refuses_the_answer_and_takes_it_later(home, opened):
    collection = opened()
    sitting = Sitting.review(collection, collection.select(["recall"]))
    collection.db.run("PRAGMA max_page_count = 1")
    with pytest.raises(UserError, match="disk is full"):
        while True:
            sitting.submit("9999" + " + 0" * 100)
            sitting.advance()
    saved = len(sitting.finished)
    assert (count_reviews(collection), sitting.turn.attempt.verdicts) == (saved, [])
    collection.db.run("PRAGMA max_page_count = 100000")
    sitting.submit("9999")
    assert count_reviews(collection) == saved + 1
    collection.db.delete()
    assert count_reviews(opened()) == saved + 1


@pytest.mark.skipif(sys.platform == "win32", reason="no file size limit")
def test_a_write_that_the_system_refuses(home):
    import resource

    write_deck(home, "mine", numbered_cards(20))
    stats()
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))  # noqa: E731
    result = run_process("review", "mine", "--plain", keys="\n3\n" * 20, preexec_fn=limit)
    assert (result.code, "disk is full" in result.err, "Traceback" in result.err) == (1, True, False)
    assert stats()["reviews"] == result.out.count("\n[") - 1 > 0


def test_a_data_directory_that_cannot_be_written(home, monkeypatch):
    stats()
    (home / "journal").write_text("A file where the directory belongs")
    result = run("review", "--plain", keys="\n3\n")
    assert (result.code, "cannot be written" in result.err, stats()["reviews"]) == (1, True, 0)
    monkeypatch.setenv("QUIZAPP_HOME", str(home / "journal" / "below"))
    assert "Set QUIZAPP_HOME" in run("stats").err


@pytest.fixture
def three_reviews(home):
    write_deck(home, "mine", numbered_cards(9))
    run("review", "mine", "--plain", keys="\n3\n" * 3)
    (segment,) = (home / "journal").iterdir()
    return segment


def test_a_cache_directory_that_cannot_be_written(three_reviews, monkeypatch):
    monkeypatch.setenv("QUIZAPP_CACHE", str(three_reviews / "below"))
    run("review", "mine", "--plain", keys="\n3\n")
    assert (stats("mine")["new"], stats()["reviews"]) == (5, 4)


CORRUPTIONS = {
    "emptied": lambda data: b"",
    "replaced": lambda data: b"junk\n" * 999,
    "truncated": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: data[: len(data) // 9] + b"\xff" * (len(data) - len(data) // 9),
    "one byte": lambda data: data.replace(b"ating", b"atinG", 1),
}


@pytest.mark.parametrize("corrupt", CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_a_corrupt_index_is_rebuilt(home, three_reviews, corrupt):
    index = get_index_path(home)
    index.write_bytes(corrupt(index.read_bytes()))
    assert run("review", "mine", "--plain", keys="\n3\n").code == 0
    assert (stats("mine")["new"], stats()["reviews"]) == (5, 4)


@pytest.mark.parametrize("corrupt", CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_a_corrupt_journal_file_is_left_alone_and_repaired_from_the_index(home, three_reviews, corrupt):
    three_reviews.write_bytes(corrupted := corrupt(three_reviews.read_bytes()))
    shutil.rmtree(home / "backups")
    run("review", "mine", "--plain", keys="\n3\n")
    assert three_reviews.read_bytes() == corrupted
    delete_index(home)
    assert (stats("mine")["new"], stats()["reviews"]) == (5, 4)


@pytest.mark.parametrize("corrupt", CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_a_corrupt_journal_file_is_repaired_from_its_backup(home, three_reviews, corrupt):
    three_reviews.write_bytes(corrupt(three_reviews.read_bytes()))
    delete_index(home)
    assert (stats("mine")["new"], stats()["reviews"]) == (6, 3)


def test_one_corrupt_byte_in_every_copy_loses_one_answer_and_is_reported(home, three_reviews):
    three_reviews.write_bytes(CORRUPTIONS["one byte"](three_reviews.read_bytes()))
    shutil.rmtree(home / "backups")
    delete_index(home)
    assert "is corrupt" in run("stats").err
    assert stats()["reviews"] == 2


@pytest.mark.parametrize("payload", [b'3 {"type":"card"}', b'2 {"type":"lesson"}'])
def test_a_journal_from_a_newer_release_is_left_alone(three_reviews, payload):
    three_reviews.write_bytes(
        content := three_reviews.read_bytes() + b"%08x %s\n" % (zlib.crc32(payload), payload)
    )
    for command in (["stats"], ["review", "--plain"], ["restore", "--force"]):
        assert "newer quizapp" in run(*command, keys="\n3\n").err
    assert three_reviews.read_bytes() == content


@pytest.mark.parametrize("is_index_deleted", [False, True])
def test_a_deleted_journal_is_repaired_from_its_backup(home, three_reviews, is_index_deleted):
    shutil.rmtree(home / "journal")
    if is_index_deleted:
        delete_index(home)
    run("review", "mine", "--plain", keys="\n3\n")
    assert (run("restore", "--force").code, stats("mine")["new"], stats()["reviews"]) == (0, 5, 4)
    shutil.rmtree(home / "backups")
    delete_index(home)
    assert stats()["reviews"] == 4


def test_an_index_with_wrong_values_reaches_no_backup_and_is_rebuilt(
    home, tmp_path, three_reviews, monkeypatch
):
    with closing(Database(get_index_path(home))) as db:
        db.run("UPDATE segment_lines SET data = CAST(replace(data, 'review', 'reviex') AS BLOB)")
        db.run("DELETE FROM log")
    run("backup", tmp_path / "all.zip")
    assert (run("restore").code, stats()["reviews"]) == (0, 3)
    monkeypatch.setenv("QUIZAPP_HOME", str(tmp_path / "new machine"))
    assert (run("restore", tmp_path / "all.zip").code, stats()["reviews"]) == (0, 3)


def test_another_directory_at_the_same_path_inherits_nothing(home, tmp_path, three_reviews):
    home.rename(tmp_path / "first learner")
    write_deck(home, "mine", numbered_cards(9))
    assert stats()["reviews"] == 0


def test_backup_while_open_and_restore_elsewhere(home, tmp_path, opened, monkeypatch):
    write_deck(home, "sub folder/mine", numbered_cards(4))
    (home / "settings.ini").write_text("new_per_day = 3\n")
    review(opened(), "mine")
    archive = tmp_path / "all.zip"
    assert run("backup", archive).code == 0
    assert "already exists" in run("backup", archive).err
    monkeypatch.setenv("QUIZAPP_HOME", str(tmp_path / "new machine"))
    assert run("restore", archive).code == 0
    assert (stats("mine")["new"], stats()["reviews"]) == (1, 3)
    assert (tmp_path / "new machine" / "settings.ini").read_text() == "new_per_day = 3\n"


def test_restoring_asks_before_replacing_a_deck_and_keeps_later_answers(
    home, tmp_path, three_reviews, opened
):
    run("backup", tmp_path / "all.zip")
    edited = write_deck(home, "mine", numbered_cards(12)).read_text()
    run("review", "mine", "--plain", keys="\n3\n")
    assert "--force" in run("restore", tmp_path / "all.zip").err
    still_open = opened()
    assert run("restore", tmp_path / "all.zip", "--force").code == 0
    assert stats()["reviews"] == count_reviews(still_open) == 4
    assert next(home.glob("backups/replaced-*/decks/mine.yaml")).read_text() == edited


@pytest.mark.parametrize(
    "names", [["notes.txt"], ["progress.db"], ["progress.journal"], ["progress.db", "decks/../../out.yaml"]]
)
def test_what_is_no_backup_changes_nothing(tmp_path, three_reviews, names):
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "junk\n" * 50)
    result = run("restore", tmp_path / "odd.zip", "--force")
    assert (result.code, "not a quizapp backup" in result.err, stats()["reviews"]) == (1, True, 3)
