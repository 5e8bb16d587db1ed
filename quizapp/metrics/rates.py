"""Shares of a confusion matrix."""

from quizapp.formula.quantity import Mistake, Quantity
from quizapp.metrics.domains import SHARE

_ZERO_ELSEWHERE = "(scikit-learn reports 0 by convention)"

ACCURACY = Quantity(
    "accuracy",
    "(tp + tn) / n",
    aliases=("acc",),
    domain=SHARE,
    undefined="there are no cases",
    mistakes=(
        Mistake(
            "took the error rate for accuracy",
            "(fp + fn) / n",
            "the error rate: you counted the wrong predictions.",
        ),
        Mistake(
            "left TN out of accuracy",
            "tp / n",
            "TP over all cases: true negatives are right predictions too.",
        ),
        Mistake(
            "took balanced accuracy for accuracy",
            "balanced_accuracy",
            "balanced accuracy: plain accuracy weights every case equally, not every class.",
        ),
        Mistake(
            "gave accuracy as odds",
            "(tp + tn) / (fp + fn)",
            "right predictions over wrong ones: accuracy divides by all cases.",
        ),
        Mistake(
            "added a row, not the diagonal",
            "prevalence",
            "the share of actual positives: the right predictions lie on the diagonal, TP + TN.",
        ),
    ),
)

PRECISION = Quantity(
    "precision",
    "tp / (tp + fp)",
    aliases=("ppv", "positive_predictive_value"),
    domain=SHARE,
    undefined=f"nothing was predicted positive {_ZERO_ELSEWHERE}",
    mistakes=(
        Mistake(
            "took recall for precision",
            "recall",
            "recall: you divided by the actual positives, not the predicted ones.",
        ),
        Mistake("took NPV for precision", "npv", "NPV: you treated the other class as positive."),
        Mistake(
            "divided by all cases for precision",
            "tp / n",
            "TP over all cases: divide by the predicted positives only.",
        ),
        Mistake(
            "took the false discovery rate for precision",
            "1 - precision",
            "the false discovery rate: you put the false alarms on top, not the true positives.",
        ),
        Mistake(
            "took accuracy for precision",
            "accuracy",
            "accuracy: precision looks only at the predicted positives.",
        ),
    ),
)

RECALL = Quantity(
    "recall",
    "tp / (tp + fn)",
    aliases=("sensitivity", "tpr", "true_positive_rate", "hit_rate"),
    domain=SHARE,
    undefined=f"there are no actual positives {_ZERO_ELSEWHERE}",
    mistakes=(
        Mistake(
            "took precision for recall",
            "tp / (tp + fp)",
            "precision: you divided by the predicted positives, not the actual ones.",
        ),
        Mistake(
            "took specificity for recall",
            "specificity",
            "specificity: you treated the other class as positive.",
        ),
        Mistake(
            "divided by the right predictions for recall",
            "tp / (tp + tn)",
            "TP's share of the right predictions: divide by the actual positives, TP + FN.",
        ),
        Mistake(
            "counted both errors in recall",
            "tp / (tp + fp + fn)",
            "TP over TP and both errors: false positives play no part in recall.",
        ),
        Mistake(
            "took the miss rate for recall",
            "fnr",
            "the miss rate: you put the missed positives on top, not the found ones.",
        ),
        Mistake(
            "divided by all cases for recall",
            "tp / n",
            "TP over all cases: divide by the actual positives only.",
        ),
    ),
)

SPECIFICITY = Quantity(
    "specificity",
    "tn / (tn + fp)",
    aliases=("tnr", "true_negative_rate"),
    domain=SHARE,
    undefined="there are no actual negatives",
    mistakes=(
        Mistake(
            "took sensitivity for specificity",
            "recall",
            "sensitivity: specificity is about the actual negatives.",
        ),
        Mistake(
            "took NPV for specificity",
            "npv",
            "NPV: you divided by the predicted negatives, not the actual ones.",
        ),
        Mistake(
            "took precision for specificity",
            "precision",
            "precision: specificity is about the actual negatives.",
        ),
        Mistake(
            "took the FPR for specificity",
            "fpr",
            "the false positive rate: you put the false alarms on top, not the true negatives.",
        ),
        Mistake(
            "took the miss rate for specificity",
            "fnr",
            "the miss rate: that is about the actual positives, not the negatives.",
        ),
        Mistake(
            "put TP on top in specificity",
            "tp / (tn + fp)",
            "TP over the actual negatives: TN belongs on top.",
        ),
    ),
)

NPV = Quantity(
    "npv",
    "tn / (tn + fn)",
    symbol="NPV",
    aliases=("negative_predictive_value",),
    domain=SHARE,
    undefined="nothing was predicted negative",
    mistakes=(
        Mistake(
            "took specificity for NPV",
            "specificity",
            "specificity: you divided by the actual negatives, not the predicted ones.",
        ),
        Mistake(
            "took the false omission rate for NPV",
            "1 - npv",
            "the false omission rate: you put the misses on top, not the true negatives.",
        ),
        Mistake("took precision for NPV", "precision", "precision: NPV is about the predicted negatives."),
        Mistake(
            "divided by all cases for NPV",
            "tn / n",
            "TN over all cases: divide by the predicted negatives only.",
        ),
    ),
)

FPR = Quantity(
    "fpr",
    "fp / (fp + tn)",
    symbol="FPR",
    title="the false positive rate",
    aliases=("false_positive_rate", "fallout"),
    domain=SHARE,
    undefined="there are no actual negatives",
    mistakes=(
        Mistake(
            "took the false discovery rate for the FPR",
            "fp / (tp + fp)",
            "the false discovery rate: you divided by the predicted positives, not the actual negatives.",
        ),
        Mistake("took specificity for the FPR", "specificity", "specificity: the FPR is 1 − specificity."),
        Mistake(
            "took the miss rate for the FPR",
            "fnr",
            "1 − sensitivity, the miss rate: the FPR is 1 − specificity.",
        ),
        Mistake(
            "divided by all cases for the FPR",
            "fp / n",
            "FP over all cases: divide by the actual negatives only.",
        ),
    ),
)

FNR = Quantity(
    "fnr",
    "fn / (fn + tp)",
    symbol="FNR",
    title="the false negative rate",
    aliases=("false_negative_rate", "miss_rate"),
    domain=SHARE,
    undefined="there are no actual positives",
    mistakes=(
        Mistake("took recall for the miss rate", "recall", "recall: the miss rate is 1 − recall."),
        Mistake(
            "took the FPR for the miss rate", "fpr", "the false positive rate: a miss is an actual positive."
        ),
        Mistake(
            "took the false omission rate for the miss rate",
            "1 - npv",
            "the false omission rate: you divided by the predicted negatives, not the actual positives.",
        ),
        Mistake(
            "divided by all cases for the miss rate",
            "fn / n",
            "FN over all cases: divide by the actual positives only.",
        ),
    ),
)

PREVALENCE = Quantity(
    "prevalence",
    "(tp + fn) / n",
    aliases=("base_rate",),
    domain=SHARE,
    undefined="there are no cases",
    mistakes=(
        Mistake(
            "took the flagged share for the prevalence",
            "(tp + fp) / n",
            "the share predicted positive: prevalence counts actual positives.",
        ),
    ),
)

QUANTITIES = (
    ACCURACY,
    PRECISION,
    RECALL,
    SPECIFICITY,
    NPV,
    FPR,
    FPR.route("1 - specificity"),
    FNR,
    FNR.route("1 - recall"),
    PREVALENCE,
)
