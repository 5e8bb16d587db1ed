"""The journal: append-only files of events, which are the record of the learner's progress.

Each file, a segment, has a random name and is written by one process only, so a sync tool never has two
versions to choose between once that process has ended. Progress is the union of every intact line.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from quizapp.errors import UserError
from quizapp.storage.database import Database
lazy from quizapp.storage.events import Event, decode_event, encode_event, is_intact

DIRECTORY_NAME = "journal"
BACKUP_DIRECTORY_NAME = "backups"
SUFFIX = ".journal"
_SEGMENT_SIZE = 1_000_000  # a sync tool may upload the whole segment after each answer


class Journal:
    def __init__(self, db: Database, data_directory: Path) -> None:
        self._db = db
        self.directory = data_directory / DIRECTORY_NAME
        self.backup_directory = data_directory / BACKUP_DIRECTORY_NAME / DIRECTORY_NAME
        self._segment_name = self._segment_fingerprint = ""
        self.corrupt_paths: list[Path] = []
        """Files read in this process that have a corrupt line, for which no copy was found."""

    def is_replaced(self) -> bool:
        """Whether no file that the index has read remains, so that the directory now holds other data."""
        names = self._db.column("SELECT name FROM segments")
        directories = self.directory, self.backup_directory
        return bool(names) and not any((each / name).exists() for name in names for each in directories)

    def find_changes(self) -> dict[str, str]:
        """Map the name of each file that changed since it was read to its fingerprint, empty if deleted."""
        known = dict(self._db.rows("SELECT name, fingerprint FROM segments"))
        current = dict.fromkeys(
            [*known, *(entry.name for entry in _scan_segments(self.backup_directory))], ""
        )
        current |= {entry.name: get_fingerprint(entry) for entry in _scan_segments(self.directory)}
        return {name: fingerprint for name, fingerprint in current.items() if fingerprint != known.get(name)}

    def read_new_events(self) -> Iterator[Event]:
        """Yield the events that the index lacks. Consume them all in one transaction."""
        for name, fingerprint in self.find_changes().items():
            lines, is_corrupt = read_segment(self.directory / name)
            known_lines = self._get_known_lines(name)
            backup_lines: list[bytes] = []
            if _get_size(self.backup_directory / name) > sum(map(len, lines)) + len(lines):
                backup_lines = read_segment(self.backup_directory / name)[0]
            if not set(lines).issuperset((*known_lines, *backup_lines)):
                self._db.set_property("needs_repair", True)
            elif is_corrupt:
                self.corrupt_paths.append(self.directory / name)
            new_lines = [line for line in dict.fromkeys(lines + backup_lines) if line not in known_lines]
            yield from (decode_event(line, self.directory / name) for line in new_lines)
            self._store_lines(name, fingerprint, join_lines(new_lines))

    def iter_lines(self) -> Iterator[bytes]:
        """Yield every intact line: those of the files, and those that only the index still has."""
        for path in list_segments(self.directory):
            yield from read_segment(path)[0]
        yield from self._find_lost_lines()

    @contextmanager
    def transaction(self) -> Iterator[list[Event]]:
        """Open a transaction of the index, and append the events that the block adds to the list.

        They are on disk when the block ends. If it raises, neither the journal nor the index has changed.
        """
        events: list[Event] = []
        with self._db.transaction():
            yield events
            data = join_lines([*self._take_lost_lines(), *map(encode_event, events)])
            if not data:
                return
            name = self._choose_segment()
            self._append_durably(name, data)
        with suppress(OSError):  # the answer is already stored
            self.backup_directory.mkdir(parents=True, exist_ok=True)
            with (self.backup_directory / name).open("ab") as backup:
                backup.write(data)

    def _append_durably(self, name: str, data: bytes) -> None:
        """Append `data` to a segment and commit the index, or restore the segment's length."""
        path = self.directory / name
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            with path.open("ab", buffering=0) as file:
                size = file.tell()
                try:
                    remaining = memoryview(data)
                    while remaining:
                        remaining = remaining[file.write(remaining) :]
                    os.fsync(file.fileno())
                    if not size:
                        _sync_directory(self.directory)
                    self._segment_name, self._segment_fingerprint = name, get_fingerprint(path)
                    self._store_lines(name, self._segment_fingerprint, data)
                    self._db.commit()
                except OSError, UserError:
                    file.truncate(size)
                    raise
        except OSError as error:
            raise UserError(
                f"{path} cannot be written: {error.strerror}. Your earlier answers are safe."
            ) from None

    def _choose_segment(self) -> str:
        """Return this process's segment, or a new one if that is large or was modified."""
        path = self.directory / self._segment_name
        if get_fingerprint(path) == self._segment_fingerprint != "" and _get_size(path) < _SEGMENT_SIZE:
            return self._segment_name
        return f"{date.today()}-{os.urandom(8).hex()}{SUFFIX}"

    def _take_lost_lines(self) -> list[bytes]:
        lines = self._find_lost_lines()
        if self._db.get_property("needs_repair"):
            self._db.set_property("needs_repair", False)
        return lines

    def _find_lost_lines(self) -> list[bytes]:
        """Return the lines that the index has read and no file holds any more."""
        if not self._db.get_property("needs_repair"):
            return []
        stored = {line for path in list_segments(self.directory) for line in read_segment(path)[0]}
        blocks = self._db.stream("SELECT data FROM segment_lines ORDER BY rowid")
        lost = (line for (data,) in blocks for line in data.splitlines() if line not in stored)
        return list(filter(is_intact, dict.fromkeys(lost)))

    def _get_known_lines(self, name: str) -> set[bytes]:
        blocks = self._db.column("SELECT data FROM segment_lines WHERE segment = ?", name)
        return {line for data in blocks for line in data.splitlines()}

    def _store_lines(self, name: str, fingerprint: str, data: bytes) -> None:
        self._db.run("REPLACE INTO segments VALUES (?, ?)", name, fingerprint)
        if data:
            self._db.run("INSERT INTO segment_lines VALUES (?, ?)", name, data)


def list_segments(directory: Path) -> list[Path]:
    return sorted(Path(entry.path) for entry in _scan_segments(directory))


def _scan_segments(directory: Path) -> list[os.DirEntry[str]]:
    """Return the journal files in `directory`, including a sync tool's conflict copies."""
    if not directory.is_dir():
        return []
    return [
        entry
        for entry in os.scandir(directory)
        if SUFFIX in entry.name and not entry.name.startswith(".") and entry.is_file()
    ]


def read_segment(path: Path) -> tuple[list[bytes], bool]:
    """Return the intact lines of a file, and whether a complete line is corrupt."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return [], False
    lines = data.splitlines()
    intact_lines = list(filter(is_intact, lines))
    # A last line with no line end is still being written or copied.
    is_truncated = bool(lines) and not data.endswith(b"\n") and not is_intact(lines[-1])
    return intact_lines, len(intact_lines) + is_truncated < len(lines)


def join_lines(lines: Iterable[bytes]) -> bytes:
    return b"\n".join([*lines, b""])


def get_fingerprint(path: Path | os.DirEntry[str]) -> str:
    """Return a value that changes whenever the file does, or an empty one if there is no file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (on Windows, a directory entry caches outdated values)
    except FileNotFoundError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _get_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _sync_directory(directory: Path) -> None:
    """Make a new file's name durable. Windows and some network file systems cannot open a directory."""
    with suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
