"""Import and export as whole commands, beside a process that has Anki's backend do the same."""

import csv
import random
import shutil
import string
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import QUIZAPP, Row, command_cost

_ANKI = """
import sys
from anki.collection import *
path, col = sys.argv[2], Collection(sys.argv[1])
{}
col.close()
"""
_READ_CSV = "col.import_csv(ImportCsvRequest(path=path, metadata=col.get_csv_metadata(path, 4)))"
_READ_PACKAGE = """col.import_anki_package(
    ImportAnkiPackageRequest(package_path=path, options=ImportAnkiPackageOptions(with_scheduling=True)))"""
_WRITE_PACKAGE = """col.export_anki_package(
    out_path=path, options=ExportAnkiPackageOptions(with_scheduling={}), limit=None)"""
_WRITE_CSV = """col.export_note_csv(out_path=path, limit=None,
    with_html=True, with_tags=True, with_deck=True, with_notetype=False, with_guid=True)"""
_STUDY = """
col.db.execute("UPDATE cards SET type = 2, queue = 2, ivl = 20, factor = 2500, reps = 4, due = 10")
for days in (90, 70, 45, 20):
    col.db.execute('''INSERT INTO revlog SELECT ? + row_number() OVER () + random() % 10 * 86400000,
        id, -1,
        CASE WHEN random() % 10 THEN 3 ELSE 1 END, 10, 5, 2500, 5000, 1 FROM cards''',
        {} - days * 86400000)
"""


def run(scratch: Path) -> Iterator[Row]:
    for size in (10_000, 100_000):
        (folder := scratch / f"exchange-{size}").mkdir()
        yield from _compare(folder, size)
        shutil.rmtree(folder)


def _compare(folder: Path, size: int) -> Iterator[Row]:
    def ours(home: str, *arguments: object) -> tuple[float, float]:
        return command_cost([*QUIZAPP, *arguments], folder / home, runs=1)

    def anki(collection: str, job: str, path: Path) -> tuple[float, float]:
        command = [sys.executable, "-c", _ANKI.format(job), folder / f"{collection}.anki2", path]
        return command_cost(command, folder, runs=1)

    def row(what: str, own: tuple[float, float], peer: tuple[float, float]) -> Row:
        shown = [f"{ms:,.0f} ms, {mb:,.0f} MB" for ms, mb in (own, peer)]
        return Row(
            f"{what}, {size:,} cards", shown[0], f"Anki: {shown[1]}", "within 3×", own[0] <= 3 * peer[0]
        )

    cards, package = _write_list(folder / "cards.csv", size), folder / "studied.apkg"
    yield row("`import` of a CSV list", ours("a", "import", cards), anki("a", _READ_CSV, cards))
    ours("a", "stats", "--json")  # The first load of a deck has a row of its own.
    for name, job in (("out.apkg", _WRITE_PACKAGE.format(False)), ("out.csv", _WRITE_CSV)):
        own = ours("a", "export", "cards", "-o", folder / name)
        yield row(f"`export` to {Path(name).suffix}", own, anki("a", job, folder / f"anki-{name}"))
    anki("a", _STUDY.format(int(time.time() * 1000)) + _WRITE_PACKAGE.format(True), package)
    own = ours("b", "import", package)
    yield row("`import` of an .apkg with four reviews a card", own, anki("b", _READ_PACKAGE, package))


def _write_list(path: Path, size: int) -> Path:
    words = ["".join(random.choices(string.ascii_lowercase, k=7)) for _ in range(5000)]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [" ".join(random.choices(words, k=k)) for k in (9, 12)] for _ in range(size)
        )
    return path
