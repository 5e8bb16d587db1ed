"""Predictions together with their metrics, and the same as JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from quizapp.errors import UserError
from quizapp.formula.sheet import Sheet
from quizapp.formula.tree import Undefined
from quizapp.metrics.registry import BOOK, sheet
from quizapp.metrics.reports import (
    CELLS,
    ClassificationReport,
    RegressionReport,
    matrix_report,
    ranking_sheet,
    regression_report,
    tally,
)
from quizapp.scoring.class_predictions import Classes
from quizapp.scoring.layout import Layout
from quizapp.scoring.predictions import Amounts, read_predictions
from quizapp.scoring.request import CLASSIFICATION, REGRESSION, Request
from quizapp.scoring.wording import listing, shown


class ScoredAmounts(NamedTuple):
    data: Amounts
    report: RegressionReport
    predictors: int | None

    def as_json(self) -> dict[str, Any]:
        source = self.data.source
        return {"task": REGRESSION, **self.report._asdict(), "columns": source.columns, "notes": source.notes}


class ScoredClasses(NamedTuple):
    data: Classes
    report: ClassificationReport
    ranking: Sheet | None
    """The scores of the positives and of the negatives, if there are scores and both sides have cases."""

    @property
    def positive(self) -> str | None:
        return None if self.data.positive is None else self.data.labels[self.data.positive]

    @property
    def auc(self) -> float | None:
        return self.ranking.number("auc") if self.ranking else None

    @property
    def rates(self) -> list[str]:
        """The rates worth showing: with β = 1, Fβ would only repeat F1."""
        return ["precision", "recall", "specificity", "f1", *["fbeta"] * (self.report.beta != 1)]

    def class_sheet(self, label: str) -> Sheet:
        """One class against all the others."""
        counts = self.report.per_class[label]
        return sheet(**{name: getattr(counts, name) for name in CELLS}, beta=self.report.beta)

    def explain_undefined(self) -> Iterator[str]:
        """Say which per-class rates are undefined, why, and how the averages treat them."""
        classes = self.report.per_class
        lacking = {
            name: [label for label in classes if getattr(classes[label], name) is None] for name in self.rates
        }
        for name, labels in lacking.items():
            if labels:
                try:
                    self.class_sheet(labels[0]).number(name)
                except Undefined as reason:
                    symbol, why = BOOK[name].symbol, str(reason).partition(" (scikit-learn")[0]
                    title = symbol[0].upper() + symbol[1:]
                    yield f"{title} is undefined for {_format_classes(labels)}: {why}."
        if absent := lacking["f1"]:
            yield f"The averages leave out {_format_classes(absent)}, which is in neither column."
        if any(
            getattr(self.report.macro, name) is not None and labels != absent
            for name, labels in lacking.items()
        ):
            yield "The averages count an undefined value as 0, as scikit-learn does."

    def as_json(self) -> dict[str, Any]:
        report = self.report
        return {
            "task": CLASSIFICATION,
            **report._asdict(),
            "per_class": {label: each._asdict() for label, each in report.per_class.items()},
            "macro": report.macro._asdict(),
            "weighted": report.weighted._asdict(),
            **({} if self.data.scores is None else {"auc": self.auc}),
            "positive": self.positive,
            "threshold": self.data.threshold,
            "columns": self.data.source.columns,
            "notes": [*self.data.source.notes, *self.explain_undefined()],
        }


Scored = ScoredAmounts | ScoredClasses


def score(layout: Layout, request: Request) -> Scored:
    _check(request)
    data = read_predictions(layout, request)
    if isinstance(data, Amounts):
        report = regression_report(data.actual, data.predicted, predictors=request.predictors)
        return ScoredAmounts(data, report, request.predictors)
    size = len(data.labels)
    ranking = None
    if data.scores is not None and 0 < np.count_nonzero(flags := data.actual == data.positive) < len(flags):
        ranking = ranking_sheet(flags, data.scores)
    matrix = tally(data.actual, data.predicted, size, size)
    return ScoredClasses(data, matrix_report(data.labels, matrix, request.beta), ranking)


def _format_classes(labels: list[str]) -> str:
    return f"class '{shown(labels[0])}'" if len(labels) == 1 else f"classes {listing(labels, 12)}"


def _check(request: Request) -> None:
    if not 0.001 <= request.beta <= 1000:
        raise UserError("Beta must be a number from 0.001 to 1000, such as 2 or 0.5.")
    if not 0 <= (request.predictors or 0) <= 1e9:
        raise UserError("The number of predictors must be from 0 to a billion.")
    if not np.isfinite(request.threshold or 0):
        raise UserError("The threshold must be a number, such as 0.5.")
    given = {"score": request.score, "positive": request.positive, "threshold": request.threshold}
    for_classes = [f"--{name}" for name, value in given.items() if value is not None]
    if for_classes and request.task == REGRESSION:
        raise UserError(f"{for_classes[0]} is for classification, and cannot go with --task regression.")
    if None not in (request.predicted, request.score, request.threshold):
        raise UserError("--threshold derives the predictions from --score, so it cannot go with --predicted.")
    if request.predictors is not None and (for_classes or request.task == CLASSIFICATION):
        other = for_classes[0] if for_classes else "--task classification"
        raise UserError(f"--predictors is for regression, and cannot go with {other}.")
