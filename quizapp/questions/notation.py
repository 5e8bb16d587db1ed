"""Normalize the notation of a typed number or formula, without interpreting it."""

import re
import unicodedata

from quizapp.questions.typed import tidy
lazy from quizapp.prose.maths import readable

_PUNCTUATION = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("。٫", ".") | {"∙": "·", "⋅": "·"})
_SUPERSCRIPTS = re.compile("([⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)([0-9]?)")
_VULGAR_FRACTION = re.compile("(?:([0-9]+) ?)?([¼-¾⅐-⅞])")
_ENCLOSED = re.compile(r"""([$`"'])\1?+([^$`"]+?)\1\1?""")
_MODULE_PREFIX = re.compile(r"\b(?:np|numpy|math)\.(?=[a-z])", re.IGNORECASE)


def normalize_notation(text: str) -> str:
    """Replace LaTeX and Unicode variants with what the parser reads, and drop closing punctuation."""
    text = tidy(text)
    if enclosed := _ENCLOSED.fullmatch(text):
        text = enclosed[2]
    if "\\" in text:
        text = tidy(readable(text))
    if not text.isascii():
        text = _SUPERSCRIPTS.sub(lambda power: f"^{power[1]} {power[2]}".rstrip(), text)
        text = _VULGAR_FRACTION.sub(r"(\1+\2)", text)
        text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).replace("⁄", "/")
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(_MODULE_PREFIX.sub("", text).split()).rstrip(" .,;?=")
