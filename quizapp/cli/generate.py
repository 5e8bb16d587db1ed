"""`quizapp generate`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.output import print_json, say
from quizapp.errors import UserError

if TYPE_CHECKING:
    from quizapp.questions.model import Part, Question


@click.command()
@click.argument("what", metavar="ID")
@click.option("--count", type=click.IntRange(1, 100_000), default=1, metavar="N", help="Variants of each.")
@click.option("--seed", metavar="S", help="The same seed gives the same variants.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(what: str, count: int, seed: str | None, as_json: bool) -> None:
    """Print variants of an exercise, with solutions.

    ID is an exercise's id. A deck, a tag or a deck file gives each of its exercises.
    """
    questions = _variants(what, count, seed)
    if as_json:
        print_json([_as_json(question) for question in questions])
        return
    from quizapp.cli.plain import show_blocks, show_part, show_question

    for number, question in enumerate(questions, 1):
        say(f"{chr(10) * (number > 1)}[{number}] {question.id}")
        show_question(question)
        for index, part in enumerate(question.parts):
            show_part(question, index)
            say(f"Answer: {part.key}")
        if question.solution:
            say("Solution:")
            show_blocks(question.solution, "  ")


def _variants(what: str, count: int, seed: str | None) -> Iterator[Question]:
    from quizapp.study.practice import nth_question

    collection = open_collection([what])
    cards = [card for card in collection.cards([what]) if card.item.is_marked]
    if not cards:
        raise UserError(
            f"'{what}' has no exercise. 'quizapp list' shows the kind of each card. "
            "Where a deck has the name of an exercise, write the exercise as deck/id."
        )
    for card in [card for card in cards if card.item.kind == "exercise"] or cards:
        try:
            yield from (nth_question(card.item, seed, index) for index in range(count))
        except UserError as error:
            raise UserError(f"{card.holder.path}:{card.item.line}: {error}") from None


def _as_json(question: Question) -> dict[str, object]:
    from quizapp.formula.table import as_lines
    from quizapp.prose.markup import plain
    from quizapp.questions.model import asking

    asked = as_lines([question.prompt, *question.tables, *map(asking, question.parts)])
    return {
        "id": question.id,
        "prompt": "\n".join(map(plain, asked)),
        "given": question.given,
        "parts": [_part_as_json(part) for part in question.parts],
        "solution": [plain(line) for line in as_lines(question.solution)],
    }


def _part_as_json(part: Part) -> dict[str, object]:
    from quizapp.questions.model import ChoicePart, NumberPart

    if isinstance(part, NumberPart):
        mistakes: dict[str, float] = {}
        for mistake in part.mistakes:  # the same slip can arise at several steps
            repeats = (
                sum(name.startswith(mistake.name) for name in mistakes) if mistake.name in mistakes else 0
            )
            mistakes[f"{mistake.name} ({repeats + 1})" if repeats else mistake.name] = mistake.value
        return {"quantity": part.quantity, "answer": part.answer, "places": part.places, "mistakes": mistakes}
    fields: dict[str, object] = {"quantity": None, "answer": part.key, "places": None, "mistakes": {}}
    return fields | (
        {"options": [option.text for option in part.options]} if isinstance(part, ChoicePart) else {}
    )
