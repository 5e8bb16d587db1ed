"""`quizapp class build`: an assignment as a quiz file and its key."""

from collections.abc import Sequence
from pathlib import Path

import click

from quizapp.cli.class_options import PATH, force_option, format_correction_command
from quizapp.cli.opening import open_collection
from quizapp.cli.output import progress_bar, say, warn
from quizapp.errors import UserError
from quizapp.prose.counting import counted
lazy from quizapp.classroom.assignment import Assignment, read_assignment
lazy from quizapp.classroom.build import Selection, draw_papers, select_questions, what_of
lazy from quizapp.classroom.correction import Correction, correct_key
lazy from quizapp.classroom.key_archive import ARCHIVE_DIRECTORY, archive_key, find_archived_keys
lazy from quizapp.classroom.quiz import Quiz, key_path, read_key
lazy from quizapp.files.atomic import refuse_overwrite, replacing
lazy from quizapp.questions.paper import points_text


@click.command()
@click.argument("source", type=PATH, metavar="ASSIGNMENT.yaml")
@click.option(
    "-o", "--output", type=PATH, metavar="FILE.quiz", help="By default, named after the assignment."
)
@force_option
@click.option(
    "--keep-papers/--new-papers",
    default=None,
    help="Correct the existing key even if the wording changed, or draw again even if it did not.",
)
def build(source: Path, output: Path | None, force: bool, keep_papers: bool | None) -> None:
    """Freeze an assignment as a quiz file and its key.

    Give FILE.quiz to students. Keep FILE.key, which is written beside it:
    marking needs it. To correct an answer, edit the deck and build again with
    --force. The papers stay the same unless the edit changes what they show.
    """
    assignment = read_assignment(source)
    output = output or source.with_suffix(".quiz")
    if output.suffix.lower() != ".quiz":
        raise UserError(f"The name {output} must end in .quiz.")
    for path in (output, key_path(output)):
        refuse_overwrite(path, force or keep_papers is not None)
    collection = open_collection([what_of(assignment, entry) for entry in assignment.entries])
    notes: list[str] = []
    selections = select_questions(
        assignment, lambda what: [card.item for card in collection.cards([what])], notes
    )
    reason = "--new-papers was given"
    if keep_papers or (keep_papers is None and key_path(output).exists()):
        try:
            with progress_bar() as report:
                correction = correct_key(
                    assignment, selections, read_key(key_path(output)), bool(keep_papers), report
                )
        except UserError as error:
            reason = str(error).rstrip(".")
            if keep_papers:
                raise UserError(f"Nothing was changed: {reason}.") from None
        else:
            _save_correction(correction, output)
            return
    _build_new_papers(assignment, selections, output, notes, reason)


def _save_correction(correction: Correction, output: Path) -> None:
    archived = _write_files(correction.key, correction.student_quiz, output)
    _print_summary(correction.key, output, is_archived=output.parent.name == ARCHIVE_DIRECTORY)
    say("The papers are the same as before, so hand-ins still fit. --new-papers draws new ones.")
    for change in correction.changes or ["No answer changed."]:
        say(f"  {change}")
    if archived:
        say(f"Mark any hand-ins again. The previous key is now {archived}.")


def _build_new_papers(
    assignment: Assignment, selections: Sequence[Selection], output: Path, notes: list[str], reason: str
) -> None:
    with progress_bar() as report:
        key, student_quiz = draw_papers(assignment, selections, report)
    archived = _write_files(key, student_quiz, output)
    for note in notes:
        warn(note)
    _print_summary(key, output)
    if archived and archived not in find_archived_keys(key_path(output), [key.outline.id]):
        say(f"The papers were drawn again, because {reason}.")
        say(f"Earlier hand-ins need the previous key, which is now {archived}. To correct it:")
        say(f"  {format_correction_command(assignment.path, archived)}")


def _write_files(key: Quiz, student_quiz: Quiz, output: Path) -> Path | None:
    """Returns the path of the copy of the key that was replaced, if it differed."""
    key_file, key_data, quiz_data = key_path(output), key.as_file("key"), student_quiz.as_file("quiz")
    archived = archive_key(key_file) if key_file.is_file() and key_file.read_bytes() != key_data else None
    with replacing(output) as temporary_quiz, replacing(key_file) as temporary_key:
        temporary_quiz.write_bytes(quiz_data)
        temporary_key.write_bytes(key_data)
    return archived


def _print_summary(key: Quiz, output: Path, is_archived: bool = False) -> None:
    outline = key.outline
    say(f"{outline.title}: {counted(len(outline.slots), 'question')}, {points_text(outline.points)}.")
    width = max(len(slot.name) for slot in outline.slots)
    for number, slot in enumerate(outline.slots, 1):
        variants = counted(slot.variants, "variant")
        say(f"{number:4}  {slot.name:{width}}  {points_text(slot.points)}, {variants}")
    holds = "It holds no answers." if outline.held else "It holds the answers, to give feedback at once."
    if not is_archived:
        say(f"Give {output} to students. {holds}")
    say(f"Keep {key_path(output)} safe: marking needs it.")
