"""Remove the unit from a typed number, if that cannot change its meaning."""

import re

from quizapp.formula.tree import FormulaError
from quizapp.questions.typed import Ambiguity

_CURRENCIES = (
    "£ pound gbp",
    "$ dollar usd",
    "€ euro eur",
    "¥ yen yuan",
    "₹ rupee inr",
)
_MEASURES = (
    "ms msec millisecond",
    "s sec second",
    "min minute",
    "h hr hour",
    "day",
    "week",
    "month",
    "yr year",
    "mg milligram",
    "g gram",
    "kg kilogram",
    "mm millimetre millimeter",
    "cm centimetre centimeter",
    "metre meter",
    "km kilometre kilometer",
    "mile",
    "ml millilitre milliliter",
    "litre liter",
    "°c ° deg degree celsius",
    "°f fahrenheit",
    "kwh",
    "mmhg",
    "bit",
)
_UNIT_BY_SPELLING = frozendict(
    (spelling + plural, spellings)
    for spellings in (*_CURRENCIES, *_MEASURES)
    for spelling in spellings.split()
    for plural in (("", "s") if len(spelling) > 1 else ("",))
)
_COUNT_NOUN = re.compile(
    r"people|(?:case|sample|observation|row|item|unit|participant|patient|respondent|sd|se"
    r"|standard deviation|standard error|(?:true|false) (?:posi|nega)tive|[tf][pn])s?"
)
_SCALE_WORDS = r"(?:hundred|thousand|[mb]illion|lakh|crore|dozen|ten)(?:th)?s?"
SCALE = re.compile(rf"\b{_SCALE_WORDS}\b|\(k\)", re.IGNORECASE)
_SCALE_SUFFIX = re.compile(rf"({_SCALE_WORDS}|k|m|mn|bn|grand)\b ?(?:of )?")
_OPERATOR_WORD = re.compile(r"\b(?:minus|plus|times|less|is|as|points|half|halves|thirds|quarters)\b")
_QUESTION_SCALE = re.compile(r"\bin (thousand|million)s\b|\b(thousand|million) (?:pounds|dollars|euros)")
_CURRENCY_PREFIX = re.compile(r"([£$€¥₹]|\b(?:gbp|usd|eur|inr)) ?(?=[-.0-9])")
_SUFFIX = re.compile(r"(.*[0-9)%]\.?) ?((?:[^\W\d]|[£$€¥₹°])(?:[^\W\d]|[ £$€¥₹°])*(?:\^2)?)")
_SQUARED = re.compile(r"^squared? (?=.)|(?<=.)(?: squared|\^2)$")


def remove_unit(text: str, question_text: str) -> tuple[str, Ambiguity | None]:
    """Return `text` without its unit, and an ambiguity if it lacks the multiplier that the question states.

    Both texts are in lower case. Raises `FormulaError` for any other multiplier, such as `k`, and for a unit
    that the question contradicts.
    """
    currencies = _CURRENCY_PREFIX.findall(text)
    text, unit = _CURRENCY_PREFIX.sub("", text), ""
    if suffix := _SUFFIX.fullmatch(text):
        text, unit = suffix[1], suffix[2]
    if not currencies and not unit:
        return text, None
    stated_scale = _QUESTION_SCALE.search(question_text)
    expected_scale = stated_scale[1] or stated_scale[2] if stated_scale else ""
    scale_message = f"The question counts in {expected_scale}s. Type that number alone."
    if scale := _SCALE_SUFFIX.match(unit):
        unit = unit[scale.end() :]
        scale_word = {"k": "thousand", "m": "million"}.get(scale[1], scale[1].removesuffix("s"))
        if scale_word != expected_scale or not (currencies or unit):
            raise FormulaError(
                scale_message if expected_scale else f"Type the number in full, with no '{scale[1]}'."
            )
    if _COUNT_NOUN.fullmatch(unit) and re.fullmatch(r"-?[0-9., ]+", text):  # not `149.5 - 1.96 SE`
        unit = ""
    for spelling in filter(None, (*currencies, unit)):
        if not _is_unit_of_question(_SQUARED.sub("", spelling), question_text):
            raise FormulaError(f"Type the number alone, in the question's own units, without '{spelling}'.")
    return text, Ambiguity(scale_message) if expected_scale and not scale else None


def _is_unit_of_question(spelling: str, question_text: str) -> bool:
    spelling = re.sub(r"^(?:degrees?|deg|°) ?(?:c|celsius)$", "°c", spelling).replace("mm hg", "mmhg")
    if spelling in _UNIT_BY_SPELLING:
        words = re.findall(r"[£$€¥₹]|[°a-z'’]+", question_text)
        stated_units = {_UNIT_BY_SPELLING[word] for word in words if word in _UNIT_BY_SPELLING}
        return not stated_units or _UNIT_BY_SPELLING[spelling] in stated_units
    # What the question counts, such as "loaves". Only a plural qualifies, so "3 below" does not.
    plural = spelling.removesuffix("s") + "s"
    is_in_question = len(plural) > 3 and re.search(rf"\b{re.escape(plural)}\b", question_text)
    return bool(is_in_question) and not _OPERATOR_WORD.search(plural) and not SCALE.search(plural)
