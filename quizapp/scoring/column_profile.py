"""What a sample of a column's cells says about its role."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

from quizapp.files.tables import column_key
from quizapp.scoring.classes import loosely, normalize_number
from quizapp.scoring.column_names import SCORE, classify_name, split_words
from quizapp.scoring.numbers import read_number

_VECTOR = re.compile(r"\[ *[-+\d.e]+([, ]+[-+\d.e]+)+ *\]")
_ROW_NUMBER_NAME = re.compile(r"|unnamed\d+|index|idx|id|row|rowids?|rowindex|inst|no|n")
_ROW_NUMBER_SAMPLE = 30


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """`cells` has one entry for each sampled row, starting with the top rows in order."""

    index: int
    name: str
    cells: Sequence[str]
    is_metadata: bool

    @property
    def role(self) -> str:
        return classify_name(self.name).role

    @property
    def strength(self) -> int:
        return classify_name(self.name).strength

    @cached_property
    def keys(self) -> list[str]:
        """`cells`, with one spelling for `1`, `1.0` and `True`."""
        keys = {cell: loosely(normalize_number(normalize("NFC", cell), ".")) for cell in set(self.cells)}
        return [keys[cell] for cell in self.cells]

    @cached_property
    def classes(self) -> set[str]:
        return set(self.keys) - {""}

    @cached_property
    def values(self) -> list[float]:
        """`cells` as numbers, with NaN for text."""
        values = {cell: read_number(cell, ".") for cell in set(self.cells)}
        return [values[cell] for cell in self.cells]

    @cached_property
    def numbers(self) -> list[float]:
        return [value for value in self.values if not math.isnan(value)]

    @property
    def is_numeric(self) -> bool:
        """Tolerates a few bad cells, which are reported with their line later."""
        return 2 * len(self.numbers) >= sum(map(bool, self.cells)) > 0

    @cached_property
    def has_fractions(self) -> bool:
        return self.is_numeric and not all(value.is_integer() for value in self.numbers)

    @property
    def is_probability(self) -> bool:
        """A column of only 0 and 1 holds classes, unless its name says otherwise."""
        is_score = self.has_fractions or (self.role == SCORE and self.is_numeric)
        return is_score and 0 <= min(self.numbers) <= max(self.numbers) <= 1

    @property
    def is_confidence(self) -> bool:
        """Whether it may be the probability of whichever of two classes was predicted."""
        return self.is_probability and min(self.numbers) >= 0.5

    @property
    def is_vector(self) -> bool:
        return bool(self.classes) and all(map(_VECTOR.fullmatch, self.classes))

    @property
    def is_categorical(self) -> bool:
        """Whether it holds text, or at most two whole numbers. Other whole numbers may be amounts."""
        return not self.is_numeric or (not self.has_fractions and len(set(self.numbers)) <= 2)

    @property
    def is_sequence(self) -> bool:
        """Whether it counts the rows from 0 or 1."""
        top = list(self.cells[:_ROW_NUMBER_SAMPLE])
        return len(top) > 5 and any(top == [str(start + row) for row in range(len(top))] for start in (0, 1))

    @property
    def is_row_id(self) -> bool:
        has_id_name = _ROW_NUMBER_NAME.fullmatch(column_key(self.name)) or split_words(self.name)[-1:] == [
            "id"
        ]
        return bool(has_id_name) or self.is_sequence

    def is_recoding_of(self, other: ColumnProfile) -> bool:
        """Whether the classes of the two columns correspond one to one, as names and their codes do."""
        pairs = set(zip(self.keys, other.keys, strict=True))
        is_one_to_one = len(pairs) == len(set(self.keys)) == len(set(other.keys))
        return is_one_to_one and not self.has_fractions and not other.has_fractions

    def is_comparable_to(self, other: ColumnProfile) -> bool:
        """Whether one of the two columns could be a prediction of the other."""
        if self.is_numeric and other.is_numeric:
            return True
        return not self.classes.isdisjoint(other.classes)

    def is_on_scale_of(self, other: ColumnProfile) -> bool:
        """Whether the typical difference between the columns is within the range of each."""
        errors = [abs(left - right) for left, right in zip(self.values, other.values, strict=True)]
        errors = sorted(error for error in errors if not math.isnan(error))
        if not errors:
            return False
        spread = min(max(column.numbers) - min(column.numbers) for column in (self, other))
        magnitude = min(max(map(abs, column.numbers)) for column in (self, other))
        return errors[len(errors) // 2] <= max(spread, magnitude / 2)
