"""Migrate the progress files of earlier formats to journal events. The files themselves never change."""

import os
from collections.abc import Callable
from datetime import date
from pathlib import Path
lazy import shutil
lazy import tempfile

from quizapp.storage.database import Database
from quizapp.storage.journal import BACKUP_DIRECTORY_NAME, get_fingerprint
lazy from quizapp.files.atomic import replacing
lazy from quizapp.storage.events import Event
lazy from quizapp.storage.new_events import select_new_events
lazy from quizapp.storage.progress_format_1 import Conversion, RetentionFinder, convert_database

FORMAT_1_FILE_NAME = "progress.db"
_SIDE_FILE_SUFFIXES = ("", "-wal", "-journal")  # the latest answers may be in the write-ahead log alone


def find_unmigrated_files(db: Database, data_directory: Path) -> list[Path]:
    """Return progress.db and its conflict copies, where they changed since this index read them."""
    paths = sorted(data_directory.glob("progress*.db"))
    return [path for path in paths if db.get_property(_get_property_name(path)) != _get_version(path)]


def run_migrations(
    db: Database, data_directory: Path, find_retention: RetentionFinder, append: Callable[[list[Event]], None]
) -> list[Path]:
    """Pass the events that the journal lacks to `append`, after copying their file to the backups.

    Returns the files that had unreadable rows. Their automatic backups are migrated too.
    """
    corrupt_paths = []
    for path in find_unmigrated_files(db, data_directory):
        version = _get_version(path)
        conversion = convert_file(path, find_retention)
        if events := select_converted_events(db, conversion):
            name = f"format-1-{date.today()}-{os.urandom(3).hex()}"
            _copy_database(path, data_directory / BACKUP_DIRECTORY_NAME / name / FORMAT_1_FILE_NAME)
            append(events)
        if not conversion.is_complete:
            corrupt_paths.append(path)
            for backup in list_format_1_backups(data_directory):
                append(select_converted_events(db, convert_file(backup, find_retention)))
        db.set_property(_get_property_name(path), version)
    return corrupt_paths


def convert_file(path: Path, find_retention: RetentionFinder) -> Conversion:
    """Convert a temporary copy, because opening a database can write to it."""
    with tempfile.TemporaryDirectory() as directory:
        copy = Path(directory, FORMAT_1_FILE_NAME)
        _copy_database(path, copy)
        return convert_database(copy, path, find_retention)


def select_converted_events(db: Database, conversion: Conversion) -> list[Event]:
    """Return the new events. Format 1 did not log suspensions, so those of an outdated copy are dropped."""
    sequences = dict(db.rows("SELECT id, sequence FROM histories"))
    return select_new_events(
        db,
        (
            event
            for event in conversion.events
            if event["type"] != "suspend" or event["sequence"] > sequences.get(event["history"], 0)
        ),
    )


def list_format_1_backups(data_directory: Path) -> list[Path]:
    """Return the automatic backups of format 1, the latest first by the dates in their names."""
    directory = data_directory / BACKUP_DIRECTORY_NAME
    return sorted([*directory.glob("*.db"), *directory.glob(f"*/{FORMAT_1_FILE_NAME}")], reverse=True)


def _copy_database(source: Path, target: Path) -> None:
    for suffix in _SIDE_FILE_SUFFIXES:
        if Path(f"{source}{suffix}").exists():
            with replacing(Path(f"{target}{suffix}")) as temporary:
                shutil.copyfile(f"{source}{suffix}", temporary)


def _get_version(path: Path) -> str:
    return "/".join(get_fingerprint(Path(f"{path}{suffix}")) for suffix in _SIDE_FILE_SUFFIXES)


def _get_property_name(path: Path) -> str:
    return f"migrated {path.name!a}"
