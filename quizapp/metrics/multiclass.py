"""Matrices of any number of classes, with the actual classes as rows.

Given `matrix`, the four counts and every rate are lists with one item for each class;
given `class` as well, they are that class's numbers.
"""

from dataclasses import replace

from quizapp.formula.quantity import Domain, Mistake, Quantity
from quizapp.metrics.domains import COUNT, COUNT_TABLE, COUNTS, SHARE
from quizapp.metrics.rates import ACCURACY
from quizapp.metrics.summaries import BALANCED_ACCURACY, BASELINE, CHANCE, MCC


def _macro(name: str, symbol: str, *mistakes: Mistake) -> Quantity:
    usual = (
        Mistake(
            f"did not divide macro {symbol} by K",
            f"sum({name})",
            "the sum over the classes: divide by the number of classes.",
        ),
        Mistake(
            f"took the weighted average for macro {symbol}",
            f"weighted_{name}",
            "the weighted average: a macro average counts every class equally.",
        ),
    )
    return Quantity(
        f"macro_{name}",
        f"mean({name})",
        f"macro {symbol}",
        domain=SHARE,
        mistakes=mistakes + usual,
        inherits=False,
        words="mean over the classes",
        words_only=False,
    )


def _weighted(name: str, symbol: str, *mistakes: Mistake) -> Quantity:
    usual = (
        Mistake(
            f"weighted {symbol} by the predicted counts",
            f"sum(predicted_totals * {name}) / n",
            "weights from the predicted counts: the weights are the actual counts.",
        ),
        Mistake(
            f"divided weighted {symbol} by K",
            f"weighted_{name} / len(support)",
            "the weighted average divided by the number of classes: dividing by n already averages it.",
        ),
        Mistake(
            f"took the macro average for weighted {symbol}",
            f"macro_{name}",
            "the macro average: weight each class by its size.",
        ),
    )
    formula = f"sum(support * {name}) / n"
    return Quantity(
        f"weighted_{name}",
        formula,
        f"weighted {symbol}",
        domain=SHARE,
        mistakes=mistakes + usual,
        inherits=False,
    )


def _f1_of_averages(kind: str) -> Mistake:
    return Mistake(
        f"took the F1 of the {kind} averages",
        f"2 * {kind}_precision * {kind}_recall / ({kind}_precision + {kind}_recall)",
        f"the F1 of {kind} precision and {kind} recall: some papers do that, but here, as in scikit-learn, "
        "each class's F1 is found first and then averaged.",
    )


_POOLED = Mistake(
    "pooled the one-vs-rest accuracies",
    "1 - 2 * (n - correct) / (len(support) * n)",
    "the mean one-vs-rest accuracy: that counts every true negative as a success.",
    harmless="len(support) == 2",
)

QUANTITIES = (
    Quantity("matrix", domain=COUNT_TABLE),
    Quantity("class", domain=Domain(low=1, whole=True)),
    Quantity("support", "sum(matrix)", domain=COUNTS, words="the class's actual total"),
    Quantity("actual_totals", "sum(matrix)", "t", domain=COUNTS, words="the class's actual total"),
    Quantity(
        "predicted_totals",
        "sum(transpose(matrix))",
        "p",
        domain=COUNTS,
        words="the class's predicted total",
    ),
    Quantity("matrix_total", "sum(sum(matrix))", "n", domain=COUNT, words="number of cases"),
    *(Quantity(f"pooled_{cell}", f"sum({cell})", f"Σ{cell.upper()}") for cell in ("tp", "fp", "fn")),
    Quantity(
        "correct", "sum(diagonal(matrix))", "c", domain=COUNT, words="sum of the diagonal", words_only=False
    ),
    ACCURACY.route(
        "correct / n",
        Mistake(
            "took the error rate for accuracy",
            "1 - accuracy",
            "the error rate: you counted the wrong predictions.",
        ),
        Mistake(
            "took balanced accuracy for accuracy",
            "macro_recall",
            "the mean recall of the classes: accuracy weights every case equally.",
        ),
        _POOLED,
        overrides=True,
    ),
    _macro(
        "precision",
        "precision",
        Mistake(
            "took macro recall for macro precision",
            "macro_recall",
            "macro recall: you divided by the actual totals, not the predicted ones.",
        ),
    ),
    _macro(
        "recall",
        "recall",
        Mistake(
            "took macro precision for macro recall",
            "macro_precision",
            "macro precision: you divided by the predicted totals, not the actual ones.",
        ),
    ),
    _macro("specificity", "specificity"),
    _macro(
        "f1",
        "F1",
        _f1_of_averages("macro"),
        Mistake(
            "took micro F1 for macro F1", "micro_f1", "micro F1: a macro average finds each class's F1 first."
        ),
    ),
    _macro("fbeta", "Fβ"),
    _weighted("precision", "precision"),
    _weighted("recall", "recall"),
    _weighted("specificity", "specificity"),
    _weighted("f1", "F1", _f1_of_averages("weighted")),
    _weighted("fbeta", "Fβ"),
    Quantity(
        "micro_f1",
        "2 * pooled_tp / (2 * pooled_tp + pooled_fp + pooled_fn)",
        "micro F1",
        domain=SHARE,
        undefined="there are no cases",
        mistakes=(
            Mistake(
                "took macro F1 for micro F1", "macro_f1", "macro F1: a micro average pools the counts first."
            ),
            _POOLED,
        ),
    ),
    replace(
        BALANCED_ACCURACY.route(
            "sum(recall) / len(support)",
            Mistake(
                "took accuracy for balanced accuracy",
                "accuracy",
                "plain accuracy: balanced accuracy weights each class equally.",
            ),
            overrides=True,
        ),
        inherits=False,
    ),
    BASELINE.route("max(support) / n", overrides=True),
    CHANCE.route("sum(predicted_totals * actual_totals) / n^2", overrides=True),
    replace(MCC, words_only=False).route(
        "(correct * n - overlap) / sqrt(predicted_mix * actual_mix)",
        Mistake(
            "forgot the root in MCC",
            "mcc^2 / (correct * n - overlap)",
            "the formula without its root: divide by the square root of the product.",
        ),
        Mistake(
            "took accuracy for MCC",
            "accuracy",
            "accuracy: MCC takes away what the class sizes alone would give.",
        ),
        Mistake(
            "left the chance term out of MCC",
            "mcc * correct * n / (correct * n - overlap)",
            "c × n alone on top: subtract the sum of actual × predicted totals.",
        ),
        words="(c × n − Σ(p × t)) / √((n² − Σp²) × (n² − Σt²))",
        overrides=True,
    ),
    Quantity("overlap", "sum(predicted_totals * actual_totals)", "Σ(p × t)"),
    Quantity("predicted_mix", "n^2 - sum(predicted_totals^2)", "n² − Σp²"),
    Quantity("actual_mix", "n^2 - sum(actual_totals^2)", "n² − Σt²"),
)
