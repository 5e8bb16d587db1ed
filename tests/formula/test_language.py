import random

import numpy as np
import pytest
from scipy import stats
from support import rounds

from quizapp.formula.evaluate import as_value, evaluate
from quizapp.formula.functions import FUNCTIONS
from quizapp.formula.numbers import fixed, percent, short
from quizapp.formula.parse import parse, parse_typed
from quizapp.formula.show import show
from quizapp.formula.student_t import t_quantile
from quizapp.formula.tree import FormulaError

VALUES = {"x": 3, "v": [4, 1, 1, 2], "m": [[1, 2], [3, 4]]}


def value_of(formula):
    return evaluate(parse(formula), lambda name: as_value(VALUES[name]))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("2 + 3 * 4", 14), ("8 / 4 / 2", 1), ("2^3^2", 512), ("-2^2", -4), ("2**-1", 0.5), ("X²", 9),
        ("6 ÷ 2 × 3 − 1", 8), ("√16 + |1 - x|", 6), ("50%", 0.5), ("2(x + 1)", 8), ("1e-2", 0.01),
        ("0.1 + 0.2 == 0.3", 1), ("1 < x < 2", 0), ("1 < x <= 3", 1), ("not x > 5 and x != 2 or 0", 1),
        ("if(x > 0, 1, 1 / 0)", 1), ("if(v > 1, v, 0)", [4, 0, 0, 2]), ("v[1] + m[2][1]", 7),
        ("sum(m)", [3, 7]), ("max(x, 5)", 5), ("min(v, 2)", [2, 1, 1, 2]), ("median(v)", 1.5),
        ("sd(v)", 2**0.5), ("where(v, v > 1)", [4, 2]), ("reverse(distinct(v))", [4, 2, 1]),
        ("round(2.675, 2)", 2.68), ("round([0.125, -0.125], 2)", [0.13, -0.13]), ("ceil(0.1 * 3 * 10)", 3),
        ("normal_cdf(0)", 0.5), ("count_below(v, 2)", 2), ("shares(v)[1]", 0.5),
    ],
)  # fmt: skip
def test_values(formula, expected):
    np.testing.assert_allclose(value_of(formula), expected)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("1 / 0", "divides by zero"),
        ("v / 0", "divides by zero"),
        ("sqrt(-1)", "root of a negative"),
        ("ln(0)", "logarithm"),
        ("9^9^9^9", "too large"),
        ("[1e308 * 10, 1]", "too large"),
        ("1e999", "too large"),
        ("sqr(4)", "sqrt"),
        ("(1 + 2", "is missing"),
        ("x = 3", "write '=='"),
        ("v[5]", "count from 1 to 4"),
        ("v + m", "do not fit"),
        ("sum(x)", "A list is needed"),
        ("transpose([v]) * v", "A table has from 2"),
        ("(" * 41 + "1" + ")" * 41, "at most 40 deep"),
        ("1+" * 300 + "1", "at most 500 characters"),
        ("__import__('os')", "no function"),
        ("x.real", "cannot stand there"),
        ("lambda: 1", "cannot stand there"),
    ],
)
def test_errors_name_their_cause(formula, message):
    with pytest.raises(FormulaError, match=message):
        value_of(formula)


def test_halves_round_up_whatever_binary_makes_of_them():
    assert [fixed(value, 2) for value in (57 / 200, 0.125, 0.625, 2.675)] == ["0.29", "0.13", "0.63", "2.68"]
    assert (fixed(-0.4, 2), fixed(-0.0001, 2)) == ("−0.40", "0.00")
    assert (short(0.1 + 0.2), short(100.0), percent(0.6667)) == ("0.3", "100", "66.7%")


def _arithmetic(rng, depth):
    if not depth:
        return rng.choice(["2", "3.5", "(-4)", "7"])
    left, right = (_arithmetic(rng, rng.randrange(depth)) for _ in range(2))
    shape = rng.choice(["{} + {}", "{} - {}", "{} * {}", "{} / {}", "-({})", "({}) ** 2", "abs({})"])
    return rng.choice(["({})", "{}"]).format(shape.format(left, right))


def test_arithmetic_agrees_with_python_and_keeps_its_meaning_when_shown():
    rng = random.Random(0)
    for _ in range(rounds(1000, 50_000)):
        text = _arithmetic(rng, 4)
        try:
            expected = eval(text)
        except ZeroDivisionError:
            continue
        assert value_of(text) == pytest.approx(expected), text
        assert evaluate(parse_typed(show(parse(text))), VALUES.get) == pytest.approx(expected), text


def _any_call(rng, depth):
    if not depth:
        return rng.choice(["x", "v", "m", "0", "-1", "0.5", "1e300", "where(v, 0)"])
    name = rng.choice(list(FUNCTIONS))
    arguments = [_any_call(rng, rng.randrange(depth)) for _ in range(3)]
    if name.isidentifier() and name not in ("and", "or", "not"):
        count = rng.choice([count for count in (1, 2, 3) if count in FUNCTIONS[name].takes])
        return f"{name}({', '.join(arguments[:count])})"
    return f"({arguments[0]} {name} {arguments[1]})"


def test_any_function_of_any_values_is_finite_or_refused():
    rng, refused = random.Random(0), 0
    for _ in range(total := rounds(4000, 200_000)):
        text = _any_call(rng, 3)
        try:
            assert np.isfinite(value_of(text)).all(), text
        except FormulaError:
            refused += 1
    assert 0.1 < refused / total < 0.9


@pytest.mark.parametrize("df", [1, 2, 3, 4, 9, 29, 120, 500, 501, 2000, 1e6])
def test_t_quantile_agrees_with_scipy(df):
    for probability in (0.001, 0.3, 0.5, 0.5001, 0.75, 0.95, 0.975, 0.995, 0.9999, 0.999999):
        assert t_quantile(probability, df) == pytest.approx(stats.t.ppf(probability, df), rel=1e-9, abs=1e-9)
