"""Readers that mark as Moodle and Canvas do, written from their importers. Nothing here is quizapp's."""

import html
import re
import zipfile
from decimal import Decimal
from typing import NamedTuple
from xml.dom.minidom import parse, parseString


def inside(node, tag):
    return node.getElementsByTagName(tag)


def text(node, *path):
    for tag in path:
        node = next((child for child in node.childNodes if child.nodeName == tag), None)
        if node is None:
            return ""
    return "".join(child.data for child in node.childNodes if child.nodeType == child.TEXT_NODE).strip()


class Answer(NamedTuple):
    text: str
    fraction: float
    feedback: str
    tolerance: float = 0


class MoodleQuestion(NamedTuple):
    kind: str
    text: str
    mark: float
    gaps: list
    node: object


def read_moodle(path):
    """Each category's questions."""
    bank = {}
    for node in inside(parse(str(path)), "question"):
        kind, words = node.getAttribute("type"), text(node, "questiontext", "text")
        if kind == "category":
            questions = bank[text(node, "category", "text")] = []
        elif kind == "cloze":
            gaps = _GAP.findall(words)
            mark = sum(int(weight) for weight, _, _ in gaps)
            questions.append(
                MoodleQuestion(kind, _GAP.sub("", words), mark, [_gap(*gap[1:]) for gap in gaps], node)
            )
        else:
            answers = [
                Answer(
                    text(answer, "text"),
                    float(answer.getAttribute("fraction")) / 100,
                    text(answer, "feedback", "text"),
                    float(text(answer, "tolerance") or 0),
                )
                for answer in inside(node, "answer")
            ]
            questions.append(MoodleQuestion(kind, words, float(text(node, "defaultgrade")), [answers], node))
    return bank


_GAP = re.compile(r"\{(\d*):(NUMERICAL|MULTICHOICE_V|MULTIRESPONSE):(.*?)(?<!\\)\}", re.DOTALL)


def _gap(kind, body):
    answers = []
    for alternative in re.split(r"(?<!\\)~", body):
        grade, rest = re.fullmatch(r"(=|%-?\d+%|)(.*)", alternative, re.DOTALL).groups()
        answer, feedback = [*re.split(r"(?<!\\)#", rest, maxsplit=1), ""][:2]
        answer, feedback = (re.sub(r"\\([}#])", r"\1", html.unescape(part)) for part in (answer, feedback))
        fraction = 1 if grade == "=" else float(grade.strip("%") or 0) / 100
        if kind == "NUMERICAL" and answer != "*":
            value, tolerance = re.fullmatch(r"(-?[\d.]+):([\d.]+)", answer).groups()
            answers.append(Answer(value, fraction, feedback, float(tolerance)))
        else:
            answers.append(Answer(answer, fraction, feedback))
    return answers


def moodle_marks(answers, value):
    return next(
        a for a in answers if a.text == "*" or abs(float(a.text) - value) <= a.tolerance + 1e-14 * abs(value)
    )


def read_canvas(path):
    """The assessment, and its question groups."""
    with zipfile.ZipFile(path) as package:
        resource = inside(parseString(package.read("imsmanifest.xml")), "resource")[0]
        assert resource.getAttribute("type") == "imsqti_xmlv1p2"
        document = parseString(package.read(inside(resource, "file")[0].getAttribute("href")))
    return document, [node for node in inside(document, "section") if not inside(node, "section")]


def read_canvas_settings(path):
    """Canvas looks for the file that is named after the assessment, among this type of resource."""
    identifier = inside(read_canvas(path)[0], "assessment")[0].getAttribute("ident")
    with zipfile.ZipFile(path) as package:
        (href,) = (
            inside(resource, "file")[0].getAttribute("href")
            for resource in inside(parseString(package.read("imsmanifest.xml")), "resource")
            if resource.getAttribute("type").endswith("learning-application-resource")
        )
        assert href == f"{identifier}/assessment_meta.xml"
        root = parseString(package.read(href)).documentElement
    return {node.nodeName: text(node) for node in root.childNodes}


def canvas_field(node, label):
    return next(
        text(f, "fieldentry") for f in inside(node, "qtimetadatafield") if text(f, "fieldlabel") == label
    )


def canvas_text(item):
    return text(item, "presentation", "material", "mattext")


def canvas_accepts(item, typed):
    """Any numeric condition earns full marks, whatever score it sets."""
    assert not inside(item, "varequal")
    ranges = zip(inside(item, "vargte"), inside(item, "varlte"), strict=True)
    return any(Decimal(text(low)) <= Decimal(typed) <= Decimal(text(high)) for low, high in ranges)


def canvas_right_options(item):
    (rule,) = (rule for rule in inside(item, "respcondition") if inside(rule, "setvar"))
    right = {text(node) for node in inside(rule, "varequal") if node.parentNode.nodeName != "not"}
    labels = inside(item, "response_label")
    return {text(label, "material", "mattext") for label in labels if label.getAttribute("ident") in right}
