"""What checking a deck tells its author, and that no deck can do harm."""

import json
import random

import pytest
from questions.authoring import question
from support import rounds

from quizapp.library import check
from quizapp.library.check import check_deck

SOUND = {
    "given": "{a: 10 to 50, b: 2 to 9}",
    "let": "{ratio: a / b}",
    "prompt": "What is {a} over {b}?",
    "ask": "ratio",
}


@pytest.fixture
def checked(tmp_path):
    def checked(changes):
        """The deck, and the line of each key of its exercise."""
        fields = SOUND | changes
        path = tmp_path / "deck.yaml"
        exercise = "".join(f"  {key}: {value}\n" for key, value in fields.items())
        path.write_text(f"- {{front: Sound, back: Card}}\n- id: tried\n{exercise}", encoding="utf-8")
        return check_deck(path), {key: line for line, key in enumerate(fields, 3)}

    return checked


def test_a_sound_exercise_has_no_problems(checked):
    assert checked({})[0].problems == []


@pytest.mark.parametrize(
    ("changes", "key", "message"),
    [
        ({"let": "{ratio: a / bee}"}, "let", "The name 'bee' is not defined"),
        ({"prompt": "What is {aa}?"}, "prompt", "The name 'aa' is not defined"),
        ({"back": "It is {ration}."}, "back", "ratio"),
        ({"ask": "recal"}, "ask", "recall"),
        ({"ask": "recall"}, "ask", "'recall' also needs tp, fn"),
        ({"ask": "a"}, "ask", "nothing to work out"),
        ({"require": "c > 1"}, "require", "'c' is not defined"),
        ({"mistakes": "{formula: c / a, feedback: No.}"}, "mistakes", "'c' is not defined"),
        ({"let": "{ratio: x + 1, x: ratio * 2}"}, "let", "in a circle"),
        ({"let": "{ratio: a / (b - b)}"}, "ask", "undefined, as it divides by zero"),
        ({"require": "a > 50"}, "require", "The condition 'a > 50' fails"),
        ({"require": "a == 10 and b == 2"}, "require", "1 draw in"),
        (
            {"mistakes": "{formula: a / b + 0.001, name: tiny, feedback: No.}"},
            "mistakes",
            "'tiny' cannot be told",
        ),
        ({"prompt": "Is it {ratio}?"}, "prompt", "shows the learner an answer"),
        ({"given": "{a: 50 to 10, b: 2}"}, "given", "lower end"),
        ({"given": "{a: 10 too 50, b: 2}"}, "let", "'a' holds words"),
        ({"draw": "confusion"}, "draw", "confusion_matrix"),
        ({"ignore": "nonsense"}, "ask", "no mistake 'nonsense'"),
        ({"places": "two"}, "places", "whole number"),
        ({"let": "{ratio: '[a, b]'}"}, "ask", "is a list"),
        (
            {"ask": "{options: [{text: A, when: a > 0}, {text: B, when: b > 0}]}"},
            "ask",
            "Several options are right",
        ),
        ({"let": "{ratio: 9^9^9^a}"}, "ask", "too large"),
        ({"let": "{ratio: \"__import__('os').system('exit')\"}"}, "let", "no function called"),
        ({"given": "{a: 10 to 50, b: 2 to 9, A: 3}"}, "given", "names ignore case"),
        ({"given": "{a: 10 to 50, b: 2 to 9, sd: 3, sigma: 4}"}, "given", "both mean 'sd'"),
        ({"given": "{a: 1, b: 2, tp: 5 to 9}", "draw": "confusion_matrix"}, "given", "table shows its own"),
        ({"let": "{ratio: a / b / 1e6}"}, "ask", "cannot be told from 0"),
        (
            {"let": "{ratio: a * b}", "places": "0", "mistakes": "{formula: ratio + 0.3, feedback: No.}"},
            "mistakes",
            "cannot be told",
        ),
        ({"let": "{ratio: round(a / b, 1)}"}, "let", "the comma before '1)'"),
        ({"let": "[ratio: a / b]"}, "let", "with no dashes"),
        ({"let": "{ratio: log(a)}"}, "let", "Write ln, log10 or log2"),
        ({"let": "{ratio: a(1 + b)}"}, "let", "To multiply"),
        ({"given": "{a: 999999 of 1 to 9, b: 2}"}, "given", "from 1 to 100"),
    ],
)
def test_a_problem_is_reported_at_its_line(checked, changes, key, message):
    deck, lines = checked(changes)
    assert [problem.line for problem in deck.problems if message in problem.message][:1] == [lines[key]], (
        deck.problems
    )
    assert deck.items[0].front == "Sound"


def test_text_that_shows_too_many_values_is_refused(checked):
    (problem,) = checked({"prompt": "Go" + " {a}" * 301})[0].problems
    assert "at most 300 values" in problem.message


def test_a_template_reads_no_attributes():
    asked = question("given: {a: 2}\nlet: {b: a}\nprompt: '{a.__class__} {0} {a!r} {a}'\nask: b")
    assert asked.prompt == "{a.__class__} {0} {a!r} 2"


def test_a_python_format_is_understood():
    asked = question("given: {a: 0.5}\nlet: {b: a}\nprompt: '{a:.2f} {a:.0%}'\nask: b")
    assert asked.prompt == "0.50 50%"


@pytest.mark.parametrize("name", ["n", "k"])
def test_an_authors_own_name_need_not_be_a_count(name):
    asked = question(
        f"given: {{mass: 22}}\nlet: {{{name}: mass / 58.5}}\nprompt: Go.\nask: {name}\nplaces: 2"
    )
    assert (asked.parts[0].prompt, asked.parts[0].key) == (f"Find {name}.", "0.38")


def test_formulas_that_multiply_their_work_are_refused(checked):
    doubling = {"x0": "a", "ratio": "x20"}
    for step in range(20):
        doubling |= {f"{side}{step}": f"x{step}(a=a + 1)" for side in ("left", "right")}
        doubling[f"x{step + 1}"] = f"left{step} + right{step}"
    chain = {"x0": "a", "ratio": "x90"} | {f"x{step + 1}": f"x{step} + x{step}" for step in range(90)}
    long = {f"x{step}": "+".join("a" * 200) for step in range(20)}
    for lets in (doubling, dict(reversed(chain.items())), long | {"ratio": "+".join(long)}):
        problems = checked({"let": json.dumps(lets)})[0].problems
        assert any("too many steps" in p.message or "too long" in p.message for p in problems), problems


FORMULAS = [
    "a", "b / 0", "[a, b]", "[[a, b], [b, a]]", "sum(c)", "c", "mean(c) * a", "recall",
    "gini(counts=c)", "1e300 * a",    "recall(tp=a, fn=b)", "ratio", "other", "where(c, c > 99)", "c[a]",
    "if(a > 30, c, 1)", "a > b", "sum(a * c)",    "sd([a])", "median(c)", "mean(where(c, 0))", "0",
    "1e-300 / a", "sum(sum([c, c]))", "word", "sum(c, 1)", "r2",
]  # fmt: skip
TEXTS = ["Go.", "{a}", "{c:2}", "{other}", "{other:%}", "{word:2}", "{story}", "{recall}", "{", "{ratio}"]


def test_no_exercise_crashes_the_check(checked, monkeypatch):
    monkeypatch.setattr(check, "VARIANTS", 2)
    monkeypatch.setattr("quizapp.questions.variants.MAX_DRAWS", 5)
    rng, usable = random.Random(0), 0
    for _ in range(total := rounds(600, 30_000)):
        formula, text = lambda: rng.choice(FORMULAS), lambda: rng.choice(TEXTS)
        decision = {"options": [{"text": text(), "when": formula()}, {"text": "B", "when": formula()}]}
        fields = {
            "given": {
                "a": "10 to 50",
                "b": rng.choice(["2 to 9", "0", "2 of 1 to 5"]),
                "c": "5 of 1 to 9",
                "word": "x",
            },
            "let": {"ratio": formula(), "other": formula()},
            "ask": rng.choice(["ratio", "ratio", ["other", "ratio"], ["ratio", decision], decision]),
        }
        extras = {
            "prompt": text(), "back": text(), "require": formula(), "table": [[text(), text()], text()],
            "draw": rng.choice(["regression", "confusion_matrix", "one_class"]),
            "mistakes": {"formula": formula(), "feedback": text()},
            "scenarios": [{"s": "1"}, {"s": rng.choice(["2", "two", "2 of 1 to 3"])}],
        }  # fmt: skip
        fields |= dict(rng.sample(list(extras.items()), 2))
        usable += not checked({key: json.dumps(value) for key, value in fields.items()})[0].problems
    assert 0.02 < usable / total < 0.9
