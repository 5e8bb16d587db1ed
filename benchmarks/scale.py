"""Large collections, with four reviews a card, beside Anki's backend on the same cards."""

import csv
import random
import string
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from anki.collection import Collection as Anki
from anki.collection import ImportCsvRequest
from app import key_row, launch_row
from harness import QUIZAPP, Row, call_ms, command_cost
from terminal import Terminal

from quizapp.storage.database import Database, get_index_path
from quizapp.study.collection import Collection
from quizapp.study.history import adopt_history
from quizapp.study.search import Search

DAY_MS = 86_400_000
ANKI_FIRST_CARD = """
import sys
from anki.collection import Collection
col = Collection(sys.argv[1])
col.get_card(col.sched.get_queued_cards().cards[0].card.id).question()
col.close()
"""
PYYAML = "import sys, yaml; yaml.load(open(sys.argv[1]), yaml.CSafeLoader)"


def run(scratch: Path) -> Iterator[Row]:
    for size in (10_000, 100_000):
        for row in _measure(scratch / str(size), size):
            yield Row(f"{size:,} cards: {row.what}", row.ours, row.peer, row.target, row.met)


def _measure(home: Path, size: int) -> Iterator[Row]:
    words = ["".join(random.choices(string.ascii_lowercase, k=7)) for _ in range(5000)]
    cards = [[" ".join(random.choices(words, k=count)) for count in (9, 12)] for _ in range(size)]
    env, deck = {"QUIZAPP_HOME": str(home)}, home / "decks" / "big.yaml"

    def load(what: str, cards: list[list[str]], peer: str = "") -> Row:
        deck.write_text(
            "cards:\n" + "".join(f"  - front: {front}\n    back: {back}\n" for front, back in cards)
        )
        ms, mb = command_cost([*QUIZAPP, "stats", "--json"], home, runs=1)
        most = 4000 if size > 10_000 else 400
        return Row(what, f"{ms:,.0f} ms, {mb:.0f} MB", peer, f"{most:,} ms, 250 MB", ms <= most and mb <= 250)

    command_cost([*QUIZAPP, "stats", "--json"], home, runs=1)
    first = load("first load", cards)
    ms, mb = command_cost([sys.executable, "-c", PYYAML, deck], home, runs=1)
    yield Row(
        first.what, first.ours, f"`CSafeLoader` alone: {ms:,.0f} ms, {mb:.0f} MB", first.target, first.met
    )
    _study(home, deck)
    cards[size // 2][0] += "s"
    yield load("reload after adding a card at the top and mending one", [["New", "Card"], *cards])

    anki_file = _in_anki(home, cards)
    peer, _ = command_cost([sys.executable, "-c", ANKI_FIRST_CARD, anki_file], home, runs=9)
    for what, arguments in (
        ("`stats --json`", ["stats", "--json"]),
        ("`review --plain` to its first card", ["review", "--plain"]),
    ):
        ms, _ = command_cost([*QUIZAPP, *arguments], home, runs=9)
        yield Row(
            what, f"{ms:.0f} ms ({peer / ms:.1f}×)", f"Anki's first card: {peer:.0f} ms", "2×", 2 * ms <= peer
        )
    yield launch_row("launch to home", QUIZAPP, "Quit", **env)
    yield launch_row("launch to the first card", [*QUIZAPP, "review"], "Show the answer", **env)
    steps = [(" ", "Easy"), ("3", "Show the answer")] * 60
    yield key_row("key to repaint, commit included", [*QUIZAPP, "review"], "Show the answer", steps, 3, **env)

    with closing(Collection(home)) as collection, closing(Anki(str(anki_file))) as anki:
        collection.refresh()
        search = Search(collection, collection.select())
        ours = call_ms(lambda: search.find(words.pop()), runs=15)
        peer = call_ms(lambda: anki.find_cards(words.pop()), runs=15)
    yield Row(
        "search for a word",
        f"{ours:.1f} ms ({peer / ours:.1f}×)",
        f"Anki: {peer:.1f} ms",
        "2×",
        2 * ours <= peer,
    )
    with Terminal(QUIZAPP, **env) as terminal:
        terminal.wait_for("Quit")
        for key, name, shown in (("p", "progress screen", "Mastery"), ("b", "browser", "History")):
            terminal.settle(0.8)
            terminal.press(key)
            ms = terminal.wait_for(shown)
            yield Row(f"opening the {name}", f"{ms:.0f} ms", "", "500 ms", ms <= 500)
            terminal.press("\x1b")
    for arguments in (["list", "--json"], ["backup", home / "all.zip"], ["exam", "21"], ["optimize"]):
        ms, mb = command_cost([*QUIZAPP, *arguments], home, runs=1)
        yield Row(f"`{arguments[0]}`", f"{ms:,.0f} ms, {mb:.0f} MB")
    Database(get_index_path(home)).delete()
    ms, mb = command_cost([*QUIZAPP, "stats", "--json"], home, runs=1)
    yield Row("first command on a second machine, which builds its index", f"{ms:,.0f} ms, {mb:.0f} MB")


def _review_times() -> list[int]:
    now = int(time.time() * 1000) - random.randrange(DAY_MS, 40 * DAY_MS)
    return [now - days * DAY_MS for days in (random.randint(31, 50), 30, random.randint(10, 25), 0)]


def _study(home: Path, deck: Path) -> None:
    with closing(Collection(home)) as collection:
        collection.refresh()
        histories = {
            card.item.id: ([(at, 3 if random.random() < 0.9 else 1) for at in _review_times()], False)
            for card in collection.cards(["big"])
        }
        adopt_history(collection, deck, histories)


def _in_anki(folder: Path, cards: list[list[str]]) -> Path:
    with (folder / "cards.csv").open("w", newline="") as file:
        csv.writer(file).writerows(cards)
    with closing(Anki(str(folder / "peer.anki2"))) as anki:
        anki.set_config("fsrs", True)
        source = str(folder / "cards.csv")
        anki.import_csv(ImportCsvRequest(path=source, metadata=anki.get_csv_metadata(source, 4)))
        anki.db.execute(
            "UPDATE cards SET type = 2, queue = 2, ivl = 20, reps = 4, due = max(0, abs(random() % 60) - 5),"
            """ data = '{"s":20,"d":5,"dr":0.9}'"""
        )
        log = [(at, card) for card in anki.db.list("SELECT id FROM cards") for at in _review_times()]
        anki.db.executemany("INSERT OR IGNORE INTO revlog VALUES (?, ?, -1, 3, 10, 5, 2500, 5000, 1)", log)
    return folder / "peer.anki2"
