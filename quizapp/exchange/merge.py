"""A three-way merge of the last import, the deck as the user has it, and the file as it is now."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from quizapp.exchange.incoming import Entry
from quizapp.library.writing import Value
from quizapp.prose import cloze
from quizapp.study.identity import Sighting, match
from quizapp.study.wording_edits import AnswerKind, classify_answer


@dataclass
class Merge:
    added: list[Entry] = field(default_factory=list)
    changed: dict[int, Entry] = field(default_factory=dict)
    """New versions of the deck's entries, by place."""
    gone: list[int] = field(default_factory=list)
    """The places of entries that the file no longer has, and that the user never edited."""
    clashes: list[Entry] = field(default_factory=list)
    """Entries that both changed, which stay as the user has them."""
    edited: int = 0
    deleted: int = 0
    present: list[Entry] = field(default_factory=list)
    """The file's entries that the deck will hold, under their ids there."""
    base: list[Entry] = field(default_factory=list)
    """What the next merge starts from."""


def merge(base: Sequence[Entry], mine: Sequence[Entry], theirs: Sequence[Entry], force: bool) -> Merge:
    """With `force`, the file wins over the user's edits. Cards that the user added always stay."""
    result = Merge()
    in_base, in_deck = _versions(base, theirs), _versions(mine, base)
    unrecorded = _unrecorded(mine, theirs, in_base, in_deck)
    for place, entry in enumerate(theirs):
        before = base[in_base[place]] if place in in_base else None
        at = unrecorded.get(place, in_deck.get(in_base.get(place, -1)))
        if at is not None:
            _update(result, before, at, mine[at], entry, force)
        elif before and not force:
            result.deleted += 1
            result.base.append(entry)
        else:
            result.added.append(entry)
            result.present.append(entry)
            result.base.append(entry)
    for place in sorted(set(range(len(base))) - set(in_base.values())):
        result.base.append(base[place])
        if place in in_deck and (force or mine[in_deck[place]].fields == base[place].fields):
            result.gone.append(in_deck[place])
    return result


def build_sighting(entry: Entry) -> Sighting:
    """The answer of a cloze with one gap counts as its back, so that it can be corrected."""
    front, back = entry.front, entry.back
    if "cloze" in entry.fields and front.count("{{c") == 1:
        for gap in cloze.deletions(entry.front):
            back = f"{front[gap.answer_start : gap.answer_end]} {back}".strip()
            front = f"{front[: gap.start]}[...]{front[gap.end :]}"
    return Sighting(0, entry.id, "", front, back)


def _pair(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """The place in `old` of each entry of `new` that has one.

    Different ids mean different cards, unless the question is the same: some tools make ids from the text.
    """
    found, known = ([build_sighting(entry) for entry in entries] for entries in (new, old))
    return {
        place: at
        for place, at in match(found, known).cards.items()
        if not (new[place].id and old[at].id)
        or new[place].id == old[at].id
        or new[place].front == old[at].front
    }


def _versions(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """In two versions of one list, a specific answer that no other card has identifies a reworded card."""
    pairs = _pair(old, new)
    free = {old[at].back: at for at in set(range(len(old))) - set(pairs.values()) if not old[at].id}
    if free and len(old) <= 2 * len(pairs) + 1:
        backs = Counter(entry.back for entry in old) | Counter(entry.back for entry in new)
        for place, entry in enumerate(new):
            is_unique = place not in pairs and entry.back in free and backs[entry.back] == 1
            if is_unique and classify_answer(entry.back) is AnswerKind.SPECIFIC:
                pairs[place] = free[entry.back]
    return pairs


def _unrecorded(
    mine: Sequence[Entry], theirs: Sequence[Entry], in_base: dict[int, int], in_deck: dict[int, int]
) -> dict[int, int]:
    """The file's entries that the deck has although no import is known to have put them there."""
    own = sorted(set(range(len(mine))) - set(in_deck.values()))
    loose = [place for place in range(len(theirs)) if in_base.get(place) not in in_deck]
    pairs = _pair([mine[at] for at in own], [theirs[place] for place in loose])
    return {loose[place]: own[at] for place, at in pairs.items()}


def _update(result: Merge, before: Entry | None, at: int, mine: Entry, theirs: Entry, force: bool) -> None:
    theirs = Entry(mine.id or theirs.id, theirs.fields, theirs.history)
    result.present.append(theirs)
    fields = theirs.fields if force else _merged(before.fields if before else {}, mine.fields, theirs.fields)
    if fields is None:
        result.clashes.append(mine)
        result.base += [before] if before else []
        return
    result.base.append(theirs)
    result.edited += fields != theirs.fields
    if fields != mine.fields or theirs.id != mine.id:
        result.changed[at] = Entry(theirs.id, fields)


def _merged(
    base: dict[str, Value], mine: dict[str, Value], theirs: dict[str, Value]
) -> dict[str, Value] | None:
    """Each side's changes, or None if they cannot both be made."""
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    fields: dict[str, Value] = {}
    for key in {**mine, **theirs}:
        was, own, new = base.get(key), mine.get(key), theirs.get(key)
        if key == "tags":
            old_tags, own_tags, new_tags = (
                tags if isinstance(tags, list) else [] for tags in (was, own, new)
            )
            dropped = [tag for tag in old_tags if tag not in own_tags or tag not in new_tags]
            new = [tag for tag in dict.fromkeys(own_tags + new_tags) if tag not in dropped]
        elif new == was:
            new = own
        elif own not in (was, new):
            return None
        if new:
            fields[key] = new
    return None if Entry("", fields).flaw() else fields
