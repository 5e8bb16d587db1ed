"""What every benchmark shares: timers, and the row that it reports."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

QUIZAPP = [sys.executable, "-m", "quizapp"]

# Started afresh for each command, because a child's peak memory starts from its parent's.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print((time.perf_counter() - start) * 1e3, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


def call_ms(call: Callable[[], object], runs: int = 5) -> float:
    """The median time of a call in this process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append((time.perf_counter() - start) * 1e3)
    return statistics.median(times)


def command_cost(command: Sequence[object], home: Path, runs: int = 5, keys: str = "") -> tuple[float, float]:
    """The median milliseconds and the peak megabytes of a whole command."""
    costs = []
    for _ in range(runs):
        done = subprocess.run(
            [sys.executable, "-c", _MEASURE, *map(str, command)],
            env={**os.environ, "QUIZAPP_HOME": str(home)},
            input=keys,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        costs.append(tuple(map(float, done.stdout.split())))
    return statistics.median(ms for ms, _ in costs), max(mb for _, mb in costs)


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(len(times) - 1, int(share * len(times)))]
