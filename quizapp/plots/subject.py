"""What an exercise is about, judged by its numbers and what it asks. Light to import."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quizapp.questions.model import NumberPart, Question

if TYPE_CHECKING:
    from quizapp.formula.sheet import Sheet

_INTERVALS = ("t", "z", "wilson", "wald")
_FIT = {"sse", "sst", "mse", "rmse", "mae", "mape", "r2", "r2_corr", "adj_r2", "correlation"}
_CALIBRATION = {"log_loss", "brier"}


def asked(question: Question) -> dict[str, NumberPart]:
    return {part.quantity: part for part in question.parts if isinstance(part, NumberPart)}


def is_ranking(question: Question) -> bool:
    return {"actual", "score"} <= question.given.keys() and not asked(question).keys() & _CALIBRATION


def is_regression(question: Question) -> bool:
    """Whether it asks for a regression metric, or its actual values are too varied to be labels."""
    actual = question.given.get("actual")
    if not isinstance(actual, list) or "predicted" not in question.given:
        return False
    return bool(asked(question).keys() & _FIT) or len(set(map(str, actual))) > max(3, len(actual) / 2)


def interval_kind(question: Question) -> str | None:
    """The kind of interval whose limits or margin are asked for: "t", "z", "wilson" or "wald"."""
    names = asked(question).keys()
    return next(
        (kind for kind in _INTERVALS if names & {f"{kind}_low", f"{kind}_high", f"{kind}_margin"}), None
    )


def rival_models(question: Question) -> dict[str, Sheet]:
    """Two models given as `a_positives`, `a_negatives` and so on, if `auc_a` and its twin are their AUCs."""
    models = {}
    for name, part in asked(question).items():
        model = name.removeprefix("auc_")
        positives, negatives = (question.given.get(f"{model}_{side}") for side in ("positives", "negatives"))
        if model != name and isinstance(positives, list) and isinstance(negatives, list):
            cases = {"actual": [1] * len(positives) + [0] * len(negatives), "score": positives + negatives}
            alone = Question("", "", parts=(replace(part, quantity="auc"),), given=cases)
            if sheet := sheet_of(alone):
                models[model.upper()] = sheet
    return models if len(models) == 2 else {}


def sheet_of(question: Question) -> Sheet | None:
    """The built-in quantities on the exercise's numbers; None if its keys disagree with them."""
    from quizapp.errors import UserError
    from quizapp.formula.evaluate import as_value
    from quizapp.metrics.registry import BOOK, check_given, sheet

    given = {name: as_value(value) for name, value in question.given.items() if name in BOOK.routes}
    try:
        check_given(given)
        own = sheet(**given)
        for name, part in asked(question).items():
            if own.plan.reaches(name) and abs(own.number(name) - part.answer) > 10.0**-part.places:
                return None
    except UserError:
        return None
    return own
