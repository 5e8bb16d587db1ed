import html
import json
import re

import pytest
from support import run

from . import lms
from .school import DECK, asking, build, rates


def export(quiz, to):
    path = quiz.with_suffix(".xml" if to == "moodle" else ".zip")
    result = run("class", "export", quiz, "--to", to, "-o", path)
    assert result.code == 0, result.err
    return (lms.read_moodle if to == "moodle" else lms.read_canvas)(path), result.err


def test_moodle_marks_numbers_and_names_mistakes(quiz):
    bank, notes = export(quiz, "moodle")
    assert [name.split("/")[2:] for name in bank] == [
        ["Week 3", name] for name in ("Q01 own-precision", "Q02 own-steps", "Q03 own-choice")
    ]
    singles, steps, (choice,) = bank.values()
    assert len({question.text for question in singles}) == len(steps) == 20
    assert [(q.kind, q.mark) for q in (singles[0], steps[0], choice)] == [
        ("numerical", 1),
        ("cloze", 3),
        ("multichoice", 2),
    ]
    for question in singles + steps:
        for gap, key in zip(question.gaps, rates(question.text), strict=False):
            marks = [lms.moodle_marks(gap, round(key, 3) + off).fraction for off in (0, 0.012, -0.012, 50)]
            assert marks == [1, 0, 0, 0]
        assert question.gaps[0][0] == (f"{rates(question.text)[0] + 1e-9:.3f}", 1, "", 0)  # The answer shown.
        confused = lms.moodle_marks(question.gaps[0], round(rates(question.text)[1], 3))
        assert confused.fraction == 0
        assert "This matches recall" in confused.feedback
        assert "TP / (TP + FP)" in html.unescape(lms.text(question.node, "generalfeedback", "text"))
    assert {(a.text, a.fraction, html.unescape(a.feedback)) for a in choice.gaps[0]} == {
        ("F1", 1, ""),
        ("Accuracy", 0, "SECRET-WHY"),
        ("MCC", 0, ""),
    }
    assert "Question 2: Moodle gives no marks for an error carried forward" in notes


def test_canvas_pools_accept_only_right_answers(quiz):
    (_, groups), notes = export(quiz, "canvas")
    selections = [lms.inside(group, "selection")[0] for group in groups]
    assert [lms.text(node, "selection_number") for node in selections] == ["1"] * 5
    assert [lms.text(node, "selection_extension", "points_per_item") for node in selections] == list("11112")
    for group, asked in zip(groups, [0, 0, 1, 2], strict=False):
        assert len(lms.inside(group, "item")) == 20
        for item in lms.inside(group, "item"):
            values = rates(lms.canvas_text(item))
            assert lms.canvas_field(item, "question_type") == "numerical_question"
            assert [lms.canvas_accepts(item, f"{value:.3f}") for value in values] == [
                at == asked for at in range(3)
            ]
            assert not lms.canvas_accepts(item, f"{values[asked] + 0.012:.3f}")
    assert lms.canvas_right_options(lms.inside(groups[4], "item")[0]) == {"F1"}
    assert "each part stands alone" in notes
    assert "cannot match a known mistake" in notes


def test_the_other_kinds_are_exported_or_reported(tmp_path):
    quiz = build(tmp_path, asking("own-several", "own-formula", "own-number", header="minutes: 20\n"))
    bank, notes = export(quiz, "moodle")
    (several,), (number,) = bank.values()
    assert lms.text(several.node, "single") == "false"
    # Moodle refuses a fraction that is not within 0.00001 of one on its list.
    assert sorted(a.fraction for a in several.gaps[0]) == pytest.approx([-1, 1 / 3, 1 / 3, 1 / 3], abs=1e-6)
    assert [lms.moodle_marks(number.gaps[0], value).fraction for value in (-271.829, -271.831)] == [1, 0]
    assert "Question 2: left out" in notes
    assert "20 minutes" in notes
    (document, groups), notes = export(quiz, "canvas")
    assert lms.canvas_right_options(groups[0]) == {"Precision", "Recall", "F1"}
    assert [lms.canvas_accepts(groups[1], typed) for typed in ("-271.829", "-271.831", "314.159")] == [
        True,
        False,
        False,
    ]
    assert lms.canvas_field(document, "qmd_timelimit") == "20"
    settings = lms.read_canvas_settings(quiz.with_suffix(".zip"))
    assert (settings["shuffle_answers"], settings["time_limit"]) == ("true", "20")
    assert "Question 2: left out" in notes
    assert "already exists" in run("class", "export", quiz, "--to", "canvas", "-o", quiz).err


def test_text_cannot_become_cloze_syntax_markup_or_emoticons(tmp_path):
    emoticons = ["(y)", "(n)", "( )", ":)", ":o)", ";-)", "8-.", "P-|"]
    nasty = "=<i>a</i> & b ~ #1 \\ ]]> 'c' " + " ".join(emoticons)
    mistake = {"formula": "x + 100", "feedback": nasty}
    options = [{"text": nasty, "when": "x > 0", "why": nasty}, {"text": "%50%", "when": "x < 0"}]
    asks = [{"quantity": "y", "mistakes": [mistake]}, {"prompt": nasty, "options": options}]
    entry = {
        "id": "odd",
        "given": {"x": "1 to 9"},
        "let": {"y": "2 * x"},
        "prompt": nasty + " {x}",
        "ask": asks,
    }
    deck = DECK + f"  - {json.dumps(entry)}\n"
    bank, _ = export(build(tmp_path, asking("odd", header="title: A/B <&>\n"), deck=deck), "moodle")
    ((name, questions),) = bank.items()
    assert name.count("/") == 3
    (*_, slip, _), (right, wrong) = questions[0].gaps
    assert (right.fraction, wrong.text, wrong.fraction) == (1, "%50%", 0)
    for shown in (questions[0].text, slip.feedback, right.text, right.feedback):
        assert nasty in html.unescape(re.sub("<[^>]*>", "", shown))
        assert not any(emoticon in shown for emoticon in emoticons)
