"""`quizapp import`: cards in from Anki, spreadsheets and other tools."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizapp.cli.encoding_option import encoding_option
from quizapp.cli.output import progress_bar, say, warn
from quizapp.files.bulk import no_collecting
from quizapp.prose.counting import counted

if TYPE_CHECKING:
    from quizapp.exchange.incoming import Entry, Incoming
    from quizapp.exchange.install import Plan
    from quizapp.study.shelf import Report

_SHOWN = 10
_SPELLED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "newline": "\n"}


def _separator(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    if typed == "":
        raise click.BadParameter("it cannot be empty.")
    return typed and _SPELLED.get(typed.lower(), typed.replace("\\t", "\t").replace("\\n", "\n"))


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", metavar="DECK", help="The deck to make or update. Default: the file's name.")
@click.option("--front", metavar="COL", help="The column of questions, by name or number.")
@click.option("--back", metavar="COL", help="The column of answers, by name or number.")
@click.option("--header/--no-header", default=None, help="Whether the first row names the columns.")
@click.option("--separator", metavar="TEXT", callback=_separator, help="What stands between front and back.")
@click.option("--card-separator", metavar="TEXT", callback=_separator, help="What stands between cards.")
@click.option("--html/--no-html", default=None, help="Whether the text is HTML.")
@encoding_option
@click.option("--prune", is_flag=True, help="Remove cards that the file no longer has.")
@click.option("--force", is_flag=True, help="Replace your own edits with the file's version.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@no_collecting()
def command(file: Path, name: str | None, prune: bool, force: bool, dry_run: bool, **options: Any) -> None:
    """Add a deck from Anki, Quizlet, a spreadsheet or YAML.

    FILE is an Anki package (.apkg, with its review history) or text export, a CSV,
    TSV or .xlsx list, a Quizlet export, or YAML or JSON. Give - to paste a list.

    Importing a file again updates its deck, and keeps your progress and your edits.
    """
    from quizapp.exchange.card_lists import ListOptions
    from quizapp.exchange.install import plan_import
    from quizapp.exchange.reading import read_cards
    from quizapp.library.locations import data_folder

    with progress_bar() as report:
        incoming = read_cards(file, ListOptions(**options), report)
        report("Writing the deck", 0, 1)
        plan = plan_import(data_folder(), file, incoming, name, force, prune)
        if not dry_run:
            _apply(plan, report)
    for line in _outcome(plan, prune, dry_run):
        say(line)
    for line in _cautions(incoming, plan, prune):
        warn(line)


def _apply(plan: Plan, report: Report) -> None:
    from quizapp.library.locations import data_folder
    from quizapp.study.collection import Collection
    from quizapp.study.history import adopt_history

    if plan.is_new and not plan.history:
        with plan.applied():
            return
    with closing(Collection(data_folder())) as collection:
        collection.refresh(
            report
        )  # the user's edits first: on top of ours, they might hide a card's identity
        with plan.applied():
            if plan.history:
                collection.refresh(report)
                report("Working out due dates", 0, 1)
                adopt_history(collection, plan.deck, plan.history)


def _outcome(plan: Plan, prune: bool, dry_run: bool) -> Iterator[str]:
    """What came in."""
    from quizapp.prose.markup import excerpt

    result, name = plan.merge, plan.deck.stem
    if dry_run:
        yield "This is a dry run: nothing was written."
    if plan.is_new:
        yield f"New deck '{name}': {_size(result.added)}."
        first = result.added[0]
        yield f"The first is {first.name}" + (f" → {excerpt(first.back)}." if first.back else ".")
    else:
        counts = {
            "added": len(result.added),
            "updated": len(result.changed),
            "removed": len(result.gone) * prune,
        }
        changes = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        yield f"Deck '{name}': {changes or 'nothing changed'}. The file has {_size(result.present)}."
    if studied := [len(reviews) for reviews, _ in plan.history.values() if reviews]:
        yield f"History: {counted(sum(studied), 'review')} of {counted(len(studied), 'card')}."
    if suspended := sum(is_suspended for _, is_suspended in plan.history.values()):
        yield f"Suspended in Anki: {counted(suspended, 'card')}."
    if not dry_run:
        yield f"The deck is {plan.deck}"
        if plan.backup:
            yield f"Its previous text is saved in {plan.backup}"
        yield f"Study it with: quizapp review {shlex.quote(name)}"


def _cautions(incoming: Incoming, plan: Plan, prune: bool) -> Iterator[str]:
    """What was assumed, what could not come in, and what was kept although the file differs."""
    result = plan.merge
    yield from _listed("Note:", incoming.remarks)
    yield from _listed("Left out:", incoming.left_out)
    yield from _listed(
        "These differ from the file, and your version was kept. Add --force to take the file's:",
        [entry.name for entry in result.clashes],
    )
    if result.edited:
        yield f"Kept your edits to {counted(result.edited, 'card')}."
    if result.deleted:
        yield f"Left out {counted(result.deleted, 'card')} that you deleted. Add --force to restore."
    if result.gone and not prune:
        yield f"Kept {counted(len(result.gone), 'card')} that the file no longer has. Add --prune to remove."


def _size(entries: Sequence[Entry]) -> str:
    cards = sum(entry.cards for entry in entries)
    return counted(cards, "card") + f" from {counted(len(entries), 'note')}" * (cards != len(entries))


def _listed(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield heading
        yield from (f"  {line}" for line in lines[:_SHOWN])
    if len(lines) > _SHOWN:
        yield f"  … and {len(lines) - _SHOWN:,} more."
