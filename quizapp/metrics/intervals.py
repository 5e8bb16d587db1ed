"""Standard errors, confidence intervals and sample sizes."""

from quizapp.formula.quantity import Domain, Mistake, Quantity
from quizapp.metrics.domains import COUNT, LIST, NOT_NEGATIVE, SHARE

_LARGE_SAMPLE = "n > 30"
_ONE_TAIL = "a one-tailed value: an interval leaves half of the remainder in each tail."
_BAD_LEVEL = "the level must lie strictly between 0 and 1"
_NO_SPREAD = (
    "sd == 0",
    "Caution: an SD of 0 gives an interval of no width, which seldom reflects the real doubt.",
)
_FEW_COUNTS = (
    "min(proportion, 1 - proportion) * n < 10",
    "Caution: with fewer than 10 successes or failures, Wald's interval is unreliable and can leave "
    "the range 0 to 1. Use Wilson's.",
)

Z = Quantity(
    "z_critical",
    "z_quantile((1 + level) / 2)",
    symbol="z",
    title="the critical value",
    words="normal critical value",
    places=3,
    requires="0 < level < 1",
    undefined=_BAD_LEVEL,
    mistakes=(
        Mistake(
            "used 1.96 at another level",
            "if(level == 0.95, z_critical, 1.96)",
            "1.96: that is the value for 95% only.",
            harmless="level == 0.95",
        ),
        Mistake("used a one-tailed z", "z_quantile(level)", _ONE_TAIL),
    ),
)

T = Quantity(
    "t_critical",
    "t_quantile((1 + level) / 2, n - 1)",
    symbol="t",
    title="the critical value",
    words="critical value on n − 1 degrees of freedom",
    places=3,
    requires="0 < level < 1 and n > 1",
    undefined="it needs at least two values, and a level strictly between 0 and 1",
    mistakes=(
        Mistake(
            "used z for t", "z_critical", "the normal value z: an estimated SD calls for t.", _LARGE_SAMPLE
        ),
        Mistake(
            "used 1.96 for t", "1.96", "1.96: that is the value for a 95% z interval only.", _LARGE_SAMPLE
        ),
        Mistake("used a one-tailed t", "t_quantile(level, n - 1)", _ONE_TAIL),
        Mistake(
            "used n degrees of freedom",
            "t_quantile((1 + level) / 2, n)",
            "t on n degrees of freedom: a mean has n − 1.",
            _LARGE_SAMPLE,
        ),
    ),
)

SE = Quantity(
    "se",
    "sd / sqrt(n)",
    symbol="SE",
    title="the standard error",
    aliases=("standard_error", "sem"),
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake(
            "took the SD for the standard error",
            "sd",
            "the SD of single values: a mean varies less, by a factor of √n.",
        ),
        Mistake("divided the SD by n", "sd / n", "the SD over n: divide by √n."),
        Mistake("used the variance for the SD", "sd^2 / sqrt(n)", "the variance over √n: use the SD itself."),
        Mistake(
            "worked the SD with n",
            "se * sqrt((n - 1) / n)",
            "an SD worked with n in place of n − 1: use the SD as it stands.",
            _LARGE_SAMPLE,
        ),
    ),
)

PROPORTION_SE = Quantity(
    "proportion_se",
    "sqrt(proportion * (1 - proportion) / n)",
    symbol="SE",
    title="the standard error",
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake(
            "forgot the root in a proportion's SE",
            "proportion_se^2",
            "the variance p(1 − p) / n: take its square root.",
        ),
        Mistake(
            "left n outside the root", "proportion_se / sqrt(n)", "√(p(1 − p)) / n: n belongs under the root."
        ),
        Mistake("forgot 1 − p", "sqrt(proportion / n)", "√(p / n): multiply by 1 − p under the root."),
        Mistake(
            "took the successes for n",
            "proportion_se / sqrt(proportion)",
            "the formula with the successes for n: n counts every case.",
        ),
        Mistake(
            "used the worst-case p",
            "sqrt(0.25 / n)",
            "the worst case, p = 0.5: that is for planning, and here p has been observed.",
        ),
    ),
)


def _margin(kind: str, critical: str, error: str, *mistakes: Mistake) -> Quantity:
    name = f"{kind}_margin"
    usual = (
        Mistake(
            "left out the critical value", error, "one standard error: multiply it by the critical value."
        ),
        Mistake(
            "took the full width for the margin",
            f"2 * {name}",
            "the interval's full width: the margin is half of it.",
        ),
    )
    return Quantity(
        name,
        f"{critical} * {error}",
        "margin",
        "the margin",
        domain=NOT_NEGATIVE,
        mistakes=usual + mistakes,
        caution=_FEW_COUNTS if kind == "wald" else _NO_SPREAD,
    )


def _prediction(critical: str) -> Mistake:
    return Mistake(
        "took a prediction interval for a confidence interval",
        f"{critical} * sd * sqrt(1 + 1 / n)",
        "a prediction interval's margin: that covers one new value, not the mean.",
    )


def _limit(kind: str, centre: str, side: str) -> Quantity:
    sign, other, title = ("-", "high", "lower") if side == "low" else ("+", "low", "upper")
    mistakes = [
        Mistake(
            "swapped the limits",
            f"{kind}_{other}",
            "the other limit: subtract the margin for the lower one, and add it for the upper.",
        ),
        Mistake(
            "gave the margin for a limit",
            f"{kind}_margin",
            "the margin alone: the limits lie that far on either side of the centre.",
        ),
    ]
    if kind == "wilson":
        mistakes += [
            Mistake(
                "took the Wald interval for Wilson's",
                f"wald_{side}",
                "the Wald limit: Wilson's interval has another centre and width.",
            ),
            Mistake(
                "centred Wilson's interval on p",
                f"proportion {sign} wilson_margin",
                "Wilson's margin around the observed share: his centre is pulled towards 0.5.",
            ),
        ]
    formula = f"{centre} {sign} {kind}_margin"
    return Quantity(
        f"{kind}_{side}", formula, f"{title} limit", f"the {title} limit", mistakes=tuple(mistakes)
    )


def _sample_size(name: str, variance: str, *mistakes: Mistake) -> Quantity:
    exact = f"z_critical^2 * {variance} / margin^2"
    usual = (
        Mistake(
            "rounded a sample size down",
            f"floor({exact})",
            "the size rounded down: that leaves the margin just too wide, so round up.",
            f"floor({exact}) == {name}",
        ),
        Mistake(
            "did not square z in a sample size",
            f"ceil({exact} / z_critical)",
            "the formula with z for z²: square the critical value.",
        ),
        Mistake(
            "did not square the margin in a sample size",
            f"ceil({exact} * margin)",
            "the formula without the margin squared: halving the margin takes four times the sample.",
            "margin == 1",
        ),
        Mistake(
            "took the full width for the margin",
            f"ceil({exact} / 4)",
            "the size for twice that margin: the margin is the distance on one side.",
        ),
    )
    return Quantity(
        name,
        f"ceil({exact})",
        "n",
        "the sample size",
        domain=COUNT,
        mistakes=usual + mistakes,
        undefined="the margin is 0",
    )


MEAN = Quantity("mean", symbol="x̄", title="the mean", aliases=("xbar",))
SD = Quantity(
    "sd",
    symbol="SD",
    aliases=("std", "sigma"),
    domain=NOT_NEGATIVE,
    undefined="an SD needs at least two values",
)
_CENTRES = {"t": "mean", "z": "mean", "wald": "proportion", "wilson": "wilson_centre"}

QUANTITIES = (
    Quantity("sample", domain=LIST),
    Quantity("level", aliases=("confidence",), domain=SHARE),
    Quantity("successes", domain=COUNT),
    Quantity("margin", domain=NOT_NEGATIVE),
    MEAN,
    MEAN.route("mean(sample)"),
    SD,
    SD.route("sd(sample)", words="sample standard deviation, on n − 1"),
    Quantity("proportion", "successes / n", "p", aliases=("p_hat",), domain=Domain(0, 1)),
    Z,
    T,
    SE,
    PROPORTION_SE,
    _margin("t", "t_critical", "se", _prediction("t_critical")),
    _margin("z", "z_critical", "se", _prediction("z_critical")),
    _margin("wald", "z_critical", "proportion_se"),
    Quantity("wilson_divisor", "1 + z_critical^2 / n", "d"),
    Quantity("wilson_centre", "(proportion + z_critical^2 / (2 * n)) / wilson_divisor", "centre"),
    Quantity(
        "wilson_margin",
        "z_critical * sqrt(proportion * (1 - proportion) / n + z_critical^2 / (4 * n^2)) / wilson_divisor",
        "margin",
        "the margin",
        mistakes=(
            Mistake(
                "did not divide Wilson's margin",
                "wilson_margin * wilson_divisor",
                "the margin before its division: divide it by 1 + z² / n too.",
            ),
        ),
    ),
    *(_limit(kind, centre, side) for kind, centre in _CENTRES.items() for side in ("low", "high")),
    _sample_size("sample_size_proportion", "proportion * (1 - proportion)"),
    _sample_size(
        "sample_size_mean",
        "sd^2",
        Mistake(
            "did not square the SD in a sample size",
            "ceil(z_critical^2 * sd / margin^2)",
            "the formula with the SD for its square: square it too.",
        ),
    ),
)
