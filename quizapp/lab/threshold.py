"""The threshold lab: one cut through two score distributions, and everything that follows from it."""

from abc import abstractmethod
from dataclasses import replace
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from quizapp.formula.functions import Array
from quizapp.formula.numbers import fixed, percent, short
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.lab.dots import dot_lanes
from quizapp.lab.model import (
    Control,
    Figures,
    Lab,
    Moment,
    Readout,
    Settings,
    View,
    change,
    read,
    shown,
    worked,
)
from quizapp.metrics.registry import sheet
from quizapp.plots import charts
from quizapp.plots.model import Axis, Bars, Line, Note, Plot, Points, Rule, Series
from quizapp.plots.scale import padded
from quizapp.plots.table import columns_table
from quizapp.prose.counting import counted

CASES = 10_000
_SPREAD = 0.1
_BARELY = 0.011
_GRID = np.arange(101) / 100
_PREVALENCES = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_CELLS = ("tp", "fp", "fn", "tn")
_THRESHOLD = Control.of("threshold", _GRID.tolist(), 0.5, lambda value: fixed(value, 2))


class Thresholds(Lab):
    name = "threshold"
    readouts = (
        Readout("recall", "recall"),
        Readout("specificity", "specificity"),
        Readout("precision", "precision"),
        Readout("accuracy", "accuracy"),
        Readout("f1", "F1"),
        Readout("mcc", "MCC"),
        Readout("auc", "AUC"),
    )

    _ranked: tuple[Settings, Sheet] | None = None
    """The last cases, with what no threshold changes already worked out."""

    @abstractmethod
    def cases(self, settings: Settings) -> tuple[Array, Array]:
        """The labels and the scores."""

    def figures(self, settings: Settings) -> Figures:
        return read(self._sheet(settings), *_CELLS, *(readout.name for readout in self.readouts))

    def view(self, moment: Moment) -> View:
        scored = self._sheet(moment.now)
        counts = {name: scored.number(name) for name in _CELLS}
        tp, fp, fn, tn = (f"{name.upper()} {count:,.0f}" for name, count in counts.items())
        matrix = Table(("", "flagged", "not flagged"), (("pos", tp, fn), ("neg", fp, tn)))
        y, marks = self._scores(scored)
        low, high = self._limits()
        corners = (
            Note(low, 1.99, fn, "wrong"),
            Note(high, 1.99, tp, "main"),
            Note(low, 0.79, tn, "other"),
            Note(high, 0.79, fp, "wrong"),
        )
        x = Axis("score: flagged from the line on", (low, high))
        scores = Plot("Scores", x, y, (*marks, *corners), _tally(scored), height=10)
        roc = _small(charts.roc_curve(scored), "ROC curve", "FPR")
        precision_recall = _small(charts.precision_recall_curve(scored), "PR curve", "recall")
        working = worked(sheet(**counts), "precision", "recall", "specificity", "accuracy")
        return View(((scores,), (roc, precision_recall)), matrix, self._observe(moment), working)

    def _sheet(self, settings: Settings) -> Sheet:
        data = {**settings, "threshold": 0}
        if self._ranked is None or self._ranked[0] != data:
            actual, score = self.cases(settings)
            ranked = sheet(actual=actual, score=score, threshold=0)
            read(ranked, "auc", "average_precision")
            self._ranked = data, ranked
        return self._ranked[1].swapped({"threshold": float(settings["threshold"])})

    def _limits(self) -> tuple[float, float]:
        return 0, 1

    def _scores(self, scored: Sheet) -> tuple[Axis, list[Series]]:
        """Both classes on one scale of counts, so that a rare class looks rare."""
        threshold = scored.number("threshold")
        at = int(np.searchsorted(_GRID, threshold))
        counts = [np.histogram(scored[name], _GRID)[0] for name in ("positive_scores", "negative_scores")]
        up, down = np.array(counts, dtype=float) * 0.85 / np.max(counts)
        return Axis("cases", (0, 2), ((1.5, "pos"), (0.4, "neg"))), [
            Bars(_GRID[: at + 1], up[:at], tone="wrong", base=1),
            Bars(_GRID[at:], up[at:], base=1),
            Bars(_GRID[: at + 1], down[:at], tone="other"),
            Bars(_GRID[at:], down[at:], tone="wrong"),
            Rule(threshold, tone="focus", upright=True),
        ]

    def _observe(self, moment: Moment) -> str:
        now, before = self.figures(moment.now), self.figures(moment.before)
        if now["precision"] is None:
            return "Nothing is flagged, so precision is undefined: it would be 0 / 0."
        if now["mcc"] is None:
            return "Everything is flagged: recall is 1, and precision is just the prevalence."
        tp, fp = now["tp"] or 0, now["fp"] or 0
        if moment.moved == "threshold":
            found = counted(abs(tp - (before["tp"] or 0)), "positive")
            alarms = counted(abs(fp - (before["fp"] or 0)), "false alarm")
            if (tp, fp) == (before["tp"], before["fp"]):
                return "No case scores between the two thresholds, so nothing changed."
            if moment.now["threshold"] < moment.before["threshold"]:
                return f"Lowering the threshold caught {found} and added {alarms}."
            return f"Raising the threshold lost {found} and spared {alarms}."
        if moment.moved == "separation":
            if not moment.now["separation"]:
                return (
                    f"Both classes score alike, so the ROC curve is the diagonal: AUC is {shown(now['auc'])}."
                )
            overlap = "less" if moment.now["separation"] > moment.before["separation"] else "more"
            auc = change("AUC", before["auc"], now["auc"])
            return f"The classes overlap {overlap}: {auc}, whatever the threshold."
        if moment.moved == "prevalence":
            kind = "Rarer" if moment.now["prevalence"] < moment.before["prevalence"] else "Commoner"
            precision = change("precision", before["precision"], now["precision"])
            if abs((now["recall"] or 0) - (before["recall"] or 0)) > _BARELY:
                return f"{kind} positives: {precision}."
            return f"{kind} positives: {precision}, yet recall barely moved."
        return f"Flagged: {counted(tp + fp, 'case')}, {tp:,.0f} of them rightly. That share is the precision."


class BellScores(Thresholds):
    invitation = "Slide the threshold, then make positives rare and watch precision."
    controls = (
        _THRESHOLD,
        Control.of(
            "separation", (step / 10 for step in range(41)), 2.0, lambda value: f"{fixed(value, 1)} SD"
        ),
        Control.of("prevalence", _PREVALENCES, 0.4, percent),
    )

    def cases(self, settings: Settings) -> tuple[Array, Array]:
        positives, half = round(CASES * settings["prevalence"]), settings["separation"] / 2
        return _bells(positives, half, CASES - positives, -half)


class MatrixScores(Thresholds):
    """Invented scores that give an exercise's confusion matrix at a threshold of 0.5."""

    invitation = "The scores are made up so that 0.50 gives your exercise's matrix."

    def __init__(self, tp: int, fp: int, fn: int, tn: int) -> None:
        self._total, self._centres = tp + fp + fn + tn, (_centre(tp, tp + fn), _centre(fp, fp + tn))
        # A small matrix has too few cases to make a class rarer and keep its shape.
        prevalences = _PREVALENCES if self._total >= CASES else ()
        self.controls = _THRESHOLD, Control.of("prevalence", prevalences, (tp + fn) / self._total, percent)

    def cases(self, settings: Settings) -> tuple[Array, Array]:
        positives = round(self._total * settings["prevalence"])
        return _bells(positives, self._centres[0], self._total - positives, self._centres[1])


class OwnScores(Thresholds):
    invitation = "These are your exercise's cases. A dot on the line is flagged."

    def __init__(self, actual: Array, score: Array, threshold: float | None) -> None:
        self._cases = actual, score
        scores = np.unique(score).tolist()
        beyond = float(f"{scores[-1] + ((scores[-1] - scores[0]) / 10 or 1):.12g}")
        if scores[-1] < 1 < beyond:
            beyond = 1
        start = scores[len(scores) // 2] if threshold is None else threshold
        self.controls = (Control.of("threshold", [*scores, beyond], start, short),)

    def cases(self, settings: Settings) -> tuple[Array, Array]:
        return self._cases

    def _limits(self) -> tuple[float, float]:
        return padded(self.controls[0].values[0], self.controls[0].values[-1])

    def _scores(self, scored: Sheet) -> tuple[Axis, list[Series]]:
        axis, dots = dot_lanes(self._cases[1], self._cases[0], ("pos", "neg"))
        return axis, [Rule(scored.number("threshold"), tone="focus", upright=True), *dots]


@lru_cache(maxsize=64)
def _quantiles(count: int) -> Array:
    """A perfectly even normal sample, so that the figures move smoothly."""
    return np.array([*map(NormalDist().inv_cdf, ((np.arange(count) + 0.5) / count).tolist())])


def _bells(positives: int, high: float, negatives: int, low: float) -> tuple[Array, Array]:
    """Two normal classes, centred so many SDs from a score of 0.5. Scores have two decimals."""
    spread = np.append(_quantiles(positives) + high, _quantiles(negatives) + low)
    scores = np.clip(50 + np.floor(100 * _SPREAD * spread), 0, 99) / 100
    return np.repeat([1.0, 0.0], [positives, negatives]), scores


def _centre(flagged: int, cases: int) -> float:
    """Where to centre a class so that exactly this many of it lie above 0."""
    return NormalDist().inv_cdf(min(max(flagged, 0.25), cases - 0.25) / cases)


def _tally(scored: Sheet) -> Table:
    counts = sheet(actual=scored["actual"], score=scored["score"], threshold=scored["cutoffs"])
    columns = {"threshold": "threshold", "positives": "tp", "negatives": "fp"}
    title = "Cases that score at least each threshold"
    return columns_table(title, {heading: charts.listed(counts, name) for heading, name in columns.items()})


def _small(curve: Plot, title: str, x_label: str) -> Plot:
    """A curve for half a row: a short title, and no mark but the threshold's."""
    series = [
        replace(series, label="chance" if series.tone == "guide" else "")
        for series in curve.series
        if isinstance(series, Line) or (isinstance(series, Points) and series.tone == "focus")
    ]
    return replace(curve, title=title, x=replace(curve.x, label=x_label), series=tuple(series), height=9)
