"""A program in a real 80×24 pseudo-terminal. POSIX only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence

BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    presses = 0

    def compose(self):
        yield Static("Painted")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"{self.presses} Painted")

Bare().run()
"""


class Terminal:
    def __init__(self, command: Sequence[object], **env: str) -> None:
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        env = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", **env}
        self.seen = b""
        self._since = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=env,
            start_new_session=True,
        )
        os.close(theirs)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def press(self, keys: str) -> None:
        self.seen, self._since = b"", time.perf_counter()
        os.write(self._ours, keys.encode())

    def wait_for(self, *texts: str) -> float:
        """Milliseconds from the launch, or the last key, until any of the texts is drawn."""
        while not any(text.encode() in self.seen for text in texts):
            if not self._read(30):
                raise TimeoutError(f"{texts} never showed. The last output: {self.seen[-600:]!r}")
        return (time.perf_counter() - self._since) * 1e3

    def settle(self, seconds: float) -> None:
        """Reads until the program has been quiet for that long."""
        while self._read(seconds):
            pass

    def _read(self, seconds: float) -> bool:
        try:
            data = os.read(self._ours, 1 << 16) if select.select([self._ours], [], [], seconds)[0] else b""
        except OSError:  # it has exited
            return False
        self.seen += data
        return bool(data)
