"""The database inside an Anki package, in any of its three layouts."""

import json
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from compression import zstd
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.exchange.anki_templates import Template
from quizapp.files.text import MEGABYTE
from quizapp.files.zips import ZIP_DAMAGE

UNPACKED_LIMIT = 300 * MEGABYTE
# Newest first: a new package also holds the oldest, with one note that asks the reader to upgrade.
_LAYOUTS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_DAMAGE = (*ZIP_DAMAGE, zstd.ZstdError, sqlite3.Error)
_WRONG_SHAPE = (LookupError, TypeError, AttributeError)


class NoteType(NamedTuple):
    name: str
    is_cloze: bool
    fields: list[str]
    templates: dict[int, Template]


def is_package(path: Path) -> bool:
    """Whether the file is named as a package, or is a zip file with a collection in it."""
    if path.suffix.lower() in (".apkg", ".colpkg"):
        return path.is_file()
    try:
        with zipfile.ZipFile(path) as archive:
            return not set(_LAYOUTS).isdisjoint(archive.namelist())
    except (*ZIP_DAMAGE, OSError):
        return False


@contextmanager
def open_package(path: Path) -> Iterator[sqlite3.Connection]:
    """A copy of the package's database. Damage found while the block reads it is a `UserError`."""
    with tempfile.TemporaryDirectory(prefix="quizapp-") as folder:
        copy = Path(folder, "collection")
        try:
            _unpack(path, copy)
            with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as db:
                db.text_factory = lambda data: data.decode("utf-8", "replace")
                db.create_collation("unicase", lambda a, b: (a.lower() > b.lower()) - (a.lower() < b.lower()))
                if db.execute("SELECT 1 FROM sqlite_master WHERE type = 'view'").fetchone():
                    raise ValueError("its database has views")  # which could compute for ever
                yield db
        except (*_DAMAGE, *_WRONG_SHAPE) as error:
            raise UserError(
                f"{path} is damaged, or is not an Anki package ({error}). Export or download it again."
            ) from None


def _unpack(path: Path, copy: Path) -> None:
    too_large = UserError(
        f"{path} unpacks to more than the limit of {UNPACKED_LIMIT // MEGABYTE} MB, not counting media. "
        "Export one deck at a time from Anki."
    )
    with zipfile.ZipFile(path) as archive:
        name = next((name for name in _LAYOUTS if name in archive.namelist()), None)
        if name is None:
            raise UserError(f"{path} holds no Anki collection that this version of quizapp can read.")
        if archive.getinfo(name).file_size > UNPACKED_LIMIT:
            raise too_large
        with archive.open(name) as member, copy.open("wb") as out:
            stream = zstd.ZstdFile(member) if name == _LAYOUTS[0] else member
            while chunk := stream.read(MEGABYTE):
                out.write(chunk)
                if out.tell() > UNPACKED_LIMIT:
                    raise too_large


def note_types(db: sqlite3.Connection) -> dict[int, NoteType]:
    if not _has_tables(db):
        return {
            int(key): NoteType(
                model["name"],
                model.get("type") == 1,
                [field["name"] for field in model["flds"]],
                {
                    place: Template(side["name"], side["qfmt"], side["afmt"])
                    for place, side in enumerate(model["tmpls"])
                },
            )
            for key, model in json.loads(db.execute("SELECT models FROM col").fetchone()[0]).items()
        }
    types = {
        key: NoteType(name, _protobuf(config).get(1) == b"\x01", [], {})
        for key, name, config in db.execute("SELECT id, name, config FROM notetypes")
    }
    in_use = "WHERE ntid IN (SELECT id FROM notetypes)"  # Anki leaves rows of other note types behind.
    for key, name in db.execute(f"SELECT ntid, name FROM fields {in_use} ORDER BY ntid, ord"):
        types[key].fields.append(name)
    for key, place, name, config in db.execute(f"SELECT ntid, ord, name, config FROM templates {in_use}"):
        sides = _protobuf(config)
        types[key].templates[place] = Template(name, sides.get(1, b"").decode(), sides.get(2, b"").decode())
    return types


def deck_names(db: sqlite3.Connection) -> dict[int, str]:
    """Each deck's full name, with `::` between its levels."""
    if _has_tables(db):
        return {key: name.replace("\x1f", "::") for key, name in db.execute("SELECT id, name FROM decks")}
    decks = json.loads(db.execute("SELECT decks FROM col").fetchone()[0])
    return {int(key): deck["name"] for key, deck in decks.items()}


def _has_tables(db: sqlite3.Connection) -> bool:
    """Whether note types and decks are tables, as in the newest layout, and not JSON."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'notetypes'").fetchone())


def _protobuf(message: bytes) -> dict[int, bytes]:
    """The raw value of each numbered field of a Protocol Buffers message."""
    values = {}
    at = 0
    while at < len(message):
        key, start = _varint(message, at)
        if key & 7 == 0:
            _, at = _varint(message, start)
        elif key & 7 == 2:
            length, start = _varint(message, start)
            at = start + length
        else:
            at = start + (8 if key & 7 == 1 else 4)
        values[key >> 3] = message[start:at]
    return values


def _varint(message: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place, byte in enumerate(message[at : at + 10]):
        value |= (byte & 0x7F) << (7 * place)
        if byte < 0x80:
            return value, at + place + 1
    raise ValueError("a note type is cut short")
