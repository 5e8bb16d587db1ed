"""The lab on an exercise's own numbers."""

import numpy as np
from numpy.random import Generator

from quizapp.errors import UserError
from quizapp.formula.sheet import Sheet
from quizapp.lab.dots import MAX_DOTS
from quizapp.lab.fit import OwnPredictions
from quizapp.lab.intervals import MAX_SIZE, Means, Proportions
from quizapp.lab.model import Lab
from quizapp.lab.split import Splits
from quizapp.lab.threshold import CASES, MatrixScores, OwnScores
from quizapp.plots.charts import listed
from quizapp.plots.subject import asked, interval_kind, is_ranking, is_regression, sheet_of
from quizapp.questions.model import Question

MAX_CASES = 20_000
MAX_MAGNITUDE = 1e9
_SMALLEST_SD = 0.01
"""Below it, the lab's three decimals would show nothing."""
_CELLS = ("tp", "fp", "fn", "tn")


def lab_for(question: Question, rng: Generator) -> Lab | None:
    own = sheet_of(question)
    if not own or any(np.max(np.abs(value), initial=0) > MAX_MAGNITUDE for value in own.values.values()):
        return None
    try:
        if kind := interval_kind(question):
            return _intervals(own, kind, int(rng.integers(2**32)))
        if is_regression(question):
            actual = listed(own, "actual")
            return OwnPredictions(actual, listed(own, "predicted")) if 2 <= len(actual) <= MAX_DOTS else None
        if is_ranking(question):
            return _ranking(own)
        if question.given.keys() & {"children", "counts"}:
            return _split(
                own, any("entropy" in name or "information" in name for name in asked(question)), rng
            )
        return None if "matrix" in question.given else _matrix(own, question)
    except UserError:  # a number that the lab needs is not given, or is undefined
        return None


def _intervals(own: Sheet, kind: str, seed: int) -> Lab | None:
    n, level = int(own.number("n")), own.number("level")
    if n < 2 or not 0 < level < 1:
        return None
    lab: Lab
    if kind in ("wald", "wilson"):
        if not 0 < own.number("proportion") < 1:
            return None
        lab = Proportions(seed, own.number("proportion"), n, level, kind.title())
        lab.invitation = "Suppose that your exercise's proportion is the truth, and keep sampling."
        return lab
    mean, sd = own.number("mean"), own.number("sd")
    if n > MAX_SIZE or sd < _SMALLEST_SD:
        return None
    lab = Means(seed, mean, sd, n, level, "t" if kind == "t" else "z, true SD")
    lab.invitation = "Suppose that your exercise's mean and SD are the truth, and keep sampling."
    return lab


def _ranking(own: Sheet) -> Lab | None:
    if not own.number("pairs") or len(listed(own, "score")) > MAX_DOTS:
        return None
    threshold = own.number("threshold") if "threshold" in own.plan.given else None
    return OwnScores(listed(own, "actual"), listed(own, "score"), threshold)


def _split(own: Sheet, by_entropy: bool, rng: Generator) -> Lab | None:
    if "children" in own.plan.given:
        children = listed(own, "children").astype(int)
    else:  # a single node becomes the parent of a made-up split
        counts = listed(own, "counts").astype(int)
        left = np.append(counts[:1] - counts[:1] // 3, counts[1:] // 3)
        children = np.array([left, counts - left])
    if children.shape != (2, 2) or not children.sum(axis=1).all() or children.sum() > MAX_DOTS:
        return None
    return Splits.of_children(children.tolist(), "entropy" if by_entropy else "Gini", rng)


def _matrix(own: Sheet, question: Question) -> Lab | None:
    """The four cells may be given, be answers, or follow from the class sizes or from three rates."""
    known = {name: part.answer for name, part in asked(question).items()} | question.given
    known |= {name: own.number(name) for name in _CELLS if own.plan.reaches(name)}
    if known.keys() >= {"prevalence", "recall", "specificity"} and known.keys().isdisjoint(_CELLS):
        positives = CASES * known["prevalence"]
        known |= {"positives": positives, "negatives": CASES - positives, "tp": positives * known["recall"]}
        known["fp"] = known["negatives"] * (1 - known["specificity"])
    for cell, total, other in ("fn", "positives", "tp"), ("tn", "negatives", "fp"):
        if known.keys() >= {total, other}:
            known.setdefault(cell, known[total] - known[other])
    cells = [known.get(name, -1) for name in _CELLS]
    if any(cell < 0 or abs(cell - round(cell)) > 1e-6 for cell in cells):
        return None
    tp, fp, fn, tn = map(round, cells)
    return MatrixScores(tp, fp, fn, tn) if tp + fn and fp + tn and tp + fp + fn + tn <= MAX_CASES else None
