"""The report on a regression, to read."""

from collections.abc import Iterator

from quizapp.metrics.registry import BOOK
from quizapp.prose.counting import counted
from quizapp.scoring.lines import Line, figures, heading, remarks
from quizapp.scoring.results import ScoredAmounts
from quizapp.scoring.wording import amount, rate


def amount_report(scored: ScoredAmounts, width: int) -> list[Line]:
    report = scored.report
    errors = [
        ("SSE", amount(report.sse), "sum of the squared errors"),
        ("MSE", amount(report.mse), "mean squared error"),
        ("RMSE", amount(report.rmse), "its square root, in the units of the data"),
        ("MAE", amount(report.mae), "mean absolute error, which outliers sway less"),
    ]
    fits = [
        _fit("r2", report.r2, "1 − SSE / SST: the share of the variation explained"),
        _fit("r2_corr", report.r2_corr, "squared correlation, which some tools call R²"),
    ]
    if scored.predictors is not None:
        why = f"R² with a penalty for {counted(scored.predictors, 'predictor')}"
        fits.append(_fit("adj_r2" if report.r2 is not None else "r2", report.adj_r2, why, "Adjusted R²"))
    return [*heading("Overall", "", width), *figures(errors + fits, width), *remarks(_on_fit(scored), width)]


def _fit(name: str, value: float | None, meaning: str, title: str = "") -> tuple[str, str, str]:
    text = amount(value) if value is not None and value < -1000 else rate(value)
    return title or BOOK[name].symbol, text, BOOK[name].undefined if value is None else meaning


def _on_fit(scored: ScoredAmounts) -> Iterator[str]:
    r2, r2_corr = scored.report.r2, scored.report.r2_corr
    if r2 is not None and r2 < -5e-5:
        yield "R² is negative: these predictions do worse than the mean of the actual values would."
    if r2 is not None and r2_corr is not None and rate(r2) != rate(r2_corr):
        yield (
            "R² and r² differ because r² forgives a wrong offset or scale: it is the R² that the predictions "
            "would have after the best straight-line correction. R² judges them as they are."
        )
