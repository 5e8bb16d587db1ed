"""Read a learner's response to a numeric part. Nothing here depends on the correct answer."""

import math
import re

from quizapp.formula.numbers import short
from quizapp.formula.tree import FormulaError
from quizapp.questions.model import NumberPart
from quizapp.questions.notation import normalize_notation
from quizapp.questions.typed import Ambiguity, Typed, count_decimal_places, read_number
from quizapp.questions.units import SCALE, remove_unit

_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
_SIGNED = rf"[-+]? ?{_DECIMAL}"
_EXPONENT = r" ?(?:e ?| ?[*x×·] ?10 ?(?:\^|\*\*) ?)[({]?([-+]? ?[0-9]{1,3})[)}]?"

_COMMON_CASE = re.compile(r"-?(?:[0-9]{1,15}|[0-9]{0,15}\.([0-9]{1,15}))")
_EQUALS = re.compile(r"~=|(?<![<>!=])=(?![=>])|[≈≃≅]|\b(?:is|are|equals)\b")
_LABEL_WITH_COLON = re.compile(r"\b([^\W\d][\w^ ]*):")
_SECOND_ANSWER = re.compile(rf" ?{_SIGNED}(?: ?%)?[,; ]+[^\W\d](?:[\w ,;]|\^2)*")
_APPROXIMATELY = re.compile(r"^(?:~|about|around|roughly|approx(?:imately|\.)?|ca?\.) ?| \(?approx\.?\)?$")
_PRECISION_NOTE = re.compile(
    r"(?:,? | ?\()(?:(?:rounded )?to )?[0-9] ?(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|sig\.? figs?)\.?\)?$"
)
_WORDINGS = (
    (_APPROXIMATELY, ""),
    (_PRECISION_NOTE, ""),
    (re.compile(r" ?(?:per ?cent|pct)\b"), "%"),
    (re.compile(r"^(?:minus|negative) "), "-"),
    (re.compile(r" (?:out of|over|divided by) "), "/"),
)
_LEADING_WORDS = re.compile(rf"(?!sqrt\b)([^\W\d][\w ]*?) {_SIGNED}%?")
_INTERVAL_SIGN = re.compile(r"±|∓|\+ ?/ ?-|[0-9%] ?(?:\.\.+|~|to\b|and\b|or\b|;)|[<>≤≥≠]|[=!]=|\bnot\b")
_PAIR = re.compile(rf"[(\[] ?{_SIGNED}%? ?, ?{_SIGNED}%? ?[)\]]|{_SIGNED}%?, {_SIGNED}%?")
_RANGE = re.compile(rf"[(\[]?({_SIGNED} ?%?) ?(?:-| (?=[0-9])) ?(-?{_DECIMAL} ?%?)[)\]]?")
_LIMIT_PROMPT = re.compile(r"\b(?:limit|bound|end ?point|interval|(?:low|upp)er end)s?\b|_(?:low|high)\b")
_SCIENTIFIC = re.compile(rf"({_SIGNED}){_EXPONENT}( ?%)?")
_RAISED_POINT = re.compile(rf"[-+]?([0-9]+)·[0-9]+(?:{_EXPONENT})?(?: ?%)?")
_SPACED_DECIMALS = re.compile(r"[.,][0-9]{3}(?: [0-9]{3})* [0-9]{1,3}(?![0-9.,/])")
_MIXED_FRACTION = re.compile(r"(-?)([0-9]+) ([0-9]+) ?/ ?([0-9]+)")
_ONE_GROUP = re.compile(r"-?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_RESTATED = re.compile(r"(.*[0-9%]) \(([^()]+)\)")


def read_number_response(part: NumberPart, text: str, full_prompt: str = "") -> Typed:
    """Read `text` as the response to `part` of the question that `full_prompt` words.

    Raises `FormulaError` with the reason if `text` is not one number.
    """
    if common := _COMMON_CASE.fullmatch(text):
        decimal_places = len(common[1] or "")
        if part.places or not decimal_places:
            return Typed(float(text), decimal_places)
    text = _remove_label(normalize_notation(text).lower())
    for pattern, replacement in _WORDINGS:
        text = pattern.sub(replacement, text)
    if _INTERVAL_SIGN.search(text):
        raise FormulaError("Type one number, not an interval, a comparison or a list.")
    text, ambiguity = remove_unit(text, full_prompt.lower())
    if _PAIR.fullmatch(text):
        raise FormulaError("Type one number, not a pair.")
    if leading := _LEADING_WORDS.fullmatch(text):
        raise FormulaError(f"Type the number alone, without '{leading[1]}'.")
    typed = _read_expression(part, text)
    return typed._replace(
        ambiguity=ambiguity or typed.ambiguity or _find_ambiguity(part, text, typed, full_prompt)
    )


def get_request(part: NumberPart, full_prompt: str) -> str:
    """The words that ask for the number, in lower case: the part's prompt, or the end of `full_prompt`."""
    if part.prompt:
        return part.prompt.lower()
    sentences = re.split(r"(?<=[.?!])\s+", full_prompt.strip().lower())
    question_indexes = [index for index, sentence in enumerate(sentences) if sentence.endswith("?")]
    return " ".join(sentences[max(question_indexes, default=-1) :])


def _remove_label(text: str) -> str:
    """Keep the last term of `recall = 30/70 = 0.429`."""
    *labels, value = _EQUALS.split(_LABEL_WITH_COLON.sub(r"\1=", text))
    if any(_SECOND_ANSWER.fullmatch(label) for label in labels[1:]):
        raise FormulaError("Type one number: the one that this part asks for.")
    if labels and (scale := SCALE.search(labels[0])):
        raise FormulaError(f"Type the number in full, with no '{scale[0]}'.")
    return value.strip()


def _read_expression(part: NumberPart, text: str) -> Typed:
    if bracketed := re.fullmatch(r"\(([^()]*)\)", text):
        text = bracketed[1].strip()
    text = re.sub(rf"^% ?({_DECIMAL})$", r"\1%", text)
    if (raised := _RAISED_POINT.fullmatch(text)) and (part.places or raised[1] == "0"):
        text = text.replace("·", ".", 1)
    text = _SPACED_DECIMALS.sub(lambda digits: digits[0].replace(" ", ""), text)
    if scientific := _SCIENTIFIC.fullmatch(text):
        return _read_scientific(scientific[1], int(scientific[2].replace(" ", "")), scientific[3] or "")
    if (mixed := _MIXED_FRACTION.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        return _read_mixed_fraction(*mixed.groups())
    if not part.places and (group := _ONE_GROUP.fullmatch(text)):
        whole = read_number(text.replace(group[1], ""))
        if group[1] == ",":
            return whole
        message = f"That is read as a decimal. If you mean {short(whole.value)}, leave out the point."
        return read_number(text)._replace(ambiguity=Ambiguity(message, (whole.value,)))
    return read_number(text)


def _read_scientific(mantissa: str, exponent: int, percent_sign: str) -> Typed:
    mantissa = mantissa.replace(",", ".")
    typed = read_number(f"{mantissa}e{exponent}{percent_sign}")
    return typed._replace(places=count_decimal_places(mantissa.partition(".")[2], exponent, typed.percent))


def _read_mixed_fraction(sign: str, whole: str, numerator: str, denominator: str) -> Typed:
    as_sum = f"{sign}({whole}+{numerator}/{denominator})"
    if len(numerator) != 3:
        return read_number(as_sum)
    joined = f"{sign}{whole}{numerator}/{denominator}"
    message = f"Do you mean {joined} or {as_sum}? Type one of those."
    return read_number(joined)._replace(ambiguity=Ambiguity(message))


def _find_ambiguity(part: NumberPart, text: str, typed: Typed, full_prompt: str) -> Ambiguity | None:
    """Find a second meaning of `text`, which has the value `typed` as arithmetic."""
    before, plus_minus, after = text.partition("+-")
    if plus_minus and before.count("(") == before.count(")") and "+-" not in after:
        return Ambiguity("Type one number, not an interval. To subtract, type - without the +.")
    if typed.places is None and re.search(r"[0-9]·[0-9]", text) and not re.search(r"[.,]", text):
        return Ambiguity("'·' can be a decimal point or a times sign. Type . or * in its place.")
    if restated := _RESTATED.fullmatch(text):
        values = _read_values(*restated.groups())
        if values and math.isclose(*values, rel_tol=0.05):
            return Ambiguity("Type the number once: a bracket after it multiplies.")
    span = _RANGE.fullmatch(text)
    if not span or not (ends := _read_values(*span.groups())):
        return None
    if span[2].endswith("%") and "%" not in span[1]:
        ends = (ends[0] / 100, ends[1])
    if ends[0] >= ends[1]:
        return None
    message = f"That could be a range, but works out as {short(typed.value)}. Type the one number asked for."
    if _LIMIT_PROMPT.search(f"{get_request(part, full_prompt)} {part.quantity}"):
        return Ambiguity(message)
    return Ambiguity(message, ends) if typed.places is None else None


def _read_values(first: str, second: str) -> tuple[float, float] | None:
    try:
        return read_number(first).value, read_number(second).value
    except FormulaError:
        return None
