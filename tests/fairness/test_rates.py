"""Limits on unfair marking. They hold for every built-in exercise, including any added later."""

from course.built_in import ids
from fairness.simulation import simulate_exercise
from fairness.students import COARSE_STUDENTS
from support import rounds

EXERCISE_LIMITS = {
    "correct quantity: blamed": 0,
    "closer: scores less": 0,
    "3 places: not right": 0.005,
    "mistake: right": 0,
    "short mistake: right": 0,
    "mistake: undiagnosed": 0,
    "printed critical value: blamed": 0,
    "swapped axes: not named": 0,
}
COURSE_LIMITS = {
    "near miss: named": 0.02,
    "short near miss: named": 0.04,
    "mistake: not recorded": 0.01,
    "mistake: not carried": 0.005,
    "near value: not carried": 0.005,
    **{f"{label}: accused": 0.005 for label in COARSE_STUDENTS},
    **{f"{label}: not told": 0.1 for label in COARSE_STUDENTS},
}
BLIND_CARRY_LIMIT = 0.05
"""A value written blindly is sometimes near the key, or equal to a known mistake, by chance."""


def is_within_limit(outcomes, limit):
    """The quick sample is allowed two standard errors. The full one is held to the limit itself."""
    expected_count = limit * len(outcomes)
    return sum(outcomes) <= expected_count + rounds(2, 0) * expected_count**0.5


def test_the_rates_are_within_their_limits():
    trials = {name: simulate_exercise(name) for name in ids("exercise")}
    samples = []
    for name, outcomes in trials.items():
        limits = EXERCISE_LIMITS | {each: BLIND_CARRY_LIMIT for each in outcomes if each.startswith("blind")}
        samples += [(name, measure, outcomes[measure], limit) for measure, limit in limits.items()]
    for measure, limit in COURSE_LIMITS.items():
        samples.append(
            ("course", measure, [each for name in trials for each in trials[name][measure]], limit)
        )
    assert {measure for _, measure, outcomes, _ in samples if outcomes} >= {*EXERCISE_LIMITS, *COURSE_LIMITS}
    assert [
        f"{name}, {measure}: {sum(outcomes)} of {len(outcomes)}"
        for name, measure, outcomes, limit in samples
        if not is_within_limit(outcomes, limit)
    ] == []
