"""Drawing variants of the built-in exercises, and checking the built-in decks."""

import random
import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from harness import QUIZAPP, Row, command_cost, percentile

from quizapp.library.deck import read_deck
from quizapp.questions.build import make_question

VARIANTS = 1000


def run(scratch: Path) -> Iterator[Row]:
    paths = sorted(Path(str(files("quizapp_decks"))).glob("*.yaml"))
    exercises = [item for path in paths for item in read_deck(path).items if item.kind == "exercise"]
    rng = random.Random()
    times: dict[str, list[float]] = {item.id: [] for item in exercises}
    for item in exercises:
        for _ in range(VARIANTS):
            start = time.perf_counter()
            make_question(item, rng)
            times[item.id].append(time.perf_counter() - start)

    slowest = max(times, key=lambda name: sum(times[name]))
    seconds = sum(times[slowest])
    what = f"1,000 variants of the slowest of {len(times)} exercises (`{slowest}`)"
    yield Row(what, f"{seconds:.2f} s", target="2 s", met=seconds <= 2)

    ms = 1e3 * max(percentile(each, 0.99) for each in times.values())
    yield Row("One variant at p99, worst exercise", f"{ms:.1f} ms", target="20 ms", met=ms <= 20)

    ms, _ = command_cost([*QUIZAPP, "check", *paths], scratch, runs=3)
    yield Row("`quizapp check` of all built-in decks", f"{ms / 1e3:.1f} s", target="5 s", met=ms <= 5000)
