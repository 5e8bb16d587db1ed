"""The whole report: what was read, the figures, and a plot."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from quizapp.formula.numbers import short
from quizapp.formula.sheet import Sheet
from quizapp.metrics.registry import sheet
from quizapp.prose.counting import counted
from quizapp.scoring.amount_report import amount_report
from quizapp.scoring.class_report import class_report
from quizapp.scoring.lines import STRONG, Line, paragraph, remarks
from quizapp.scoring.results import Scored, ScoredAmounts, ScoredClasses
from quizapp.scoring.wording import rate, shown

_CUTOFFS = 500  # For each class: finer than any terminal can draw.


def report(scored: Scored, width: int, with_source: bool = True) -> list[Line]:
    source = scored.data.source
    lines = paragraph(_task(scored), width, STRONG)
    for sentence in _choices(scored, with_source):
        lines += paragraph(sentence, width)
    lines += remarks(source.notes, width)
    lines += (
        amount_report(scored, width) if isinstance(scored, ScoredAmounts) else class_report(scored, width)
    )
    return lines + _plot(scored, width)


def _task(scored: Scored) -> str:
    rows = counted(scored.report.n, "row")
    if isinstance(scored, ScoredAmounts):
        return f"Regression: {rows}"
    return f"Classification: {rows}, {counted(len(scored.report.labels), 'class', 'classes')}"


def _choices(scored: Scored, with_source: bool) -> Iterator[str]:
    columns = scored.data.source.columns
    if with_source:
        yield f"From: {shown(scored.data.source.name, 200)}"
        yield "Columns: " + ", ".join(f"{role} '{shown(name)}'" for role, name in columns.items())
    if isinstance(scored, ScoredClasses) and scored.positive is not None:
        rule = scored.data.threshold
        when = "" if rule is None else f", predicted when the score is at least {short(rule)}"
        yield f"Positive class: '{shown(scored.positive)}'{when}"


def _plot(scored: Scored, width: int) -> list[Line]:
    if isinstance(scored, ScoredClasses) and not scored.ranking:
        return []
    from quizapp.plots import charts, terminal

    if isinstance(scored, ScoredAmounts):
        plot = charts.residuals(sheet(actual=scored.data.actual, predicted=scored.data.predicted))
        return [[], *terminal.draw(plot, min(width, 100), 18)]
    plot = replace(charts.roc_curve(_curve(scored)), title=f"ROC curve, AUC {rate(scored.auc)}")
    return [[], *terminal.draw(plot, min(width, 56), 21)]


def _curve(scored: ScoredClasses) -> Sheet:
    """The ranking, with evenly spread cutoffs in place of maybe a million distinct scores."""
    assert scored.ranking
    sides = {name: np.asarray(scored.ranking[name]) for name in ("positive_scores", "negative_scores")}
    cutoffs = {cutoff for side in sides.values() for cutoff in side[:: len(side) // _CUTOFFS + 1].tolist()}
    marked = {} if scored.data.threshold is None else {"threshold": scored.data.threshold}
    return sheet(**sides, **marked, cutoffs=sorted(cutoffs, reverse=True), auc=scored.auc)
