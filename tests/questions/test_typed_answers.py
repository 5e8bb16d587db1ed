import random

import pytest
from questions.authoring import question
from support import rounds

from quizapp.questions.marking import mark, preview


def fixed_key(key, places):
    return question(f"front: Q\nnumber: {key}\nplaces: {places}")


RECALL = question("given: {tp: 30, fp: 10, fn: 20, tn: 140}\nprompt: Recall?\nask: recall")


@pytest.mark.parametrize(
    ("key", "places", "right", "wrong", "retry"),
    [
        ("57/200", 2, ["0.28", "0.29"], ["0.27", "0.30"], ["0.3"]),
        ("0.80", 2, ["0.79", "0.81", "0.8"], ["0.789", "0.811"], []),
        ("3/7", 2, ["0.4286", "0.428571428571"], ["0.45"], ["0.4"]),
        ("3/7", 3, ["0.43", "43%"], ["0.42"], ["0.4", "43"]),
        (
            "0.6",
            3,
            ["60%", ".6", "3/5", "0,6", "30/(30+20)", "= 0.6", "60 %", "０.６", "6e-1"],
            ["0.06"],
            ["60"],
        ),
        ("-0.4", 2, ["−0.4", "\u00a0- 0.4\u2009", "\u200b–0,4"], ["0.4"], []),
        ("1250", 1, ["1250", "1 250", "1,250.0"], ["1.25"], ["1,250"]),
        ("154", 0, ["154", "154.0", "200-46"], ["153", "155"], []),
    ],
)
def test_the_marking_rule(key, places, right, wrong, retry):
    asked = fixed_key(key, places)
    expected = {
        text: outcome
        for outcome, texts in {"right": right, "wrong": wrong, "retry": retry}.items()
        for text in texts
    }
    assert {text: mark(asked, text).outcome for text in expected} == expected


def test_a_half_is_shown_rounded_up():
    assert fixed_key("57/200", 2).parts[0].key == "0.29"


def test_any_key_typed_back_is_right():
    rng = random.Random(0)
    for _ in range(rounds(300, 10_000)):
        asked = fixed_key(f"{rng.uniform(-1, 1) * 10 ** rng.randint(-4, 9):.12f}", rng.randint(0, 6))
        assert mark(asked, asked.parts[0].key).right, asked


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Type a number"),
        ("abc", "'abc' is not a number"),
        ("recall", "'recall' is not a number"),
        ("nan", "not a number"),
        ("1/0", "divides by zero"),
        ("9^9^9^9", "too large"),
        ("60", "Did you mean 60%?"),
        ("1,250", "1.25 or 1250"),
        ("0.6 0.7", "cannot stand there"),
        ("1" * 501, "at most 500"),
    ],
)
def test_a_retry_gives_its_reason(text, reason):
    verdict = mark(RECALL, text)
    assert verdict.outcome == "retry" and reason in verdict.notes[0]


@pytest.mark.parametrize("text", ["0.75", "75%", "30/40", "0.751"])
def test_a_known_mistake_is_named(text):
    verdict = mark(RECALL, text)
    assert (verdict.outcome, verdict.mistakes) == (
        "wrong",
        ("took precision for recall", "swapped the matrix's axes"),
    )
    assert verdict.notes[0] == (
        "This matches precision: you divided by the predicted positives, not the actual ones."
    )


def test_a_slip_in_an_earlier_step_is_named():
    asked = question("given: {tp: 42, fp: 8, fn: 28, tn: 122}\nprompt: F1?\nask: f1")
    assert (
        mark(asked, "2 * 0.21 * 0.6 / 0.81")
        .notes[0]
        .startswith("This matches taking precision to be TP over all")
    )


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("-0.429", "got the sign wrong"),
        ("0.571", "gave the complement"),
        ("7/3", "gave the reciprocal"),
        ("0.42", "cut digits off"),
    ],
)
def test_slips_common_to_every_quantity(text, name):
    assert mark(fixed_key("3/7", 3), text).mistakes == (name,)


def test_a_short_answer_that_a_mistake_shares_is_not_paid():
    asked = question("front: Q\nnumber: 0.428\nmistakes: {formula: 0.433, feedback: No.}")
    assert mark(asked, "0.43").outcome == "retry"


def test_the_preview_works_sums_out():
    assert [preview(RECALL.parts[0], text) for text in ("30/70", "0.6", "30/(", "5%")] == [
        "= 0.428571",
        "",
        "",
        "= 0.05",
    ]


def test_no_typed_text_crashes_the_marker():
    formula = question("front: Q\nformula: f1\nusing: [tp, fp, fn, precision, recall]")
    choice = question("front: Q\noptions: [{right: Yes}, {right: Quite}, {wrong: No}]")
    pieces = [
        *"0123456789.,%()[]|+-*/^√²=<e xA−'\x00\x1b٣½",
        "tp",
        "fn",
        "PR",
        "sqrt",
        "sum(",
        "list(1,2)",
        "1e308",
        "not ",
    ]
    rng, outcomes = random.Random(0), set()
    for _ in range(rounds(5000, 300_000)):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        for asked in (RECALL, formula, choice):
            verdict = mark(asked, text)
            outcomes.add(verdict.outcome)
            assert verdict.outcome != "retry" or verdict.notes, text
            preview(asked.parts[0], text)
    assert outcomes >= {"wrong", "retry"}
