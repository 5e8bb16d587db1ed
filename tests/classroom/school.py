"""A teacher's own deck, and students who work from nothing but the words of their paper."""

import csv
import os
import re
from pathlib import Path

from support import run, write_deck

from quizapp.classroom.quiz import read_quiz

DECK = """
title: Own
cards:
  - id: own-precision
    given: {tp: 20 to 90, fp: 5 to 60, fn: 5 to 60, tn: 100 to 200}
    prompt: TP is {tp}, FP is {fp}, FN is {fn} and TN is {tn}. What is the precision?
    ask: precision
  - id: own-steps
    given: {tp: 20 to 90, fp: 5 to 60, fn: 5 to 60, tn: 100 to 200}
    prompt: TP is {tp}, FP is {fp}, FN is {fn} and TN is {tn}.
    ask: [precision, recall, f1]
  - id: own-choice
    front: Which is a harmonic mean?
    options:
      - right: F1
      - wrong: Accuracy
        why: SECRET-WHY
      - wrong: MCC
    back: SECRET-BACK
  - id: own-several
    front: Which ignore TN?
    options: [{right: Precision}, {right: Recall}, {right: F1}, {wrong: Specificity}]
  - id: own-formula
    front: Type the formula for recall.
    formula: recall
  - id: own-number
    front: How many degrees?
    number: '-271.828'
    mistakes: [{formula: '314.159', name: baked a pie, feedback: SECRET-FEEDBACK}]
  - id: own-card
    front: A flashcard
    back: Nobody marks it
"""
WEEK = """
title: Week 3
variants: 20
questions:
  - ask: own-precision
  - ask: own-steps
    points: 3
  - ask: own-choice
    points: 2
"""


def build(folder: Path, assignment=WEEK, name="week", deck=DECK) -> Path:
    write_deck(Path(os.environ["QUIZAPP_HOME"]), "own", deck)
    source = folder / f"{name}.yaml"
    source.write_text(assignment, encoding="utf-8")
    result = run("class", "build", source, "-o", source.with_suffix(".quiz"))
    assert result.code == 0, result.err
    return source.with_suffix(".quiz")


def asking(*ids, header="variants: 5\n"):
    return header + "questions:\n" + "".join(f"  - ask: {name}\n" for name in ids)


def rates(prompt):
    tp, fp, fn = map(int, re.findall(r"is (\d+)", prompt)[:3])
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


def answers(quiz, student, confused=False, picks="F1"):
    """To the questions of WEEK. A confused student takes recall for precision in the first."""
    first, second, choice = read_quiz(quiz).paper(student)
    letter = "ABC"[[option.text for option in choice.parts[0].options].index(picks)]
    return [f"{value:.3f}" for value in (rates(first.prompt)[confused], *rates(second.prompt))] + [letter]


def take(quiz, student, lines, output):
    keys = "".join(f"{line}\n" for line in lines)
    return run("class", "take", quiz, "--student", student, "--plain", "-o", output, keys=keys)


def hand_in(quiz, student, folder, **how):
    path = folder / f"{len(list(folder.glob('*')))}.handin"
    assert take(quiz, student, answers(quiz, student, **how), path).code == 0
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))
