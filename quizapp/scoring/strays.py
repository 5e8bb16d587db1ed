"""Rows that would pass for predictions, and so spoil the figures unseen."""

import re
from collections.abc import Sequence

import numpy as np

from quizapp.errors import UserError
from quizapp.files.columns import Column
from quizapp.metrics.encoding import Codes
from quizapp.scoring.classes import Labelled
from quizapp.scoring.layout import Layout
from quizapp.scoring.numbers import Numbers, is_number
from quizapp.scoring.wording import shown

_SUMMARY = re.compile(r"(grand )?totals?|sum|mean|average|avg|accuracy|summe|gesamt", re.IGNORECASE)
_TYPE = re.compile("discrete|continuous|string|nominal|categorical", re.IGNORECASE)
_COUNT = re.compile(r"counts?|freq(uency)?|n", re.IGNORECASE)


def refuse_summary_row(layout: Layout, places: Sequence[int]) -> None:
    """A last row with a name such as `Total`. Among the classes, only a figure beside it gives it away."""
    last = layout.table.last_cells()
    has_figure = any(is_number(cell) for place, cell in enumerate(last) if place in places)
    for place, cell in enumerate(last):
        above = [row.cells[place] for row in layout.sample[:-1] if place < len(row.cells)]
        if (place not in places or has_figure) and _SUMMARY.fullmatch(cell.rstrip(":")) and cell not in above:
            raise UserError(
                f"{layout.table.name}: the last row, '{shown(cell)}', is a summary and not a prediction. "
                "Delete it first."
            )


def refuse_totals(column: Column, values: Sequence[Numbers]) -> None:
    """A last row with no name, which holds the sum of each column."""
    if len(values[0]) > 5 and all(
        abs(each[-1] - each[:-1].sum()) < 1e-6 * abs(each[-1]) and np.count_nonzero(each[:-1]) > 4
        for each in values
    ):
        where, _ = column.locate(len(values[0]) - 1)
        raise UserError(f"{where} holds the totals of the rows above, and is no prediction. Delete it first.")


def refuse_repeated_header(columns: Sequence[Labelled]) -> None:
    """As when two files are joined end to end."""
    if all(each.column.name in each.texts and not is_number(each.column.name) for each in columns):
        rows = np.logical_and.reduce([each.codes == each.texts.index(each.column.name) for each in columns])
        if len(columns) > 1 and rows.any():
            where, _ = columns[0].column.locate(int(rows.argmax()))
            raise UserError(f"{where} repeats the header. Delete it first.")


def refuse_type_row(columns: Sequence[Labelled]) -> None:
    """A first row that gives each column's type, as Orange saves it."""
    if all(
        _TYPE.fullmatch(each.texts[each.codes[0]]) and (each.codes == each.codes[0]).sum() == 1
        for each in columns
    ):
        where, _ = columns[0].column.locate(0)
        raise UserError(f"{where} gives the columns' types. Delete it, and any row of roles under it, first.")


def refuse_counts(layout: Layout, actual: Codes, predicted: Codes) -> None:
    """A confusion matrix with one row for each cell, as R's `table` saves it."""
    name = next(filter(_COUNT.fullmatch, layout.header.cells[1:]), "")
    if name and len(set(zip(actual[:10_000], predicted, strict=False))) == len(actual) > 2:
        raise UserError(
            f"{layout.table.name} has one row for each pair of classes, with a count in '{name}'. "
            "Scoring needs one row for each case. For counts, try: quizapp calc f1 tp=40 fp=5 fn=10 tn=45"
        )
