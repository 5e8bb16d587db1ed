"""A table as predictions to score: the task, the values, and the choices made on the way."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quizapp.errors import UserError
from quizapp.files.columns import Column
from quizapp.scoring import cells, strays
from quizapp.scoring.class_predictions import Classes, read_classes
from quizapp.scoring.column_choice import choose_columns
from quizapp.scoring.column_names import ACTUAL, PREDICTED, SCORE, has_role, split_words
from quizapp.scoring.column_profile import ColumnProfile
from quizapp.scoring.decimal_marks import choose_decimal_mark
from quizapp.scoring.layout import Layout
from quizapp.scoring.numbers import Numbers, read_numbers
from quizapp.scoring.request import CLASSIFICATION, REGRESSION, Request
from quizapp.scoring.selection import Selection, Source
from quizapp.scoring.wording import listing, shown


class Amounts(NamedTuple):
    source: Source
    actual: Numbers
    predicted: Numbers


def read_predictions(layout: Layout, request: Request) -> Amounts | Classes:
    selection = Selection(layout, choose_columns(layout, request))
    selection.notes += _describe_guesses(layout, selection.profiles, request)
    columns = selection.columns
    strays.refuse_summary_row(layout, [profile.index for profile in selection.profiles.values()])
    mark = selection.mark = request.decimal or choose_decimal_mark(
        list(columns.values()), request.task, selection.notes
    )
    task = request.get_task()
    if task == REGRESSION:
        return _build_amounts(
            selection, [cells.numbers_in(columns[role], mark) for role in (ACTUAL, PREDICTED)]
        )
    if PREDICTED in columns and SCORE not in columns and cells.is_numeric(columns[PREDICTED]):
        predicted = read_numbers(columns[PREDICTED], mark)
        if request.threshold is not None or _are_scores(columns[ACTUAL], predicted, mark):
            selection.change_role(PREDICTED, SCORE)
        elif task is None and cells.is_numeric(columns[ACTUAL]):
            values = [read_numbers(columns[ACTUAL], mark), predicted]
            if _look_like_amounts(values, selection):
                for role, numbers in zip((ACTUAL, PREDICTED), values, strict=True):
                    cells.require_numbers(columns[role], numbers)
                return _build_amounts(selection, values)
    return read_classes(selection, request)


def _describe_guesses(layout: Layout, profiles: dict[str, ColumnProfile], request: Request) -> Iterator[str]:
    """Choices that rest on too little to go unremarked."""
    if layout.rivals and request.sheet is None:
        yield f"This is the sheet '{shown(layout.table.sheet)}'. For {listing(layout.rivals)}, add --sheet."
    for role, column in profiles.items():
        words = set(split_words(column.name))
        is_stem = any(words < set(split_words(other.name)) for other in profiles.values())
        if getattr(request, role) is None and not has_role(column.name) and not is_stem:
            yield f"'{shown(column.name)}' was taken for the {role} values. If that is wrong, add --{role}."


def _build_amounts(selection: Selection, values: list[Numbers]) -> Amounts:
    strays.refuse_totals(selection.columns[ACTUAL], values)
    return Amounts(selection.get_source(), *values)


def _has_fractions(values: Numbers) -> bool:
    return any((np.floor(part) < part).any() for part in (values[:1000], values))


def _are_scores(actual: Column, predicted: Numbers, mark: str | None) -> bool:
    """Whether the "predictions" are probabilities for two classes, as a model's raw output often is."""
    if (predicted < 0).any() or (predicted > 1).any() or not _has_fractions(predicted):
        return False
    if not cells.is_numeric(actual):
        return True
    values = read_numbers(actual, mark)
    return not _has_fractions(values) and len(np.unique(values[~np.isnan(values)])) <= 2


def _look_like_amounts(values: list[Numbers], selection: Selection) -> bool:
    names = [column.name for column in selection.columns.values()]
    if any(map(_has_fractions, values)):
        if any(
            all(np.isin(part, (low, 1)).all() for part in (values[0][:1000], values[0])) for low in (0, -1)
        ):
            raise UserError(
                f"{selection.layout.table.name}: the actual values are two classes, but the predictions are "
                "neither classes nor probabilities. If they are scores, add --threshold, such as 0. "
                "If they are amounts, add --task regression."
            )
        return True
    actual, predicted = (each[:: len(each) // 50_000 + 1] for each in values)
    kinds = len({value for each in (actual, predicted) for value in each[~np.isnan(each)].tolist()})
    if kinds <= 2 or any(word.startswith(("class", "label")) for word in split_words(" ".join(names))):
        return False
    # Classes repeat, and a classifier hits them exactly. Counts and prices seldom do either.
    repeated = len(set(actual.tolist())) < len(actual) or kinds == len(actual) == 3
    few = kinds <= min(20, len(actual) / 2)
    amounts = not repeated or kinds > max(len(actual), 5) or not (few or np.mean(actual == predicted) >= 0.3)
    read_as, other = ("amounts", CLASSIFICATION) if amounts else ("classes", REGRESSION)
    selection.notes.append(
        f"The values are whole numbers, and were read as {read_as}. If not, add --task {other}."
    )
    return amounts
