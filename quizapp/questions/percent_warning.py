"""Warn of a percentage typed without its sign, using only what the learner is shown."""

import re

from quizapp.formula.numbers import short
from quizapp.questions.model import NumberPart
from quizapp.questions.number_response import get_request
from quizapp.questions.typed import Typed

_UNBOUNDED = re.compile(
    r"\b(?:sse|sst|r?mse|mae|(?:squared|absolute|standard) (?:error|deviation)s?|residuals?|variance|bias"
    r"|costs?|how many|entropy|information gain|log loss|lift)\b"
)
_PROPORTION = re.compile(
    r"\b(?:accuracy|precision|recall|sensitivity|specificity|f1|[pn]pv|auc|roc|mcc|kappa|gini|brier|r²|r2"
    r"|correlation|agreement|prevalence|probabilit(?:y|ies)|proportion|fraction|share"
    r"|(?:error|positive|negative) rate|reliability)\b"
)
_ASKS_FOR_PERCENTAGE = re.compile(r"\b(?:as a|in|what) per ?cent|\bin %|\(%\)")
# Proportions are asked for to this many decimal places unless the author says otherwise.
_DEFAULT_DECIMAL_PLACES = 3


def build_percent_warning(part: NumberPart, typed: Typed, full_prompt: str) -> str:
    """The warning if `typed` is above 1 where the wording suggests a proportion, or else ""."""
    if typed.percent or not 1 < typed.value <= 100 or not _asks_for_proportion(part, full_prompt):
        return ""
    number, proportion = short(typed.value, 6), short(typed.value / 100, 8)
    return (
        f"That is read as {number}, not {number}%. If you mean a percentage, type {number}% or {proportion}."
    )


def _asks_for_proportion(part: NumberPart, full_prompt: str) -> bool:
    request = get_request(part, full_prompt)
    if not part.places or (_UNBOUNDED.search(request) and not _PROPORTION.search(request)):
        return False
    if part.places >= _DEFAULT_DECIMAL_PLACES:
        return True
    return not _ASKS_FOR_PERCENTAGE.search(request) and bool(_PROPORTION.search(full_prompt.lower()))
