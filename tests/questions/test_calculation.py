"""Homework that a student brings to `calc`."""

import pytest

from quizapp.errors import UserError
from quizapp.questions.calculation import calculate


def worked(problem, answer=None, places=3):
    name, *pairs = problem.split()
    return calculate(name, pairs, places, answer)


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("z_high mean=5 sd=2 n=25 level=0.95", "5.78"),
        ("z_high mean=50000 sd=9000 n=25 level=0.95", "53527.94"),
        ("wald_low successes=14 n=70 level=0.95", "0.11"),
        ("auc actual=1,1,1,0,0,0 score=9,6,3,7,2,1", "0.78"),
    ],
)
def test_a_slip_that_is_none_here_does_not_hold_back_a_short_answer(problem, answer):
    assert worked(problem, answer).verdict.outcome == "right"


@pytest.mark.parametrize("places", [0, 3])
def test_a_sample_size_rounded_down_is_not_paid(places):
    marked = worked("sample_size_proportion proportion=0.5 margin=0.05 level=0.99", "663", places)
    assert marked.verdict.mistakes == ("rounded a sample size down",)
    assert marked.headline.endswith("The answer is 664.")


@pytest.mark.parametrize(
    ("problem", "answer", "name"),
    [
        ("wald_high successes=16 n=40 level=0.99", "0.4 + 2.576 * 0.08", "rounded too early"),
        ("information_gain children=8,4/1,5", "0.119", "used ln in the information gain"),
        ("information_gain children=8,4/1,5", "0.111", "took the Gini gain for the information gain"),
    ],
)
def test_a_common_slip_is_named(problem, answer, name):
    assert worked(problem, answer).verdict.mistakes == (name,)


def test_a_critical_value_may_be_given_as_the_working_writes_it():
    assert worked("z_low mean=5 se=2 z=2.58").value == pytest.approx(-0.16)
    assert worked("t_high mean=5 se=2 t=2.26").value == pytest.approx(9.52)


@pytest.mark.parametrize(
    "problem",
    ["accuracy tp=1 fp=2 fn=3 tn=4 n=50", "accuracy tp=60 tn=60 n=100", "mse actual=1,2 predicted=2,4 n=5"],
)
def test_an_n_that_contradicts_the_data_is_refused(problem):
    with pytest.raises(UserError, match="but 'n' is"):
        worked(problem)
