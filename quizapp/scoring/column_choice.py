"""Choose the columns to score from their names and values, or stop and list the candidates."""

from collections.abc import Sequence
from itertools import product

from quizapp.files.tables import column_key
from quizapp.scoring.class_scores import ClassScores, find_class_scores
from quizapp.scoring.column_names import (
    ACTUAL,
    DERIVED,
    PREDICTED,
    SCORE,
    STRONG,
    WEAK,
    get_qualifiers,
    split_words,
)
from quizapp.scoring.column_profile import ColumnProfile
from quizapp.scoring.layout import Layout
from quizapp.scoring.request import REGRESSION, Request
from quizapp.scoring.score_choice import find_score_candidates

type Columns = Sequence[ColumnProfile]

_MAX_CANDIDATES = 200  # Bounds the pairwise comparisons in a very wide table.
_MAX_CLASS_CODES = 20


def choose_columns(layout: Layout, request: Request) -> dict[str, ColumnProfile]:
    """Return the column of each role. With `ACTUAL` alone, the predictions are scores still to be chosen."""
    return _ColumnChooser(layout, request).choose_all()


class _ColumnChooser:
    def __init__(self, layout: Layout, request: Request) -> None:
        self.layout = layout
        self.is_regression = request.get_task() == REGRESSION
        self.has_threshold = request.threshold is not None
        names = {ACTUAL: request.actual, PREDICTED: request.predicted, SCORE: request.score}
        self.given = {
            role: layout.profiles[layout.place(name)] for role, name in names.items() if name is not None
        }
        if ACTUAL in self.given and list(self.given.values()).count(self.given[ACTUAL]) > 1:
            raise layout.unclear("cannot be scored by comparing a column with itself.")
        self.unused = [column for column in layout.profiles if column not in self.given.values()]
        self.scores = [self.given[SCORE]] if SCORE in self.given else find_score_candidates(self.unused)

    def choose_all(self) -> dict[str, ColumnProfile]:
        actuals = self.find_named(ACTUAL)
        predictions = self.drop_scores(self.find_named(PREDICTED), actuals)
        actuals = (
            self.find_namesakes(predictions, actuals) or actuals or self.find_unnamed_actual(predictions)
        )
        predictions = self.drop_scores(predictions, actuals)
        if predictions:
            actual, predicted = self.choose_pair(actuals, predictions)
            self.check_actual(actual, predicted)
            is_replaceable = PREDICTED not in self.given and not predicted.has_fractions
            if self.has_threshold and is_replaceable and self.scores:
                return {**self.given, ACTUAL: actual}  # The user's threshold replaces the model's own.
            return {**self.given, ACTUAL: actual, PREDICTED: predicted}
        if all(column.is_recoding_of(actuals[0]) and column.is_categorical for column in actuals):
            with_scores = [column for column in actuals if self.find_score_groups(column)]
            actuals = with_scores[:1] or [column for column in actuals if column.is_numeric] or actuals
        actual = self.require_one(ACTUAL, actuals)
        chosen = {**self.given, ACTUAL: actual}
        if unnamed := self.find_unnamed_predicted(actual):
            chosen[PREDICTED] = unnamed
        return chosen

    def require_one(self, role: str, candidates: Columns) -> ColumnProfile:
        if len(candidates) != 1:
            raise self.layout.build_ambiguity_error([role], candidates)
        return candidates[0]

    def find_score_groups(self, actual: ColumnProfile) -> list[ClassScores]:
        if actual.has_fractions or self.is_regression:
            return []
        return find_class_scores(
            [each for each in self.layout.profiles if each is not actual], actual.classes
        )

    def find_named(self, role: str) -> Columns:
        """Return the columns with the strongest names for `role`, and their named recodings."""
        if role in self.given:
            return [self.given[role]]
        named = [column for column in self.unused if column.role == role]
        if role == PREDICTED:
            named = [column for column in named if not column.is_metadata] or self.find_orange_models()
        else:
            if len(self.unused) > 2:  # SAS numbers its rows under `Obs`.
                named = [column for column in named if not (column.name == "Obs" and column.is_sequence)]
            named = [column for column in named if not column.is_metadata] or [
                column for column in named if column_key(column.name) != "classweight"
            ]
        strength = max((column.strength for column in named), default=0)
        strongest = [column for column in named if column.strength == strength]
        if len(named) > _MAX_CANDIDATES:
            return strongest
        return [
            column for column in named if column in strongest or any(map(column.is_recoding_of, strongest))
        ]

    def find_orange_models(self) -> list[ColumnProfile]:
        """Orange names the predictions after the model, as `kNN`, and its probabilities as `kNN (cat)`."""
        stems = {column.name.rpartition(" (")[0] for column in self.unused if column.name.endswith(")")}
        return [
            column
            for column in self.unused
            if column.name in stems and column.name and not column.has_fractions
        ]

    def drop_scores(self, predictions: Columns, actuals: Columns) -> Columns:
        """Remove from `predictions` the columns that hold scores, since tools name both alike."""
        if PREDICTED in self.given:
            return predictions
        predictions = [column for column in predictions if not column.is_vector]
        if self.is_regression:
            return predictions
        for actual in actuals[:_MAX_CANDIDATES]:
            for group in self.find_score_groups(actual):
                predictions = [column for column in predictions if column not in group.values()]
        classes = [column for column in predictions if not column.has_fractions]
        is_categorical = bool(actuals) and all(column.is_categorical for column in actuals)
        if SCORE in self.given or (is_categorical and any(column.is_probability for column in self.scores)):
            actual_classes = {label for column in actuals for label in column.classes}
            # A weak name, such as `model`, counts only if its column holds the classes.
            return [
                column
                for column in classes
                if column.strength != WEAK or not actuals or column.classes <= actual_classes
            ]
        if classes and not any(column.has_fractions for column in actuals):
            return [column for column in predictions if not column.is_probability]
        return predictions

    def find_namesakes(self, predictions: Columns, actuals: Columns) -> Columns:
        """`price` beside `predicted_price` is the target, even if there is also `real_estate_tax`."""
        if ACTUAL in self.given or len(predictions) != 1:
            return []
        qualifiers = get_qualifiers(predictions[0].name)
        if not qualifiers or any(get_qualifiers(column.name) in ([], qualifiers) for column in actuals):
            return []
        return [column for column in self.find_unnamed(predictions) if split_words(column.name) == qualifiers]

    def find_unnamed(self, used: Columns) -> list[ColumnProfile]:
        return [
            column
            for column in self.unused
            if column not in used and column.role != DERIVED and not column.is_row_id and column.classes
            if not (column.role == SCORE and column.strength == STRONG)
        ]

    def find_unnamed_actual(self, predictions: Columns) -> Columns:
        candidates = [column for column in self.find_unnamed(predictions) if column.role != PREDICTED]
        discrete = [column for column in candidates if not column.has_fractions]
        if len(discrete) <= _MAX_CANDIDATES:
            with_scores = [column for column in discrete if self.find_score_groups(column)]
            if with_scores:
                return [self.require_one(ACTUAL, with_scores)]
        binary = [column for column in discrete if len(column.classes) <= 2]
        binary = [column for column in binary if len(column.classes) == 2] or binary
        if not predictions:
            if not self.scores:
                raise self.layout.build_ambiguity_error([ACTUAL, PREDICTED], [])
            return [self.require_one(ACTUAL, candidates if self.is_regression else binary)]
        if all(column.is_probability for column in predictions) and binary:
            candidates = [column for column in candidates if column in binary or column.is_probability]
            return [self.require_one(ACTUAL, candidates)]
        return [self.choose_counterpart(ACTUAL, predictions, candidates)]

    def find_unnamed_predicted(self, actual: ColumnProfile) -> ColumnProfile | None:
        """Return None if the predictions are to be derived from scores."""
        candidates = self.find_unnamed([actual])
        if self.is_regression and self.scores:
            return self.require_one(PREDICTED, self.scores)
        if self.find_score_groups(actual):
            return None
        if not self.scores:
            if actual.has_fractions and actual.name == "Label" and ACTUAL not in self.given:
                raise self.layout.build_ambiguity_error([ACTUAL], [actual, *candidates])  # PyCaret 2
            if actual.is_categorical:
                candidates = [column for column in candidates if not column.is_metadata]
            return self.choose_counterpart(PREDICTED, [actual], candidates)
        class_count = len(actual.classes)
        twins = [column for column in candidates if column.classes == actual.classes and class_count > 1]
        needs_classes = class_count > 2 or all(column.is_confidence for column in self.scores)
        if twins and ACTUAL not in self.given and actual.strength == WEAK:
            # PyCaret 2 calls its predictions `Label`, and its confidence in them `Score`.
            if needs_classes or any(_is_thresholded(actual, column) for column in self.scores):
                raise self.layout.build_ambiguity_error([ACTUAL], [actual, *twins])
        elif twins and needs_classes:
            return self.require_one(PREDICTED, [column for column in twins if column.role] or twins)
        return None

    def choose_counterpart(self, role: str, known: Columns, candidates: Columns) -> ColumnProfile:
        """Choose, by its values, the one of `candidates` that `known` predicts or is predicted by."""
        other = next((column for column in known if not column.is_numeric), known[0])
        comparable = [column for column in candidates if column.is_comparable_to(other)]
        if not other.is_numeric:
            return self.require_one(role, comparable)
        if other.is_categorical and role == ACTUAL:
            # The codes 0 and 1 may stand for the classes of any two-valued column.
            comparable = [column for column in candidates if len(column.classes) == 2] or comparable
        words = set(split_words(other.name))
        namesakes = [column for column in comparable if set(split_words(column.name)) < words]
        column = self.require_one(role, namesakes or comparable)
        if not column.is_on_scale_of(other):
            raise self.layout.build_ambiguity_error([role], [column])
        return column

    def choose_pair(self, actuals: Columns, predictions: Columns) -> tuple[ColumnProfile, ColumnProfile]:
        """Names are preferred to their codes, and codes are used if only they are comparable."""
        all_pairs = product(actuals[:_MAX_CANDIDATES], predictions[:_MAX_CANDIDATES])
        pairs = [(actual, predicted) for actual, predicted in all_pairs if actual.is_comparable_to(predicted)]
        if text_pair := next((pair for pair in pairs if not pair[0].is_numeric), None):
            pairs = [pair for pair in pairs if not _is_coded_copy(pair, text_pair)]
        if pairs:
            actuals, predictions = (list(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
        return self.require_one(ACTUAL, actuals), self.require_one(PREDICTED, predictions)

    def check_actual(self, actual: ColumnProfile, predicted: ColumnProfile) -> None:
        """Stop if `actual` may be a feature, as a passenger's `class` is, and another fits better."""
        if ACTUAL in self.given or (actual.strength == STRONG and not get_qualifiers(actual.name)):
            return
        rivals = []
        if predicted.has_fractions or len(predicted.classes) > _MAX_CLASS_CODES:
            if actual.is_numeric and predicted.is_numeric and not actual.is_on_scale_of(predicted):
                others = self.find_unnamed([actual, predicted])
                rivals = [column for column in others if column.is_on_scale_of(predicted)]
        elif actual.classes != predicted.classes and len(predicted.classes) > 1:
            others = self.find_unnamed([actual, predicted])
            rivals = [column for column in others if column.classes == predicted.classes]
        if rivals := [column for column in rivals if column.role not in (PREDICTED, SCORE)]:
            raise self.layout.build_ambiguity_error([ACTUAL], [actual, *rivals])


def _is_coded_copy(pair: Columns, text_pair: Columns) -> bool:
    return pair[0].is_numeric and all(map(ColumnProfile.is_recoding_of, pair, text_pair, strict=True))


def _is_thresholded(classes: ColumnProfile, scores: ColumnProfile) -> bool:
    """Whether the class of every sampled row follows from its score."""
    return len({(key, score >= 0.5) for key, score in zip(classes.keys, scores.values, strict=True)}) == 2
