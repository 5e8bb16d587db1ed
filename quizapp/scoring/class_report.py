"""The report on a classifier, to read."""

from collections.abc import Iterator, Sequence

from rich.segment import Segment

from quizapp.formula.numbers import short
from quizapp.metrics.registry import BOOK
from quizapp.metrics.reports import LEVEL, ClassificationReport
from quizapp.prose.counting import counted
from quizapp.scoring.lines import (
    QUIET,
    STRONG,
    Cell,
    Line,
    figures,
    fitted_grid,
    grid,
    heading,
    length,
    remarks,
    side_by_side,
)
from quizapp.scoring.results import ScoredClasses
from quizapp.scoring.wording import rate, short_names, shown

_MIX_UPS = 3  # Listed for each class, where the whole matrix does not fit.


def class_report(scored: ScoredClasses, width: int) -> list[Line]:
    return [
        *heading("Overall", "", width),
        *figures(list(_overall(scored)), width),
        *remarks(_against_baseline(scored.report), width),
        *_confusion(scored, width),
        *heading("Each class", "as positive, against the rest", width),
        *_rates(scored, width),
        *remarks(scored.explain_undefined(), width),
    ]


def _overall(scored: ScoredClasses) -> Iterator[tuple[str, str, str]]:
    report = scored.report
    low, high = map(rate, report.accuracy_interval)
    correct = sum(each.tp for each in report.per_class.values())
    interval = f"{LEVEL:.0%} Wilson interval {low} to {high}"
    yield "Accuracy", rate(report.accuracy), f"{correct:,} right; {interval}"
    largest = max(report.labels, key=lambda label: report.per_class[label].support)
    yield "Baseline", rate(report.baseline), f"always predicting the largest class, '{shown(largest, 24)}'"
    why = BOOK["mcc"].undefined if report.mcc is None else "0 is no better than chance, and 1 is perfect"
    yield "MCC", rate(report.mcc), why
    if scored.data.scores is not None:
        why = "the chance that a positive outscores a negative" if scored.ranking else BOOK["auc"].undefined
        yield "AUC", rate(scored.auc), why
    if scored.auc is not None and scored.auc < 0.5:
        yield "", "", "below 0.5: check that high scores mean the positive class"


def _against_baseline(report: ClassificationReport) -> Iterator[str]:
    if report.accuracy <= report.baseline < 1:
        yield "Accuracy is no higher than the baseline, so look at each class's recall and precision."
    elif report.accuracy_interval[0] <= report.baseline < 1:
        yield "The baseline lies inside the interval, so the lead in accuracy is small for so few rows."


def _confusion(scored: ScoredClasses, width: int) -> list[Line]:
    """The whole matrix if it fits: under its labels, or else under numbers. Otherwise a list of its rows."""
    matrix, names = scored.report.matrix, short_names(scored.report.labels, min(30, width // 3))
    if 3 * len(names) < width:
        numbers = [str(place) for place in range(1, len(names) + 1)]
        numbered = [
            f"{number:>{len(numbers[-1])}} {name}" for number, name in zip(numbers, names, strict=True)
        ]
        for down, across in ((names, names), (numbered, numbers)):
            rows: list[Sequence[Cell]] = [["", *(Segment(name, STRONG) for name in across)]]
            for row, title in enumerate(down):
                rows.append([title, *(_count(scored, row, column) for column in range(len(names)))])
            if length((lines := grid(rows))[0]) <= width:
                return [*heading("Confusion matrix", "rows are actual, columns are predicted", width), *lines]
    return [
        *heading("Confusion matrix", "each actual class: right/all → what it was mistaken for", width),
        *side_by_side(_listed_rows(matrix, names, width), width),
    ]


def _count(scored: ScoredClasses, row: int, column: int) -> Segment:
    count, positive = scored.report.matrix[row][column], scored.data.positive
    text = f"{count:,}"
    if len(scored.report.labels) == 2 and positive is not None:
        text += f" {'T' if row == column else 'F'}{'P' if column == positive else 'N'}"
    return Segment(text, STRONG if row == column else None if count else QUIET)


def _listed_rows(matrix: list[list[int]], names: list[str], width: int) -> list[Line]:
    lines = grid([[names[at], Segment(f"{row[at]:,}/{sum(row):,}", STRONG)] for at, row in enumerate(matrix)])
    for at, (row, line) in enumerate(zip(matrix, lines, strict=True)):
        wrong = sorted((-count, place) for place, count in enumerate(row) if count and place != at)
        for most in range(min(len(wrong), _MIX_UPS), -1, -1):
            items = [f"{names[place]} ×{-count:,}" for count, place in wrong[:most]]
            if rest := wrong[most:]:
                items.append(f"{counted(len(rest), 'other')} ×{-sum(count for count, _ in rest):,}")
            tail = Segment(" → " + ", ".join(items))
            if items and length([*line, tail]) <= width:
                line.append(tail)
                break
    return lines


def _rates(scored: ScoredClasses, width: int) -> list[Line]:
    report = scored.report
    titles = [f"F{short(report.beta)}" if name == "fbeta" else BOOK[name].symbol for name in scored.rates]
    rows: list[Sequence[Cell]] = [["", *(Segment(title, STRONG) for title in (*titles, "support"))]]
    names = short_names(report.labels, max(16, min(40, width - 11 * len(titles) - 13)))
    for name, each in zip(names, report.per_class.values(), strict=True):
        rows.append(
            [name, *(_rate_cell(getattr(each, title)) for title in scored.rates), f"{each.support:,}"]
        )
    for name, average in (("macro average", report.macro), ("weighted average", report.weighted)):
        cells = (name, *(rate(getattr(average, title)) for title in scored.rates), f"{report.n:,}")
        rows.append([Segment(cell, STRONG) for cell in cells])
    return fitted_grid(rows, width)


def _rate_cell(value: float | None) -> Segment:
    return Segment(rate(value), QUIET if value is None else None)
