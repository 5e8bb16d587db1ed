"""Fitting FSRS to the learner's own log."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.study.collection import Collection
from quizapp.study.scheduler import AGAIN, Scheduler, gap
from quizapp.study.settings import as_text, read_setting, save_settings

FEWEST_REVIEWS = 400
_HELD_OUT = 0.2
_LONGEST_HISTORY = 64  # each review is fitted with all that came before it, so the cost is quadratic


class Review(NamedTuple):
    order: int
    day: int
    rating: int


class Fit(NamedTuple):
    trained: int
    tested: int
    old_loss: float
    new_loss: float

    @property
    def kept(self) -> bool:
        return self.new_loss < self.old_loss - 1e-4


def fit(collection: Collection) -> Fit:
    """Saves the parameters and reschedules, if they predict the latest reviews better."""
    histories = _histories(collection)
    spaced = sorted(history[at].order for history in histories for at in _spaced(history))
    if len(spaced) < FEWEST_REVIEWS:
        raise UserError(
            f"There is too little history: fitting needs {FEWEST_REVIEWS} reviews of cards that were "
            f"last seen on an earlier day, and you have {len(spaced):,}. The defaults serve until then."
        )
    trained = round(len(spaced) * (1 - _HELD_OUT))
    first_held_out = spaced[trained]
    parameters = _train(
        [[review for review in history if review.order < first_held_out] for history in histories]
    )
    fitted = Scheduler(collection.settings._replace(fsrs_parameters=parameters))
    old, new = (
        _log_loss(scheduler, histories, first_held_out) for scheduler in (collection.scheduler, fitted)
    )
    result = Fit(trained, len(spaced) - trained, old, new)
    if result.kept:
        save_settings(collection.home, {"fsrs_parameters": parameters})
        collection.reload_settings()
        collection.refresh()
    return result


def _histories(collection: Collection) -> list[list[Review]]:
    """Each card's reviews since it was last reset."""
    histories = defaultdict(list)
    # Not the `standing` view: its condition makes SQLite choose an index over one scan of the table.
    log = (
        "SELECT card, day, rating FROM log WHERE NOT is_undone AND kind IN ('review', 'reset')"
        " ORDER BY sequence, id"
    )
    for order, (card, day, rating) in enumerate(collection.db.stream(log)):
        if rating:
            histories[card].append(Review(order, day, rating))
        else:
            histories[card].clear()
    return [history[:_LONGEST_HISTORY] for history in histories.values()]


def _spaced(history: Sequence[Review]) -> Iterator[int]:
    """The places of the reviews that test memory, which same-day repeats do not."""
    return (at for at in range(1, len(history)) if history[at].day > history[at - 1].day)


def _train(histories: Sequence[Sequence[Review]]) -> tuple[float, ...]:
    try:
        from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, FSRSItem, FSRSReview
    except ImportError:
        raise UserError(
            "Fitting needs the package fsrs-rs-python, which is missing. Install quizapp with its 'optimize' "
            "extra: in its folder, pipx install --force '.[optimize]', or the same with pip"
        ) from None
    items = []
    for history in histories:
        reviews = [
            FSRSReview(review.rating, max(0, review.day - before.day))
            for before, review in zip([*history[:1], *history], history, strict=False)
        ]
        items += [(history[at].order, FSRSItem(reviews[: at + 1])) for at in _spaced(history)]
    items.sort(key=lambda item: item[0])
    try:
        found = FSRS(DEFAULT_PARAMETERS).compute_parameters([item for _, item in items])
    except BaseException as error:  # a panic in the library is no Exception
        if isinstance(error, KeyboardInterrupt):
            raise
        raise UserError("These reviews are too uniform to fit. Try again when you have more.") from None
    parameters: tuple[float, ...] = read_setting("fsrs_parameters", as_text(tuple(found)))
    return parameters


def _log_loss(scheduler: Scheduler, histories: Sequence[Sequence[Review]], first: int) -> float:
    losses = []
    for history in histories:
        memory = None
        for review in history if history and history[-1].order >= first else ():
            if memory and review.order >= first and (elapsed := gap(memory, review.day)):
                chance = min(scheduler.recall(memory.stability, elapsed), 1 - 1e-6)
                losses.append(-math.log(1 - chance if review.rating == AGAIN else chance))
            memory = scheduler.after(memory, review.rating, review.day)
    return sum(losses) / len(losses)
