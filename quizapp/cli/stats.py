"""`quizapp stats`"""

import shutil

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.output import print_json, say


@click.command()
@click.argument("whats", nargs=-1, metavar="[WHAT]...")
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
def command(whats: tuple[str, ...], as_json: bool) -> None:
    """Show your progress and your recurring mistakes.

    WHAT is a deck's name, a tag, an id or the path of a deck file. With none, all decks.
    """
    from quizapp.study.agenda import count_cards, count_reviews

    collection = open_collection(whats)
    selection = collection.select(whats)
    if as_json:
        counts = count_cards(collection, selection)
        reviews = count_reviews(collection, selection if whats else None)
        print_json({"cards": counts.cards, "new": counts.new, "due": counts.due, "reviews": reviews})
        return
    from quizapp.study.progress import measure
    from quizapp.study.progress_text import sections

    progress = measure(collection, selection, everything=not whats)
    for title, lines in sections(progress, min(100, shutil.get_terminal_size().columns) - 2):
        say("\n".join([title, *(f"  {line}".rstrip() for line in lines), ""]))
    if progress.mistakes:
        say("'quizapp drill --weak' practises your recurring mistakes.")
    say(f"Your data is in {collection.home}")
