"""Opening the learner's collection for a command."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from quizapp.cli.output import progress_bar, warn

if TYPE_CHECKING:
    from quizapp.study.collection import Collection

_PROBLEMS_SHOWN = 10


def open_collection(whats: Sequence[str] = ()) -> Collection:
    """Up to date with the deck files, whose problems it reports. It closes when the command ends."""
    from quizapp.library.locations import data_folder
    from quizapp.study.collection import Collection

    collection = Collection(data_folder(), whats)
    if context := click.get_current_context(silent=True):
        context.call_on_close(collection.close)
    with progress_bar() as report:
        collection.refresh(report)
    for deck in collection.decks.values():
        for problem in deck.problems[:_PROBLEMS_SHOWN]:
            warn(str(problem))
        if (more := len(deck.problems) - _PROBLEMS_SHOWN) > 0:
            warn(f"{deck.path} has {more:,} more problems. 'quizapp check' lists them all.")
    if warning := collection.warning:
        warn(warning)
    return collection


def has_terminal() -> bool:
    """Whether the full-screen app can run. It draws on standard error."""
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
