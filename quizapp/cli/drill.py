"""`quizapp drill`"""

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.studying import plain_option, sit_paper, study


@click.command()
@click.argument("whats", nargs=-1, metavar="[WHAT]...")
@click.option("--count", type=click.IntRange(1, 10**5), metavar="N", help="Questions to ask.  [default: 10]")
@click.option("--seed", metavar="S", help="The same seed gives the same questions.")
@click.option("--weak", is_flag=True, help="Drill the questions behind your recurring mistakes.")
@click.option("--exam", is_flag=True, help="Sit a timed mock paper, with feedback held to the end.")
@click.option("--minutes", type=click.IntRange(1, 1440), metavar="M", help="The mock paper's time limit.")
@plain_option
def command(
    whats: tuple[str, ...],
    count: int | None,
    seed: str | None,
    weak: bool,
    exam: bool,
    minutes: int | None,
    plain: bool,
) -> None:
    """Practise at any time, without moving due dates.

    WHAT is a deck's name, a tag, an id or the path of a deck file. With none, all decks.
    """
    from quizapp.study.practice import pick, pick_weak
    from quizapp.study.sitting import Sitting

    if (weak and exam) or (minutes and not exam):
        raise click.UsageError(
            "--weak cannot go with --exam." if weak and exam else "--minutes needs --exam."
        )
    collection = open_collection(whats)
    selection = collection.select(whats)
    if exam:
        from quizapp.study.mock import mock_paper

        keys = pick(collection, selection, count, seed, marked_only=True)
        sit_paper(mock_paper(collection, keys, seed, minutes), plain)
        return
    keys = (pick_weak if weak else pick)(collection, selection, count, seed)
    study(Sitting.drill(collection, keys, seed), "Drill", plain)
