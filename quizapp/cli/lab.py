"""`quizapp lab`"""

import click

from quizapp.lab import NAMES


@click.command("lab")
@click.argument("name", type=click.Choice(NAMES, case_sensitive=False), default=NAMES[0])
@click.option("--plain", is_flag=True, help="Type commands and read tables, line by line.")
@click.option(
    "--seed", type=click.IntRange(min=0), metavar="S", help="Gives the same data and challenges each time."
)
def command(name: str, plain: bool, seed: int | None) -> None:
    """Move thresholds, cuts, outliers and intervals, and see why.

    Opens the lab that you name, or the threshold lab. Each has marked challenges.
    """
    from numpy.random import default_rng

    from quizapp.cli.opening import has_terminal

    if plain or not has_terminal():
        from quizapp.cli.output import say, warn
        from quizapp.cli.plain import read_line
        from quizapp.lab.dialogue import HELP, Dialogue

        dialogue = Dialogue(name, default_rng(seed))
        say(dialogue.opening())
        warn(HELP)
        while (line := read_line("> ")) is not None and line.lower() not in ("q", "quit", "exit"):
            say(dialogue.reply(line))
    else:
        from quizapp.tui.app import run_app
        from quizapp.tui.lab import LabScreen

        run_app(LabScreen(lab=name, rng=default_rng(seed)))
