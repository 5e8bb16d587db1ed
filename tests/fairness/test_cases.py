"""Single cases of each marking rule, outside the built-in course too."""

import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from course.built_in import ITEMS
from formats.released import FIRST_RELEASE, read_fixture
from questions.authoring import question
from scoring.test_output import questions_for
from support import run

from quizapp.formula.plan import Book
from quizapp.formula.quantity import Quantity
from quizapp.questions.accepted_ranges import get_accepted_ranges
from quizapp.questions.build import make_question, seeded
from quizapp.questions.carry_forward import describe_carry_forward
from quizapp.questions.marking import mark, mark_all
from quizapp.questions.upgrade import upgrade_question
from quizapp.storage.records.question import QUESTION

SWAPPED_AXES = "swapped the matrix's axes"


def build_f1_question(tp, fp, fn):
    return question(f"given: {{tp: {tp}, fp: {fp}, fn: {fn}}}\nprompt: Go.\nask: [precision, recall, f1]")


def grade_with_calc(problem, response):
    return json.loads(run("calc", *problem.split(), "--answer", response, "--json").out)


def load_released_question(question_id):
    _, _, *lines = read_fixture(FIRST_RELEASE / "course.key.gz").splitlines()
    return next(each for each in map(QUESTION.load_json, lines) if each.id == question_id)


@pytest.mark.parametrize(
    ("response", "outcome"), [("119.0", "right"), ("100.0", "wrong"), ("140.0", "wrong"), ("170.0", "retry")]
)
def test_a_tiny_rounded_step_opens_no_wide_range(response, outcome):
    # The rate is 0.0007, which is 0.001 to 3 places.
    rare = question(
        "given: {fraud: 14, total: 20000, month: 170000}\n"
        "let: {rate: fraud / total, expected: rate * month}\nprompt: Go.\nask: expected\nplaces: 1"
    )
    assert mark(rare, response).outcome == outcome


def test_draws_that_only_a_preference_rejects_do_not_fail_check(tmp_path):
    (deck := tmp_path / "rare.yaml").write_text(
        "- given: {recall: 0.85 to 0.99, specificity: 0.90 to 0.99, prevalence: 0.005 to 0.010}\n"
        "  prompt: Go.\n  ask: precision\n"
    )
    assert "no problems" in run("check", deck).out


def test_a_correct_recall_is_not_blamed_for_a_wrong_f1():
    result = run("drill", "precision_recall_f1", "--seed", 7, "--plain", keys="0.486\n0.720\n0.626\n")
    assert result.out.count("✓ Right.") == 2 and "✗ Wrong. The answer is 0.581." in result.out
    assert "This matches" not in result.out
    result = run("drill", "precision_recall_f1", "--seed", 7, "--plain", keys="0.486\nskip\n0.626\n")
    assert "This matches taking recall to be" in result.out


def test_a_coarse_response_near_the_key_is_carried_and_a_distant_one_is_not():
    responses = ["0.4", "0.6", "0.48"]
    near = mark_all(build_f1_question(tp=30, fp=47, fn=22), responses)  # 0.390 and 0.577
    distant = mark_all(build_f1_question(tp=43, fp=67, fn=11), responses)  # 0.391 and 0.796
    assert (near[-1].carried, distant[-1].right) == (True, False)


@pytest.mark.parametrize(
    ("response", "verdict", "mistakes"),
    [
        ("0.714 - 1.96 * 0.054", "right", []),
        ("0.714 - 1.96 * sqrt(0.003)", "right", []),
        ("0.714 - 1.96 * 0.05", "wrong", ["rounded too early"]),
        ("50/70 - 1.96 * sqrt(50/70 / 70)", "wrong", ["forgot 1 − p"]),
    ],
)
def test_calc_tells_rounded_steps_from_mistakes(response, verdict, mistakes):
    graded = grade_with_calc("wald_low successes=50 n=70 level=0.95", response)
    assert (graded["verdict"], graded["mistakes"]) == (verdict, mistakes)


@pytest.mark.parametrize(
    ("problem", "response"),
    [
        ("youden_j tp=42 fp=8 fn=28 tn=122", "42/50 + 122/150 - 1"),
        ("specificity matrix=40,14,6/2,26,2/4,3,3 class=1", "34/54"),
        ("baseline matrix=40,14,6/2,26,2/4,3,3", "0.46"),
    ],
)
def test_calc_names_swapped_axes(problem, response):
    assert SWAPPED_AXES in grade_with_calc(problem, response)["mistakes"]


def test_an_authors_own_quantity_gets_every_rule():
    entry = """
given: {tp: 19, fp: 14, fn: 32, tn: 296}
let: {lift: precision / prevalence}
prompt: Go.
ask: lift
"""
    asked = question(entry)
    assert asked.parts[0].key == "4.075"
    assert mark(asked, "0.576 / 0.141").right
    assert mark(asked, "0.58 / 0.14").mistakes == ("rounded too early",)
    assert mark(asked, "(19/33) / (33/361)").mistakes == ("took the flagged share for the prevalence",)


def test_scores_quiz_accepts_rounded_steps_and_names_swapped_axes(tmp_path):
    path = tmp_path / "predictions.csv"
    path.write_text("y_true,y_pred\n" + "1,1\n" * 21 + "0,1\n" * 4 + "1,0\n" * 16 + "0,0\n" * 29)
    rates, *_, interval = questions_for(path)
    assert rates.parts[0].quantity == "precision" and SWAPPED_AXES in mark(rates, "21/37").mistakes
    assert interval.parts[0].key == "0.599"
    assert mark(interval, "(0.714 + 0.027 - 1.96 * 0.056) / 1.055").right


def test_a_stated_expression_accepts_its_rounded_steps():
    asked = question("front: Q\nnumber: 2.576 * sqrt(0.4 * 0.6 / 40)")
    assert asked.parts[0].key == "0.200"
    assert [mark(asked, text).right for text in ("0.198", "0.190")] == [True, False]


def test_a_stated_mistake_one_place_short_is_not_right():
    asked = question("front: Q\nnumber: 0.5692\nplaces: 3\nmistakes: {formula: 0.572, feedback: No.}")
    assert [mark(asked, text).outcome for text in ("0.57", "0.570")] == ["retry", "right"]


def test_an_exercise_whose_mistake_is_always_among_the_rounded_results_still_generates():
    asked = question("given: {successes: 63, n: 100, level: 0.9}\nprompt: Go.\nask: wilson_low")
    wald_limit = "0.551"
    assert [mark(asked, text).right for text in ("0.548", wald_limit, "0.555")] == [True, False, True]


@pytest.mark.parametrize("name", ["wilson_interval", "predictive_values", "sample_size_proportion", "f1"])
def test_the_accepted_ranges_agree_with_marking(name):
    for seed in range(5):
        asked = make_question(ITEMS[name], seeded(seed))
        part, ranges = asked.parts[0], get_accepted_ranges(asked.parts[0])
        for offset in range(-30, 31):
            text = f"{round(part.answer, part.places) + offset * part.unit:.{part.places}f}"
            is_in_range = any(low - 1e-9 <= float(text) <= high + 1e-9 for low, high in ranges)
            assert mark(asked, text).right == is_in_range, (asked.given, text)


def test_the_carry_forward_description_states_the_limits_that_marking_applies():
    asked = build_f1_question(tp=42, fp=8, fn=28)  # 0.84 and 0.6
    assert describe_carry_forward(asked, 1) == ""
    assert "(a) 0.63 to 1.05, (b) 0.45 to 0.75" in describe_carry_forward(asked, 2)
    for recall, is_carried in ((0.451, True), (0.449, False)):
        f1 = 2 * 0.84 * recall / (0.84 + recall)
        assert mark_all(asked, ["0.84", str(recall), f"{f1:.3f}"])[-1].carried == is_carried


def test_a_released_key_gets_the_rules_that_its_data_allows():
    stored = load_released_question("wald_interval")
    upgraded = upgrade_question(stored)
    assert upgrade_question(upgraded) == upgraded
    assert get_accepted_ranges(upgraded.parts[0]) != get_accepted_ranges(stored.parts[0])
    assert "used a one-tailed z" not in [mistake.name for mistake in upgraded.parts[0].mistakes]

    upgraded = upgrade_question(load_released_question("precision_recall_f1"))
    precision, recall, f1 = upgraded.parts
    inherited = next(each for each in f1.mistakes if each.name == "divided by all cases for recall")
    assert mark_all(upgraded, [precision.key, recall.key, f"{inherited.value:.3f}"])[-1].mistakes == ()
    assert SWAPPED_AXES in mark(upgraded, recall.key).mistakes


def test_threads_can_share_a_plan():
    quantities = [Quantity(f"x{index + 1}", f"x{index} + 1") for index in range(50)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as executor:
            for _ in range(10):
                plan = Book(quantities).plan(["x0"])
                assert list(map(len, executor.map(plan.order, ["x50"] * 4))) == [50] * 4
    finally:
        sys.setswitchinterval(interval)


def test_generation_does_not_read_the_clock(monkeypatch):
    expected = make_question(ITEMS["wilson_interval"], random.Random(1))
    seconds = iter(range(0, 10**9, 60))
    monkeypatch.setattr("time.monotonic", lambda: next(seconds))
    assert make_question(ITEMS["wilson_interval"], random.Random(1)) == expected
