"""Write archives of the data directory, and merge archives and automatic backups back into it."""

import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import batched
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.files.atomic import replacing, write_atomic
from quizapp.files.bulk import no_collecting
from quizapp.files.zips import ZIP_DAMAGE
from quizapp.library.locations import files_below, own_decks
from quizapp.storage import journal
from quizapp.storage.events import Event, decode_event, encode_event
from quizapp.storage.migrations import (
    FORMAT_1_FILE_NAME,
    convert_file,
    list_format_1_backups,
    select_converted_events,
)
from quizapp.storage.new_events import select_new_events
from quizapp.storage.progress_format_1 import Conversion
from quizapp.study import settings
from quizapp.study.agenda import count_reviews
from quizapp.study.collection import Collection
from quizapp.study.scheduler import Scheduler

MAX_UNPACKED = 4_000_000_000
MAX_FILES = 50_000
_COMMENT_PREFIX = b"quizapp backup "
_COMMENTS = (_COMMENT_PREFIX + b"1", _COMMENT_PREFIX + b"2")
_JOURNAL_MEMBER = f"progress{journal.SUFFIX}"


class RestoreResult(NamedTuple):
    review_count: int
    """The reviews that were added."""
    replaced_directory: Path | None = None
    """Holds the files that the archive replaced."""
    is_complete: bool = True
    """False if part of the backup's progress was unreadable."""


def write_archive(collection: Collection, path: Path) -> int:
    """Write decks, settings and progress to the zip file `path`. Returns the number of deck files."""
    home = collection.home
    files = _list_own_files(home)
    if (
        path.resolve() in (*files, home / FORMAT_1_FILE_NAME)
        or path.resolve().parent == collection.journal.directory
    ):
        raise UserError(f"{path} is one of the files to be saved. Choose another name.")
    pending_events = collection.preview_pending_events()
    with (
        replacing(path) as partial,
        zipfile.ZipFile(
            partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.comment = _COMMENTS[-1]
        with archive.open(_JOURNAL_MEMBER, "w", force_zip64=True) as member:
            for lines in batched(collection.journal.iter_lines(), 1000, strict=False):
                member.write(journal.join_lines(lines))
            member.write(journal.join_lines(map(encode_event, pending_events)))
        for file in files:
            archive.write(file, file.relative_to(home).as_posix())
    return sum(file.is_relative_to(own_decks(home)) for file in files)


@no_collecting()
def restore_automatic_backups(collection: Collection) -> RestoreResult:
    """Add the events of every automatic backup to the journal, and rebuild the index."""
    paths = journal.list_segments(collection.journal.backup_directory) + list_format_1_backups(
        collection.home
    )
    if not paths:
        raise UserError("There is no automatic backup. Name a file that 'quizapp backup' wrote.")
    collection.rebuild_index()
    return RestoreResult(
        _merge_progress(collection, ((path, _read_progress(path, collection.scheduler)) for path in paths))
    )


@no_collecting()
def restore_file(home: Path, path: Path, force: bool) -> RestoreResult:
    """Restore an archive, a journal file or a format 1 database. Progress is merged, never replaced."""
    with tempfile.TemporaryDirectory() as directory:
        unpacked = Path(directory)
        source = path
        if zipfile.is_zipfile(path) and path.suffix != ".db":
            source = _unpack_archive(path, unpacked)
        has_settings = (unpacked / settings.FILE_NAME).exists()
        scheduler = Scheduler(settings.load_settings(unpacked if has_settings else home))
        try:
            progress = _read_progress(source, scheduler)
        except UserError as error:
            raise UserError(str(error).replace(str(source), str(path))) from None
        if not (progress.events or progress.is_complete):
            raise UserError(f"{path} is damaged, or is not a quizapp backup. Nothing was changed.")
        replaced_directory = _restore_own_files(home, unpacked, force)
    with closing(Collection(home)) as collection:
        collection.refresh()
        review_count = _merge_progress(collection, iter([(source, progress)]))
    return RestoreResult(review_count, replaced_directory, progress.is_complete)


def _read_progress(path: Path, scheduler: Scheduler) -> Conversion:
    if not _is_journal(path):
        return convert_file(path, scheduler.find_retention)
    lines, is_corrupt = journal.read_segment(path)
    return Conversion([decode_event(line, path) for line in lines], not is_corrupt)


def _merge_progress(collection: Collection, sources: Iterator[tuple[Path, Conversion]]) -> int:
    """Append the events that the journal lacks, and return the number of reviews that they add."""
    db, count_before = collection.db, count_reviews(collection)
    for path, progress in sources:
        events: list[Event] = (
            select_new_events(db, progress.events)
            if _is_journal(path)
            else select_converted_events(db, progress)
        )
        collection.append_events(events)
    return max(0, count_reviews(collection) - count_before)


def _is_journal(path: Path) -> bool:
    return journal.SUFFIX in path.name


def _restore_own_files(home: Path, unpacked: Path, force: bool) -> Path | None:
    """Copy the files of an archive to `home`, and return the directory that keeps those they replace."""
    incoming = {home / file.relative_to(unpacked): file for file in _list_own_files(unpacked)}
    replaced = [old for old, new in incoming.items() if old.exists() and old.read_bytes() != new.read_bytes()]
    if replaced and not force:
        raise UserError(
            f"Restoring would replace {replaced[0]}. "
            "Add --force to go ahead: what it replaces is kept in the backups directory."
        )
    kept = None
    if replaced:
        (backups := home / journal.BACKUP_DIRECTORY_NAME).mkdir(exist_ok=True)
        kept = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=backups))
        for file in replaced:
            write_atomic(kept / file.relative_to(home), file.read_bytes())
    for target, file in incoming.items():
        if target in replaced or not target.exists():
            write_atomic(target, file.read_bytes())
    return kept


def _unpack_archive(path: Path, directory: Path) -> Path:
    """Extract the archive, and return the path of its progress file."""
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.comment.startswith(_COMMENT_PREFIX) and archive.comment not in _COMMENTS:
                raise UserError(f"{path} was written by a newer quizapp. Upgrade quizapp to restore it.")
            members = archive.infolist()
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_UNPACKED:
                raise UserError(f"{path} holds more than {MAX_FILES:,} files or {MAX_UNPACKED / 1e9:g} GB.")
            names = [PureWindowsPath(member.filename) for member in members]
            progress_names = {_JOURNAL_MEMBER, FORMAT_1_FILE_NAME}.intersection(archive.namelist())
            if len(progress_names) != 1 or any(name.anchor or ".." in name.parts for name in names):
                raise UserError(f"{path} is not a quizapp backup.")
            archive.extractall(directory)
    except ZIP_DAMAGE as error:
        raise UserError(f"{path} is damaged ({error}). Nothing was changed.") from None
    return directory / progress_names.pop()


def _list_own_files(home: Path) -> list[Path]:
    """Return settings, decks, the records that let an import be repeated, and papers in progress."""
    files = [file for name in ("decks", "imports", "papers") for file in files_below(home / name)]
    return [file for file in (home / settings.FILE_NAME, *files) if file.is_file()]
