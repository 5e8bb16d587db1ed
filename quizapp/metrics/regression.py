"""Errors of numeric predictions."""

from quizapp.formula.quantity import Mistake, Quantity
from quizapp.metrics.domains import COUNT, LIST, NOT_NEGATIVE

SSE = Quantity(
    "sse",
    "sum(residuals^2)",
    symbol="SSE",
    aliases=("rss",),
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake("took MSE for SSE", "mse", "the MSE: SSE is the sum, with no division."),
        Mistake(
            "squared the sum of the residuals",
            "sum(residuals)^2",
            "the square of the sum: square each residual first, then add.",
        ),
        Mistake(
            "added absolute errors for SSE",
            "sum(abs(residuals))",
            "the sum of the absolute errors: square each residual.",
        ),
        Mistake("took SST for SSE", "sst", "the SST: SSE measures from the predictions, not from the mean."),
    ),
)

SST = Quantity(
    "sst",
    "sum((actual - actual_mean)^2)",
    symbol="SST",
    aliases=("tss",),
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake("took the variance for SST", "sst / n", "the variance: SST is the sum, with no division."),
        Mistake(
            "took the sample variance for SST",
            "sst / (n - 1)",
            "the sample variance: SST is the sum, with no division.",
        ),
        Mistake("did not centre SST", "sum(actual^2)", "the sum of y²: subtract the mean before squaring."),
        Mistake(
            "took SST from the predictions",
            "predicted_spread",
            "the spread of the predictions: SST is the spread of the actual values.",
        ),
    ),
)

MSE = Quantity(
    "mse",
    "sse / n",
    symbol="MSE",
    aliases=("mean_squared_error",),
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake("took SSE for MSE", "sse", "the SSE: divide it by the number of cases."),
        Mistake(
            "divided MSE by n − 1",
            "sse / (n - 1)",
            "SSE over n − 1: that divisor belongs to the sample variance, and MSE divides by n.",
        ),
        Mistake(
            "took the residual mean square for MSE",
            "sse / (n - k - 1)",
            "the residual mean square, SSE / (n − k − 1): ANOVA tables call that MSE, "
            "but the prediction metric divides by n.",
        ),
        Mistake("took RMSE for MSE", "rmse", "the RMSE: MSE takes no square root."),
        Mistake(
            "squared the MAE for MSE",
            "mae^2",
            "the square of the MAE: square each residual before averaging.",
        ),
        Mistake(
            "kept the signs when squaring",
            "mean(residuals * abs(residuals))",
            "squares that kept their minus signs: a square is never negative.",
        ),
    ),
)

RMSE = Quantity(
    "rmse",
    "sqrt(mse)",
    symbol="RMSE",
    aliases=("root_mean_squared_error",),
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake("forgot the root in RMSE", "mse", "the MSE: take its square root."),
        Mistake(
            "forgot the mean in RMSE", "sqrt(sse)", "the root of the SSE: divide by n before taking the root."
        ),
        Mistake(
            "took the root before dividing", "sqrt(sse) / n", "√SSE / n: divide first, then take the root."
        ),
        Mistake("took MAE for RMSE", "mae", "the MAE: take the root of the mean square, not of each square."),
        Mistake("took the root twice", "sqrt(rmse)", "the root of the RMSE: one square root is enough."),
    ),
)

MAE = Quantity(
    "mae",
    "sum(abs(residuals)) / n",
    symbol="MAE",
    aliases=("mean_absolute_error",),
    domain=NOT_NEGATIVE,
    mistakes=(
        Mistake(
            "let the signs cancel in MAE",
            "mean(residuals)",
            "the mean residual: drop the signs first, or the errors cancel.",
        ),
        Mistake(
            "averaged ŷ − y for MAE",
            "-mean(residuals)",
            "the mean of ŷ − y: drop each sign before averaging, or the errors cancel.",
        ),
        Mistake(
            "did not divide MAE", "mae * n", "the sum of the absolute errors: divide by the number of cases."
        ),
        Mistake(
            "took the median for MAE", "median(abs(residuals))", "the median absolute error: MAE is the mean."
        ),
        Mistake("took RMSE for MAE", "rmse", "the RMSE: MAE squares nothing."),
    ),
)

MAPE = Quantity(
    "mape",
    "sum(abs(residuals / actual)) / n",
    symbol="MAPE",
    aliases=("mean_absolute_percentage_error",),
    domain=NOT_NEGATIVE,
    undefined="an actual value is 0",
    mistakes=(
        Mistake(
            "divided by the predictions in MAPE",
            "mean(abs(residuals / predicted))",
            "errors relative to the predictions: divide by the actual values.",
        ),
        Mistake(
            "let the signs cancel in MAPE",
            "mean(residuals / actual)",
            "the mean signed error: drop the signs first, or the errors cancel.",
        ),
        Mistake(
            "pooled the errors in MAPE",
            "mae / mean(abs(actual))",
            "total error over total actual, known as WAPE: MAPE divides case by case.",
        ),
        Mistake(
            "did not divide MAPE",
            "mape * n",
            "the sum of the relative errors: divide by the number of cases.",
        ),
    ),
)

QUANTITIES = (
    Quantity("k", aliases=("predictors",), domain=COUNT),
    Quantity("residuals", "actual - predicted", "e", domain=LIST),
    Quantity("actual_mean", "mean(actual)", "ȳ"),
    SSE,
    SST,
    MSE,
    RMSE,
    MAE,
    MAPE,
)
