"""Notes written as an Anki package."""

import hashlib
import json
import sqlite3
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from time import time

from quizapp.exchange.anki_html import blocks_html
from quizapp.exchange.incoming import OWN_GUID
from quizapp.exchange.outgoing import Note
from quizapp.files.atomic import replacing
from quizapp.prose import cloze
from quizapp.study.shelf import Report

# Anki updates a note only while its type keeps the same id, fields and templates. Never change these.
_CARD_TYPE, _CLOZE_TYPE = 1_700_000_424_001, 1_700_000_424_002
_STYLE = """\
.card { font: 20px/1.5 system-ui, sans-serif; text-align: left; max-width: 40em; margin: auto; padding: 1em; }
.cloze { font-weight: bold; color: #1565c0; }
.nightMode .cloze { color: #90caf9; }
.scroll { overflow-x: auto; margin: 0.6em 0; }
table { border-collapse: collapse; font-size: 0.8em; }
th, td { padding: 0.2em 0.5em; text-align: right; border-bottom: 1px solid #8886; }"""


def write_package(path: Path, notes: Sequence[Note], report: Report) -> None:
    with tempfile.TemporaryDirectory(prefix="quizapp-") as folder:
        collection = Path(folder, "collection.anki2")
        with closing(sqlite3.connect(collection)) as db:
            db.executescript(Path(__file__).with_name("anki_schema.sql").read_text(encoding="utf-8"))
            with db:
                _fill(db, notes, report)
        with (
            replacing(path) as out,
            zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            archive.write(collection, collection.name)
            archive.writestr("media", "{}")


def _fill(db: sqlite3.Connection, notes: Sequence[Note], report: Report) -> None:
    now = int(time())
    first_id = now * 1000 - 10 * len(notes)  # Ids are creation times, and Anki rejects those of the future.
    decks: dict[str, int] = {}
    guids: set[str] = set()
    note_rows = []
    card_rows: list[tuple[int, ...]] = []
    for place, note in enumerate(notes):
        if place % 1000 == 0:
            report("Writing notes", place, len(notes))
        front = blocks_html(note.front, note.is_cloze)
        fields = [front, blocks_html(note.back)] + ([] if note.is_cloze else ["y" * note.reverse])
        checksum = int(hashlib.sha1(front.encode(), usedforsecurity=False).hexdigest()[:8], 16)
        tags = " ".join(["", *("-".join(tag.split()) for tag in note.tags), ""])
        kind = _CLOZE_TYPE if note.is_cloze else _CARD_TYPE
        note_id = first_id + place
        guid = OWN_GUID + note.key
        if guid in guids:  # the same card in two decks
            guid = f"{OWN_GUID}{note.deck}/{note.id}"
        guids.add(guid)
        note_rows.append((note_id, guid, kind, now, tags, "\x1f".join(fields), front, checksum))
        deck = decks.setdefault(f"quizapp::{note.deck}", len(decks) + 2)
        for number in cloze.numbers(front) if note.is_cloze else range(1, 2 + note.reverse):
            card_rows.append((first_id + len(card_rows), note_id, deck, number - 1, now, place + 1))
    db.executemany(
        "INSERT INTO notes (id, guid, mid, mod, tags, flds, sfld, csum) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        note_rows,
    )
    db.executemany("INSERT INTO cards (id, nid, did, ord, mod, due) VALUES (?, ?, ?, ?, ?, ?)", card_rows)
    deck_records = {key: _deck(key, name, now) for name, key in [("Default", 1), *decks.items()]}
    db.execute(
        "INSERT INTO col VALUES (1, ?, ?, ?, 11, 0, 0, 0, ?, ?, ?, '{}', '{}')",
        (now, now * 1000, now * 1000, '{"schedVer": 2}', json.dumps(_note_types()), json.dumps(deck_records)),
    )


def _deck(key: int, name: str, now: int) -> dict[str, object]:
    counts = {f"{what}Today": [0, 0] for what in ("new", "rev", "lrn", "time")}
    settings = {"usn": -1, "desc": "", "dyn": 0, "conf": 1, "collapsed": False}
    return {"id": key, "name": name, "mod": now, **settings, **counts}


def _note_types() -> dict[int, dict[str, object]]:
    answer = "{{FrontSide}}\n\n<hr id=answer>\n\n"
    both_ways = [
        ("{{Front}}", answer + "{{Back}}"),
        ("{{#Reverse}}{{Back}}{{/Reverse}}", answer + "{{Front}}"),
    ]
    gaps = [("{{cloze:Text}}", "{{cloze:Text}}{{#Extra}}<hr id=answer>{{Extra}}{{/Extra}}")]
    return {
        _CARD_TYPE: _note_type(_CARD_TYPE, "quizapp card", ["Front", "Back", "Reverse"], both_ways),
        _CLOZE_TYPE: _note_type(_CLOZE_TYPE, "quizapp cloze", ["Text", "Extra"], gaps),
    }


def _note_type(key: int, name: str, fields: list[str], sides: list[tuple[str, str]]) -> dict[str, object]:
    return {
        "id": key,
        "name": name,
        "type": int(key == _CLOZE_TYPE),
        "mod": key // 1000,
        "usn": -1,
        "sortf": 0,
        "did": 1,
        "css": _STYLE,
        "latexPre": "",
        "latexPost": "",
        "req": [[0, "any", [0]], [1, "all", [1, 2]]][: len(sides)],
        "flds": [
            {"name": field, "ord": place, "sticky": False, "rtl": False, "font": "Arial", "size": 20}
            for place, field in enumerate(fields)
        ],
        "tmpls": [
            {"name": f"Card {place + 1}", "ord": place, "qfmt": front, "afmt": back, "bqfmt": "", "bafmt": ""}
            for place, (front, back) in enumerate(sides)
        ],
    }
