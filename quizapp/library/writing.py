"""Cards as YAML that a person would write, and that every YAML reader takes for the same text."""

import re
from collections.abc import Mapping, Sequence

from quizapp.prose.safe import clean

type Value = str | bool | Sequence[Value] | Mapping[str, Value]

# Other YAML readers would take these for a truth value, nothing, a number or a date.
_LOOKS_TYPED = re.compile(r"(?i:y|n|yes|no|true|false|on|off|null|\.inf|\.nan)|[\d.+][\w.:+-]*|\d{4}-\d.*")
_INDICATORS = frozenset("-?:,[]{}#&*!|>'\"%@`~<= ")
_SIMPLE_WORD = re.compile(r"[^\W\d][\w./-]*(?:::?[\w./-]+)*")


def card_text(card: Mapping[str, Value], indent: int = 2) -> str:
    """One card as an item of a YAML list, with its dash `indent` spaces in and a newline at the end.

    >>> print(card_text({"front": "Ratio 1:9?", "back": "No", "tags": ["rates"], "reverse": True}, 0))
    - front: Ratio 1:9?
      back: 'No'
      tags: [rates]
      reverse: true
    """
    return f"{' ' * indent}- {mapping_text(card, indent + 2)[indent + 2 :]}"


def mapping_text(mapping: Mapping[str, Value], indent: int = 0) -> str:
    """Keys and their values, a line or a block each."""
    margin = " " * indent
    return "".join(
        [
            f"{margin}{key if key.isidentifier() else _quoted(key)}:{_value_text(value, indent + 2)}"
            for key, value in mapping.items()
        ]
    )


def _value_text(value: Value, indent: int) -> str:
    """What follows a key's colon or an item's dash."""
    if isinstance(value, str):
        if not value.isprintable():
            value = clean(value)
            if "\n" in value:
                return _block(value, indent)
        return f" {value if _is_plain(value) else _quoted(value)}\n"
    if isinstance(value, bool):
        return " true\n" if value else " false\n"
    if isinstance(value, Mapping):
        return f"\n{mapping_text(value, indent)}" if value else " {}\n"
    words = [item for item in value if isinstance(item, str) and item.isprintable()]
    if len(words) == len(value):
        listed = (
            word if _SIMPLE_WORD.fullmatch(word) and _is_plain(word) else _quoted(word) for word in words
        )
        return f" [{', '.join(listed)}]\n"
    return "\n" + "".join(
        card_text(item, indent)
        if item and isinstance(item, Mapping)
        else f"{' ' * indent}-{_value_text(item, indent + 2)}"
        for item in value
    )


def _is_plain(text: str) -> bool:
    return not (
        not text
        or text[0] in _INDICATORS
        or text[-1] in ": "
        or ": " in text
        or " #" in text
        or _LOOKS_TYPED.fullmatch(text)
    )


def _quoted(text: str) -> str:
    """Single quotes, in which a backslash is just a backslash."""
    return "'" + text.replace("'", "''") + "'"


def _block(text: str, indent: int) -> str:
    """Several lines. Line breaks at the very end are dropped."""
    margin = " " * indent
    lines = "".join(f"{margin}{line}\n" if line else "\n" for line in text.rstrip("\n").split("\n"))
    return f" |{'2' if text[0].isspace() else ''}-\n{lines}"
