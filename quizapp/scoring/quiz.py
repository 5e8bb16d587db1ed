"""Questions about a user's own model, with its real numbers."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from quizapp.formula.numbers import rounded, short
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.formula.tree import Undefined
from quizapp.formula.working import Working
from quizapp.metrics.registry import sheet
from quizapp.metrics.reports import LEVEL
from quizapp.questions.accepted_ranges import within
from quizapp.questions.draws import list_table, matrix_table
from quizapp.questions.model import NumberPart, Question
from quizapp.questions.number_key import KeyBuilder, plain_data
from quizapp.questions.parts import add_wording, slip_values
from quizapp.scoring.results import Scored, ScoredAmounts, ScoredClasses
from quizapp.scoring.wording import places_for, short_names

_PLACES = 3
_CLASSES_ASKED = 2
_LARGEST_MATRIX = 4
_ROWS_ASKED = 5
_DIGITS = 5


def quiz(scored: Scored, rng: random.Random) -> list[Question]:
    """Whatever is undefined for this model is not asked."""
    asked = _on_amounts(scored, rng) if isinstance(scored, ScoredAmounts) else _on_classes(scored, rng)
    return [question for question in asked if question.parts]


def _on_classes(scored: ScoredClasses, rng: random.Random) -> Iterator[Question]:
    report = scored.report
    # Asterisks, dollars and backticks would be read as a deck's markup.
    names = [name.translate(str.maketrans("*$`\\", "∗＄′＼")) for name in short_names(report.labels, 16)]
    two = len(names) == 2 and scored.positive is not None
    for place in _classes_to_ask(scored, rng):
        values = scored.class_sheet(report.labels[place])
        sides = [names[place], names[1 - place] if len(names) == 2 else "other"]
        if len(names) > 2 and sides[0].casefold() == "other":
            sides[1] = "the rest"
        cells = [["tp", "fn"], ["fp", "tn"]]
        table = matrix_table(
            sides, [[int(values.number(name)) for name in row] for row in cells], names=cells
        )
        story = f"This is your model's confusion matrix. The positive class is **{names[place]}**."
        if len(names) > 2:
            story = f"These are your model's results for **{names[place]}**, as positive, against the rest."
        if "fbeta" in scored.rates:
            story += f" Take β = {short(report.beta)}."
        yield _question(story, values, scored.rates, table)
        if two:
            yield _question(story, values, ["accuracy", "baseline", "mcc"], table)
    if not two and len(names) <= _LARGEST_MATRIX:
        table = matrix_table(names, report.matrix)
        asks = ["accuracy", "baseline", "macro_recall"]
        yield _question(
            "This is your model's confusion matrix.", sheet(matrix=report.matrix), asks, table, names
        )
    correct = sum(each.tp for each in report.per_class.values())
    yield _question(
        f"Your model was right on {correct} of {report.n} cases. "
        f"Work out the {LEVEL:.0%} Wilson interval for its accuracy.",
        sheet(successes=correct, n=report.n, level=LEVEL),
        ["wilson_low", "wilson_high"],
    )
    if scored.ranking:
        yield _on_ranking(scored.ranking, rng)


def _classes_to_ask(scored: ScoredClasses, rng: random.Random) -> list[int]:
    """The positive class, or else some at random, preferring those with both hits and errors."""
    if scored.data.positive is not None:
        return [scored.data.positive]
    classes = list(scored.report.per_class.values())
    order = rng.sample(range(len(classes)), len(classes))
    order.sort(key=lambda place: -sum(map(bool, (classes[place].tp, classes[place].fp, classes[place].fn))))
    return order[:_CLASSES_ASKED]


def _on_ranking(ranking: Sheet, rng: random.Random) -> Question:
    cases = []
    for label, name, most in ((1, "positive_scores", 3), (0, "negative_scores", 4)):
        scores = np.asarray(ranking[name])
        cases += [(_printed(scores[row], 3), label) for row in _some_rows(len(scores), most, rng)]
    cases.sort(key=lambda case: (-case[0], rng.random()))
    score, actual = map(list, zip(*cases, strict=True))
    return _question(
        "These are a few of your cases, with their scores rounded. 1 marks an actual positive. "
        "Use these cases alone.",
        sheet(actual=actual, score=score),
        ["auc"],
        _rows_table(Score=score, Actual=actual),
    )


def _on_amounts(scored: ScoredAmounts, rng: random.Random) -> Iterator[Question]:
    data, report = scored.data, scored.report
    rows = _some_rows(report.n, _ROWS_ASKED, rng)
    places = min(12, places_for(report.mae or float(np.abs(data.actual).max()), 3))
    actual, predicted = (
        [rounded(float(each[row]), places) for row in rows] for each in (data.actual, data.predicted)
    )
    yield _question(
        "These are a few of your rows, rounded. Use these rows alone.",
        sheet(actual=actual, predicted=predicted),
        ["mae", "sse"],
        _rows_table(Actual=actual, Predicted=predicted),
    )
    sst = sheet(actual=data.actual).number("sst")
    given = {"n": report.n, "sse": _printed(report.sse, _DIGITS), "sst": _printed(sst, _DIGITS)}
    story = f"Over all your {report.n} rows, SSE = {short(given['sse'])} and SST = {short(given['sst'])}."
    yield _question(story, sheet(**given), ["mse", "rmse"])
    if scored.predictors is None:
        yield _question(story, sheet(**given), ["r2"])
    else:
        story += f" The number of predictors is {scored.predictors}."
        yield _question(story, sheet(**given, k=scored.predictors), ["r2", "adj_r2"])


def _some_rows(count: int, most: int, rng: random.Random) -> list[int]:
    return sorted(rng.sample(range(count), min(count, most)))


def _printed(value: float, digits: int) -> float:
    """Rounded first, because a key must follow from the numbers as they are shown."""
    return float(short(rounded(float(value), min(20, places_for(value, digits)))).replace("−", "-"))


def _rows_table(**rows: Sequence[float]) -> Table:
    return list_table({title: [short(value) for value in values] for title, values in rows.items()})


def _question(
    story: str, values: Sheet, asks: Sequence[str], table: Table | None = None, labels: Sequence[str] = ()
) -> Question:
    places = {}
    for name in asks:
        try:
            key = values.number(name)
        except Undefined:
            continue
        in_units = name in ("mae", "sse", "mse", "rmse")
        if abs(key) < 1e12 and not (in_units and 0 < key < 1e-9):  # Nobody could type the others.
            places[name] = places_for(key, 4) if in_units else _PLACES
    working = Working(values, max(places.values(), default=_PLACES), labels)
    builder = KeyBuilder(values)
    parts: list[NumberPart] = []
    for name, decimals in places.items():
        slips = slip_values(values, name, values.plan.slips(name))
        prompt = f"Find {values.plan.quantity(name).title}."
        part = add_wording(builder.build_part(name, decimals, slips), working, prompt, parts)
        parts.append(_without_lookalikes(part))
    given = {name: plain_data(values[name]) for name in sorted(values.plan.given)}
    return Question("", story, parts=tuple(parts), tables=(table,) if table else (), given=given)


def _without_lookalikes(part: NumberPart) -> NumberPart:
    """Real numbers cannot be drawn again, so a mistake that lands on the key is just not named."""
    keys = (part.answer, *part.also)
    clear = (
        each for each in part.mistakes if not any(within(each.value, key, 2 * part.tolerance) for key in keys)
    )
    return replace(part, mistakes=tuple(clear))
