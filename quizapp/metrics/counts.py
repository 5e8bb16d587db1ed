"""The four cells of a confusion matrix, from labels, from scores or from a larger matrix."""

from quizapp.formula.quantity import Domain, Mistake, Quantity
from quizapp.metrics.domains import COUNT, LIST

TP = Quantity("tp", symbol="TP", domain=COUNT)
FP = Quantity("fp", symbol="FP", domain=COUNT)
FN = Quantity("fn", symbol="FN", domain=COUNT)
TN = Quantity("tn", symbol="TN", domain=COUNT)
N = Quantity("n", domain=Domain(low=1, whole=True))


def _from_labels(cell: Quantity, actual: str, predicted: str, *mistakes: Mistake) -> Quantity:
    label = {"positive": 1, "negative": 0}
    formula = f"sum(binary(actual) == {label[actual]} and binary(predicted) == {label[predicted]})"
    return cell.route(formula, *mistakes, words=f"actual {actual}s predicted {predicted}")


def _at_threshold(scores: str, cell: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            f"left ties with the threshold out of {cell}",
            f"{cell} - count_equal({scores}, threshold)",
            "the count with a strict >: a score equal to the threshold is flagged too.",
            harmless=f"count_equal({scores}, threshold) == 0",
        ),
        Mistake(
            f"counted the low scores as {cell}",
            f"count_below({scores}, threshold)",
            "the count of low scores: it is the high scores that are flagged positive.",
        ),
    )


QUANTITIES = (
    Quantity("actual", symbol="y", aliases=("y_true",), domain=LIST),
    Quantity("predicted", symbol="ŷ", aliases=("y_pred", "y_hat"), domain=LIST),
    TP,
    TP.route("diagonal(matrix)[class]", words="this class's diagonal cell"),
    TP.route("diagonal(matrix)", words="the class's diagonal cell"),
    TP.route(
        "len(positive_scores) - count_below(positive_scores, threshold)",
        *_at_threshold("positive_scores", "TP"),
        words="positives that score at least the threshold",
    ),
    _from_labels(
        TP,
        "positive",
        "positive",
        Mistake(
            "counted all right predictions as TP",
            "tp + tn",
            "all right predictions: TP are only the positive ones.",
        ),
        Mistake(
            "counted all flagged cases as TP",
            "tp + fp",
            "all predicted positives: TP are only the true ones.",
        ),
    ),
    FP,
    FP.route("sum(transpose(matrix))[class] - tp", words="other classes' cases predicted as this class"),
    FP.route("sum(transpose(matrix)) - tp", words="other classes' cases predicted as the class"),
    FP.route(
        "len(negative_scores) - count_below(negative_scores, threshold)",
        *_at_threshold("negative_scores", "FP"),
        words="negatives that score at least the threshold",
    ),
    _from_labels(
        FP,
        "negative",
        "positive",
        Mistake("took FN for FP", "fn", "FN: a false positive is predicted positive but actually negative."),
    ),
    FN,
    FN.route("sum(matrix)[class] - tp", words="this class's cases predicted as another"),
    FN.route("sum(matrix) - tp", words="the class's cases predicted as another"),
    FN.route("len(positive_scores) - tp", words="positives that score below the threshold"),
    _from_labels(
        FN,
        "positive",
        "negative",
        Mistake("took FP for FN", "fp", "FP: a false negative is predicted negative but actually positive."),
    ),
    TN,
    TN.route(
        "matrix_total - tp - fp - fn",
        Mistake(
            "took the other diagonal cells for TN",
            "correct - tp",
            "the other diagonal cells: a mix-up between two other classes is a true negative too.",
            harmless="len(matrix) == 2",
        ),
    ),
    TN.route("len(negative_scores) - fp", words="negatives that score below the threshold"),
    _from_labels(
        TN,
        "negative",
        "negative",
        Mistake(
            "counted all negatives as TN", "tn + fp", "all actual negatives: TN leaves out the false alarms."
        ),
    ),
    N,
    N.route("sum(sum(matrix))", words="number of cases"),
    N.route("len(actual)", words="number of cases"),
    N.route("len(sample)", words="number of values"),
    N.route("tp + fp + fn + tn"),
    Quantity("positives", "tp + fn", domain=COUNT),
    Quantity("negatives", "tn + fp", domain=COUNT),
)
