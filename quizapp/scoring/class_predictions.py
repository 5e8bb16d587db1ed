"""A classifier's predictions: the classes, the positive class, and its scores."""

from typing import NamedTuple

import numpy as np

from quizapp.errors import UserError
from quizapp.metrics.encoding import Codes
from quizapp.scoring import cells, strays
from quizapp.scoring.class_scores import ClassScores, find_class_scores
from quizapp.scoring.classes import Labelled, find_class, lookalikes, read_labels, shared_classes
from quizapp.scoring.column_names import ACTUAL, PREDICTED, SCORE
from quizapp.scoring.numbers import Numbers, is_number
from quizapp.scoring.request import CLASSIFICATION, Request
from quizapp.scoring.score_choice import (
    ScoreColumns,
    choose_default_positive,
    find_separated_class,
    is_confidence,
)
from quizapp.scoring.selection import Selection, Source
from quizapp.scoring.wording import listing, shown


class Classes(NamedTuple):
    """`actual`, `predicted` and `positive` are indexes into `labels`."""

    source: Source
    labels: list[str]
    actual: Codes
    predicted: Codes
    positive: int | None
    scores: Numbers | None
    threshold: float | None


def read_classes(selection: Selection, request: Request) -> Classes:
    layout, profiles = selection.layout, selection.profiles
    labelled = _read_label_columns(selection, request)
    unused = [each for each in layout.profiles if each not in (profiles[ACTUAL], profiles.get(PREDICTED))]
    group = (
        {}
        if PREDICTED in profiles
        else _choose_group(selection, find_class_scores(unused, labelled[0].texts))
    )
    # Two probabilities are thresholded instead, so that a tie is positive, as it is with one.
    is_thresholded = len(group) == 2 and (
        request.threshold is not None or all(column.is_probability for column in group.values())
    )
    if group:
        labelled.append(_predict_highest(selection, group))
    labels, codes = _merge_labels(labelled, selection, request)
    if group and (is_thresholded or request.threshold is not None):
        codes.pop()
    elif group:
        names = listing([column.name for column in group.values()])
        selection.notes.append(f"Each prediction is the class with the highest score among: {names}.")

    score_columns = ScoreColumns(layout, unused, labels)
    positive = None if request.positive is None else find_class(request.positive, labels)
    if SCORE not in profiles:
        _add_scores(selection, score_columns, positive, has_predictions=len(codes) == 2)
    scores = threshold = None
    if SCORE in profiles:
        scores = cells.numbers_in(selection.columns[SCORE], selection.mark)
        predicted = codes[1] if len(codes) == 2 else None
        positive = score_columns.choose_positive(profiles[SCORE], scores, predicted, positive)
        if predicted is None:
            threshold = _choose_threshold(labels, scores, selection, request)
            codes.append(np.where(scores >= threshold, positive, 1 - positive))
        elif score_columns.identify_class(profiles[SCORE]) is None:
            scores = _convert_confidence(scores, predicted, positive, len(labels), selection)
    else:
        positive = choose_default_positive(labels, positive) if len(labels) == 2 else positive
        selection.notes += score_columns.suggest_options(positive)
    strays.refuse_counts(layout, *codes)
    return Classes(selection.get_source(), labels, codes[0], codes[1], positive, scores, threshold)


def _read_label_columns(selection: Selection, request: Request) -> list[Labelled]:
    labelled = [
        read_labels(selection.columns[role]) for role in (ACTUAL, PREDICTED) if role in selection.columns
    ]
    certain = request.task == CLASSIFICATION
    for each in labelled:
        cells.require_labels(each, certain)
    strays.refuse_repeated_header(labelled)
    strays.refuse_type_row(labelled)
    if not certain and all(cells.is_numeric(each.column) for each in labelled):
        cells.require_shared_words(labelled)
    return labelled


def _choose_group(selection: Selection, groups: list[ClassScores]) -> ClassScores:
    """Return the per-class scores that the predictions follow from, or {} if there are none."""
    if score := selection.profiles.get(SCORE):
        groups = [group for group in groups if score in group.values()]
    if len(groups) > 1:
        candidates = [column for group in groups for column in group.values()]
        raise selection.layout.build_ambiguity_error([SCORE], candidates)
    return groups[0] if groups else {}


def _predict_highest(selection: Selection, group: ClassScores) -> Labelled:
    """Predict the class with the highest score. A tie goes to the first column, as with `np.argmax`."""
    first, *rest = selection.read_columns(*group.values())
    highest = cells.numbers_in(first, selection.mark)
    codes = np.zeros(len(highest), np.intp)
    for index, column in enumerate(rest, 1):
        scores = cells.numbers_in(column, selection.mark)
        codes[scores > highest] = index
        np.maximum(highest, scores, out=highest)
    return Labelled(first, list(group), codes)


def _merge_labels(
    labelled: list[Labelled], selection: Selection, request: Request
) -> tuple[list[str], list[Codes]]:
    labels, codes = shared_classes(labelled, selection.mark)
    if PREDICTED in selection.columns:
        _require_same_coding(labelled, labels, codes, request)
    if alike := lookalikes(labels):
        selection.notes.append(f"These look alike, but count as different classes: {listing(alike)}.")
    if labels in (["0"], ["1"]):  # Three rows of 0,0 are three true negatives.
        return ["0", "1"], [each + int(labels[0]) for each in codes]
    return labels, codes


def _require_same_coding(
    labelled: list[Labelled], labels: list[str], codes: list[Codes], request: Request
) -> None:
    """Stop at names against codes, codes from 1 against codes from 0, or −1 and 1 against 0 and 1."""
    class_counts = [len(each.texts) for each in labelled]
    advice = "Give two columns that are coded alike with --actual and --predicted"
    if len(labels) > 2 and len(labels) == sum(class_counts):
        problem = "share no class"
    elif request.task is None and class_counts == [len(labels) - 1] * 2 and _are_offset(labels, codes):
        problem = "seem to number their classes differently"
        advice += ", or add --task classification if these are"
    else:
        return
    first, second = (f"'{shown(each.column.name)}' has {listing(sorted(each.texts), 4)}" for each in labelled)
    raise UserError(
        f"{labelled[0].column.table.name}: the columns {problem}. {first}, but {second}. {advice}."
    )


def _are_offset(labels: list[str], codes: list[Codes]) -> bool:
    if len(labels) < 3 or not all(map(is_number, labels)):
        return False
    missing = {labels[int(np.bincount(each, minlength=len(labels)).argmin())] for each in codes}
    return missing == {"0", labels[-1]} or (missing == {"-1", "0"} and len(labels) == 3)


def _add_scores(
    selection: Selection, score_columns: ScoreColumns, positive: int | None, has_predictions: bool
) -> None:
    """Select a column of scores, if the predictions need one or one is named for the `positive` class."""
    is_binary = len(score_columns.labels) == 2
    if is_binary and PREDICTED not in selection.profiles:
        named = score_columns.find_for_class(choose_default_positive(score_columns.labels, positive))
    else:
        named = score_columns.find_for_class(positive)
    if len(named) == 1:
        selection.add_column(SCORE, named[0])
    elif not has_predictions:
        selection.add_column(SCORE, score_columns.choose_column(positive))


def _choose_threshold(labels: list[str], scores: Numbers, selection: Selection, request: Request) -> float:
    column = selection.columns[SCORE]
    start = f"{column.table.name} has scores in '{shown(column.name)}' but no predicted classes"
    if len(labels) != 2:
        raise UserError(
            f"{start}. A threshold can give those for two classes, and it has {len(labels)}. Add --predicted."
        )
    if request.threshold is not None:
        return request.threshold
    if scores.min() < 0 or scores.max() > 1:
        raise UserError(
            f"{start}. They are not probabilities, so add --threshold with the lowest score that counts as "
            "positive. If they are predicted amounts, add --task regression."
        )
    if scores.min() >= 0.5 and "confidence" in column.name.casefold():
        raise UserError(
            f"{start}. None is below 0.5, so they may be the confidence in whichever class was predicted. "
            "Add --predicted, or --threshold if they are the positive class's."
        )
    return 0.5


def _convert_confidence(
    scores: Numbers, predicted: Codes, positive: int, class_count: int, selection: Selection
) -> Numbers:
    """PyCaret and Weka write the probability of the predicted class. AUC needs the positive class's."""
    is_positive = predicted == positive
    if not is_confidence(scores, class_count) or is_positive.all():
        return scores
    if class_count == 2 and len(scores) >= 20 and find_separated_class(scores, predicted) == positive:
        return scores  # The positive class's probabilities, cut at a threshold above 0.5.
    name = shown(selection.columns[SCORE].name)
    subject = f"'{name}' holds the confidence in whichever class was predicted"
    if class_count > 2:
        raise UserError(
            f"{selection.layout.table.name}: {subject}. AUC needs the positive class's score in every row: "
            "give its column with --score."
        )
    selection.notes.append(f"{subject}, so 1 − '{name}' was used where that class is negative.")
    return np.where(is_positive, scores, 1 - scores)
