"""`quizapp review`"""

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.studying import plain_option, study


@click.command()
@click.argument("whats", nargs=-1, metavar="[WHAT]...")
@click.option(
    "--new", type=click.IntRange(0, 10**6), metavar="N", help="Take N new cards, whatever the limit."
)
@plain_option
def command(whats: tuple[str, ...], new: int | None, plain: bool) -> None:
    """Study what is due, then new material.

    WHAT is a deck's name, a tag, an id or the path of a deck file. With none, all decks.
    """
    from quizapp.study.sitting import Sitting

    collection = open_collection(whats)
    study(Sitting.review(collection, collection.select(whats), new), "Review", plain)
