"""Groups of columns with one score for each class, such as `prob_cat`, `prob_dog` and `prob_bird`."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from unicodedata import normalize

from quizapp.scoring.classes import loosely, normalize_number
from quizapp.scoring.column_names import PREDICTED, SCORE
from quizapp.scoring.column_profile import ColumnProfile

type ClassScores = dict[str, ColumnProfile]
"""The column of each class label, in file order."""

_MAX_TEMPLATES = 100
_ROUNDING_ERROR = 0.005  # For each probability, if it was rounded to two decimal places.


def find_class_scores(columns: Sequence[ColumnProfile], labels: Collection[str]) -> list[ClassScores]:
    """Return each group of `columns` whose names differ only by class, and that covers all of `labels`.

    Groups of probabilities hide those of other scores. A group can include classes that `labels` lacks.
    """
    probabilities, others = [], []
    for known, extra in _match_names(columns, labels):
        for group in (known | extra, known):
            if is_distribution(list(group.values())):
                probabilities.append(dict(sorted(group.items(), key=lambda item: item[1].index)))
                break
        else:
            if not extra and _is_raw_scores(known):
                others.append(known)
    return probabilities or others


def _match_names(
    columns: Sequence[ColumnProfile], labels: Collection[str]
) -> Iterator[tuple[ClassScores, ClassScores]]:
    """For each name template, yield the columns of `labels`, and the other columns that match it."""
    by_name = {_normalize_name(column.name): column for column in columns}
    keys = {label: _normalize_name(normalize_number(label, ".")) for label in labels}
    if not keys or not all(keys.values()):
        return
    spellings = [keys]
    if set(keys.values()) <= {"0", "1"}:
        spellings.append({label: str(key == "1").lower() for label, key in keys.items()})
    elif (coded := {label: loosely(key) for label, key in keys.items()}) != keys:
        spellings.append(coded)
    for spelling in spellings:
        longest = max(spelling.values(), key=len)
        templates = (name.rpartition(longest) for name in by_name if longest in name)
        for prefix, _, suffix in islice(templates, _MAX_TEMPLATES):
            names = {prefix + key + suffix: label for label, key in spelling.items()}
            if len(names) < len(labels) or not names.keys() <= by_name.keys():
                continue
            known = {names[name]: column for name, column in by_name.items() if name in names}
            extra = {
                name.removeprefix(prefix).removesuffix(suffix): column
                for name, column in by_name.items()
                if name not in names and name.startswith(prefix) and name.endswith(suffix)
                if column.is_probability
            }
            yield known, extra


@lru_cache(maxsize=10_000)
def _normalize_name(name: str) -> str:
    """R rewrites `Iris-setosa` as `Iris.setosa`, and pandas writes the class 1 as `1.0`."""
    return re.sub(r"(?<=\d)\.0\b|[ ._]|(?<=[^\W_])-", "", normalize("NFC", name).casefold())


def is_distribution(columns: Sequence[ColumnProfile]) -> bool:
    """Whether each row sums to 1 or 100. One-hot encoded features do too, so those need a name."""
    if len(columns) < 2 or not all(column.is_numeric and min(column.numbers) >= 0 for column in columns):
        return False
    if not any(column.has_fractions or column.role in (SCORE, PREDICTED) for column in columns):
        return False
    totals = [sum(row) for row in zip(*(column.values for column in columns), strict=True)]
    totals = [total for total in totals if not math.isnan(total)]
    tolerance = _ROUNDING_ERROR * len(columns) + 1e-9
    return any(all(abs(total / whole - 1) <= tolerance for total in totals) for whole in (1, 100))


def _is_raw_scores(group: ClassScores) -> bool:
    """Logits and one-vs-rest scores have no fixed sum. But `pred_0` and `pred_1` may be two models."""
    return len(group) > 1 and all(
        column.has_fractions
        and column.role in (SCORE, PREDICTED)
        and (not label.isdigit() or "logit" in column.name.casefold())
        for label, column in group.items()
    )
