import re

import pytest
from support import run

from quizapp.lab import NAMES


def lab(name, *lines):
    result = run("lab", name, "--plain", "--seed", "1", keys="".join(f"{line}\n" for line in lines))
    assert result.code == 0
    return result.out.split("\n> ")


@pytest.mark.parametrize("name", NAMES)
def test_plots_become_tables_and_every_challenge_has_a_solution(name):
    opening, *replies = lab(name, *["challenge", "check", "solve"] * 3, "plots")
    assert not re.search("[\u2500-\u259f\u2800-\u28ff]", opening + "".join(replies))
    for number in range(3):
        task, unmoved, solved = replies[3 * number : 3 * number + 3]
        assert f"Challenge {number + 1} of" in task
        assert "Not yet." in unmoved
        assert "Solution:" in solved


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("threshold", "Threshold = 0,423", "threshold 0.42,"),
        ("threshold", "---", "threshold 0.47,"),
        ("threshold", "prevalence 5%", "prevalence 5%"),
        ("threshold", "prevalence 0.05", "prevalence 5%"),
        ("threshold", "prevalence 1", "prevalence 1%"),
        ("threshold", "separation 1.5 SD", "separation 1.5 SD"),
        ("threshold", "threshold 7", "Give threshold a value: 0.00 to 1.00."),
        ("threshold", "threshold nan", "Give threshold a value"),
        ("threshold", "treshold 0.4", "'threshold'?"),
        ("threshold", "check", "No challenge is set."),
        ("threshold", "lab fit", "The fit lab"),
        ("fit", "outlier −12", "outlier −12,"),
        ("split", "measure ENT", "left entropy"),
        ("intervals", "level 99", "level 99%"),
        ("intervals", "method z true", "method z, true SD"),
        ("intervals", "method z", "Give method a value"),
    ],
)
def test_commands_as_people_type_them(name, typed, expected):
    assert expected in lab(name, typed)[1]


def test_a_challenge_fixes_the_other_controls():
    assert "you move only: threshold" in lab("threshold", "challenge", "separation 4")[2]


def test_a_seed_repeats_the_data():
    assert lab("fit", "new", "plots") == lab("fit", "new", "plots")
