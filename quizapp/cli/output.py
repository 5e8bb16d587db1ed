"""Results to standard output, messages and progress to standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from quizapp.prose.safe import clean

_WORTH_A_BAR = 0.3


def say(text: str = "") -> None:
    print(clean(text))


def warn(text: str) -> None:
    sys.stdout.flush()
    print(clean(text), file=sys.stderr)


def print_json(data: object) -> None:
    """A list has one item a line, which reads well and keeps to the quick encoder."""
    encode = json.JSONEncoder(allow_nan=False).encode
    print("[\n" + ",\n".join(map(encode, data)) + "\n]" if isinstance(data, list) and data else encode(data))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives `report(stage, done, total)`. The bar shows only on a terminal, once the job proves slow."""
    start, bar = time.monotonic(), None

    def report(stage: str, done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            if time.monotonic() - start < _WORTH_A_BAR or not sys.stderr.isatty():
                return
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

            columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
            bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(clean(stage))
            stack.enter_context(bar)
        bar.update(bar.task_ids[0], description=clean(stage), completed=done, total=total)

    with ExitStack() as stack:
        yield report
