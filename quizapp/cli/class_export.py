"""`quizapp class print` and `export`: a built assignment on paper, or in an LMS."""

from pathlib import Path

import click

from quizapp.cli.class_options import PATH, force_option, id_column_option, open_roster, quiz_argument
from quizapp.cli.encoding_option import encoding_option
from quizapp.cli.output import say, warn
from quizapp.prose.counting import counted
lazy from quizapp.classroom.canvas import to_canvas
lazy from quizapp.classroom.moodle import to_moodle
lazy from quizapp.classroom.pages import printed_pages, variants_of
lazy from quizapp.classroom.quiz import read_key
lazy from quizapp.files.atomic import refuse_overwrite, replacing, write_atomic


@click.command("print")
@quiz_argument
@click.option("--roster", required=True, type=PATH, metavar="FILE", help="The class list.")
@id_column_option
@encoding_option
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder to write to.")
@force_option
def print_(quiz: Path, roster: Path, id_column: str, encoding: str | None, output: Path, force: bool) -> None:
    """Write a worksheet for each student, and a separate key."""
    key, students = read_key(quiz), open_roster(roster, id_column, encoding).students
    names, show = ("worksheets.html", "key.html"), variants_of(key)
    for name in names:
        refuse_overwrite(output / name, force)
    for name in names:
        with replacing(output / name) as temporary, temporary.open("w", encoding="utf-8") as page:
            page.writelines(printed_pages(name, key, students, show))
    sheets, answers = (output / name for name in names)
    say(f"Wrote {counted(len(students), 'worksheet')} to {sheets}, and their key to {answers}.")
    say("Open each in a browser and print it. Every student starts a new page.")


@click.command()
@quiz_argument
@click.option("--to", "lms", required=True, type=click.Choice(["moodle", "canvas"], case_sensitive=False))
@click.option("-o", "--output", required=True, type=PATH, metavar="FILE", help="Moodle: .xml. Canvas: .zip.")
@force_option
def export(quiz: Path, lms: str, output: Path, force: bool) -> None:
    """Write a question bank for Moodle or Canvas.

    Whatever the LMS cannot hold is listed.
    """
    key = read_key(quiz)
    refuse_overwrite(output, force)
    data, bank = to_moodle(key) if lms == "moodle" else to_canvas(key)
    write_atomic(output, data)
    variants = counted(sum(len(pool.variants) for pool in bank.pools), "variant")
    say(f"Wrote {variants} of {counted(len(bank.pools), 'question')} to {output}.")
    for note in bank.notes():
        warn(note)
    if output.suffix.lower() != (suffix := ".xml" if lms == "moodle" else ".zip"):
        warn(f"Give the file a name that ends in {suffix} before you import it.")
