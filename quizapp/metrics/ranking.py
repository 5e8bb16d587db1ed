"""Scores and thresholds. A case is flagged when its score is at least the threshold."""

from quizapp.formula.quantity import Domain, Mistake, Quantity
from quizapp.metrics.domains import COUNT, COUNTS, LIST, NOT_NEGATIVE, SHARE

_NO_TIES = "ties == 0"

AUC = Quantity(
    "auc",
    "(wins + ties / 2) / pairs",
    symbol="AUC",
    aliases=("roc_auc", "auroc"),
    domain=SHARE,
    undefined="only one class occurs, so there is no pair of a positive and a negative to compare",
    mistakes=(
        Mistake(
            "counted ties as losses",
            "wins / pairs",
            "ties counted as losses: a tied pair counts half.",
            _NO_TIES,
        ),
        Mistake(
            "counted ties as wins",
            "(wins + ties) / pairs",
            "ties counted as wins: a tied pair counts half.",
            _NO_TIES,
        ),
        Mistake(
            "reversed the ranking for AUC",
            "1 - auc",
            "the ranking reversed: count the pairs in which the positive scores higher.",
        ),
        Mistake(
            "used hard labels for AUC",
            "(mean(positive_scores >= 0.5) + mean(negative_scores < 0.5)) / 2",
            "the area after cutting the scores at 0.5: AUC uses the whole ranking, not one threshold.",
        ),
        Mistake(
            "divided by all pairs for AUC",
            "auc * pairs / (n * (n - 1) / 2)",
            "a share of all pairs of cases: count only the pairs of one positive and one negative.",
        ),
        Mistake(
            "took the Gini coefficient for AUC",
            "2 * auc - 1",
            "2 × AUC − 1, the Gini coefficient of credit scoring: lost pairs count 0, not −1.",
        ),
    ),
)

AVERAGE_PRECISION = Quantity(
    "average_precision",
    "sum(precision_at_positives) / len(positive_scores)",
    symbol="AP",
    title="average precision",
    aliases=("ap",),
    domain=SHARE,
    inherits=False,
    words="mean of the precisions at the positives",
    words_only=False,
    undefined="there are no actual positives",
    mistakes=(
        Mistake(
            "averaged precision over every threshold",
            "mean(curve_precision)",
            "the mean precision over every threshold: only thresholds that find a new positive count.",
        ),
        Mistake(
            "did not divide average precision",
            "average_precision * len(positive_scores)",
            "the sum of the precisions: divide by the number of positives.",
        ),
        Mistake(
            "divided average precision by all cases",
            "average_precision * mean(actual)",
            "the sum of the precisions over all cases: divide by the number of positives.",
        ),
        Mistake(
            "took AUC for average precision",
            "auc",
            "the area under the ROC curve: average precision belongs to the precision-recall curve.",
        ),
    ),
)

QUANTITIES = (
    Quantity("score", aliases=("scores", "y_score", "probability", "probabilities"), domain=LIST),
    Quantity("threshold"),
    Quantity(
        "positive_scores",
        "reverse(sort(where(score, binary(actual))))",
        "positives' scores",
        domain=LIST,
        words="positives' scores",
    ),
    Quantity(
        "negative_scores",
        "reverse(sort(where(score, 1 - binary(actual))))",
        "negatives' scores",
        domain=LIST,
        words="negatives' scores",
    ),
    Quantity(
        "wins",
        "sum(count_below(negative_scores, positive_scores))",
        domain=COUNT,
        words="negatives outscored by each positive in turn",
        words_only=False,
    ),
    Quantity(
        "ties",
        "sum(count_equal(negative_scores, positive_scores))",
        domain=COUNT,
        words="pairs of a positive and a negative with equal scores",
    ),
    Quantity(
        "pairs",
        "len(positive_scores) * len(negative_scores)",
        domain=COUNT,
        words="positives × negatives",
        words_only=False,
    ),
    AUC,
    Quantity("cutoffs", "reverse(distinct(score))", "threshold", domain=LIST, words="each distinct score"),
    Quantity("curve_recall", "recall(threshold=cutoffs)", "recall", domain=LIST),
    Quantity("curve_fpr", "fpr(threshold=cutoffs)", "FPR", domain=LIST),
    Quantity("curve_precision", "precision(threshold=cutoffs)", "precision", domain=LIST),
    Quantity(
        "positives_above",
        "len(positive_scores) - count_below(positive_scores, positive_scores)",
        "TP",
        domain=COUNTS,
        words="positives flagged at each positive's score",
    ),
    Quantity(
        "cases_above",
        "len(score) - count_below(score, positive_scores)",
        "flagged",
        domain=COUNTS,
        words="all cases flagged at each positive's score",
    ),
    Quantity("precision_at_positives", "positives_above / cases_above", "precision", domain=LIST),
    AVERAGE_PRECISION,
    Quantity(
        "youden_j",
        "recall + specificity - 1",
        symbol="J",
        title="Youden's J",
        aliases=("youden",),
        domain=Domain(low=-1, high=1),
        mistakes=(
            Mistake("forgot the −1 in Youden's J", "youden_j + 1", "sensitivity + specificity: subtract 1."),
            Mistake(
                "subtracted specificity in Youden's J",
                "recall - specificity",
                "sensitivity − specificity: it is the FPR that is subtracted.",
            ),
            Mistake(
                "took balanced accuracy for Youden's J",
                "balanced_accuracy",
                "balanced accuracy: J is sensitivity + specificity − 1.",
            ),
        ),
    ),
    Quantity("cost_fp", symbol="cost per FP", aliases=("cfp",), domain=NOT_NEGATIVE),
    Quantity("cost_fn", symbol="cost per FN", aliases=("cfn",), domain=NOT_NEGATIVE),
    Quantity(
        "total_cost",
        "fp * cost_fp + fn * cost_fn",
        title="the total cost",
        domain=NOT_NEGATIVE,
        mistakes=(
            Mistake(
                "swapped the two costs",
                "fp * cost_fn + fn * cost_fp",
                "the costs swapped: a false alarm is an FP and a miss is an FN.",
            ),
            Mistake(
                "counted errors, not their cost",
                "fp + fn",
                "the number of errors: multiply each kind by its cost.",
            ),
        ),
    ),
    Quantity(
        "cost_threshold",
        "cost_fp / (cost_fp + cost_fn)",
        symbol="threshold",
        title="the cheapest threshold",
        domain=SHARE,
        undefined="neither error costs anything",
        mistakes=(
            Mistake(
                "swapped the costs in the threshold",
                "1 - cost_threshold",
                "the costs swapped: dear misses lower the threshold, and dear false alarms raise it.",
            ),
            Mistake(
                "gave the threshold as odds",
                "cost_fp / cost_fn",
                "the ratio of the costs: that is the threshold as odds, not as a probability.",
            ),
            Mistake(
                "kept the default threshold",
                "0.5",
                "the default of 0.5: that is cheapest only when both errors cost the same.",
                "cost_fp == cost_fn",
            ),
        ),
    ),
)
