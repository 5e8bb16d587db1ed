"""R² in its two meanings, and adjusted R²."""

from quizapp.formula.quantity import Domain, Mistake, Quantity
from quizapp.metrics.domains import SHARE

_ALL_EQUAL = "all the actual values are equal, so there is no variation to explain"

R2 = Quantity(
    "r2",
    "1 - sse / sst",
    symbol="R²",
    aliases=("r²", "r^2", "r_squared", "rsquared", "r2_score"),
    domain=Domain(high=1),
    undefined=_ALL_EQUAL,
    mistakes=(
        Mistake(
            "divided SSE by the variance",
            "1 - sse / (sst / n)",
            "1 − SSE / variance: compare a sum with a sum, SSE with SST.",
        ),
        Mistake(
            "divided SSE by the sample variance",
            "1 - sse / (sst / (n - 1))",
            "1 − SSE / sample variance: compare a sum with a sum, SSE with SST.",
        ),
        Mistake(
            "mixed n and n − 1 in R²",
            "1 - mse / (sst / (n - 1))",
            "1 − MSE / sample variance: the variance must be divided by n too.",
        ),
        Mistake(
            "took the squared correlation for R²",
            "r2_corr",
            "the squared correlation: some tools call that R², but it ignores bias and scale, "
            "and here R² is 1 − SSE / SST.",
        ),
        Mistake(
            "took the correlation for R²", "correlation", "the correlation of y and ŷ: R² is 1 − SSE / SST."
        ),
        Mistake(
            "swapped actual and predicted in R²",
            "1 - sse / predicted_spread",
            "actual and predicted swapped: SST comes from the actual values.",
        ),
        Mistake(
            "forgot the 1 − in R²", "1 - r2", "SSE / SST, the share left unexplained: subtract it from 1."
        ),
        Mistake(
            "did not centre SST in R²",
            "1 - sse / sum(actual^2)",
            "the formula with Σy² for SST: subtract the mean before squaring.",
        ),
        Mistake(
            "took explained over total for R²",
            "sum((predicted - actual_mean)^2) / sst",
            "Σ(ŷ − ȳ)² / SST: that equals R² only for a least-squares fit on its own training data.",
        ),
    ),
)

R2_CORR = Quantity(
    "r2_corr",
    "co_spread^2 / (sst * predicted_spread)",
    symbol="r²",
    title="the squared correlation",
    aliases=("squared_correlation",),
    domain=SHARE,
    inherits=False,
    undefined="all the actual values or all the predictions are equal, so they have no correlation",
    mistakes=(
        Mistake(
            "took R² for the squared correlation",
            "r2",
            "1 − SSE / SST: that is the other meaning of R², which also counts bias and scale.",
        ),
        Mistake("did not square the correlation", "correlation", "the correlation itself: square it."),
        Mistake(
            "took 1 − r² for r²", "1 - r2_corr", "1 − r²: the squared correlation is not subtracted from 1."
        ),
    ),
)

ADJ_R2 = Quantity(
    "adj_r2",
    "1 - (1 - r2) * (n - 1) / (n - k - 1)",
    symbol="adjusted R²",
    aliases=("adjusted_r2", "r2_adj", "adjusted_r_squared"),
    domain=Domain(high=1),
    requires="n > k + 1",
    undefined="it needs more cases than predictors plus one (n > k + 1)",
    mistakes=(
        Mistake(
            "used n − k in adjusted R²",
            "1 - (1 - r2) * (n - 1) / (n - k)",
            "the formula with n − k: k leaves out the intercept, so divide by n − k − 1.",
        ),
        Mistake(
            "counted the intercept twice",
            "1 - (1 - r2) * (n - 1) / (n - k - 2)",
            "the formula with n − k − 2: the − 1 already stands for the intercept.",
        ),
        Mistake(
            "put k on top in adjusted R²",
            "1 - (1 - r2) * k / (n - k - 1)",
            "the formula with k on top: n − 1 belongs there.",
        ),
        Mistake(
            "inverted the ratio in adjusted R²",
            "1 - (1 - r2) * (n - k - 1) / (n - 1)",
            "the ratio upside down: the adjustment never raises R².",
        ),
        Mistake(
            "subtracted first in adjusted R²",
            "r2 * (n - 1) / (n - k - 1)",
            "R² times the ratio: multiply 1 − R² by it, then subtract from 1.",
        ),
        Mistake(
            "squared R² again",
            "1 - (1 - r2^2) * (n - 1) / (n - k - 1)",
            "the formula with R² squared again: use it as it is.",
        ),
        Mistake("did not adjust R²", "r2", "plain R²: apply the penalty for the predictors."),
    ),
)

QUANTITIES = (
    Quantity("predicted_mean", "mean(predicted)", "m"),
    Quantity("predicted_spread", "sum((predicted - predicted_mean)^2)", "SSP"),
    Quantity("co_spread", "sum((actual - actual_mean) * (predicted - predicted_mean))", "SCP"),
    Quantity(
        "correlation",
        "co_spread / sqrt(sst * predicted_spread)",
        "r",
        domain=Domain(-1, 1),
        inherits=False,
        undefined=R2_CORR.undefined,
    ),
    R2,
    R2_CORR,
    ADJ_R2,
)
