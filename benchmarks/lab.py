"""Key to repaint in each lab, in a real terminal, beside a Textual app that changes one line."""

import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import QUIZAPP, Row, percentile
from terminal import BARE_APP, Terminal

LEFT, RIGHT, DOWN = "\x1b[D", "\x1b[C", "\x1b[B"
TARGET_MS = 33
# A word of each lab's last line, so that the whole frame has been written once it arrives.
LAST_WORDS = {"threshold": "Slide", "split": "Slide", "fit": "Drag", "intervals": "Raise"}


def key_times(
    command: Sequence[str], last_word: str, keys: Sequence[str], size: tuple[int, int]
) -> list[float]:
    times = []
    with Terminal(command, COLUMNS=str(size[0]), LINES=str(size[1])) as terminal:
        terminal.wait_for(last_word)
        terminal.settle(0.6)
        for key in keys:
            terminal.press(key)
            times.append(terminal.wait_for(last_word))
            terminal.settle(0.04)
    return times


def run(scratch: Path) -> Iterator[Row]:
    keys = [*[RIGHT] * 12, *[LEFT] * 12, DOWN] * 4
    for size in (80, 24), (200, 60):
        bare = key_times([sys.executable, "-c", BARE_APP], "Painted", keys[:40], size)
        for name, word in LAST_WORDS.items():
            times = key_times([*QUIZAPP, "lab", name], word, keys, size)
            p95 = percentile(times, 0.95)
            yield Row(
                f"Lab key to repaint: {name}, {size[0]}×{size[1]}",
                f"p95 {p95:.1f} ms (median {statistics.median(times):.1f})",
                f"bare Textual: p95 {percentile(bare, 0.95):.1f} ms",
                f"p95 within {TARGET_MS} ms",
                p95 <= TARGET_MS,
            )
