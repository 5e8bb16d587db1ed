"""Every quantity, with its formula and known mistakes, and reports on real predictions.

from quizapp.metrics import classification_report, regression_report, roc_auc
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Average",
    "ClassMetrics",
    "ClassificationReport",
    "RegressionReport",
    "classification_report",
    "regression_report",
    "roc_auc",
]

if TYPE_CHECKING:
    from quizapp.metrics.reports import (
        Average,
        ClassificationReport,
        ClassMetrics,
        RegressionReport,
        classification_report,
        regression_report,
        roc_auc,
    )
else:

    def __getattr__(name: str) -> object:
        """Loads the reports on first use, so that studying does not wait for them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("quizapp.metrics.reports"), name)
