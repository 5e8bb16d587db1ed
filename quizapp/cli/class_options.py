"""Arguments and options that the `class` commands share."""

import re
from pathlib import Path

import click

from quizapp.cli.output import warn
lazy from quizapp.classroom.roster import Roster, read_roster

PATH = click.Path(path_type=Path)
quiz_argument = click.argument("quiz", type=PATH, metavar="FILE.quiz")
force_option = click.option("--force", is_flag=True, help="Replace existing files.")
id_column_option = click.option(
    "--id-column", default="", metavar="COL", help="The roster's column of ids, if its heading is unusual."
)


def open_roster(path: Path, id_column: str, encoding: str | None) -> Roster:
    roster = read_roster(path, id_column, encoding)
    for note in roster.notes:
        warn(note)
    return roster


def format_command(*arguments: object) -> str:
    """A quizapp command line. Double quotes mean the same in the shells of every system."""
    words = ["quizapp", *map(str, arguments)]
    return " ".join(word if re.fullmatch(r"[\w./-]+", word) else f'"{word}"' for word in words)


def format_correction_command(assignment: Path | str, key_file: Path) -> str:
    return format_command("class", "build", assignment, "-o", key_file.with_suffix(".quiz"), "--keep-papers")
