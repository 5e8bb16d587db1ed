"""A quiz as a QTI 1.2 package in Canvas's dialect: a question group of variants for each part."""

import io
import math
import zipfile
from xml.etree.ElementTree import Element

from quizapp.classroom.accepted_answers import compute_accepted_answers, format_decimal
from quizapp.classroom.bank import EXTRA_PLACES, Bank, Pool, add, as_xml, bank_of, format_prompt
from quizapp.classroom.fragments import blocks_html, question_html
from quizapp.classroom.quiz import Quiz
from quizapp.classroom.tempting import tempting
from quizapp.formula.numbers import short
from quizapp.prose.markup import html
from quizapp.questions.model import ChoicePart, NumberPart, Question
from quizapp.questions.paper import part_letter
from quizapp.storage.records.outline import Outline

_RESPONSE = "response1"
_SETTINGS_FILE = "assessment_meta.xml"


def to_canvas(key: Quiz) -> tuple[bytes, Bank]:
    bank, name = bank_of(key, "Canvas"), f"quizapp_{key.outline.id}"
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=name, title=key.outline.title)
    limit = {"qmd_timelimit": math.ceil(key.outline.minutes)} if key.outline.minutes else {}
    _metadata(add(assessment, "qtimetadata"), cc_maxattempts=1, **limit)
    section = add(assessment, "section", ident="root_section")
    for pool in bank.pools:
        for at in range(len(pool.variants[0].parts)):
            _group(section, f"{name}_{pool.number}_{at}", pool, at)
        _note_losses(bank, pool)
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", _manifest(name))
        archive.writestr(f"{name}/{name}.xml", as_xml(root))
        archive.writestr(f"{name}/{_SETTINGS_FILE}", _build_settings(name, key.outline))
    return package.getvalue(), bank


def _note_losses(bank: Bank, pool: Pool) -> None:
    parts = pool.variants[0].parts
    if len(parts) > 1:
        bank.lose("Canvas has no question in parts, so each part stands alone, with its own numbers.", pool)
    if any(isinstance(part, NumberPart) and part.mistakes for part in parts):
        bank.lose("Canvas cannot match a known mistake, so every wrong answer is shown them all.", pool)
    if any(isinstance(part, ChoicePart) and part.several for part in parts):
        bank.lose("Canvas gives part marks for ticking only some of the right options.", pool)


def _manifest(name: str) -> bytes:
    root = Element("manifest", identifier=f"{name}_manifest")
    root.set("xmlns", "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    resource = add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    add(resource, "file", href=f"{name}/{name}.xml")
    add(resource, "dependency", identifierref=f"{name}_settings")
    settings_type = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    href = f"{name}/{_SETTINGS_FILE}"
    settings = add(resources, "resource", identifier=f"{name}_settings", type=settings_type, href=href)
    add(settings, "file", href=href)
    return as_xml(root)


def _build_settings(name: str, outline: Outline) -> bytes:
    """Canvas shuffles options only for a whole quiz. This file also overrides the package's limits."""
    root = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add(root, "title", outline.title)
    add(root, "description", blocks_html([outline.instructions]))
    add(root, "quiz_type", "assignment")
    add(root, "shuffle_answers", "true")
    add(root, "allowed_attempts", 1)
    if outline.minutes:
        add(root, "time_limit", math.ceil(outline.minutes))
    return as_xml(root)


def _group(parent: Element, ident: str, pool: Pool, at: int) -> None:
    letter = part_letter(pool.variants[0], at)
    title = f"{pool.title} ({letter})" if letter else pool.title
    points = short(pool.points / len(pool.variants[0].parts), 4)
    group = add(parent, "section", ident=ident, title=title)
    selection = add(group, "selection_ordering/selection")
    add(selection, "selection_number", 1)
    add(selection, "selection_extension/points_per_item", points)
    for number, question in enumerate(pool.variants, 1):
        _item(
            add(group, "item", ident=f"{ident}_{number}", title=f"{title}, variant {number}"),
            question,
            at,
            points,
        )


def _item(item: Element, question: Question, at: int, points: str) -> None:
    part = question.parts[at]
    kind = "numerical_question"
    if isinstance(part, ChoicePart):
        kind = "multiple_answers_question" if part.several else "multiple_choice_question"
    _metadata(add(item, "itemmetadata/qtimetadata"), question_type=kind, points_possible=points)
    earlier = [f"Earlier step, not marked here: {done.prompt}" for done in question.parts[:at] if done.prompt]
    presentation = add(item, "presentation")
    _material(presentation, question_html(question) + blocks_html([*earlier, format_prompt(part)]))
    rules = add(item, "resprocessing")
    add(add(rules, "outcomes"), "decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    working = [block for done in question.parts[: at + 1] for block in done.solution]
    closing = [question.back] if part is question.parts[-1] else []
    _feedback(item, rules, "general_fb", blocks_html([*working, *closing]))
    if isinstance(part, ChoicePart):
        _choice(item, presentation, rules, part)
    elif isinstance(part, NumberPart):
        _number(item, presentation, rules, part)


def _number(item: Element, presentation: Element, rules: Element, part: NumberPart) -> None:
    response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    # Canvas gives full marks for any numeric condition, so a mistake must never be one.
    accepted = compute_accepted_answers(part, EXTRA_PLACES)
    limits = [(format_decimal(low), format_decimal(high)) for low, high in accepted.ranges]
    limits += [(text, text) for text in accepted.short_accepted]
    for low, high in limits:
        condition = _full_marks(rules)
        add(condition, "vargte", low.replace("−", "-"), respident=_RESPONSE)
        add(condition, "varlte", high.replace("−", "-"), respident=_RESPONSE)
    slips = [f"If you gave {wrong.answer}: {wrong.why}" for wrong in tempting(part)]
    _feedback(item, rules, "general_incorrect_fb", blocks_html(slips))


def _choice(item: Element, presentation: Element, rules: Element, part: ChoicePart) -> None:
    cardinality = "Multiple" if part.several else "Single"
    response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
    choices = add(response, "render_choice", shuffle="Yes")
    for ident, option in enumerate(part.options, 1):
        _material(add(choices, "response_label", ident=str(ident)), html(option.text))
        _feedback(item, rules, f"{ident}_fb", html(option.why), str(ident))
    condition = add(_full_marks(rules), "and") if part.several else _full_marks(rules)
    for ident, option in enumerate(part.options, 1):
        if option.right or part.several:
            add(condition if option.right else add(condition, "not"), "varequal", ident, respident=_RESPONSE)


def _full_marks(rules: Element) -> Element:
    rule = add(rules, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", 100, action="Set", varname="SCORE")
    return condition


def _feedback(item: Element, rules: Element, ident: str, text: str, option: str = "") -> None:
    """Shown for one option, or else to whoever gets this far through the rules."""
    if not text:
        return
    rule = add(rules, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    if option:
        add(condition, "varequal", option, respident=_RESPONSE)
    else:
        add(condition, "other")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    _material(add(item, "itemfeedback/flow_mat", ident=ident), text)


def _material(parent: Element, fragment: str) -> None:
    add(add(parent, "material"), "mattext", fragment, texttype="text/html")


def _metadata(parent: Element, **fields: object) -> None:
    for label, value in fields.items():
        field = add(parent, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", value)
