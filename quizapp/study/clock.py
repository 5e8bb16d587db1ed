"""Detect the days on which a device's clock was wrong, once it is right again."""

import json
import os
from collections.abc import Sequence

from quizapp.storage.database import Database
from quizapp.study.days import CLOCK_TOLERANCE_DAYS

_MAX_DAY_COUNT = 30


def start_clock_day(db: Database, today: int) -> list[int]:
    """Give `today` a new clock id, and store a correction for each id that it shows to be wrong.

    Returns those ids. Their events count for the last day before the clock went wrong.
    """
    recent: list[list[int]] = json.loads(db.get_property("recent_days") or "[]")
    right_count = count_right_days([day for day, _ in recent], today)
    wrong_ids = [clock_id for _, clock_id in recent[right_count:]]
    db.run_each(
        "INSERT INTO clock_corrections SELECT ?1, ?2, 1 FROM log WHERE clock_id = ?1 LIMIT 1",
        ((clock_id, recent[right_count - 1][0]) for clock_id in wrong_ids),
    )
    clock_id = int.from_bytes(os.urandom(6))
    db.set_property("clock_id", clock_id)
    db.set_property("recent_days", json.dumps([*recent[:right_count], [today, clock_id]][-_MAX_DAY_COUNT:]))
    return wrong_ids


def count_right_days(days: Sequence[int], today: int) -> int:
    """Return how many of the `days` of use, in order, came before a jump of the clock that `today` reverses.

    An offset that is added and later removed gives two jumps. A pause in study gives only a forward one.
    """
    for index in reversed(range(1, len(days))):
        first_jump, last_jump = days[index] - days[index - 1], today - days[-1]
        backward_jump, forward_jump = sorted((first_jump, last_jump))
        if min(-backward_jump, forward_jump) > CLOCK_TOLERANCE_DAYS and 2 * forward_jump >= -backward_jump:
            return index
    return len(days)
