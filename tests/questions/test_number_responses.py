"""The notations in which learners type a number."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest
from course.built_in import ITEMS, ids
from questions.authoring import question
from support import rounds

from quizapp.classroom.quiz import without_answers
from quizapp.questions.build import make_question
from quizapp.questions.marking import mark
from quizapp.questions.model import NumberPart
from quizapp.questions.paper import Paper, caution

LIMIT = "Apples are weighed in g. Find the lower limit."
HOUSES = "Prices are in thousands of pounds. What is the RMSE?"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def build_question(answer, prompt="Q", decimal_places=None):
    places_line = "" if decimal_places is None else f"\nplaces: {decimal_places}"
    return question(f"front: {prompt}\nnumber: '{answer}'{places_line}")


def get_held_objection(asked, text):
    """The objection with feedback held, which must be the same with and without the key."""
    objection = Paper("T", [without_answers(asked)], "never").objection(text)
    assert Paper("T", [asked], "at the end").objection(text) == objection
    return objection


def list_notations(plain):
    mantissa, exponent = f"{Decimal(plain):e}".split("e")
    exponent = str(int(exponent))
    return [
        *(f"{mantissa}{form}" for form in (f"e{exponent}", f"E{int(exponent):+03}", f"*10^{exponent}")),
        f"{mantissa} x 10^({exponent})",
        f"{mantissa}×10{exponent.translate(SUPERSCRIPTS)}",
        f"{mantissa}\\times10^{{{exponent}}}",
        plain.replace(".", "·"),
        *(form.format(plain) for form in ("{}.", "({})", "${}$", "R2={}", "R²: {}", "F1 is {}", "~{}")),
        *(form.format(plain) for form in ("x = 3/7 = {}", "about {}", "{} (3 d.p.)", "£{}", "{} bits")),
    ]


def test_each_notation_gets_the_verdict_of_the_plain_decimal():
    rng, outcomes = random.Random(0), set()
    for _ in range(rounds(150, 5000)):
        answer = rng.uniform(-1, 1) * 10 ** rng.randint(-1, 3)
        asked = build_question(f"{answer:.9f}", decimal_places=rng.randint(1, 4))
        plain = f"{answer * rng.choice([1, 1, 1.01, -1, 100]):.{rng.randint(1, 5)}f}"
        expected = mark(asked, plain)
        outcomes.add(expected.outcome)
        for text in list_notations(plain):
            assert mark(asked, text) == expected, (answer, text)
            assert caution(asked.parts[0], text) == caution(asked.parts[0], plain)
    assert outcomes == {"right", "wrong", "retry"}


@pytest.mark.parametrize(
    ("answer", "prompt", "texts"),
    [
        ("3/7", "Q", ["0.428 571", "0,428 57", "0.4285…", "42.9 per cent", "%42.9", "4.29e1%", "٠٫٤٢٩"]),
        ("3/7", "Q", ["30/70=", "3 out of 7", "\\frac{3}{7}", "np.sqrt(9/49)", "1-0.571", "2·0.5·3/7"]),
        ("1220", "What is the cost, in pounds?", ["£1,220", "1,220", "1 220", "1220 GBP", "£100*12+£20"]),
        ("5.21", "Times are in minutes. RMSE?", ["5.21 minutes", "5.21min", "RMSE = 5.21 mins."]),
        ("8.60", "Times are in minutes. MSE?", ["8.6 min²", "8.6 minutes squared"]),
        ("2.93", "Temperatures are in °C. RMSE?", ["2.93°C", "2.93 ℃", "2.93 degrees Celsius"]),
        ("85", "How many commuters are needed?", ["85 commuters", "n = 85 people"]),
        ("5.21", HOUSES, ["£5.21k", "5.21 thousand pounds"]),
        ("149.50", LIMIT, ["160.83-11.33", "149.5 g", "160.83 - 1.96*5.78"]),
        ("1.50", "Q", ["1 1/2", "1½", "3/(1½)-½"]),
        ("-1.50", "Q", ["-1 1/2", "minus 1.5", "-£1.50", "(2+-5)/2"]),
        ("-3", "What is the residual?", ["12-15", "2 + -5"]),
        ("5.50", "Q", ["1 650/300"]),
    ],
)
def test_a_clear_response_is_accepted(answer, prompt, texts):
    asked = build_question(answer, prompt)
    assert [text for text in texts if not mark(asked, text).right or get_held_objection(asked, text)] == []


@pytest.mark.parametrize(
    ("answer", "prompt", "texts"),
    [
        ("138.17", LIMIT, ["138.17-160.83", "138.17 – 160.83 g", "[138.17-160.83]", "138 160", "140+-11"]),
        ("160.83", LIMIT, ["149.5 +- 11.33", "149.5±11.33", "149.5 +/- 11.33", "138.17~160.83"]),
        ("160.83", LIMIT, ["(138.17, 160.83)", "(138,161)", "138.17 to 160.83", "L=138.17, U=160.83"]),
        ("0.551", "Find the lower bound.", ["55.1%-70.9%", "55.1-70.9%", "0.551 < p < 0.709"]),
        ("-3.20", "Find the lower limit.", ["-3.2-1.4", "-3.2--1.4"]),
        ("1", "Q", ["2 or 3", "2 and 3", "2<3"]),
        ("1.50", "Q", ["1 100/200", "3/2 (1.5)", "1·25+1/4", "30 : 1.5", "not 1.5", "1.5 squared"]),
        ("1.22", "Q", ["1.22k", "£1.22m", "1.22 million", "1.22 thousand pounds", "1.22 hundredths"]),
        ("1.22", "Q", ["cost in thousands = 1.22", "1.22 percentage points", "1,220"]),
        ("138.17", LIMIT, ["138.17 kg", "$138.17", "149.5 - 1.96 SE"]),
        ("3", "How many SDs above or below is it, in thousands of runs?", ["3 below", "3 thousands"]),
        ("5.21", HOUSES, ["£5210", "£5.21m"]),
    ],
)
def test_an_unclear_response_is_asked_again(answer, prompt, texts):
    asked = build_question(answer, prompt)
    for text in texts:
        assert mark(asked, text).outcome == "retry", text
        assert get_held_objection(asked, text), text


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("0.429", "0.429 percent"),
        ("1220", "1,221"),
        ("1220", "-£1220"),
        ("0.429", "0.429 = 0.6"),
        ("5", "2-9"),
    ],
)
def test_a_wrong_response_stays_wrong(answer, text):
    assert mark(build_question(answer), text).outcome == "wrong"


@pytest.mark.parametrize(
    ("answer", "text"),
    [("138.17", "149.5 +- 11.33"), ("-2.20", "1.2-3.4"), ("0.550", "1 100/2000"), ("20", "4·5")],
)
def test_ambiguous_arithmetic_with_the_correct_value_keeps_its_mark(answer, text):
    assert mark(build_question(answer, LIMIT), text).right


@pytest.mark.parametrize(("answer", "text"), [("138.17", "138.17-160.83"), ("7203", "7.203")])
def test_an_unlikely_reading_counts_only_if_it_is_correct(answer, text):
    asked = build_question(answer)
    assert mark(asked, text).outcome == "retry"
    assert mark(build_question("999"), text).outcome == "wrong"
    assert not get_held_objection(asked, text)
    assert caution(without_answers(asked).parts[0], text)


@pytest.mark.parametrize("text", ["0." + "1" * 400, "1e-999", "1e999"])
def test_an_extreme_number_does_not_overflow(text):
    assert not mark(build_question("3/7"), text).right


def list_built_in_number_parts():
    for item_id in ids("exercise", "number"):
        for seed in range(rounds(2, 30)):
            asked = make_question(ITEMS[item_id], random.Random(seed))
            for part, shown in zip(asked.parts, without_answers(asked).parts, strict=True):
                if isinstance(part, NumberPart):
                    yield asked, part, shown


def test_the_percent_warning_over_the_whole_course():
    """A correct answer is never warned of. A proportion typed as a bare percentage always is."""
    unbounded_quantities = ("entropy", "information_gain", "log_loss", "distance", "bias", "variance")
    warning_count = 0
    for asked, part, shown in list_built_in_number_parts():
        is_unbounded = part.quantity in unbounded_quantities
        assert not caution(shown, part.key, asked.full_prompt), (asked.id, part.key)
        if part.places and 0.02 < part.answer < 1 and not is_unbounded:
            text = f"{part.answer * 100:.{part.places}f}"
            warning = caution(shown, text, asked.full_prompt)
            assert "%" in warning, (asked.id, text)
            assert caution(replace(part, answer=part.answer * 100), text, asked.full_prompt) == warning
            warning_count += 1
    assert warning_count > 100


def test_no_percent_warning_where_the_question_asks_for_a_percentage():
    asked = build_question("87.9", "What is the accuracy, as a percentage?")
    assert not caution(asked.parts[0], "87.9", asked.full_prompt)
