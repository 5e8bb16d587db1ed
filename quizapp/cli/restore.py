"""`quizapp restore`"""

from contextlib import closing
from pathlib import Path

import click

from quizapp.cli.output import say, warn
from quizapp.library.locations import data_folder
from quizapp.prose.counting import counted
lazy from quizapp.study.backups import restore_automatic_backups, restore_file
lazy from quizapp.study.collection import Collection


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace decks and settings that differ from the backup's.")
def command(file: Path | None, force: bool) -> None:
    """Bring back the answers, decks and settings of a backup.

    With no FILE, the answers in the automatic backups. Answers are added to those that
    you have, so none is lost. Decks that the backup lacks stay as they are.
    """
    if file:
        result = restore_file(data_folder(), file, force)
    else:
        with closing(Collection(data_folder())) as collection:
            collection.refresh()
            result = restore_automatic_backups(collection)
    say(f"Restored {file or 'the automatic backups'}")
    if result.review_count:
        say(f"Added {counted(result.review_count, 'review')} to your progress.")
    if result.replaced_directory:
        say(f"What it replaced is in {result.replaced_directory}")
    if not result.is_complete:
        warn(f"{file} is corrupt in part. Its readable answers were restored.")
