"""`quizapp class mark`: a download of hand-ins becomes grades, feedback and a report."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import click

from quizapp.cli.class_options import (
    PATH,
    force_option,
    format_command,
    format_correction_command,
    id_column_option,
    open_roster,
    quiz_argument,
)
from quizapp.cli.encoding_option import encoding_option
from quizapp.cli.output import progress_bar, say
from quizapp.errors import UserError
from quizapp.prose.counting import counted
lazy from quizapp.classroom.diagnosis import Diagnosis
lazy from quizapp.classroom.download import uploads
lazy from quizapp.classroom.inbox import Inbox, Kind, sort_uploads
lazy from quizapp.classroom.key_archive import find_archived_keys
lazy from quizapp.classroom.quiz import key_path, read_key
lazy from quizapp.classroom.results import OUTPUTS, write_results
lazy from quizapp.files.atomic import refuse_overwrite
lazy from quizapp.formula.numbers import short
lazy from quizapp.prose.markup import plain
lazy from quizapp.questions.paper import points_text

_ADVICE = frozendict(
    {
        "held back": "These are not marked. Find out whose each is, and mark again with --owner FILE=ID.",
        "missing or staff": "This export has no roles. Moodle's gradebook export lists only students.",
        "wrong assignment": "Only the key that was built with their quiz file can mark these.",
        "unknown": "To count one, mark again with --alias TYPED=ID.",
    }
)


@click.command()
@quiz_argument
@click.argument("folder", type=PATH)
@click.option("--roster", type=PATH, metavar="FILE", help="The class list. Without one, nobody is missing.")
@id_column_option
@encoding_option
@click.option("--alias", multiple=True, metavar="TYPED=ID", help="Count a mistyped id as this student's.")
@click.option("--owner", multiple=True, metavar="FILE=ID", help="Count this hand-in as this student's.")
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder to write to.")
@force_option
def mark(
    quiz: Path,
    folder: Path,
    roster: Path | None,
    id_column: str,
    encoding: str | None,
    alias: tuple[str, ...],
    owner: tuple[str, ...],
    output: Path,
    force: bool,
) -> None:
    """Mark a folder or zip of hand-ins.

    Writes grades.csv for the gradebook, marks.csv with each question's points,
    report.html on the class, and a page for each student in feedback/.
    """
    key = read_key(quiz)
    students = open_roster(roster, id_column, encoding) if roster else None
    for typed_id, student_id in _parse_pairs(alias, "--alias", "TYPED=ID").items():
        if not students:
            raise UserError("--alias needs --roster.")
        students.alias(typed_id, student_id)
    owner_ids = _parse_pairs(owner, "--owner", "FILE=ID")
    for name in OUTPUTS:
        refuse_overwrite(output / name, force)
    inbox = sort_uploads(key, uploads(folder, leave_out=output), students, owner_ids, quiz.stem)
    _list_findings(inbox)
    for archived in find_archived_keys(key_path(quiz), inbox.other_assignment_ids):
        arguments: list[object] = [archived, folder, "-o", output / archived.stem]
        for option, value in (("--roster", roster), ("--id-column", id_column), ("--encoding", encoding)):
            if value:
                arguments += [option, value]
        say(f"Some hand-ins answer an earlier build, whose key is {archived}.")
        say("If you have corrected an answer since, first correct that key:")
        say(f"  {format_correction_command(_guess_assignment(quiz), archived)}")
        say("Then mark those hand-ins:")
        say(f"  {format_command('class', 'mark', *arguments)}")
    if not inbox.counted:
        raise UserError(f"No hand-in in {folder} could be marked, so nothing was written.")
    with progress_bar() as report:
        diagnosis = write_results(key, inbox, output, report)
    _summarise(diagnosis, inbox)
    say(f"Wrote {', '.join(OUTPUTS[:-1])} and {OUTPUTS[-1]}/ in {output}.")
    if students and not students.is_canvas:
        say(f"Import grades.csv into a grade item whose maximum is {short(key.outline.points, 2)}.")


def _guess_assignment(quiz: Path) -> Path | str:
    return quiz.with_suffix(".yaml") if quiz.with_suffix(".yaml").exists() else "ASSIGNMENT.yaml"


def _parse_pairs(arguments: Sequence[str], option: str, metavar: str) -> dict[str, str]:
    pairs = {}
    for argument in arguments:
        name, _, student_id = map(str.strip, argument.rpartition("="))
        if not name or not student_id:
            raise UserError(f"{option} takes {metavar}, not '{argument}'.")
        pairs[name] = student_id
    return pairs


def _list_findings(inbox: Inbox) -> None:
    for kind in get_args(Kind):
        if found := [finding for finding in inbox.findings if finding.kind == kind]:
            say(f"{kind.capitalize()} ({len(found):,}):")
            for _, subject, detail in found:
                say(f"  {subject}" if kind.startswith("missing") else f"  {subject}: {detail}")
            if kind in _ADVICE:
                say(f"  {_ADVICE[kind]}")


def _summarise(diagnosis: Diagnosis, inbox: Inbox) -> None:
    totals = diagnosis.totals
    mean = f"{short(sum(totals) / len(totals), 2)} of {points_text(diagnosis.outline.points)}"
    class_size = counted(
        len(inbox.roster.students), "participant" if inbox.roster.may_list_staff else "student"
    )
    say(f"Marked {len(totals):,} of {class_size}. The mean is {mean}.")
    for found in diagnosis.misconceptions()[:3]:
        where = ", ".join(f"Q{index + 1}" for index in sorted(found.questions)[:5])
        say(f"  {plain(diagnosis.headline(found))} ({where})")
    if diagnosis.doubts:
        say(f"The report lists {counted(len(diagnosis.doubts), 'answer')} too unclear to earn a mark.")
