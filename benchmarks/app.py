"""The app in a real terminal, beside a bare Textual app: launch, and key to repaint."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import QUIZAPP, Row, command_cost, percentile
from terminal import BARE_APP, Terminal

BARE = [sys.executable, "-c", BARE_APP]


def launch_row(what: str, command: Sequence[object], shown: str, runs: int = 9, **env: str) -> Row:
    """The two are launched in turn, so that the ratio survives a noisy machine."""

    def launch(command: Sequence[object], shown: str) -> float:
        with Terminal(command, **env) as terminal:
            return terminal.wait_for(shown)

    launch(command, shown)
    pairs = [(launch(command, shown), launch(BARE, "Painted")) for _ in range(runs)]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(own / other for own, other in pairs)
    return Row(what, f"{ours:.0f} ms ({ratio:.2f}×)", f"bare Textual: {bare:.0f} ms", "1.3×", ratio <= 1.3)


def key_row(
    what: str,
    command: Sequence[object],
    first: str,
    steps: Sequence[tuple[str, str]],
    max_ratio: float = 0,
    **env: str,
) -> Row:
    """Each step is keys, and text that shows once they have had their effect."""

    def times(command: Sequence[object], first: str, steps: Sequence[tuple[str, str]]) -> Iterator[float]:
        with Terminal(command, **env) as terminal:
            terminal.wait_for(first)
            terminal.settle(0.8)
            for keys, shown in steps:
                terminal.press(keys)
                yield terminal.wait_for(shown) if shown else 0
                terminal.settle(0.04)

    ours = percentile([ms for ms in times(command, first, steps) if ms], 0.95)
    bare = percentile(list(times(BARE, "Painted", [(" ", "Painted")] * 40)), 0.95)
    target, limit = (f"{max_ratio:g}×", max_ratio * bare) if max_ratio else ("16 ms", 16)
    shown = f"{ours:.1f} ms ({ours / bare:.1f}×)"
    return Row(f"{what}, p95", shown, f"bare Textual: {bare:.1f} ms", target, ours <= limit)


def run(scratch: Path) -> Iterator[Row]:
    home = scratch / "home"
    ms, _ = command_cost([*QUIZAPP, "stats", "--json"], home, runs=1)
    yield Row("The very first command, which indexes the course", f"{ms:.0f} ms")
    yield launch_row("Launch to home", QUIZAPP, "Quit")
    yield launch_row("Launch to the first card", [*QUIZAPP, "review"], "Show the answer")
    yield launch_row("Launch to the first exercise", [*QUIZAPP, "review", "recall"], "Give up")
    for name in ("precision", "r2", "auc"):
        listing = [*QUIZAPP, "generate", name, "--count", "30", "--seed", scratch.name, "--json"]
        steps = []
        for variant in json.loads(subprocess.check_output(listing)):
            slip = next(iter(variant["parts"][0]["mistakes"].values()))
            steps += [(f"{slip:.3f}", ""), ("\r", "Next"), ("\r", "Give up")]
        drill = [*QUIZAPP, "drill", name, "--count", "31", "--seed", scratch.name]
        yield key_row(f"Key to repaint: marking `{name}` and drawing the next", drill, "Give up", steps)
    for arguments in (
        ["--version"],
        ["calc", "recall", "tp=3", "fn=2"],
        ["generate", "recall"],
        ["list"],
        ["stats"],
    ):
        ms, _ = command_cost([*QUIZAPP, *arguments], home)
        yield Row(f"`{arguments[0]}`", f"{ms:.0f} ms")
