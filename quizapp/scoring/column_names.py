"""What the name of a column says about its role."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

ACTUAL, PREDICTED, SCORE = "actual", "predicted", "score"
DERIVED = "derived"
WEAK, STRONG = 1, 2

# The first pattern that matches a word of the name gives its role and strength.
_ROLES = [
    (DERIVED, 0, r"match(es)?|errors?|resid(ual)?s?|diff(erence)?|lower|upper|std|vs|margin"),
    ("", 0, r"(in)?correct|predictors?"),
    (SCORE, STRONG, r"y?(prob|probs|probas?|probabilit(y|ies))|logits?"),
    (PREDICTED, STRONG, r"y?preds?|y?predict\w*|y?hat|ŷ|forecast\w*|fitted|estimated?|scored"),
    (PREDICTED, STRONG, r"pr[eé]di[cçt]\w*|pr[eé]vi[sz]\w+|vorher(sage|gesagt)\w*|prognose|预测\w*"),
    (ACTUAL, STRONG, r"y?true|\w*truth|y?actual\w*|true(label|class|value)s?|obs|observed|gold|gt|real"),
    (ACTUAL, STRONG, r"measured|ytest|yval|reference|experimental"),
    (ACTUAL, STRONG, r"tatsächlich\w*|ist(wert)?|réel(le)?s?|真实\w*|实际\w*"),
    (SCORE, WEAK, r"y?scores?|confidence|decision|p"),
    (PREDICTED, WEAK, r"outputs?|guess|response|model"),
    (ACTUAL, WEAK, r"y|labels?|targets?|class|outcome|expected|original"),
]
_METADATA_WORD = re.compile(
    r"(milli|micro|nano)?sec(ond)?s?|ms|time(stamp)?s?|latency|duration|elapsed|runtime|date|at|id|uuid"
    r"|count|version|rank|fold|threshold|cutoff|weights?|entropy|loss|variance|uncertainty|interval|sd|se"
)
_FILLER_WORDS = {"of", "is", "for", "value", "values"}
_NEGATIONS = {"no", "not", "non"}
_MAX_WORDS = 6


class NameRole(NamedTuple):
    role: str
    strength: int


@cache
def classify_name(name: str) -> NameRole:
    """Return the role that `name` suggests. It is "" if there is none."""
    words = split_words(name)
    if words[-2:] in (["p", "value"], ["p", "val"]):
        return NameRole(DERIVED, 0)
    for role, strength, pattern in _ROLES if len(words) <= _MAX_WORDS else ():
        if any(re.fullmatch(pattern, word) for word in words):
            return NameRole(role, strength)
    return NameRole("", 0)


def has_role(name: str) -> bool:
    return classify_name(name).role in (ACTUAL, PREDICTED, SCORE)


def split_words(name: str) -> list[str]:
    """Split `True_Labels` or `trueLabels` into `true` and `labels`."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold())


def get_qualifiers(name: str) -> list[str]:
    """Return the words that say nothing about the role: `price` of `predicted_price`."""
    return [word for word in split_words(name) if word not in _FILLER_WORDS and not has_role(word)]


def find_metadata_names(names: Sequence[str]) -> set[str]:
    """Return the names such as `predict_seconds`, unless the target is in seconds too."""
    words = {name: frozenset(filter(_METADATA_WORD.fullmatch, split_words(name))) for name in names}
    actual, predicted = (
        {words[name] for name in names if classify_name(name).role == role} for role in (ACTUAL, PREDICTED)
    )
    bare = {words[name] for name in names if words[name] == set(split_words(name)) != {"id"}}
    of_target = (actual & predicted) | (bare & (actual | predicted))
    return {name for name in names if words[name] and words[name] not in of_target}


def is_named_against_class(name: str, label: str) -> bool:
    """True for the label `fraud` and the name `prob_not_fraud`."""
    qualifiers = get_qualifiers(name)
    return bool(qualifiers) and qualifiers[0] in _NEGATIONS and qualifiers[1:] == split_words(label)


def is_named_for_class(name: str, label: str) -> bool:
    """True for the label `cat` and the name `prob_cat` or `cat_probability`."""
    label_words, words = split_words(label), split_words(name)
    if not label_words or not words:
        return False
    return label_words == get_qualifiers(name) or (label_words == words[1:] and words[0] not in _NEGATIONS)
