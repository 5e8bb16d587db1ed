"""Scores that claim to be probabilities of the positive class."""

from quizapp.formula.quantity import Mistake, Quantity
from quizapp.metrics.domains import LIST, NOT_NEGATIVE, SHARE

_ARE_PROBABILITIES = "0 <= score <= 1"
_NOT_PROBABILITIES = "the scores are not all probabilities between 0 and 1"

QUANTITIES = (
    Quantity(
        "true_probability",
        "if(binary(actual), score, 1 - score)",
        symbol="q",
        domain=LIST,
        words="probability given to what happened",
        requires=_ARE_PROBABILITIES,
        undefined=_NOT_PROBABILITIES,
    ),
    Quantity(
        "log_loss",
        "-sum(ln(true_probability)) / n",
        aliases=("logloss", "cross_entropy"),
        domain=NOT_NEGATIVE,
        undefined="something happened that was given probability 0, so the loss is infinite "
        "(scikit-learn clips it)",
        mistakes=(
            Mistake(
                "lost the minus in log loss",
                "-log_loss",
                "the mean logarithm without its minus sign: log loss is never negative.",
            ),
            Mistake(
                "did not average log loss", "log_loss * n", "the total loss: divide by the number of cases."
            ),
            Mistake("used base 10 in log loss", "log_loss / ln(10)", "base-10 logarithms: log loss uses ln."),
            Mistake(
                "used base 2 in log loss",
                "log_loss / ln(2)",
                "the loss in bits: some books use log₂, but here, as in scikit-learn, it is ln.",
            ),
            Mistake(
                "used p for the negatives in log loss",
                "-mean(ln(score))",
                "ln p for every case: a negative case scores ln(1 − p).",
            ),
            Mistake(
                "left the negatives out of log loss",
                "-sum(ln(positive_scores)) / n",
                "the positives' losses alone: a negative case adds −ln(1 − p).",
            ),
        ),
    ),
    Quantity(
        "brier",
        "sum((score - binary(actual))^2) / n",
        symbol="Brier",
        title="the Brier score",
        aliases=("brier_score",),
        domain=SHARE,
        requires=_ARE_PROBABILITIES,
        undefined=_NOT_PROBABILITIES,
        mistakes=(
            Mistake(
                "did not average the Brier score",
                "brier * n",
                "the sum of the squared errors: divide by the number of cases.",
            ),
            Mistake(
                "did not square in the Brier score",
                "mean(abs(score - actual))",
                "the mean absolute error: the Brier score squares each error.",
            ),
            Mistake(
                "took the root of the Brier score",
                "sqrt(brier)",
                "the root of the Brier score: it is a mean squared error, with no root.",
            ),
            Mistake(
                "summed the Brier score over both classes",
                "2 * brier",
                "the score summed over both classes: Brier defined it so, "
                "but today's two-class score uses the positive class alone.",
            ),
        ),
    ),
)
