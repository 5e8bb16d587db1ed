"""`quizapp list`"""

import shutil
import sys
from itertools import groupby
lazy import random

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.output import print_json, say
lazy from quizapp.prose.cloze import EXCERPT_LENGTH
lazy from quizapp.questions.build import make_question
lazy from quizapp.study.collection import Card

_MAX_LISTED_CLOZE_LENGTH = 5000  # each card of a cloze repeats its text


def _describe_card(card: Card) -> dict[str, object]:
    item = card.item
    front, back = item.front, item.back
    if item.kind == "cloze" and EXCERPT_LENGTH < len(item.source) <= _MAX_LISTED_CLOZE_LENGTH:
        question = make_question(item, random.Random(0))
        front, back = question.prompt, question.back
    return {
        "id": item.id,
        "deck": card.deck,
        "kind": item.kind,
        "tags": item.tags,
        "front": front,
        "back": back,
    }


@click.command()
@click.argument("whats", nargs=-1, metavar="[WHAT]...")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(whats: tuple[str, ...], as_json: bool) -> None:
    """List cards and exercises.

    WHAT is a deck's name, a tag, an id or the path of a deck file. With none, all decks.
    """
    from quizapp.prose.markup import plain
    from quizapp.questions.model import one_line

    cards = open_collection(whats).cards(whats)
    if as_json:
        print_json([_describe_card(card) for card in cards])
        return
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for deck, held in groupby(cards, lambda card: card.holder):
        items = [card.item for card in held]
        width = min(36, max(len(item.id) for item in items))
        lines = (f"  {item.id:<{width}}  {item.kind:<8}  {plain(one_line(item))}" for item in items)
        say(f"{deck.name}: {deck.title}")
        say("\n".join(line if len(line) <= columns else line[: columns - 1] + "…" for line in lines))
