"""A question bank as Moodle XML: a category of variants for each question."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from quizapp.classroom.accepted_answers import compute_accepted_answers, format_decimal
from quizapp.classroom.bank import (
    EXTRA_PLACES,
    Bank,
    Pool,
    add,
    as_xml,
    bank_of,
    format_prompt,
    is_shuffled,
)
from quizapp.classroom.fragments import blocks_html, question_html
from quizapp.classroom.quiz import Quiz
from quizapp.formula.numbers import short
from quizapp.prose.markup import html
from quizapp.questions.model import ChoicePart, NumberPart, Part, Question

# Cloze syntax, and a character of each of Moodle's emoticons: (y), 8-) and :o) would become pictures.
_SPECIAL_CHARACTER = re.compile(r"<[^>]*>|(?P<character>[{}~\\(-]|:(?=\S))")


class Answer(NamedTuple):
    text: str
    percent: float
    feedback: str = ""
    tolerance: str = ""


def to_moodle(key: Quiz) -> tuple[bytes, Bank]:
    bank, root = bank_of(key, "Moodle"), Element("quiz")
    for pool in bank.pools:
        path = "/".join(name.replace("/", "-") for name in (key.outline.title, pool.title))
        add(add(root, "question", type="category"), "category/text", f"$course$/top/{path}")
        for number, question in enumerate(pool.variants, 1):
            _question(root, f"{pool.title}, variant {number}", question, pool.points)
        _note_losses(bank, pool)
    if key.outline.minutes:
        bank.lose(f"A bank has no time limit. Set {key.outline.minutes:g} minutes in the quiz's settings.")
    if key.outline.instructions:
        bank.lose("The instructions are not exported. Paste them into the quiz's description in Moodle.")
    return as_xml(root), bank


def _note_losses(bank: Bank, pool: Pool) -> None:
    parts = pool.variants[0].parts
    if any(isinstance(part, ChoicePart) and part.several for part in parts):
        bank.lose("Moodle gives part marks for ticking only some of the right options.", pool)
    if len(parts) > 1 and pool.points % len(parts):
        bank.lose("a cloze counts whole marks for each part, so set its points in the quiz.", pool)


def _question(root: Element, name: str, question: Question, points: float) -> None:
    first, *others = question.parts
    kind = "cloze" if others else "numerical" if isinstance(first, NumberPart) else "multichoice"
    element = add(root, "question", type=kind)
    add(element, "name/text", name)
    text = _escape_text(question_html(question))
    text += _build_gaps(question, points) if others else _escape_text(blocks_html([format_prompt(first)]))
    add(element, "questiontext/text", text, format="html")
    add(element, "generalfeedback/text", _escape_text(blocks_html(question.solution)), format="html")
    if others:
        return
    add(element, "defaultgrade", short(points, 2))
    if isinstance(first, ChoicePart):
        add(element, "single", str(not first.several).lower())
        add(element, "shuffleanswers", str(is_shuffled(question)).lower())
        add(element, "answernumbering", "ABCD")
    for answer in _answers(first):
        written = add(element, "answer", fraction=short(answer.percent, 5).replace("−", "-"), format="html")
        add(written, "text", answer.text)
        add(written, "feedback/text", _escape_text(answer.feedback), format="html")
        if answer.tolerance:
            add(written, "tolerance", answer.tolerance)


def _answers(part: Part) -> Iterator[Answer]:
    if isinstance(part, NumberPart):
        yield from _numbers(part)
    elif isinstance(part, ChoicePart):
        right = 100 / sum(option.right for option in part.options)
        for option in part.options:
            percent = right if option.right else -100 * part.several
            yield Answer(_escape_text(html(option.text)), percent, html(option.why))


def _numbers(part: NumberPart) -> Iterator[Answer]:
    """Moodle takes the first answer that matches, and shows the first right one as the correct answer."""
    accepted = compute_accepted_answers(part, EXTRA_PLACES)
    for text in (part.key, *accepted.short_accepted):
        yield Answer(text.replace("−", "-"), 100, "", "0")
    for low, high in accepted.ranges:
        yield Answer(format_decimal((low + high) / 2), 100, "", format_decimal((high - low) / 2))
    for value in dict.fromkeys(mistake.value for mistake in part.mistakes):
        alike = [other.message for other in part.mistakes if abs(other.value - value) <= 2 * part.tolerance]
        feedback = html("\n".join(dict.fromkeys(alike)))
        # A count has no tolerance, but a mistake may give a fraction that is then rounded.
        yield Answer(_format_number(value, part), 0, feedback, _format_number(part.tolerance or 0.5, part))
    yield Answer("*", 0)


def _format_number(value: float, part: NumberPart) -> str:
    return short(value, part.places + EXTRA_PLACES).replace("−", "-")


def _build_gaps(question: Question, points: float) -> str:
    weight = int(points // len(question.parts)) if points % len(question.parts) == 0 else 1
    text = ""
    for part in question.parts:
        kind = "NUMERICAL"
        if isinstance(part, ChoicePart):
            kind = "MULTIRESPONSE" if part.several else "MULTICHOICE_V"
        gap = "~".join(map(_alternative, _answers(part)))
        text += f"<p>{_escape_text(html(format_prompt(part)))}</p><div>{{{weight}:{kind}:{gap}}}</div>"
    return text


def _alternative(answer: Answer) -> str:
    grade = "=" if answer.percent > 0 else f"%{answer.percent:.0f}%"
    text = f"{answer.text}:{answer.tolerance}" if answer.tolerance else _inside_gap(answer.text)
    return grade + text + (f"#{_inside_gap(_escape_text(answer.feedback))}" if answer.feedback else "")


def _escape_text(fragment: str) -> str:
    """Write the special characters outside tags as entities."""
    return _SPECIAL_CHARACTER.sub(
        lambda match: f"&#{ord(match[0])};" if match["character"] else match[0], fragment
    )


def _inside_gap(fragment: str) -> str:
    """Moodle decodes entities once here, which would turn `&lt;` back into markup."""
    return fragment.replace("&", "&amp;").replace("#", r"\#")
