"""Anki's card templates, filled in with a note's fields and read as deck text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from quizapp.errors import UserError
from quizapp.exchange.html_text import to_text, without_scripts
from quizapp.files.text import MEGABYTE

SIDE_LIMIT = 20 * MEGABYTE

_TAG = re.compile(r"\{\{([^{}]*)\}\}")
_REPEATED_FRONT = re.compile(r"\s*\{\{FrontSide\}\}\s*<hr id=.?answer.?>\s*")
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^\[\]]++)\]")
_ON_REQUEST = {"type", "hint"}  # Anki shows these only after the learner acts.


class _Step(NamedTuple):
    """Literal text (no sign), a field ("="), or the start ("#", "^") or end ("/") of a condition."""

    sign: str
    text: str
    filters: frozenset[str] = frozenset()


class Template:
    def __init__(self, name: str, front: str, back: str) -> None:
        self.name = name
        self._front = _parse(front)
        repeated = _REPEATED_FRONT.match(back)
        self._back = _parse(back[repeated.end() :] if repeated else back)
        on_back = {step.text for step in self._back if step.sign == "="}
        clozes = {step.text for step in self._front if "cloze" in step.filters}
        # The app shows the question above the answer anyway, and a deletion's answer in its place.
        self._back = [step for step in self._back if not (step.sign == "=" and step.text in clozes)]
        for step in self._front:
            if step.filters & _ON_REQUEST and step.text not in on_back | clozes:
                self._back += [_Step("", "<div></div>"), _Step("=", step.text)]
        self._front = [step for step in self._front if not step.filters & _ON_REQUEST]

    def sides(self, fields: Mapping[str, str]) -> tuple[str, str]:
        """The question and the answer, without the copy of the question that most backs start with."""
        front = to_text(_fill(self._front, fields), keep_hidden=False)
        back = to_text(_fill(self._back, fields))
        if back.startswith(front) and back[len(front) : len(front) + 1] == "\n":
            back = back[len(front) :].lstrip()
        return front, back


def _parse(template: str) -> list[_Step]:
    steps = []
    for place, part in enumerate(_TAG.split(without_scripts(template))):
        if place % 2 == 0:
            steps.append(_Step("", re.sub(r"\s+", " ", part)))
        elif (tag := part.strip())[:1] in ("#", "^", "/"):
            steps.append(_Step(tag[0], tag[1:].strip()))
        else:
            *filters, name = tag.split(":")
            if not any(word.startswith("tts") for word in filters):
                steps.append(_Step("=", name.strip(), frozenset(filters)))
    return [step for step in steps if step.sign or step.text]


def _fill(steps: list[_Step], fields: Mapping[str, str]) -> str:
    if len(steps) == 1 and steps[0].sign == "=" and not steps[0].filters:  # as on most cards
        return fields.get(steps[0].text, "")
    parts = []
    skipping = 0  # how many conditions deep, inside one that does not hold
    for sign, text, filters in steps:
        if sign == "/":
            skipping = max(0, skipping - 1)
        elif sign in ("#", "^"):
            skipping += bool(skipping) or _is_filled(text, fields) != (sign == "#")
        elif not skipping:
            value = fields.get(text, "") if sign else text
            parts.append(_filtered(value, filters) if filters else value)
    if sum(map(len, parts)) > SIDE_LIMIT:
        raise UserError(f"One side of a card is larger than the limit of {SIDE_LIMIT // MEGABYTE} MB.")
    return "".join(parts)


def _is_filled(name: str, fields: Mapping[str, str]) -> bool:
    if name not in fields:
        return bool(re.fullmatch(r"c\d+", name))  # One entry stands for all of a cloze note's cards.
    return bool(re.sub(r"</?(?:br|div) ?/?>", "", fields[name]).strip())


def _filtered(value: str, filters: frozenset[str]) -> str:
    for name, shown in (("kanji", r"\1"), ("kana", r"\2"), ("furigana", r"\1(\2)")):
        if name in filters:
            return _READING.sub(shown, value.replace("&nbsp;", " "))
    return value
