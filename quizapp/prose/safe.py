"""Text that cannot take over a terminal."""

import re

# Patterns are compiled on first use (and cached by `re`), so that importing costs nothing.
_UNSAFE = (
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x90-\x9f\n]*(?:\x07|\x1b\\|\x9c)"  # titles, links
    r"|[\x00-\x09\x0b-\x1f\x7f-\x9f"
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # these reorder what is displayed
    r"\ufeff\ufffe\uffff\ud800-\udfff]"
)


def clean(text: str) -> str:
    """Drop escape sequences, control characters and bidi overrides. Tabs become spaces."""
    if text.isprintable() or text.replace("\n", "").isprintable():
        return text
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", text).replace("\t", "    ")
    return re.sub(_UNSAFE, "", text)


def one_line(text: str) -> str:
    """Cleaned, with every run of white space as one space."""
    return " ".join(clean(text).split())
