"""`quizapp backup`"""

from datetime import date
from pathlib import Path

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.output import say
from quizapp.prose.counting import counted


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The same as FILE.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(file: Path | None, output: Path | None, force: bool) -> None:
    """Save your decks, settings and progress in one file.

    It is safe while the app is open. FILE defaults to quizapp-DATE.zip in this folder.
    """
    from quizapp.files.atomic import refuse_overwrite
    from quizapp.study.backups import write_archive

    file = file or output or Path(f"quizapp-{date.today()}.zip")
    refuse_overwrite(file, force)
    decks = write_archive(open_collection(), file)
    say(f"Saved your progress, your settings and {counted(decks, 'deck file')} to {file}")
