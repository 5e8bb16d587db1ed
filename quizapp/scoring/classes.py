"""Two columns of text as classes: which spellings are one class, and which class is positive."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from quizapp.errors import UserError, did_you_mean
from quizapp.files.columns import Column
from quizapp.metrics.encoding import Codes, encode
from quizapp.metrics.reports import CLASS_LIMIT
from quizapp.scoring.numbers import read_number
from quizapp.scoring.wording import listing, shown

_TRUTH_VALUES = {  # A spreadsheet saves these in its own language.
    **dict.fromkeys(("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), "1"),
    **dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar"), "0"),
}
_POSITIVE = {"1", "yes", "y", "t", "positive", "pos", "p", "+", "spam", "fraud", "malignant", "ja", "oui"}
_NEGATIVE = re.compile(r"0|-1|-|n|neg|negative|none|normal|healthy|benign|ham|(no|not|non)([\W_].*)?")


@dataclass(frozen=True)
class Labelled:
    """A column as its distinct texts, and for each row the position of its text among them."""

    column: Column
    texts: list[str]
    codes: Codes


def read_labels(column: Column) -> Labelled:
    positions: dict[str, int] = {}
    parts = []
    for cells in column.blocks:
        distinct, codes = encode(cells)
        texts = (normalize("NFC", cell.decode().strip()) for cell in distinct)  # macOS stores é as two.
        known = [positions.setdefault(text, len(positions)) for text in texts]
        if len(positions) > CLASS_LIMIT:
            raise UserError(
                f"{column.table.name}: column '{shown(column.name)}' has over {CLASS_LIMIT:,} different "
                "values, which is too many classes. Is it the right column?"
            )
        parts.append(np.array(known, np.intp)[codes])
    return Labelled(column, list(positions), np.concatenate(parts))


def shared_classes(columns: Sequence[Labelled], mark: str | None) -> tuple[list[str], list[Codes]]:
    """The sorted classes of all columns together, and each column as positions among them.

    `1` and `1.0`, or `Yes` and `yes`, are one class, unless one column itself tells such spellings apart.
    """

    def by_value(text: str) -> str:
        return normalize_number(text, mark)

    def by_value_and_letters(text: str) -> str:
        return loosely(by_value(text))

    spellings: list[Callable[[str], str]] = [by_value_and_letters, by_value, loosely, str]
    key = next(
        key for key in spellings if all(len(set(map(key, each.texts))) == len(each.texts) for each in columns)
    )
    names = {key(text): text for each in reversed(columns) for text in each.texts}
    if key in (by_value, by_value_and_letters):  # Tidy 1.0 to 1, but leave a code such as 007 as it is.
        names = {found: text if text.isalnum() else by_value(text) for found, text in names.items()}
    order = sorted(names, key=lambda found: _natural(names[found], mark))
    position = {found: place for place, found in enumerate(order)}
    codes = [np.array([position[key(text)] for text in each.texts], np.intp)[each.codes] for each in columns]
    return [names[found] for found in order], codes


def lookalikes(labels: Sequence[str]) -> list[str]:
    """Words that differ only in case or punctuation. Single letters often differ so on purpose."""
    groups: dict[str, list[str]] = {}
    for label in labels:
        groups.setdefault(normalize("NFKC", label).casefold().strip(".*'\" "), []).append(label)
    return next((group for key, group in groups.items() if len(group) > 1 and len(key) > 1), [])


def loosely(label: str) -> str:
    """A label without its letter case, and with True and False as 1 and 0."""
    return _TRUTH_VALUES.get(label.casefold(), label.casefold())


def find_class(wanted: str, labels: Sequence[str]) -> int:
    """The class that the user means by `wanted`."""
    if wanted in labels:
        return labels.index(wanted)
    keys = [loosely(normalize_number(label, ".")) for label in labels]
    if keys.count(key := loosely(normalize_number(wanted, "."))) == 1:
        return keys.index(key)
    raise UserError(
        f"There is no class '{shown(wanted)}'.{did_you_mean(wanted, labels)} "
        f"The classes are: {listing(labels, 20)}."
    )


def usual_positive(labels: Sequence[str]) -> int | None:
    """Which of two classes is positive by its name, as `yes` is beside `no`, and `sick` beside `not sick`."""
    names = [loosely(re.sub(r"^\d+:", "", label)) for label in labels]  # Weka writes 1:yes.
    leaning = [(name in _POSITIVE) - bool(_NEGATIVE.fullmatch(name)) for name in names]
    return None if leaning[0] == leaning[1] else leaning.index(max(leaning))


def normalize_number(text: str, mark: str | None) -> str:
    value = read_number(text, mark)
    if math.isnan(value) or abs(value) >= 1e15:  # Long ids would lose digits.
        return text
    return str(int(value)) if value.is_integer() else repr(value)


def _natural(label: str, mark: str | None) -> tuple[float, list[str], str]:
    """Numbers by value, then texts by letter, with `class 2` before `class 10`."""
    value = read_number(label, mark)
    parts = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", label.casefold())]
    return math.inf if math.isnan(value) else value, parts, label
