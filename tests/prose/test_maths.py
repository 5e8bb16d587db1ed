import random
import re
from fractions import Fraction

import pytest

from quizapp.prose.markup import plain


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\frac{TP}{TP+FP}", "TP/(TP+FP)"),
        (r"\frac{1}{2a}", "1/(2a)"),
        (r"\frac{1}{2}a", "(1/2)a"),
        (r"2\frac12", "2(1/2)"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"\frac{s}{n(n-1)}", "s/(n(n-1))"),
        (r"\frac{P(A \cap B)}{P(B)}", "P(A ∩ B)/P(B)"),
        (r"1 - \frac{SS_{res}}{SS_{tot}}", "1 - SS_res/SS_tot"),
        (r"\frac{\sigma}{\sqrt{n}}", "σ/√n"),
        (r"\sqrt{2}x", "(√2)x"),
        (r"\sqrt[3]{a+b}", "³√(a+b)"),
        (r"e^{-x+1}", "e⁻ˣ⁺¹"),
        (r"e^{-\lambda t}", "e^(-λt)"),
        (r"e^\lambda t", "e^λ t"),
        (r"x^{1/2}", "x^(1/2)"),
        (r"x^{2^3}", "x^(2³)"),
        (r"\frac{1}{N} \sum_{i=1}^{N} (y_i - \hat{y}_i)^2", "(1/N) ∑ᵢ₌₁ᴺ (yᵢ - ŷᵢ)²"),
        (r"\mathbb{E}\left[\mathbf{x}\right]\leq\mu", "𝔼[x] ≤ μ"),
        (r"\binom{n}{k}", "C(n, k)"),
        (r"-\sum p\log_2 p", "-∑ p log₂ p"),
        (r"\begin{bmatrix} a & b \\ c & d \\ \end{bmatrix}", "[a, b; c, d]"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a = b\n= c"),
        (r"\text{true_rate in \%}", "true_rate in %"),
        (r"95% \pm 2", "95% ± 2"),
        (r"\var{(x)} \questeq y", r"\var{(x)} \questeq y"),
    ],
)
def test_reads_with_its_meaning(latex, shown):
    assert plain(f"${latex}$") == shown


@pytest.mark.parametrize(
    "text",
    [
        "$x^2$",
        "$ x^2 $",
        "$$x^2$$",
        r"\(x^2\)",
        r"\[x^2\]",
        "[$]x^2[/$]",
        "[$$]x^2[/$$]",
        "[latex]$x^2$[/latex]",
    ],
)
def test_delimiters(text):
    assert plain(f"Is {text}?") == "Is x²?"


def test_prices_beside_maths():
    assert plain(r"Pay $5 for the $n$th, or \$x\$") == "Pay $5 for the nth, or $x$"


def test_an_unclosed_formula_does_not_swallow_the_next():
    assert plain("[$]a and [$]b^2[/$]") == "[$]a and b²"


def test_deep_nesting_is_shown_as_typed():
    assert plain("$" + "{" * 5000 + "x$") == "{" * 5000 + "x"


def formula(rng, depth):
    """Random LaTeX that needs no brackets as a factor, and its value."""
    if not depth or rng.random() < 0.2:
        number = rng.randint(2, 12)
        return str(number), Fraction(number)
    (a, x), (b, y), (c, z) = (formula(rng, depth - 1) for _ in range(3))
    return rng.choice(
        [
            (rf"\frac{{{a}}}{{{b}}}", x / y),
            (rf"\frac{{{a} + {b}}}{{{c}}}", (x + y) / z),
            (rf"\frac{{{a}}}{{{b} \cdot {c}}}", x / (y * z)),
            (rf"\left({a} \div \frac{{{b}}}{{{c}}}\right)", x / (y / z)),
            (rf"\left(\frac{{{a}}}{{{b}}}^2 + {c}\right)", (x / y) ** 2 + z),
        ]
    )


def test_flattened_formulas_keep_their_value():
    rng = random.Random(0)
    for _ in range(300):
        latex, value = formula(rng, 3)
        python = re.sub(r"\d+", r"F(\g<0>)", plain(rf"\({latex}\)"))
        python = python.replace("·", "*").replace("÷", "/").replace("²", "**2")
        assert eval(python, {"F": Fraction}) == value, latex
