"""Predictive values from sensitivity, specificity and prevalence, by Bayes' rule."""

from quizapp.formula.quantity import Mistake, Quantity
from quizapp.metrics.rates import NPV, PRECISION

PPV = PRECISION.route(
    "true_alarms / (true_alarms + false_alarms)",
    Mistake(
        "took sensitivity for PPV",
        "recall",
        "sensitivity: that is P(flagged | positive), and the question asks for P(positive | flagged).",
    ),
    Mistake(
        "took specificity for PPV",
        "specificity",
        "specificity: that describes the actual negatives, not the flagged cases.",
    ),
    Mistake(
        "ignored the prevalence",
        "recall / (recall + 1 - specificity)",
        "the value for equally common classes: weight each rate by the size of its class.",
        harmless="prevalence == 0.5",
    ),
    Mistake(
        "took the joint probability for PPV",
        "true_alarms",
        "the true positives' share of everyone: divide it by the share that is flagged.",
    ),
    Mistake(
        "took the prevalence for PPV",
        "prevalence",
        "the prevalence: that is the chance before the result is known.",
    ),
    Mistake(
        "took Youden's J for PPV",
        "recall + specificity - 1",
        "sensitivity minus the FPR: PPV is a share of the flagged cases.",
    ),
    Mistake(
        "used specificity for the FPR in PPV",
        "true_alarms / (true_alarms + specificity * (1 - prevalence))",
        "the formula with specificity in place of the FPR: false alarms occur at 1 − specificity.",
    ),
    Mistake(
        "forgot 1 − prevalence",
        "true_alarms / (true_alarms + 1 - specificity)",
        "false alarms taken from everyone: only the actual negatives can raise one.",
    ),
    Mistake(
        "gave PPV as odds", "true_alarms / false_alarms", "true alarms over false ones: divide by all alarms."
    ),
)

QUANTITIES = (
    PPV,
    NPV.route(
        "true_clears / (true_clears + false_clears)",
        Mistake(
            "took specificity for NPV",
            "specificity",
            "specificity: NPV also depends on how common the positives are.",
        ),
        Mistake("took PPV for NPV", "precision", "PPV: NPV is about the cases that were not flagged."),
    ),
    Quantity("true_alarms", "recall * prevalence", symbol="TP share"),
    Quantity("false_alarms", "(1 - specificity) * (1 - prevalence)", symbol="FP share"),
    Quantity("true_clears", "specificity * (1 - prevalence)", symbol="TN share"),
    Quantity("false_clears", "(1 - recall) * prevalence", symbol="FN share"),
)
