"""Writing files so that a crash leaves the old content or the new, never a part."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quizapp.errors import UserError

_NAME_BYTES = 120  # Well under the usual 255, which leaves room for a suffix.
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.IGNORECASE)


def write_atomic(path: Path, data: str | bytes) -> None:
    """Write a whole file. Text is saved as UTF-8, with its line ends as they are."""
    with replacing(path) as temporary:
        temporary.write_bytes(data.encode("utf-8") if isinstance(data, str) else data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to fill and close, which takes the place of `path` if the block succeeds.

    Missing folders are made. An existing file keeps its permissions, and a link keeps pointing at it.
    """
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise UserError(f"{path} is a folder, not a file.")
    if target.exists() and not target.is_file():
        raise UserError(f"{path} is not an ordinary file, so it cannot be replaced.")
    temporary = target.with_name(f".quizapp-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary.touch(exist_ok=False)
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from None
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def refuse_overwrite(path: Path, force: bool) -> None:
    """Stop before anything is written over an existing file, unless the user asked for that."""
    if path.exists() and not force:
        raise UserError(f"{path} already exists. Choose another name, or add --force to replace it.")


def safe_name(text: str) -> str:
    """A file name that is valid on every system, in any script. Different texts may share one."""
    visible = "".join(
        " " if unicodedata.category(character) in ("Cc", "Cf", "Cs") else character
        for character in unicodedata.normalize("NFC", text)
    )
    name = re.sub(r'[<>:"/\\|?*]+', "-", " ".join(visible.split())).lstrip(" .-")
    name = name.encode("utf-8")[:_NAME_BYTES].decode("utf-8", "ignore").rstrip(" .-")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name or "untitled"
