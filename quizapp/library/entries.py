"""One entry of a deck, as the items that it schedules."""

import json
import random
import re
from collections.abc import Iterable
from functools import lru_cache

from quizapp.prose import cloze
from quizapp.questions import entry
from quizapp.questions.build import stated_part
from quizapp.questions.entry import Fields, Flaw, Place
from quizapp.questions.model import ChoicePart, Item, Kind

_COMMON = ("id", "tags", "back")
KEYS: dict[Kind, tuple[str, ...]] = {
    "card": ("front", *_COMMON, "reverse"),
    "cloze": ("cloze", "front", *_COMMON),
    "choice": ("front", "options", *_COMMON),
    "number": ("front", "number", "places", "mistakes", *_COMMON),
    "formula": ("front", "formula", "using", "mistakes", *_COMMON),
    "exercise": (
        *("prompt", "ask", "draw", "given", "scenarios", "let", "require", "table"),
        *("places", "mistakes", "ignore", *_COMMON),
    ),
}
SYNONYMS = {
    **dict.fromkeys(("question", "term", "q"), "front"),
    **dict.fromkeys(("answer", "definition", "a", "meaning"), "back"),
    "tag": "tags",
    "reversed": "reverse",
}
_MARKS: dict[str, Kind] = {
    **dict.fromkeys(("ask", "prompt", "draw", "given"), "exercise"),
    "options": "choice",
    "number": "number",
    "formula": "formula",
    "cloze": "cloze",
}
_ALL_KEYS = {key for keys in KEYS.values() for key in keys}
_ID = re.compile(r"[^\s#]{1,200}")
MAX_TEXT = 50_000
MAX_CLOZES = 100


def read_entry(fields: Fields, line: int) -> list[Item]:
    if not fields.keys() <= _ALL_KEYS:
        respell(fields, SYNONYMS)
    kind = _kind(fields)
    entry.only_keys(fields, KEYS[kind])
    name = entry.text(fields, "id", "")
    if name and not _ID.fullmatch(name):
        raise Flaw("An id is one word of at most 200 characters, with no '#'.", Place(fields, "id"))
    front_key = "prompt" if kind == "exercise" else "cloze" if "cloze" in fields else "front"
    front, back = entry.text(fields, front_key), entry.text(fields, "back", None if kind == "card" else "")
    if len(front) + len(back) > MAX_TEXT:
        raise Flaw(f"A card can hold at most {MAX_TEXT:,} characters.", Place(fields))
    tags = read_tags(fields) if "tags" in fields else ()
    if kind == "card":
        items = [Item(name, kind, front, back, tags, line, "", "")]
        if "reverse" in fields and entry.flag(fields, "reverse"):
            items.append(Item(name and f"{name}#r", kind, back, front, tags, line, "r", ""))
        return items
    if kind == "cloze":
        return list(_clozes(Item(name, kind, front, back, tags, line, "", ""), Place(fields, front_key)))
    return [
        Item(
            name,
            kind,
            front,
            _answer(kind, fields, back),
            tags,
            line,
            "",
            json.dumps(fields, ensure_ascii=False),
        )
    ]


def respell(fields: Fields, synonyms: dict[str, str]) -> None:
    """Gives keys their usual spelling, in place."""
    for key in list(fields):
        usual = synonyms.get(key.strip().lower(), key.strip().lower())
        if usual != key:
            if usual in fields:
                raise Flaw(f"'{key}' means '{usual}', which is already here.", Place(fields, key))
            fields[usual] = fields.pop(key)
            if key in (lines := getattr(fields, "lines", {})):
                lines[usual] = lines[key]


def read_tags(fields: Fields) -> tuple[str, ...]:
    """Items of a list are one tag each; a line of text holds several."""
    written = [entry.text(*place, "") for place in entry.each(fields, "tags", 1000)]
    if isinstance(fields.get("tags"), str):
        written = written[0].split("," if "," in written[0] else None)
    return _tidy_tags(*written)


@lru_cache(maxsize=4096)
def _tidy_tags(*written: str) -> tuple[str, ...]:
    """Cached, so that the cards of a large deck share their tags."""
    return tuple(dict.fromkeys(" ".join(tag.split()) for tag in written if tag.strip()))


def _kind(fields: Fields) -> Kind:
    for key in fields:
        if key in _MARKS:
            return _MARKS[key]
    front = fields.get("front")
    return "cloze" if isinstance(front, str) and "{{c" in front and cloze.numbers(front) else "card"


def _clozes(whole: Item, place: Place) -> Iterable[Item]:
    if not 1 <= len(cloze.numbers(whole.front)) <= MAX_CLOZES:
        raise Flaw(f"A cloze needs from 1 to {MAX_CLOZES} gaps, written as {{{{c1::answer}}}}.", place)
    source = json.dumps({"cloze": whole.front, "back": whole.back}, ensure_ascii=False)
    for side, (front, back) in summarize_cloze_cards(whole.front, whole.back).items():
        yield whole._replace(
            id=whole.id and f"{whole.id}#{side}", front=front, back=back, side=side, source=source
        )


@lru_cache(maxsize=1)
def summarize_cloze_cards(text: str, remark: str) -> dict[str, tuple[str, str]]:
    """Map each side to a front and back of bounded length: whole texts would cost length times gap count."""
    limit = 2 * cloze.EXCERPT_LENGTH
    summaries = {}
    for number, excerpt in cloze.extract_excerpts(text).items():
        front, back = cloze.render_sides(excerpt, remark[:limit], number)
        summaries[f"c{number}"] = front[:limit], back[:limit]
    return summaries


def _answer(kind: Kind, fields: Fields, remark: str) -> str:
    """Checks an entry that is marked, and gives the text that lists and searches show as its back."""
    if kind == "exercise":
        from quizapp.questions.exercise import Exercise

        Exercise(fields)
        return remark
    part = stated_part(kind, fields, random.Random(0))
    key = (
        "; ".join(sorted(o.text for o in part.options if o.right))
        if isinstance(part, ChoicePart)
        else part.key
    )
    return f"{key}\n\n{remark}".strip()
