"""Users' files as text, however they were saved."""

import io
from pathlib import Path
from typing import BinaryIO

lazy import chardet

from quizapp.errors import UserError

MEGABYTE = 1_000_000
SIZE_LIMIT = 50 * MEGABYTE
EMOJI_SIZE_LIMIT = 25 * MEGABYTE
# Unrestricted detection misreads short files far more often.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16"),
    *("cp1250", "cp1251", "cp1252", "cp1254", "gb18030", "cp932", "cp949"),
)
_CHUNK_CHARACTERS = 250_000
_NOT_TEXT = "is not a text file. If it should be one, save it again as UTF-8."


def read_text(path: Path, limit: int = SIZE_LIMIT, encoding: str | None = None) -> str:
    """The text of a file of at most `limit` bytes. See `convert_to_utf8`."""
    data = convert_to_utf8(read_bytes(path, limit), str(path), limit, encoding)
    check_text_size(data, str(path))
    return data.decode()


def check_text_size(data: bytes, name: str) -> None:
    """Raise `UserError` if the UTF-8 `data` is too large to hold as a str, which one emoji quadruples."""
    _check_size(len(data), name, SIZE_LIMIT)
    if len(data) > EMOJI_SIZE_LIMIT and any(lead_byte in data for lead_byte in range(0xF0, 0xF5)):
        _check_size(len(data), f"{name}, which has emoji,", EMOJI_SIZE_LIMIT)


def read_bytes(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder, not a file.")
        _check_size(path.stat().st_size, str(path), limit)
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except FileNotFoundError:
        raise UserError(f"{path}: no such file.") from None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str, limit: int = SIZE_LIMIT) -> bytes:
    """All of a stream whose size is not known in advance, such as a pipe."""
    data = stream.read(limit + 1)
    _check_size(len(data), name, limit)
    return data


def convert_to_utf8(data: bytes, name: str, limit: int = SIZE_LIMIT, encoding: str | None = None) -> bytes:
    """Return `data` as at most `limit` bytes of UTF-8, with no byte order mark and with \\n line endings.

    If `encoding` is None it is detected.
    """
    if encoding is None:
        # With the default `max_bytes`, UTF-8 that starts late in a file is misread.
        encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise UserError(f"{name} {_NOT_TEXT}")
    output = io.BytesIO()
    try:
        with io.TextIOWrapper(io.BytesIO(data), encoding) as stream:
            chunk = stream.read(_CHUNK_CHARACTERS).removeprefix("\ufeff")
            while chunk:
                if "\0" in chunk:
                    raise UserError(f"{name} {_NOT_TEXT}")
                output.write(chunk.encode())
                _check_size(output.tell(), f"{name}, as UTF-8,", limit)
                chunk = stream.read(_CHUNK_CHARACTERS)
    except UnicodeError:
        raise UserError(f"{name} is not valid {encoding} text. Save it again as UTF-8.") from None
    return output.getvalue()


def _check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise UserError(f"{name} is too large: the limit is {limit / MEGABYTE:g} MB.")
