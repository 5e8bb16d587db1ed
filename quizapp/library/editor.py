"""Opening a deck in the user's editor, at a line."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

# Most editors take +LINE before the file. These differ, and return at once unless told to wait.
_OWN_WAY = {
    **dict.fromkeys(("code", "codium", "cursor"), ("--wait", "--goto", "{path}:{line}")),
    **dict.fromkeys(("subl", "zed"), ("--wait", "{path}:{line}")),
    "hx": ("{path}:{line}",),
    "notepad": ("{path}",),
    "notepad++": ("-n{line}", "{path}"),
}


def edit_at(path: Path, line: int) -> str:
    """Waits for the editor to close. Gives the reason if it could not be started."""
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    chosen = chosen or next(filter(shutil.which, ("nano", "vi", "notepad")), "vi")
    # Ctrl-C while an editor waits is meant for the editor.
    usual = signal.signal(signal.SIGINT, lambda number, frame: None)
    try:
        program, *options = [chosen] if shutil.which(chosen) else shlex.split(chosen, posix=os.name != "nt")
        program = program.strip('"')
        place = _OWN_WAY.get(Path(program).stem.lower(), ("+{line}", "{path}"))
        subprocess.run(
            [
                shutil.which(program) or program,
                *options,
                *(part.format(path=path, line=line) for part in place),
            ]
        )
    except OSError, ValueError:
        return f"The editor '{chosen}' cannot be started. Set EDITOR to another."
    finally:
        signal.signal(signal.SIGINT, usual)
    return ""
