"""`quizapp export`: cards out to Anki or a spreadsheet."""

from pathlib import Path

import click

from quizapp.cli.output import progress_bar, say
from quizapp.errors import UserError
from quizapp.files.bulk import no_collecting
from quizapp.prose.counting import counted


@click.command("export")
@click.argument("whats", nargs=-1, metavar="[WHAT]...")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="An .apkg or .csv file.")
@click.option(
    "--variants",
    default=5,
    type=click.IntRange(1, 100),
    show_default=True,
    help="Solved variants of each exercise.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@no_collecting()
def command(whats: tuple[str, ...], output: Path, variants: int, force: bool) -> None:
    """Write cards for Anki (.apkg) or a spreadsheet (.csv).

    With no WHAT, writes every deck. When you import a later export, Anki
    updates the same notes and keeps your progress on them.
    """
    from quizapp.cli.opening import open_collection
    from quizapp.exchange.outgoing import list_text, make_notes
    from quizapp.files.atomic import refuse_overwrite, write_atomic

    kind = output.suffix.lower()
    if kind not in (".apkg", ".csv"):
        raise UserError(f"The name {output} must end in .apkg, for Anki, or in .csv, for a spreadsheet.")
    refuse_overwrite(output, force)
    collection = open_collection(whats)
    with progress_bar() as report:
        cards = list(collection.cards(whats))
        notes = make_notes(cards, variants, report)
        if not notes:
            raise UserError("There are no cards to export.")
        if kind == ".csv":
            write_atomic(output, list_text(notes).encode("utf-8-sig"))
        else:
            from quizapp.exchange.anki_writer import write_package

            write_package(output, notes, report)
    say(f"Wrote {counted(len(notes), 'note')} to {output}.")
    if any(card.item.kind == "exercise" for card in cards):
        say(f"Each exercise became up to {counted(variants, 'solved variant')}.")
    if kind == ".apkg":
        say("To study them, open the file with Anki, AnkiDroid or AnkiMobile.")
