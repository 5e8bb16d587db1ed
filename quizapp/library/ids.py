"""Ids for the cards whose deck gives them none."""

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from quizapp.questions.model import Item

DERIVED_ID_LENGTH = 12
_DERIVED_ID = re.compile(rf"[0-9a-f]{{{DERIVED_ID_LENGTH}}}(#\w+)?")


def assign_card_ids(items: Sequence[Item], previous_ids: Sequence[str]) -> Iterator[str]:
    """Yield each item's own id, or else its previous one, or else one derived from its text."""
    used = {item.id.partition("#")[0] for item in items if item.id}
    entry_id, source = "", ""
    for item, previous_id in zip(items, previous_ids, strict=True):
        if item.id:
            yield item.id
            continue
        is_same_entry = item.side == "r" or (item.side and item.source is source)
        if not is_same_entry:
            entry_id, source = previous_id.partition("#")[0], item.source
            if not entry_id or entry_id in used:
                entry_id = derive_card_id(item.front, item.back, source)
            if entry_id in used:
                entry_id = hash_text(f"{entry_id}{len(used)}")
            used.add(entry_id)
        yield f"{entry_id}#{item.side}" if item.side else entry_id


def derive_card_id(front: str, back: str, source: str) -> str:
    return hash_text(source or f"{front}\n{back}")


def is_derived_id(card_id: str) -> bool:
    return bool(_DERIVED_ID.fullmatch(card_id))


def hash_text(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=DERIVED_ID_LENGTH // 2).hexdigest()
