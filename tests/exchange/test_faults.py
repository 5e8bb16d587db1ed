import errno
import os
import random
import subprocess
import time
import zipfile

import pytest
from support import COMMAND, rounds, run

from quizapp.library.deck import read_deck

PIECES = [
    *'\t\t\t\n\n\n,,;""\'#:- |\\{}[]&*!<>$`\x1b\r\x85\ufeff\ufffe\u2028\xa0',
    *(
        "front",
        "back",
        "tags",
        "id",
        "cards:",
        "front: ",
        "back: ",
        "\n- ",
        "\n  ",
        ": ",
        "options: ",
        "fields: ",
    ),
    *("{{c1::", "}}", "<b>", "</b>", "<br>", "<pre>", "&amp;", "&#0;", "[sound:a]", "é", "word", "1"),
    *("#separator:", "#html:true\n", "#tags column:3\n", "#guid column:1\n", "#columns:"),
]


def holds_or_refuses(user, path):
    """Either a sound deck that a second import leaves alone, or a message and no deck."""
    result = run("import", str(path))
    if result.code:
        assert (result.code, result.err[:7], user.decks) == (1, "Error: ", [])
    else:
        assert user.items
        assert "nothing changed" in user.imports(path, "--force")
        for file in user.files():
            file.unlink()


@pytest.mark.parametrize("name", ["cards.txt", "cards.yaml"])
def test_random_text(user, name):
    rng = random.Random(name)
    for _ in range(rounds(150, 10_000)):
        start = rng.choice(["", "a\tb\n", "a,b,", "a: b\n", "- front: a\n  back: b"])
        holds_or_refuses(user, user.save(name, start + "".join(rng.choices(PIECES, k=rng.randint(1, 25)))))


@pytest.fixture
def package(anki):
    for number in range(20):
        anki.answer(anki.add("Basic (and reversed card)", f"Q{number}", f"<b>A{number}</b>").cards()[0], 4)
    anki.add("Cloze", "{{c1::a}} {{c2::b}}")
    return anki.export(legacy=True)


def test_damaged_packages(user, package):
    rng = random.Random(0)
    with zipfile.ZipFile(package) as archive:
        database = archive.read("collection.anki21")
    for _ in range(rounds(30, 3000)):
        inside = rng.random() < 0.7
        data = bytearray(database if inside else package.read_bytes())
        used = [at for at in rng.sample(range(len(data)), 3000) if data[at]]
        for at in used[: rng.choice([1, 5, 30])]:
            data[at] = rng.randrange(256)
        path = user.save("damaged.apkg", bytes(data))
        if inside:
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("collection.anki21", data)
        holds_or_refuses(user, path)


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_leaves_nothing_behind(user, monkeypatch, writes):
    outcomes = iter([False] * writes + [True])

    def fsync(file):
        if next(outcomes, False):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in user.is_refused(user.save("cards.csv", "a,b\n"))


def test_history_that_cannot_be_stored_takes_the_deck_back(user, package, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("quizapp.study.history.adopt_history", fail)
    assert "No space left" in user.is_refused(package)


def test_an_import_that_is_killed_can_be_run_again(user, package, tmp_path, monkeypatch):
    command = [*COMMAND, "import", str(package)]
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    start = time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    duration, whole, rng = time.monotonic() - start, user.stats, random.Random(0)
    for number in range(rounds(3, 200)):
        user.home = tmp_path / f"home{number}"
        monkeypatch.setenv("QUIZAPP_HOME", str(user.home))
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            time.sleep(duration * rng.uniform(0.3, 1))
            process.kill()
        assert [len(read_deck(deck).items) for deck in user.home.glob("decks/*.yaml")] in ([], [42])
        assert user.stats["reviews"] in (0, 20)
        user.imports(package)
        assert (user.decks, user.stats) == (["stats"], whole)
