"""Stopping at a cell that cannot be scored. No row is ever left out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quizapp.errors import UserError
from quizapp.files.columns import Column
from quizapp.scoring.classes import Labelled
from quizapp.scoring.numbers import Numbers, is_number, read_numbers
from quizapp.scoring.wording import shown

_NEVER_A_CLASS = {"", "nan", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "---"}
_SELDOM_A_CLASS = {"NA", "N/A", "n/a", "null", "NULL", "?"}
_IF_A_CLASS = " If it is a class, add --task classification."
_LARGEST = 1e60  # The correlation multiplies sums of squares, which must stay finite.


def is_numeric(column: Column) -> bool:
    """Whether at least half of the first cells are numbers."""
    sample = [text for text in column.sample(200) if text]
    return 2 * sum(map(is_number, sample)) >= len(sample)


def numbers_in(column: Column, mark: str | None) -> Numbers:
    """A column in which every cell must be a number."""
    values = read_numbers(column, mark)
    require_numbers(column, values)
    return values


def require_numbers(column: Column, values: Numbers, advice: str = "") -> None:
    if not -_LARGEST < values.min() <= values.max() < _LARGEST:
        bad = ~(np.abs(values) < _LARGEST)
        problem = "is not a number" if np.isnan(values[bad.argmax()]) else "is too large to work with"
        raise _bad_cell(column, bad, problem, advice)


def require_labels(labelled: Labelled, certain: bool) -> None:
    """Refuse the usual marks for a missing value. `certain` means that the user asked for classes."""
    missing = [text.lower() in _NEVER_A_CLASS for text in labelled.texts]
    advice = ""
    if not any(missing) and not certain:
        missing, advice = [text in _SELDOM_A_CLASS for text in labelled.texts], _IF_A_CLASS
    if any(missing):
        raise _bad_cell(labelled.column, np.array(missing)[labelled.codes], "marks a missing value", advice)


def require_shared_words(columns: Sequence[Labelled]) -> None:
    """Among numeric classes, a word is more likely a slip or a unit if only one column or one row has it."""
    for labelled in columns:
        others = {text.casefold() for other in columns if other is not labelled for text in other.texts}
        worded = np.array([not is_number(text) for text in labelled.texts])
        stray = worded & [text.casefold() not in others for text in labelled.texts]
        if worded.any() and worded[labelled.codes].sum() == 1 and len(labelled.codes) > 5:
            stray = worded
        if stray.any():
            raise _bad_cell(labelled.column, stray[labelled.codes], "is not a number", _IF_A_CLASS)


def _bad_cell(column: Column, bad: NDArray[np.bool_], problem: str, advice: str) -> UserError:
    where, text = column.locate(int(bad.argmax()))
    if problem == "is not a number" and is_number(text):
        problem, advice = "could have a decimal comma or a thousands comma", " Add --decimal comma or point."
    fault = f"has '{shown(text)}', which {problem}" if text else "is empty"
    more = f" ({np.count_nonzero(bad) - 1:,} more like it below)" if np.count_nonzero(bad) > 1 else ""
    return UserError(
        f"{where}: column '{shown(column.name)}' {fault}{more}."
        f"{advice if text and advice else ' Correct or delete the row: none is left out for you.'}"
    )
