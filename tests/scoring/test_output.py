import json
import random
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from rich.cells import cell_len
from sklearn import metrics
from support import COMMAND, run

from quizapp.questions.marking import mark, mark_all
from quizapp.scoring.layout import read_layouts
from quizapp.scoring.quiz import quiz
from quizapp.scoring.request import Request
from quizapp.scoring.results import score

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SPAM, HOUSES = str(EXAMPLES / "spam.csv"), str(EXAMPLES / "house-prices.csv")


def many_classes(count, name="{}"):
    rng = random.Random(count)
    pairs = [(each, rng.choice([each, each, rng.randrange(count)])) for each in list(range(count)) * 9]
    return "true_label,pred_label\n" + "".join(f"{name.format(a)},{name.format(p)}\n" for a, p in pairs)


def questions_for(path, seed=1, **asked):
    request = Request(**asked)
    return quiz(score(read_layouts(Path(path), request)[0], request), random.Random(seed))


def test_the_report_says_what_it_used_and_shows_the_working():
    table = pd.read_csv(SPAM)
    out = run("score", SPAM, "--score", "probability", "--beta", "2", "--explain").out
    (tn, fp), (fn, tp) = metrics.confusion_matrix(table.actual, table.predicted)
    for expected in (
        "Classification: 200 rows",
        "actual 'actual', predicted 'predicted', score 'probability'",
        "Positive class: 'spam'",
        f"{tn} TN  {fp} FP",
        f"ROC curve, AUC {metrics.roc_auc_score(table.actual, table.probability):.4f}",
        f"precision = TP / (TP + FP) = {tp} / ({tp} + {fp}) = {tp / (tp + fp):.4f}",
        f"{5 * tp / (5 * tp + 4 * fn + fp):.4f}",
    ):
        assert expected in out


def test_the_two_r_squared_are_explained_only_when_they_differ(saved):
    biased = run("score", saved("actual,predicted\n1.5,2.5\n2.5,3.5\n3.5,4.5\n")).out
    assert all(words in biased for words in ("R² and r² differ", "negative", "Residuals"))
    assert "differ" not in run("score", saved("actual,predicted\n1.5,1.5\n2.5,2.5\n")).out


def test_what_is_undefined_says_why(saved):
    out = run("score", saved("actual,predicted\na,a\nb,a\n")).out
    assert "Precision is undefined for class 'b': nothing was predicted positive" in out
    assert "count an undefined value as 0" in out


@pytest.mark.parametrize("width", [40, 80, 200])
@pytest.mark.parametrize(
    "content",
    [
        many_classes(60),
        many_classes(12, "a rather long name for class {}"),
        many_classes(4, "猫猫猫猫{}"),
        Path(HOUSES).read_text(),
    ],
    ids=["sixty", "long names", "wide letters", "regression"],
)
def test_every_line_fits(saved, monkeypatch, content, width):
    monkeypatch.setenv("COLUMNS", str(width))
    assert width / 3 < max(map(cell_len, run("score", saved(content), "--explain").out.splitlines())) <= width


def test_standard_input_and_a_closed_pipe(saved):
    done = subprocess.run(
        [*COMMAND, "score", "-", "--json"], input=b"y_true\ty_pred\n1\t1\n0\t1\n", capture_output=True
    )
    assert json.loads(done.stdout)["matrix"] == [[0, 1], [0, 1]]
    with subprocess.Popen(
        [*COMMAND, "score", SPAM], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_quiz_asks_the_models_own_numbers_and_names_mistakes():
    table = pd.read_csv(SPAM)
    precision, recall, *_ = metrics.precision_recall_fscore_support(table.actual, table.predicted)
    first = questions_for(SPAM)[0]
    assert mark(first, f"{precision[1]:.3f}").right
    expected = ("took recall for precision", "swapped the matrix's axes")
    assert mark(first, f"{recall[1]:.3f}").mistakes == expected


def test_every_key_is_right_and_no_named_mistake_is(saved):
    same_errors = saved("actual,predicted\n1,1\n1,0\n0,1\n0,0\n", "same.csv")
    questions = [
        *questions_for(SPAM, score="probability", beta=2),
        *questions_for(HOUSES, predictors=3),
        *questions_for(saved(many_classes(3))),
        *questions_for(same_errors),
    ]
    assert {"auc", "fbeta", "adj_r2", "macro_recall"} <= {
        p.quantity for each in questions for p in each.parts
    }
    for question in questions:
        verdicts = mark_all(question, [part.key for part in question.parts])
        assert all(verdict.right for verdict in verdicts)
        for done, part in enumerate(question.parts):
            for mistake in part.mistakes:
                assert not mark(question, f"{mistake.value:.8f}", verdicts[:done]).right


def test_the_plain_quiz_takes_its_answers_from_standard_input():
    questions = questions_for(HOUSES, seed=5)
    keys = "".join(f"{part.key}\n" for question in questions for part in question.parts)
    right = run("score", HOUSES, "--quiz", "--plain", "--seed", "5", keys=keys)
    wrong = run("score", HOUSES, "--quiz", "--plain", "--seed", "5", keys="-77\n" * keys.count("\n"))
    assert right.code == wrong.code == 0
    assert "Find R²" in right.out
    assert right.out.count("✓") >= keys.count("\n") > wrong.out.count("✓")
