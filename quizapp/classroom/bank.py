"""What the exports to Moodle and Canvas share."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from quizapp.classroom.quiz import Quiz
from quizapp.errors import UserError
from quizapp.questions.model import ChoicePart, FormulaPart, NumberPart, Part, Question, asking

EXTRA_PLACES = 4
"""Of a range's limits, beyond the decimal places that its question asks for."""


class Pool(NamedTuple):
    """The variants of one question."""

    number: int
    title: str
    points: float
    variants: list[Question]


@dataclass
class Bank:
    pools: list[Pool] = field(default_factory=list)
    losses: dict[str, list[int]] = field(default_factory=dict)
    """What the format cannot hold, and in which questions."""

    def lose(self, what: str, pool: Pool | None = None) -> None:
        self.losses.setdefault(what, []).extend([pool.number] if pool else [])

    def notes(self) -> list[str]:
        return [
            f"Question{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}: {what}" if numbers else what
            for what, numbers in self.losses.items()
        ]


def bank_of(key: Quiz, lms: str) -> Bank:
    bank = Bank()
    for index, slot in enumerate(key.outline.slots):
        pool = Pool(
            index + 1, f"Q{index + 1:02} {slot.name}", slot.points, _distinct(list(key.variants(index)))
        )
        parts = pool.variants[0].parts
        if any(isinstance(part, FormulaPart) for part in parts):
            bank.lose(f"left out, as {lms} cannot mark a typed formula.", pool)
            continue
        bank.pools.append(pool)
        if any(isinstance(part, NumberPart) for part in parts):
            bank.lose(f"{lms} does not work out sums or %, so students are asked for a plain number.", pool)
        if any(not isinstance(part, FormulaPart) and part.follow for part in parts):
            bank.lose(f"{lms} gives no marks for an error carried forward.", pool)
    if not bank.pools:
        raise UserError(f"There is nothing to export: {lms} cannot mark typed formulas.")
    return bank


def format_prompt(part: Part) -> str:
    """Moodle reads only the leading number, so it would take `60%` for 60 and `3/5` for 3."""
    if isinstance(part, NumberPart):
        return f"{asking(part)} Type only the number: no fraction, sum or % sign."
    return asking(part)


def is_shuffled(question: Question) -> bool:
    """Whether it is a plain choice, as opposed to an exercise whose options have an order."""
    return isinstance(question.parts[0], ChoicePart) and not question.given and len(question.parts) == 1


def _distinct(variants: list[Question]) -> list[Question]:
    """Variants that only reorder their options are one question to an LMS."""
    if not is_shuffled(variants[0]):
        return variants
    return list({_content(variant): variant for variant in variants}.values())


def _content(question: Question) -> object:
    options = (option for part in question.parts if isinstance(part, ChoicePart) for option in part.options)
    return question.prompt, question.tables, frozenset(options)


def add(parent: Element, path: str, text: object = None, **attributes: str) -> Element:
    """Nested elements, as in `name/text`. The innermost gets the text, and the outermost the attributes."""
    outer, *inner = path.split("/")
    element = SubElement(parent, outer, attributes)
    for tag in inner:
        element = SubElement(element, tag)
    element.text = None if text is None else str(text)
    return element


def as_xml(root: Element) -> bytes:
    indent(root)
    text = re.sub("[\ufffe\uffff]", "", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
