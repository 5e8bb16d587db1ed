"""`quizapp score` against pandas with scikit-learn, and the Python functions against scikit-learn's."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import QUIZAPP, Row, call_ms, command_cost
from sklearn import metrics

from quizapp.metrics import classification_report, roc_auc

_START = """
import sys, pandas
from sklearn import metrics as m
t = pandas.read_csv(sys.argv[1])
a, p = t.actual, t.predicted
"""
_CLASSES = "print(m.confusion_matrix(a, p), m.classification_report(a, p), m.matthews_corrcoef(a, p))\n"
PEERS = {
    "two classes": _START + _CLASSES,
    "ten named classes": _START + _CLASSES,
    "two classes with scores": _START + _CLASSES + "print(m.roc_auc_score(a, t.score))",
    "regression": _START + "print(m.mean_squared_error(a, p), m.mean_absolute_error(a, p), m.r2_score(a, p))",
}
rng = np.random.default_rng()


def run(scratch: Path) -> Iterator[Row]:
    for size, target in ((1000, 5), (1_000_000, 3)):
        for kind in PEERS:
            yield _command(scratch, kind, size, target)
    for size in (20, 10_000, 1_000_000):
        runs = 3 if size > 10_000 else 41
        actual, predicted = _labels(size, 3)
        ours = call_ms(partial(classification_report, actual, predicted), runs)
        peer = call_ms(partial(_peer_report, actual, predicted), runs)
        yield _row(f"`classification_report`, {size:,} labels", ours, peer, 10)
        actual, score = rng.permutation(size) % 2, rng.random(size)
        ours = call_ms(partial(roc_auc, actual, score), runs)
        peer = call_ms(partial(metrics.roc_auc_score, actual, score), runs)
        yield _row(f"`roc_auc`, {size:,} scores", ours, peer, 3)


def _command(scratch: Path, kind: str, size: int, target: int) -> Row:
    path = scratch / "predictions.csv"
    pd.DataFrame(_columns(kind, size)).to_csv(path, index=False)
    options = ["--score", "score"] if "scores" in kind else []
    ours, our_mb = command_cost([*QUIZAPP, "score", path, *options], scratch, runs=5)
    peer, peer_mb = command_cost(
        [sys.executable, "-c", PEERS[kind], path], scratch, runs=3 if size < 1e6 or "named" not in kind else 1
    )
    return Row(
        f"`score`, {size:,} rows, {kind}",
        f"{ours:,.0f} ms, {our_mb:.0f} MB",
        f"{peer:,.0f} ms, {peer_mb:.0f} MB ({peer / ours:.1f}×)",
        f"{target}× as fast, in less memory",
        peer / ours >= target and our_mb < peer_mb,
    )


def _columns(kind: str, size: int) -> dict[str, np.ndarray]:
    if kind == "regression":
        amounts = rng.normal(200, 50, size)
        return {"actual": amounts.round(2), "predicted": amounts + rng.normal(0, 20, size)}
    actual, predicted = _labels(size, 10 if "named" in kind else 2)
    if "named" in kind:
        names = np.array("aeroplane car bird cat deer dog frog horse ship lorry".split())  # noqa: SIM905
        actual, predicted = names[actual], names[predicted]
    scores = {"score": (predicted + rng.random(size)) / 2} if "scores" in kind else {}
    return {"actual": actual, "predicted": predicted, **scores}


def _labels(size: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    actual = rng.integers(classes, size=size)
    return actual, np.where(rng.random(size) < 0.7, actual, rng.integers(classes, size=size))


def _peer_report(actual: np.ndarray, predicted: np.ndarray) -> None:
    metrics.classification_report(actual, predicted, output_dict=True, zero_division=0)
    metrics.matthews_corrcoef(actual, predicted)


def _row(what: str, ours: float, peer: float, target: int) -> Row:
    return Row(
        what,
        f"{ours:,.2f} ms",
        f"{peer:,.2f} ms ({peer / ours:.1f}×)",
        f"{target}× as fast",
        peer / ours >= target,
    )
