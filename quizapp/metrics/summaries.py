"""One-number summaries of a confusion matrix."""

from quizapp.formula.quantity import Domain, Mistake, Quantity
from quizapp.metrics.domains import NOT_NEGATIVE, SHARE

_SIGNED = Domain(low=-1, high=1)
_LIMIT = "0"  # as precision and recall both are
_NO_POSITIVES = "there are no actual or predicted positives (scikit-learn reports 0 by convention)"

F1 = Quantity(
    "f1",
    "2 * precision * recall / (precision + recall)",
    symbol="F1",
    aliases=("f1_score", "f_score"),
    domain=SHARE,
    otherwise=("2 * tp / (2 * tp + fp + fn)", _LIMIT),
    undefined=_NO_POSITIVES,
    mistakes=(
        Mistake(
            "took the arithmetic mean for F1",
            "(precision + recall) / 2",
            "the arithmetic mean of precision and recall: F1 is their harmonic mean.",
        ),
        Mistake(
            "took the geometric mean for F1",
            "sqrt(precision * recall)",
            "the geometric mean of precision and recall: F1 is their harmonic mean.",
        ),
        Mistake(
            "took the product for F1",
            "precision * recall",
            "precision × recall: F1 doubles that and divides by their sum.",
        ),
        Mistake("lost the 2 in F1", "f1 / 2", "half of F1: the factor 2 is missing."),
        Mistake(
            "took the Jaccard index for F1",
            "f1 / (2 - f1)",
            "the Jaccard index, TP / (TP + FP + FN): F1 counts TP twice.",
        ),
        Mistake(
            "used specificity in F1",
            "2 * specificity * recall / (specificity + recall)",
            "the harmonic mean of specificity and recall: F1 uses precision.",
        ),
        Mistake(
            "gave the other class's F1",
            "2 * tn / (2 * tn + fp + fn)",
            "the F1 of the other class: check which class is positive.",
        ),
    ),
)

FBETA = Quantity(
    "fbeta",
    "(1 + beta^2) * precision * recall / (beta^2 * precision + recall)",
    symbol="Fβ",
    aliases=("f_beta", "fbeta_score"),
    domain=SHARE,
    otherwise=("(1 + beta^2) * tp / ((1 + beta^2) * tp + beta^2 * fn + fp)", _LIMIT),
    undefined=_NO_POSITIVES,
    mistakes=(
        Mistake(
            "put β² on recall",
            "(1 + beta^2) * precision * recall / (precision + beta^2 * recall)",
            "the formula with β² on recall: in the denominator, β² multiplies precision.",
        ),
        Mistake(
            "did not square β",
            "(1 + beta) * precision * recall / (beta * precision + recall)",
            "the formula with β for β²: β is squared in both places.",
        ),
        Mistake(
            "did not square the first β",
            "fbeta * (1 + beta) / (1 + beta^2)",
            "the formula with 1 + β in front: that factor is 1 + β².",
        ),
        Mistake(
            "squared 1 + β",
            "fbeta * (1 + beta)^2 / (1 + beta^2)",
            "the formula with (1 + β)² in front: only β is squared.",
        ),
        Mistake(
            "put β² on the whole denominator",
            "(1 + beta^2) * precision * recall / (beta^2 * (precision + recall))",
            "the formula with β² on the whole denominator: it multiplies precision alone.",
        ),
        Mistake("took F1 for Fβ", "f1", "F1: you left β out."),
    ),
)

MCC = Quantity(
    "mcc",
    "(tp * tn - fp * fn) / sqrt(margins)",
    symbol="MCC",
    aliases=("matthews", "matthews_corrcoef", "phi"),
    domain=_SIGNED,
    undefined="only one class occurs or only one is predicted (scikit-learn reports 0 by convention)",
    mistakes=(
        Mistake(
            "forgot the root in MCC",
            "mcc / sqrt(margins)",
            "the formula without its root: divide by the square root of the product.",
        ),
        Mistake(
            "added on top in MCC",
            "(tp * tn + fp * fn) / sqrt(margins)",
            "TP × TN + FP × FN on top: the errors are subtracted.",
        ),
        Mistake(
            "reversed the sign of MCC", "-mcc", "MCC with its sign reversed: the top is TP × TN − FP × FN."
        ),
        Mistake(
            "paired the wrong cells in MCC",
            "(tp * fp - tn * fn) / sqrt(margins)",
            "TP × FP − TN × FN on top: multiply along the diagonals, right with right and wrong with wrong.",
        ),
        Mistake(
            "dropped the errors from MCC",
            "tp * tn / sqrt(margins)",
            "TP × TN alone on top: subtract FP × FN.",
        ),
    ),
)

BALANCED_ACCURACY = Quantity(
    "balanced_accuracy",
    "(recall + specificity) / 2",
    domain=SHARE,
    mistakes=(
        Mistake(
            "took accuracy for balanced accuracy",
            "accuracy",
            "plain accuracy: balanced accuracy weights each class equally.",
        ),
        Mistake(
            "averaged precision and recall for balanced accuracy",
            "(precision + recall) / 2",
            "the mean of precision and recall: average each class's recall.",
        ),
        Mistake(
            "did not halve balanced accuracy",
            "recall + specificity",
            "the sum of the two rates: divide it by 2.",
        ),
    ),
)

BASELINE = Quantity(
    "baseline",
    "max(positives, negatives) / n",
    title="the majority baseline",
    aliases=("majority_baseline",),
    domain=SHARE,
    undefined="there are no cases",
    mistakes=(
        Mistake(
            "took the minority share for the baseline",
            "1 - baseline",
            "the smaller class's share: the baseline always predicts the larger class.",
        ),
        Mistake(
            "took a coin toss for the baseline",
            "0.5",
            "a coin toss: always predicting the larger class does better.",
        ),
        Mistake(
            "took accuracy for the baseline",
            "accuracy",
            "the model's accuracy: the baseline ignores the model.",
        ),
    ),
)

CHANCE = Quantity(
    "chance_agreement",
    "((tp + fn) * (tp + fp) + (tn + fp) * (tn + fn)) / n^2",
    symbol="pₑ",
    title="the chance agreement",
    domain=SHARE,
    undefined="there are no cases",
    mistakes=(
        Mistake(
            "took 0.5 for the chance agreement",
            "0.5",
            "a coin toss: chance agreement comes from the row and column totals.",
        ),
        Mistake(
            "left the negatives out of the chance agreement",
            "(tp + fn) * (tp + fp) / n^2",
            "the chance of agreeing on a positive: add the chance of agreeing on a negative.",
        ),
        Mistake(
            "took the baseline for the chance agreement",
            "baseline",
            "the majority baseline: chance agreement uses the predicted totals too.",
        ),
    ),
)

KAPPA = Quantity(
    "kappa",
    "(accuracy - chance_agreement) / (1 - chance_agreement)",
    symbol="κ",
    title="Cohen's kappa",
    aliases=("cohen_kappa", "cohens_kappa"),
    domain=_SIGNED,
    undefined="every case is of one class and predicted as that class",
    mistakes=(
        Mistake(
            "took accuracy for kappa",
            "accuracy",
            "accuracy: kappa first takes away the agreement that chance would give.",
        ),
        Mistake(
            "did not rescale kappa",
            "accuracy - chance_agreement",
            "the gain over chance: divide it by the greatest possible gain, 1 − pₑ.",
        ),
        Mistake(
            "divided kappa by pₑ",
            "(accuracy - chance_agreement) / chance_agreement",
            "the gain over pₑ: divide by 1 − pₑ.",
        ),
    ),
)

QUANTITIES = (
    Quantity("beta", symbol="β", aliases=("β",), domain=NOT_NEGATIVE),
    Quantity("margins", "(tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)", symbol="D"),
    F1,
    FBETA,
    MCC,
    BALANCED_ACCURACY,
    BASELINE,
    CHANCE,
    KAPPA,
)
