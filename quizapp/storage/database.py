"""The index: a SQLite file, outside the data directory, that deck files and the journal can rebuild."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

lazy from platformdirs import user_cache_path

from quizapp.errors import UserError

SCHEMA_VERSION = 1
_LOCK_TIMEOUT_SECONDS = 60
_MAX_UNUSED_SECONDS = 180 * 86400


class CorruptIndexError(UserError):
    """The index file was corrupt and has been deleted. Opening it again rebuilds it."""


def get_index_path(data_directory: Path) -> Path | None:
    """Return the index file of `data_directory`, or None if the cache directory is not writable."""
    # A name of its own, since on Windows the cache of "quizapp" is inside its data directory.
    configured = os.environ.get("QUIZAPP_CACHE")
    directory = Path(configured).expanduser() if configured else user_cache_path("quizapp-index", False)
    with suppress(OSError):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (directory.is_dir() and os.access(directory, os.W_OK)):
        return None
    name = os.fsencode(data_directory.resolve())
    return directory / f"index-{zlib.crc32(name):08x}{zlib.adler32(name):08x}-{SCHEMA_VERSION}.db"


class Database:
    """With no `path`, the index is in memory and lasts for one command."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self._translate_errors():
            # A screen may hand the connection to a worker, and waits while it does.
            self.connection = sqlite3.connect(
                path or ":memory:",
                timeout=_LOCK_TIMEOUT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        self.run("PRAGMA synchronous = NORMAL")  # the journal is what makes an answer durable
        self.run("PRAGMA cache_size = -16000")  # in KB: room for the indexes of a large import
        if not self.value("PRAGMA user_version"):
            self._create_tables()
            self._delete_unused_indexes()
        if self.value("PRAGMA journal_mode") != "wal":
            self._enable_write_ahead_log()

    def _create_tables(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        with self.transaction():
            if self.value("PRAGMA user_version"):  # another process was first
                return
            statement = ""
            for line in schema.splitlines(keepends=True):  # executescript would end the transaction
                if sqlite3.complete_statement(statement := statement + line):
                    self.run(statement)
                    statement = ""
            self.run(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _delete_unused_indexes(self) -> None:
        for path in self.path.parent.glob("index-*.db") if self.path else ():
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _MAX_UNUSED_SECONDS:
                    _delete_database_files(path)

    def _enable_write_ahead_log(self) -> None:
        """SQLite refuses the switch at once while another process is busy. The next opening tries again."""
        with self._translate_errors():
            try:
                self.connection.execute("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise

    def run(self, sql: str, *values: object) -> int:
        """Run one statement, and return the key of the row that it inserted."""
        with self._translate_errors():
            return self.connection.execute(sql, values).lastrowid or 0

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._translate_errors():
            self.connection.executemany(sql, rows)

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        with self._translate_errors():
            cursor = self.connection.execute(sql, values)
            while rows := cursor.fetchmany(500):
                yield from rows

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._translate_errors():
            return self.connection.execute(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        return next(iter(self.column(sql, *values)), None)

    def get_property(self, name: str) -> Any:
        return self.value("SELECT value FROM properties WHERE name = ?", name)

    def set_property(self, name: str, value: object) -> None:
        self.run("REPLACE INTO properties VALUES (?, ?)", name, value)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Apply all of the block's statements or none, excluding every other writer meanwhile."""
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.commit()
        finally:
            self.roll_back()

    def roll_back(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # a corrupt index is already closed
            self.connection.rollback()

    def commit(self) -> None:
        with self._translate_errors():
            self.connection.commit()

    def close(self) -> None:
        self.connection.close()

    def delete(self) -> None:
        self.close()
        if self.path:
            _delete_database_files(self.path)

    def raise_corruption(self, cause: str) -> NoReturn:
        self.delete()
        raise CorruptIndexError(
            f"The index {self.path} was corrupt ({cause}). Start quizapp again to rebuild it. "
            "Your earlier answers are safe."
        ) from None

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError, sqlite3.IntegrityError:
            raise  # a bug in the statement
        except sqlite3.DatabaseError as error:
            # Invalid UTF-8 has no code, and a corrupt schema gives SQLITE_ERROR.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                self.raise_corruption(str(error))
            cause = {
                sqlite3.SQLITE_FULL: "the disk is full",
                sqlite3.SQLITE_IOERR: "the disk is full or failing",
                sqlite3.SQLITE_READONLY: "it or its directory is read-only",
                sqlite3.SQLITE_CANTOPEN: "its directory is read-only or missing",
                sqlite3.SQLITE_BUSY: "another program has locked it",
            }.get(code, str(error))
            raise UserError(f"{self.path} cannot be used: {cause}. Your earlier answers are safe.") from None


def _delete_database_files(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def listed(keys: Iterable[int]) -> str:
    """Whole numbers, for IN."""
    return f"({','.join(map(str, keys))})"
