"""Students' ids, however they are typed."""

import unicodedata

from quizapp.prose.safe import clean

MAX_LENGTH = 200


def id_key(typed: str) -> str:
    """An id without case, spaces or invisible characters. Papers are picked by it, so it must not change."""
    folded = unicodedata.normalize("NFKC", clean(typed)).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")
