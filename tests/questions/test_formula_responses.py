"""The notations in which learners type a formula, graded on questions that the first release stored."""

import pytest
from formats.released import FIRST_RELEASE, read_fixture
from questions.authoring import question

from quizapp.classroom.quiz import without_answers
from quizapp.questions.marking import mark
from quizapp.questions.paper import caution, unreadable
from quizapp.storage.records.question import QUESTION

_, _, *QUESTION_LINES = read_fixture(FIRST_RELEASE / "course.key.gz").splitlines()
QUESTIONS = {
    asked.id.removesuffix("-formula"): asked
    for asked in map(QUESTION.load_json, QUESTION_LINES)
    if asked.id.endswith("-formula")
}


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        (
            "accuracy",
            ["(TP+TN)/n", "(TP+TN)/N", "1-(fp+fn)/total", "(TP+TN)/n = accuracy", "(TP+TN)/n × 100"],
        ),
        ("accuracy", ["Accuracy: (TP+TN)/n.", "$\\frac{TP+TN}{TP+FP+FN+TN}$"]),
        ("sensitivity", ["true positives / (true positives + false negatives)"]),
        ("standard-error", ["σ/√n", "s/sqrt(n)", "√(σ²/n)", "σ/n^½", "𝜎/√𝑛", "\\frac{\\sigma}{\\sqrt{n}}"]),
        ("standard-error", ["standard deviation / root n", "sd/np.sqrt(n)"]),
        ("wald-margin", ["z√(p̂(1-p̂)/n)", "±z*sqrt(pq/n)", "z√(p_hat(1-p_hat)/n)"]),
        ("kappa", ["(p_o-p_e)/(1-p_e)", "(p₀−pₑ)/(1−pₑ)", "(p_{o}-p_{e})/(1-p_{e})"]),
        ("r-squared", ["1 - SS_res/SS_tot"]),
        ("adjusted-r-squared", ["1-(1-R squared)(n-1)/(n-k-1)"]),
        ("expected-squared-error", ["bias² + var + σ²"]),
        ("f1", ["2·P·R/(P+R)", "2/(P⁻¹+R⁻¹)", "2*prec*rec/(prec+rec)"]),
    ],
)
def test_a_customary_notation_is_accepted(name, texts):
    shown = without_answers(QUESTIONS[name]).parts[0]
    for text in texts:
        assert mark(QUESTIONS[name], text).right, text
        assert not unreadable(shown, text) and not caution(shown, text), text


def test_no_key_gets_a_warning():
    for asked in QUESTIONS.values():
        assert not caution(without_answers(asked).parts[0], asked.parts[0].key), asked.id


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("accuracy", "TP+TN/TP+FP+FN+TN", "Write (TP+TN)/(TP+FP+FN+TN)."),
        ("accuracy", "TN+TP/n", "Write (TN+TP)/n."),
        ("accuracy", "1-FP+FN/n", "Write 1-(FP+FN)/n."),
        ("sensitivity", "TP / FN + TP", "Write TP/(FN + TP)."),
        ("f1", "2PR/P+R", "Write 2PR/(P+R)."),
        ("kappa", "po-pe/1-pe", "Write (po-pe)/(1-pe)."),
        ("adjusted-r-squared", "1-1-R²*n-1/n-k-1", "or misplaced"),
    ],
)
def test_missing_brackets_are_explained(name, text, advice):
    verdict = mark(QUESTIONS[name], text)
    assert verdict.outcome == "wrong"
    assert verdict.notes[-1].startswith("Brackets are missing") and advice in verdict.notes[-1]
    assert "add brackets" in caution(without_answers(QUESTIONS[name]).parts[0], text)


@pytest.mark.parametrize(
    ("name", "text"), [("accuracy", "TP+FP/n"), ("standard-error", "σ/n"), ("specificity", "tn/n")]
)
def test_a_wrong_formula_is_not_blamed_on_its_brackets(name, text):
    verdict = mark(QUESTIONS[name], text)
    assert verdict.outcome == "wrong" and "Brackets" not in "".join(verdict.notes)


def test_a_capital_n_that_could_mean_the_negatives_is_asked_again():
    assert mark(QUESTIONS["specificity"], "TN/N").outcome == "retry"
    assert unreadable(without_answers(QUESTIONS["specificity"]).parts[0], "TN/N")


def test_a_customary_symbol_never_stands_for_the_answer_or_hides_an_authors_symbol():
    assert mark(question("front: Q\nformula: tp + fp + fn + tn"), "n").outcome == "retry"
    assert mark(question("front: Q\nformula: p * q"), "p(1-p)").outcome == "wrong"
