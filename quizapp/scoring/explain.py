"""The working behind a report, from the same formulas as the exercises."""

from collections.abc import Iterable, Iterator, Sequence

from rich.segment import Segment

from quizapp.formula.numbers import rounded
from quizapp.formula.table import Block, Table
from quizapp.formula.working import Working
from quizapp.metrics.registry import sheet
from quizapp.metrics.reports import CELLS, LEVEL, RATES, averaging_sheet
from quizapp.scoring.lines import PROSE_WIDTH, QUIET, STRONG, Line, fitted_grid, heading, paragraph
from quizapp.scoring.results import Scored, ScoredAmounts, ScoredClasses
from quizapp.scoring.wording import PLACES, places_for, short_names, shown

Section = tuple[str, list[Block]]


def explain(scored: Scored, width: int) -> list[Line]:
    sections = (
        _amount_sections(scored) if isinstance(scored, ScoredAmounts) else _class_sections(scored, width)
    )
    lines = []
    for title, blocks in sections:
        lines += heading(f"Working: {title}", "", width)
        lines += [line for block in blocks for line in _block_lines(block, width)]
    return lines


def _amount_sections(scored: ScoredAmounts) -> Iterator[Section]:
    values = sheet(actual=scored.data.actual, predicted=scored.data.predicted, k=scored.predictors or 0)
    working = Working(values, PLACES)
    errors = {name: min(20, places_for(values.number(name), 5)) for name in ("sse", "mse", "rmse", "mae")}
    yield "the errors", [block for name, places in errors.items() for block in working.to(name, places)]
    yield "R²", _steps(working, ["r2", *["adj_r2"] * (scored.predictors is not None)])
    yield "the squared correlation", _steps(working, ["r2_corr"])


def _class_sections(scored: ScoredClasses, width: int) -> Iterator[Section]:
    report = scored.report
    names = short_names(report.labels, min(30, width // 3))
    label = scored.positive or max(report.labels, key=lambda label: report.per_class[label].support)
    counts = report.per_class[label]
    cells: list[Block] = [", ".join(f"{name.upper()} = {getattr(counts, name)}" for name in CELLS)]
    one_class = Working(scored.class_sheet(label), PLACES)
    example = "" if scored.positive else " (--positive picks another)"
    yield f"'{shown(label, 24)}' as positive{example}", cells + _steps(one_class, scored.rates)
    whole = one_class if len(names) == 2 else Working(sheet(matrix=report.matrix), PLACES, names)
    yield "accuracy, the baseline and MCC", _steps(whole, ["accuracy", "baseline", "mcc"])
    interval = sheet(successes=sum(each.tp for each in report.per_class.values()), n=report.n, level=LEVEL)
    yield "Wilson's interval for accuracy", _steps(Working(interval, PLACES), ["wilson_low", "wilson_high"])
    yield "the averages, shown for F1", _steps(_averaging(scored, names), ["macro_f1", "weighted_f1"])
    if scored.ranking:
        pairs = sheet(**{name: scored.ranking[name] for name in ("wins", "ties", "pairs")})
        story: list[Block] = [
            "Pair each positive with each negative. A pair is a win if the positive scores higher."
        ]
        yield "AUC", story + _steps(Working(pairs, PLACES), ["auc"])


def _averaging(scored: ScoredClasses, names: list[str]) -> Working:
    """Like every other step, the classes' rates go in as they are printed."""
    classes = scored.report.per_class.values()
    exact = [[getattr(each, name) for each in classes] for name in RATES]
    printed = [[rate and rounded(rate, PLACES + 1) for rate in rates] for rates in exact]
    support = [each.support for each in classes]
    working = Working(averaging_sheet(exact, support), PLACES, names)
    working.sheet = Working(averaging_sheet(printed, support), PLACES).sheet
    return working


def _steps(working: Working, names: Iterable[str]) -> list[Block]:
    return [block for name in names for block in working.to(name, PLACES)]


def _step_lines(step: str, width: int) -> list[Line]:
    """A step that is too long breaks before its last equals sign, where that is enough."""
    text, indent = step.strip(), " " * (2 + len(step) - len(step.lstrip()))
    start, equals, result = text.rpartition(" = ")
    if start and len(indent + text) > min(width, PROSE_WIDTH):
        return _step_lines(indent[2:] + start, width) + paragraph(equals[1:] + result, width, None, " " * 6)
    return paragraph(text, width, None, indent, " " * (8 if "= " in text else 2))


def _block_lines(block: Block, width: int) -> list[Line]:
    if not isinstance(block, Table):
        return [line for step in block.split("\n") for line in _step_lines(step, width)]
    rows: list[Sequence[str | Segment]] = [[Segment(title, STRONG) for title in block.header], *block.rows]
    if block.header[0]:  # A grid's first column is for titles, and is aligned left.
        rows = [["", *row] for row in rows]
    return [*fitted_grid(rows, width), *paragraph(block.caption, width, QUIET, "    ", "    ")]
