"""Which plot a solved exercise shows. Light to import, as most questions show none."""

from typing import TYPE_CHECKING

from quizapp.errors import UserError
from quizapp.plots.subject import asked, interval_kind, is_ranking, is_regression, rival_models, sheet_of
from quizapp.questions.model import Question

if TYPE_CHECKING:
    from quizapp.plots.model import Plot

_ON_PRECISION_RECALL = {"average_precision", "precision", "f1", "fbeta"}


def plot_for(question: Question) -> Plot | None:
    """From the given numbers and the quantities asked for, so that anyone's exercise gets its plot."""
    if models := rival_models(question):
        from quizapp.plots.charts import rival_roc_curves

        return rival_roc_curves(models)
    kind = interval_kind(question)
    if not (kind or is_ranking(question) or is_regression(question)) or not (sheet := sheet_of(question)):
        return None
    from quizapp.plots import charts

    try:
        if kind:
            return charts.interval(sheet, kind, max(part.places for part in asked(question).values()))
        if is_regression(question):
            return charts.residuals(sheet)
        if asked(question).keys() & _ON_PRECISION_RECALL and "auc" not in asked(question):
            return charts.precision_recall_curve(sheet)
        return charts.roc_curve(sheet)
    except UserError:  # undefined here, or built on the exercise's own formulas
        return None
