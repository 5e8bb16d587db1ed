"""What each imported deck held when it came in. That tells the user's edits from the file's."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from quizapp.errors import UserError
from quizapp.exchange.incoming import Entry, intern_fields
from quizapp.files.text import read_text
from quizapp.library.locations import deck_files, own_decks

FORMAT = 1


@dataclass
class Record:
    deck: Path
    source: str
    """The full path of the file that was imported last."""
    origin: str
    """The deck's first line, by which it is found again after it is renamed."""
    entries: list[Entry]
    file: Path
    suspended: list[str] = field(default_factory=list)
    """The cards that an import has suspended. If the user has let one back in, it stays in."""

    def is_from(self, source: Path) -> bool:
        return str(source) != "-" and self.source == str(source.resolve())

    def text(self, home: Path) -> str:
        about = {"format": FORMAT, "deck": self.deck.relative_to(own_decks(home)).as_posix()}
        entries = [(entry.id, entry.fields) for entry in self.entries]
        about |= {"source": self.source, "origin": self.origin, "suspended": self.suspended}
        return json.dumps({**about, "entries": entries})


def records_folder(home: Path) -> Path:
    return home / "imports"


def new_record(home: Path, deck: Path, origin: str) -> Record:
    return Record(deck, "", origin, [], records_folder(home) / f"{os.urandom(6).hex()}.json")


def read_records(home: Path) -> list[Record]:
    """The records of the decks that still exist, the newest first."""
    files = sorted(records_folder(home).glob("*.json"), key=lambda file: -file.stat().st_mtime_ns)
    records = list(_readable(files, home))
    unclaimed = set(deck_files(own_decks(home))) - {record.deck for record in records}
    for record in records:
        if not record.deck.exists():
            record.deck = next(
                (deck for deck in sorted(unclaimed) if _starts(deck, record.origin)), record.deck
            )
            unclaimed.discard(record.deck)
    newest: dict[Path, Record] = {}
    for record in records:
        if record.deck.exists():
            newest.setdefault(record.deck, record)
    return list(newest.values())


def _readable(files: Sequence[Path], home: Path) -> Iterator[Record]:
    """A damaged record is passed over: without one, every difference counts as the user's edit."""
    for file in files:
        try:
            data = json.loads(file.read_bytes())
            if data["format"] > FORMAT:
                raise UserError(f"{file} was written by a newer quizapp. Upgrade quizapp to import cards.")
            entries = [Entry(str(name), intern_fields(dict(fields))) for name, fields in data["entries"]]
            if not re.search(r"^/|(^|/)\.\./", data["deck"]):
                deck, suspended = own_decks(home) / data["deck"], list(map(str, data.get("suspended", ())))
                yield Record(deck, data["source"], data["origin"], entries, file, suspended)
        except ValueError, LookupError, TypeError:
            continue


def _starts(deck: Path, origin: str) -> bool:
    try:
        return bool(origin) and origin in read_text(deck)[:1000]
    except UserError:
        return False
