"""Build the stored record of a graded response, which is the same in every mode."""

from textwrap import shorten

from quizapp.questions.model import ChoicePart, NumberPart, Part
from quizapp.questions.verdict import Verdict
from quizapp.study.collection import Card
from quizapp.study.practice import Variant
lazy from quizapp.storage.events import Grade, ResponseDetails


def describe_response(variant: Variant, part_index: int, response: str, verdict: Verdict) -> ResponseDetails:
    part = variant.question.parts[part_index]
    details: ResponseDetails = {
        "seed": variant.seed,
        "variant_index": variant.variant_index,
        "part_index": part_index,
        "response": response,
        "grade": _get_grade(response, verdict),
        "misconceptions": list_misconceptions(variant.card, part, verdict),
    }
    if isinstance(part, NumberPart):
        details["quantity"] = part.quantity
    return details


def list_misconceptions(card: Card | None, part: Part, verdict: Verdict) -> list[str]:
    """Return the names that progress lists. A wrong option means nothing without its question."""
    if not (card and isinstance(part, ChoicePart) and verdict.mistakes):
        return list(verdict.mistakes)
    if card.item.kind == "exercise":
        return [f"made the wrong decision in {card.item.id}"]
    return [f"{name} for “{shorten(card.item.front, 60, placeholder='…')}”" for name in verdict.mistakes]


def _get_grade(response: str, verdict: Verdict) -> Grade:
    if verdict.right:
        return "carried" if verdict.carried else "right"
    return "wrong" if response else "skipped"
