"""`quizapp check`"""

import sys
from pathlib import Path

import click

from quizapp.cli.output import print_json, progress_bar, say
from quizapp.errors import UserError
from quizapp.prose.counting import counted


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Find the problems in decks, each with its file and line.

    PATH is a deck file or a folder of them. With none, all your decks and the course.
    Each exercise is drawn 200 times. Exits with 1 if there is a problem.
    """
    from quizapp.library.check import check_deck
    from quizapp.library.locations import data_folder, deck_files, installed_decks

    files = [file for path in paths for file in (deck_files(path) if path.is_dir() else [path])]
    if paths and not files:
        raise UserError(f"There is no .yaml or .yml file in {paths[0]}.")
    files = list(dict.fromkeys(files or installed_decks(data_folder())))
    cards, problems = 0, []
    with progress_bar() as report:
        for done, file in enumerate(files):
            report(f"Checking {file.name}", done, len(files))
            deck = check_deck(file)
            cards += len(deck.items)
            problems += deck.problems
    if as_json:
        print_json({"cards": cards, "problems": [problem._asdict() for problem in problems]})
    else:
        for problem in problems:
            say(str(problem))
        found = counted(len(problems), "problem") if problems else "no problems"
        say(f"{counted(cards, 'card')} in {counted(len(files), 'deck')}: {found}.")
    sys.exit(1 if problems else 0)
