"""Choose the column of scores, and work out which class it scores."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quizapp.errors import UserError
from quizapp.metrics.encoding import Codes
from quizapp.prose.counting import counted
from quizapp.scoring.class_scores import find_class_scores, is_distribution
from quizapp.scoring.classes import usual_positive
from quizapp.scoring.column_names import (
    PREDICTED,
    SCORE,
    get_qualifiers,
    is_named_against_class,
    is_named_for_class,
)
from quizapp.scoring.column_profile import ColumnProfile
from quizapp.scoring.layout import Layout
from quizapp.scoring.numbers import Numbers
from quizapp.scoring.wording import listing, shown


def find_score_candidates(unused: Sequence[ColumnProfile]) -> list[ColumnProfile]:
    """Return the columns that may hold the positive class's score. Probabilities hide other scores."""
    candidates = [
        column
        for column in unused
        if column.role in (SCORE, PREDICTED) and not column.is_metadata
        if column.has_fractions or (column.role == SCORE and column.is_numeric)
    ]
    probabilities = [column for column in candidates if column.is_probability]
    return [column for column in probabilities if not column.is_confidence] or probabilities or candidates


class ScoreColumns(NamedTuple):
    """The columns that hold neither the actual nor the predicted classes, and the sorted class labels."""

    layout: Layout
    unused: Sequence[ColumnProfile]
    labels: list[str]

    def find_for_class(self, positive: int | None) -> list[ColumnProfile]:
        """Return the columns whose names say that they score the class at index `positive`."""
        groups = find_class_scores(self.unused, self.labels)
        return [group[self.labels[positive]] for group in groups if positive is not None]

    def find_candidates(self, positive: int | None) -> list[ColumnProfile]:
        """Return the columns that may score the class at index `positive`."""
        return self.find_for_class(positive) or [
            column
            for column in find_score_candidates(self.unused)
            if self.identify_class(column) in (None, positive)
        ]

    def choose_column(self, positive: int | None) -> ColumnProfile:
        """Return the one column to derive the predictions from. `positive` is None if it was not given."""
        candidates = find_score_candidates(self.unused)
        class_indexes = [self.identify_class(column) for column in candidates]
        if len(self.labels) == 2 and class_indexes in ([0, 1], [1, 0]) and is_distribution(candidates):
            return candidates[class_indexes.index(choose_default_positive(self.labels, positive))]
        if len(candidates) > 1 and len(self.labels) > 2:
            unscored = [label for index, label in enumerate(self.labels) if index not in class_indexes]
            raise self.layout.unclear(
                "has no predicted classes, and no set of probabilities with a column named for each class"
                f"{f' (none for: {listing(unscored)})' if unscored else ''}. Rename them, or add --predicted."
            )
        if len(candidates) != 1 or (positive is not None and class_indexes[0] not in (None, positive)):
            raise self.layout.build_ambiguity_error([SCORE], candidates)
        return candidates[0]

    def identify_class(self, column: ColumnProfile) -> int | None:
        """Return the index of the class that the name of `column` says it scores, if it says."""
        for group in find_class_scores(self.unused, self.labels):
            for index, label in enumerate(self.labels):
                if group[label] is column:
                    return index
        if (class_number := self._get_class_number(column)) is not None:
            # scikit-learn numbers the classes in sorted order, while people give 1 to the positive class.
            is_certain = len(self.labels) == 2 and class_number < 2 and usual_positive(self.labels) != 0
            return class_number if is_certain else None
        named = [index for index, label in enumerate(self.labels) if is_named_for_class(column.name, label)]
        if named or len(self.labels) != 2:
            return named[0] if len(named) == 1 else None
        if get_qualifiers(column.name) in (["negative"], ["neg"]):
            return 1 - choose_default_positive(self.labels, None)
        is_negated = [is_named_against_class(column.name, label) for label in self.labels]
        return is_negated.index(False) if sum(is_negated) == 1 else None

    def choose_positive(
        self, column: ColumnProfile, scores: Numbers, predicted: Codes | None, positive: int | None
    ) -> int:
        """Return the index of the class that `column` scores. `positive` is the user's choice, if any."""
        table_name, named = self.layout.table.name, self.identify_class(column)
        if positive is not None:
            if named not in (None, positive) and self._get_class_number(column) is None:
                matching = "".join(
                    f", or add --score '{shown(each.name)}'" for each in self.find_for_class(positive)
                )
                raise UserError(
                    f"{table_name}: '{shown(column.name)}' holds the scores of class "
                    f"'{shown(self.labels[named])}', not '{shown(self.labels[positive])}'. "
                    f"Change --positive{matching}."
                )
            return positive
        if named is not None:
            return named
        if len(self.labels) != 2 or self._get_class_number(column) is not None:
            class_count = counted(len(self.labels), "class", "classes")
            raise UserError(
                f"{table_name} has {class_count}: {listing(self.labels, 20)}. "
                f"Add --positive to say which the scores in '{shown(column.name)}' are for."
            )
        usual = usual_positive(self.labels)
        if predicted is None or not 0 < predicted.sum() < len(predicted):
            return choose_default_positive(self.labels, None)
        # The model predicts the class that it scores highly. The actual classes play no part in this.
        separated = find_separated_class(scores, predicted)
        if separated is not None and not is_confidence(scores, 2):
            return separated
        return int(scores[predicted == 1].mean() >= scores[predicted == 0].mean()) if usual is None else usual

    def suggest_options(self, positive: int | None) -> Iterator[str]:
        """Say how to add AUC to a report that has no scores."""
        if positive is None:
            if find_class_scores(self.unused, self.labels):
                yield "For one class's AUC and ROC curve, add --positive."
            return
        candidates = self.find_candidates(positive)
        options = [f"'{shown(column.name)}'" for column in candidates if column.is_probability]
        if options and (len(self.labels) == 2 or self.identify_class(candidates[0]) == positive):
            yield f"For AUC and the ROC curve, add --score {' or '.join(options[:4])}."

    def _get_class_number(self, column: ColumnProfile) -> int | None:
        """Return the 1 of `prob_1`, if the columns count the classes from 0 and the labels do not."""
        qualifiers = get_qualifiers(column.name)
        if len(qualifiers) != 1 or not qualifiers[0].isdecimal() or "0" in self.labels:
            return None
        if self.labels == ["-1", "1"] and qualifiers == ["1"]:
            return 1
        counts_from_zero = any(get_qualifiers(other.name) == ["0"] for other in self.unused if other.role)
        return int(qualifiers[0]) if counts_from_zero or qualifiers[0] not in self.labels else None


def choose_default_positive(labels: Sequence[str], positive: int | None) -> int:
    """Return `positive` if given, or else the index of the usual one of two classes, or of the last."""
    if positive is None:
        positive = usual_positive(labels)
    return 1 if positive is None else positive


def find_separated_class(scores: Numbers, predicted: Codes) -> int | None:
    """Return the one of two predicted classes that has all the highest scores, if one has."""
    is_second = predicted.astype(bool)
    for index, high, low in ((1, is_second, ~is_second), (0, ~is_second, is_second)):
        if scores.min(where=high, initial=np.inf) > scores.max(where=low, initial=-np.inf):
            return index
    return None


def is_confidence(scores: Numbers, class_count: int) -> bool:
    """Whether every score could be the highest of `class_count` probabilities."""
    return bool(1 / class_count <= scores.min() and scores.max() <= 1)
