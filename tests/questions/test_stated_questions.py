"""Typed formulas and choices."""

import pytest
from questions.authoring import question

from quizapp.questions.marking import mark

RECALL = "formula: recall\nusing: [tp, fp, fn, tn]"
F1 = "formula: f1\nusing: [precision, recall, tp, fp, fn, tn]"
ADJUSTED = "formula: adj_r2\nusing: [r2, n, k]"


@pytest.mark.parametrize(
    ("entry", "texts"),
    [
        (RECALL, ["TP/(FN+TP)", "1 - FN/(TP+FN)", "recall = tp ÷ [tp + fn]", "1/(1+fn/tp)"]),
        (F1, ["2PR/(P+R)", "2/(1/P+1/R)", "2TP/(2TP+FP+FN)", "2 x precision x recall/(ppv + sensitivity)"]),
        ("formula: fbeta", ["(1+b²)PR/(b²P+R)", "(1+β^2)*P*R/(beta**2*P+R)"]),
        ("formula: mcc", ["(TP×TN−FP×FN)/√((TP+FP)(TP+FN)(TN+FP)(TN+FN))"]),
        (ADJUSTED, ["1-(1-R²)(n-1)/(n-k-1)", "1-(1-R^2)*(n-1)/(n-1-k)", "r2-(1-r2)k/(n-k-1)"]),
        ("formula: 1 - p^2 - (1 - p)^2", ["2p(1-p)", "2p - 2p²"]),
    ],
)
def test_equal_formulas_are_right(entry, texts):
    asked = question(f"front: Q\n{entry}")
    assert [text for text in [asked.parts[0].key, *texts] if not mark(asked, text).right] == []


@pytest.mark.parametrize(
    ("entry", "text", "names"),
    [
        (RECALL, "TP/(FP+TP)", ("took precision for recall",)),
        (RECALL, "TP/TP+FN", ()),
        (F1, "(P+R)/2", ("took the arithmetic mean for F1",)),
        (F1, "TP/(TP+FP+FN)", ("took the Jaccard index for F1",)),
        (ADJUSTED, "1-(1-r2)(n-1)/(n-k)", ("used n − k in adjusted R²",)),
        (
            "formula: a / b\nmistakes: {formula: b / a, name: inverted, feedback: Flip it.}",
            "1/a*b",
            ("inverted",),
        ),
    ],
)
def test_wrong_formulas_are_named_when_known(entry, text, names):
    verdict = mark(question(f"front: Q\n{entry}"), text)
    assert (verdict.outcome, verdict.mistakes) == ("wrong", names)


@pytest.mark.parametrize("text", ["recall", "sensitivity", "TP/(TP+XY)", "TP/(", ""])
def test_the_answers_own_name_or_a_strange_symbol_costs_nothing(text):
    assert mark(question(f"front: Q\n{RECALL}"), text).outcome == "retry"


def test_a_key_is_printed_in_the_symbols_on_offer():
    keys = [question(f"front: Q\n{entry}").parts[0].key for entry in (F1, "formula: f1\nusing: tp, fp, fn")]
    assert keys == ["2 × precision × recall / (precision + recall)", "2 × TP / (2 × TP + FP + FN)"]


CHOICE = "front: Q\noptions: [{right: Cat}, {wrong: Oak, why: A tree.}, {wrong: Elm}]"


def test_options_are_shuffled_and_a_wrong_one_explains_itself():
    assert {question(CHOICE, seed).parts[0].key for seed in range(20)} == {"A", "B", "C"}
    asked = question(CHOICE)
    assert mark(asked, asked.parts[0].key.lower()).right and mark(asked, "cat").right
    assert mark(asked, "oak").notes[0].endswith("A tree.")
    assert [mark(asked, text).outcome for text in ("D", "AB", "")] == ["retry"] * 3


def test_several_right_options_must_all_be_chosen():
    asked = question(CHOICE.replace("wrong: Elm", "right: Dog"))
    first, second = asked.parts[0].key.split(", ")
    assert mark(asked, f"{second} and {first}").right
    assert "applies too" in mark(asked, first).notes[0]
    assert mark(asked, "ABC").outcome == "wrong"
