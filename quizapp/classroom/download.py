"""The files in a folder or zip, as an LMS downloads them. Nothing is unpacked to disk."""

import io
import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quizapp.classroom.handin import SIZE_LIMIT
from quizapp.errors import UserError
from quizapp.files.text import MEGABYTE
from quizapp.files.zips import ZIP_DAMAGE

MAX_FILES = 50_000
_GLANCE = 200
_INDEX_LIMIT = 8 * MEGABYTE
_ZIP_ERRORS = (*ZIP_DAMAGE, OSError)


class Upload(NamedTuple):
    name: str
    data: bytes = b""
    """Only the start of a file that is too large to be a hand-in."""
    fault: str = ""
    too_large: bool = False


@dataclass(frozen=True)
class _Limits:
    files: int
    size: int
    """Of the files that are small enough to be hand-ins. Larger ones get only a glance."""

    def check(self, files: int, size: int) -> None:
        if files > self.files:
            raise UserError(f"it holds more than {self.files:,} files")
        if size > self.size:
            raise UserError(f"it unpacks to more than {self.size // MEGABYTE} MB")


_DOWNLOAD = _Limits(MAX_FILES, 250 * MEGABYTE)
_OWN_ZIP = _Limits(100, 2 * MEGABYTE)


class _Capped(io.BufferedReader):
    """zipfile reads a zip's index in one go, and takes many seconds over millions of entries."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _INDEX_LIMIT:
            raise UserError(f"it holds more than {MAX_FILES:,} files")
        return super().read(size)


def uploads(source: Path, leave_out: Path) -> Iterator[Upload]:
    """Raises `UserError` only if the source as a whole cannot be read."""
    if source.is_dir():
        for path in _files(source, leave_out.resolve()):
            yield from _from_disk(path, path.relative_to(source).as_posix())
    elif not source.is_file():
        raise UserError(f"{source}: no such folder or zip.")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        try:
            with _Capped(io.FileIO(source)) as stream:
                yield from _from_zip(stream, "", _DOWNLOAD)
        except UserError as reason:
            raise UserError(f"{source} cannot be read: {reason}.") from None
    else:
        yield from _from_disk(source, source.name)


def _files(folder: Path, leave_out: Path) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name for name in folders if not _is_litter(name) and Path(parent, name).resolve() != leave_out
        ]
        found += [Path(parent, name) for name in names if not _is_litter(name)]
        if len(found) > MAX_FILES:
            raise UserError(
                f"{folder} holds more than {MAX_FILES:,} files. Put the hand-ins in a folder apart."
            )
    return sorted(found)


def _is_litter(name: str) -> bool:
    return name.startswith("._") or name in ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git")


def _from_disk(path: Path, name: str) -> Iterator[Upload]:
    try:
        if not path.is_file():
            raise UserError("it is not an ordinary file")
        with _Capped(io.FileIO(path)) as stream:
            if path.suffix.lower() == ".zip":
                yield from _from_zip(stream, f"{name}/", _DOWNLOAD)
            else:
                too_large = path.stat().st_size > SIZE_LIMIT
                yield Upload(name, stream.read(_GLANCE if too_large else SIZE_LIMIT), too_large=too_large)
    except UserError as reason:
        yield Upload(name, fault=str(reason))
    except OSError as error:
        yield Upload(name, fault=f"it cannot be opened ({error.strerror})")


def _from_zip(stream: io.BufferedIOBase, prefix: str, limits: _Limits) -> Iterator[Upload]:
    try:
        archive = zipfile.ZipFile(stream)
    except _ZIP_ERRORS:
        raise UserError("it is not a whole zip file") from None
    members = sorted(filter(_is_file, archive.infolist()), key=lambda member: member.filename)
    files, size = len(members), sum(member.file_size for member in members if member.file_size <= SIZE_LIMIT)
    limits.check(files, size)
    for member in members:
        name = prefix + member.filename
        # A student's own zip is opened, but not a zip inside that.
        if limits is _DOWNLOAD and name.lower().endswith(".zip"):
            found = _from_own_zip(archive, member, name)
            files, size = (
                files + len(found),
                size + min(member.file_size, _OWN_ZIP.size) + sum(len(one.data) for one in found),
            )
            limits.check(files, size)
            yield from found
            continue
        too_large = member.file_size > SIZE_LIMIT
        try:
            yield Upload(name, _unpack(archive, member, _GLANCE if too_large else SIZE_LIMIT), "", too_large)
        except UserError as reason:
            yield Upload(name, fault=str(reason))


def _is_file(member: zipfile.ZipInfo) -> bool:
    return member.filename[-1:] not in "/\\" and not any(map(_is_litter, member.filename.split("/")))


def _from_own_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> list[Upload]:
    try:
        if member.file_size > _OWN_ZIP.size:
            raise UserError(f"it is a zip of over {_OWN_ZIP.size // MEGABYTE} MB, so unpack it yourself")
        return list(_from_zip(io.BytesIO(_unpack(archive, member, _OWN_ZIP.size)), f"{name}/", _OWN_ZIP))
    except UserError as reason:
        return [Upload(name, fault=str(reason))]


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    # The other methods unpack a whole block, whatever size is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise UserError("it has a password or an unusual compression, so unpack it yourself")
    try:
        with archive.open(member) as stream:
            return stream.read(size)
    except _ZIP_ERRORS:
        raise UserError("it cannot be unpacked") from None
