"""Drawing variants, and carrying errors forward."""

import random

import numpy as np
import pytest
from questions.authoring import question

from quizapp.questions.attempt import Attempt, headline
from quizapp.questions.draws import DRAWS
from quizapp.questions.marking import mark_all

IN_PARTS = question("given: {tp: 42, fp: 8, fn: 28, tn: 122}\nprompt: Go.\nask: [precision, recall, f1]")
DECISION = question("""
given: {a: 30, b: 8}
let: {half: a / 2, double: b * 2}
prompt: Go.
ask:
  - half
  - double
  - options:
      - {text: Half, when: half > double}
      - {text: Double, when: double > half, why: 'It is {double}.'}
""")


def outcomes(asked, *answers):
    return ["carried" if verdict.carried else verdict.outcome for verdict in mark_all(asked, answers)]


def test_numbers_with_an_undefined_key_or_a_hidden_mistake_are_drawn_again():
    entry = "given: {tp: 0 to 3, fp: 0 to 3, fn: 0 to 3, tn: 50}\nprompt: Precision?\nask: precision"
    for seed in range(60):
        given = question(entry, seed).given
        assert given["tp"] + given["fp"] > 0 and given["fp"] != given["fn"]


def test_the_key_comes_from_the_numbers_as_shown():
    asked = question(
        "given: {tp: 1, fp: 2, fn: 0.5}\nprompt: P = {precision:2}, R = {recall:2}. F1?\n"
        "ask: f1\nplaces: 4\nignore: all"
    )
    assert asked.prompt == "P = 0.33, R = 0.67. F1?"
    assert asked.parts[0].answer == pytest.approx(2 * 0.33 * 0.67)


def test_ranges_choices_lists_and_conditions():
    entry = """
given: {a: 10 to 20 step 5, b: 0.1 to 0.3, c: [1, 7], d: 3 of 1 to 2, pet: [cat, dog]}
let: {total: a + b + c + sum(d)}
require: a != 15
prompt: '{pet}. $\\frac{a}{b}$ of {a}?'
ask: total
"""
    drawn = [question(entry, seed) for seed in range(60)]
    assert [{asked.given[name] for asked in drawn} for name in "abc"] == [{10, 20}, {0.1, 0.2, 0.3}, {1, 7}]
    assert {len(asked.given["d"]) for asked in drawn} == {3}
    assert {asked.prompt for asked in drawn} == {
        f"{pet}. $\\frac{{a}}{{b}}$ of {a}?" for pet in ("Cat", "Dog") for a in (10, 20)
    }


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["0.84", "0.6", "0.7"], ["right", "right", "right"]),
        (["0.21", "0.6", "0.311"], ["wrong", "right", "carried"]),
        (["0.21", "0.84", "0.336"], ["wrong", "wrong", "carried"]),
        (["0.76", "0.6", "0.671"], ["wrong", "right", "carried"]),
        (["0.845", "0.615", "0.712"], ["wrong", "wrong", "carried"]),
        (["0.45", "0.6", "0.514"], ["wrong", "right", "wrong"]),
        (["0.5", "0.9", "0.643"], ["wrong", "wrong", "wrong"]),
        (["0.21", "0.6", "0.7"], ["wrong", "right", "right"]),
        (["0.21", "0.6", "0.405"], ["wrong", "right", "wrong"]),
        (["0.84", "0.6", "0.311"], ["right", "right", "wrong"]),
        (["0", "0.6", "0"], ["wrong", "right", "wrong"]),
        (["1.000", "1.000", "1.000"], ["wrong", "wrong", "wrong"]),
        (["0.123", "0.123", "0.123"], ["wrong", "wrong", "wrong"]),
    ],
)
def test_an_error_is_carried_forward_unless_it_leaves_nothing_to_do(answers, expected):
    assert outcomes(IN_PARTS, *answers) == expected


def test_right_earlier_answers_do_not_rescue_a_later_one_that_is_too_coarse():
    asked = question("given: {tp: 33, fp: 19, fn: 31, tn: 90}\nprompt: Go.\nask: [precision, recall, f1]")
    # F1 is 0.569 and the geometric mean 0.572.
    assert outcomes(asked, "0.635", "0.516", "0.57") == ["right", "right", "retry"]


def test_a_decision_follows_the_learners_own_numbers():
    assert outcomes(DECISION, "15", "16", "B") == ["right", "right", "right"]
    assert outcomes(DECISION, "15", "16", "A") == ["right", "right", "wrong"]
    assert outcomes(DECISION, "16.2", "16", "A") == ["wrong", "right", "carried"]
    assert outcomes(DECISION, "60", "16", "A") == ["wrong", "right", "wrong"]
    assert outcomes(DECISION, "14", "16", "A") == ["wrong", "right", "wrong"]


def test_an_attempt_moves_on_except_after_a_retry():
    attempt = Attempt(IN_PARTS)
    assert attempt.hint() == "precision = TP / (TP + FP)" and attempt.hinted
    for text in ("what?", "0.21", "0.6"):
        attempt.submit(text)
    last = attempt.submit("0.311")
    assert attempt.done and not attempt.right
    assert attempt.mistakes == ["divided by all cases for precision"]
    assert (
        headline(IN_PARTS.parts[2], last)
        == "✓ Right, with your error carried forward. The true answer is 0.700."
    )


def test_matrices_come_in_both_orientations_and_their_labels_tell_the_truth():
    layouts = set()
    for seed in range(40):
        drawn = DRAWS["confusion_matrix"](random.Random(seed))
        layouts.add(
            (drawn.table.header[1].split()[0], drawn.table.header[1].endswith(drawn.words["positive"]))
        )
        for name, row, column in drawn.table.cells:
            actual, predicted = sorted([drawn.table.rows[row][0], drawn.table.header[column]])
            assert actual.endswith(drawn.words["positive"]) == (name in ("tp", "fn"))
            assert predicted.endswith(drawn.words["positive"]) == (name in ("tp", "fp"))
            assert drawn.table.rows[row][column] == str(drawn.values[name])
    assert len(layouts) == 4


def test_a_least_squares_draw_is_its_own_best_fit():
    for seed in range(40):
        values = DRAWS["least_squares"](random.Random(seed)).values
        assert np.polyfit(values["predicted"], values["actual"], 1) == pytest.approx([1, 0], abs=1e-9)
