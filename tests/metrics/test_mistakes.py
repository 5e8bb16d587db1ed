"""Wrong answers that learners are known to give, each worked out apart from the engine."""

import pytest

from quizapp.formula.parse import parse
from quizapp.formula.tree import names_in
from quizapp.metrics.registry import BOOK, sheet

COUNTS = {"tp": 42, "fp": 8, "fn": 28, "tn": 122, "beta": 2}
MATRIX = {"matrix": [[40, 14, 6], [2, 26, 2], [4, 3, 3]]}
SCORES = {
    "actual": [1, 1, 1, 1, 0, 0, 0, 0, 0],
    "score": [0.9, 0.8, 0.5, 0.3, 0.7, 0.5, 0.4, 0.2, 0.1],
    "threshold": 0.5,
}
PREDICTIONS = {"actual": [2, 4, 7, 10, 14, 17], "predicted": [3, 4, 5, 13, 13, 12], "k": 2}
KNOWN = [
    ("accuracy", COUNTS, 0.82, [0.18, 0.21, 0.7692, 4.5556, 0.35]),
    ("precision", COUNTS, 0.84, [0.6, 0.8133, 0.21, 0.16, 0.82]),
    ("recall", COUNTS, 0.6, [0.84, 0.9385, 0.2561, 0.5385, 0.4, 0.21]),
    ("specificity", COUNTS, 0.9385, [0.6, 0.8133, 0.84, 0.0615, 0.4, 0.3231]),
    ("npv", COUNTS, 0.8133, [0.9385, 0.1867, 0.84, 0.61]),
    ("fpr", COUNTS, 0.0615, [0.16, 0.9385, 0.4, 0.04]),
    ("f1", COUNTS, 0.7, [0.72, 0.7099, 0.504, 0.35, 0.5385, 0.732, 0.8714]),
    ("fbeta", COUNTS, 0.6364, [0.7778, 0.6632, 0.3818, 1.1455, 0.4375, 0.7]),
    ("mcc", COUNTS, 0.5931, [0.0001, 0.6474, -0.5931, -0.3728, 0.6202]),
    ("macro_f1", MATRIX, 0.5843, [0.5964, 0.6951, 0.69]),
    ("macro_precision", MATRIX, 0.5823, [0.6111, 1.7469]),
    ("weighted_f1", MATRIX, 0.6951, [0.6849, 0.7096, 0.2317]),
    ("micro_f1", MATRIX, 0.69, [0.5843, 0.7933]),
    ("specificity", MATRIX | {"class": 1}, 0.85, [0.8286]),
    ("auc", SCORES, 0.775, [0.75, 0.8, 0.225, 0.675, 0.4306, 0.55]),
    ("recall", SCORES, 0.75, [0.5, 0.25]),
    ("youden_j", SCORES, 0.35, [1.35, 0.15]),
    ("cost_threshold", {"cost_fp": 1, "cost_fn": 4}, 0.2, [0.8, 0.25, 0.5]),
    ("gini", {"counts": [7, 3]}, 0.42, [0.58, 0.51, 1.42, 0.21, 0.3, 0.8813]),
    ("gini_weighted", {"children": [[7, 3], [2, 28]]}, 0.1983, [0.2722, 0.5444, 0.3461, 0.1504, 0.3487]),
    ("sse", PREDICTIONS, 40.0, [6.6667, 16.0, 12.0, 168.0]),
    ("mse", PREDICTIONS, 6.6667, [40.0, 8.0, 13.3333, 2.582, 4.0, 3.3333]),
    ("rmse", PREDICTIONS, 2.582, [6.6667, 6.3246, 1.0541, 2.0, 1.6069]),
    ("mae", PREDICTIONS, 2.0, [0.6667, 12.0, 1.5, 2.582]),
    ("r2", PREDICTIONS, 0.7619, [-0.4286, -0.1905, 0.8016, 0.7808, 0.8836, 0.6532, 0.2381, 0.9388, 0.7024]),
    ("adj_r2", PREDICTIONS, 0.6032, [0.7024, 0.4048, 0.8413, 0.8571, 1.2698, 0.3008, 0.7619]),
    (
        "t_margin",
        {"sd": 4, "n": 10, "level": 0.9},
        2.3187,
        [7.3325, 0.7332, 2.0806, 2.4792, 1.7494, 2.2926, 2.1997, 9.2749, 1.2649, 4.6374, 7.6903],
    ),
    (
        "wald_margin",
        {"successes": 40, "n": 50, "level": 0.9},
        0.093,
        [0.0053, 0.0132, 0.2081, 0.104, 0.1163, 0.1109],
    ),
    (
        "precision",
        {"recall": 0.9, "specificity": 0.95, "prevalence": 0.02},
        0.2687,
        [0.9, 0.95, 0.9474, 0.018, 0.02, 0.85, 0.019, 0.2647, 0.3673],
    ),
]


@pytest.mark.parametrize(("name", "given", "right", "wrong"), KNOWN, ids=[case[0] for case in KNOWN])
def test_every_known_wrong_answer_comes_from_a_named_mistake(name, given, right, wrong):
    worked = sheet(**given)
    assert worked.number(name) == pytest.approx(right, abs=6e-5)
    found = [worked.mistaken(name, slip) for slip in worked.plan.slips(name)]
    assert [value for value in wrong if pytest.approx(value, abs=6e-5) not in found] == []


def test_every_mistake_reads_as_a_sentence_and_uses_real_names():
    mistakes = [mistake for routes in BOOK.routes.values() for route in routes for mistake in route.mistakes]
    assert len(mistakes) > 200
    for mistake in mistakes:
        assert ": " in mistake.says and mistake.says.endswith("."), mistake
        for formula in filter(None, (mistake.formula, mistake.harmless)):
            assert set(names_in(parse(formula))) <= BOOK.routes.keys(), mistake
