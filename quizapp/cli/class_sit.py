"""`quizapp class take` and `present`: questions in front of students."""

import random
from pathlib import Path

import click

from quizapp.cli.class_options import PATH, force_option, format_command, quiz_argument
from quizapp.cli.opening import has_terminal, open_collection
from quizapp.cli.output import say
from quizapp.cli.studying import plain_option, sit_paper
from quizapp.errors import UserError
lazy from quizapp.classroom.handin import SUFFIX
lazy from quizapp.classroom.quiz import read_quiz
lazy from quizapp.classroom.sitting import Sitting
lazy from quizapp.classroom.student_id import id_key
lazy from quizapp.cli.plain import read_line
lazy from quizapp.files.atomic import safe_name
lazy from quizapp.library.locations import data_folder
lazy from quizapp.study.practice import drill_questions


@click.command()
@quiz_argument
@click.option("--student", required=True, metavar="ID", help="Your id, which picks your paper.")
@click.option(
    "-o", "--output", type=PATH, metavar="HANDIN", help="By default, QUIZ-ID.handin in this folder."
)
@plain_option
@force_option
def take(quiz: Path, student: str, output: Path | None, plain: bool, force: bool) -> None:
    """Sit a quiz, and write the file to hand in.

    Every answer is saved at once. To carry on later, run the same command.
    """
    sitting = Sitting(read_quiz(quiz), student, data_folder())
    name = safe_name(f"{quiz.stem[:40]}-{id_key(student)}") + SUFFIX
    output = output / name if output and output.is_dir() else output or Path(name)
    sitting.check_output(output, force)
    if sitting.outline.minutes and not sitting.record and not _confirm_start(sitting):
        say("Not started, and the clock is not running. Run the command again with your own id.")
        return
    sitting.begin(output)
    paper = sitting.paper
    if paper.handed_in:
        say("You have already handed this paper in.")
    else:
        sit_paper(paper, plain)
    if paper.handed_in:
        say(f"Upload {output} to your course. It holds the answers of {sitting.student}.")
    else:
        running = ", and the clock is running" if paper.deadline else ""
        say(f"Not handed in yet{running}. Your answers are saved: run the same command to carry on.")


def _confirm_start(sitting: Sitting) -> bool:
    minutes = sitting.outline.minutes
    say(f"{sitting.outline.title} has a time limit of {minutes:g} {'minute' if minutes == 1 else 'minutes'}.")
    say("Once it starts, the clock runs even while quizapp is closed.")
    while (
        line := read_line(f"Is your id {sitting.student}, and do you want to start now? (y/n) ")
    ) is not None:
        if line.lower() in ("y", "yes", "n", "no", "quit"):
            return line.lower().startswith("y")
    return False


@click.command()
@click.argument("whats", nargs=-1, required=True, metavar="WHAT...")
@click.option(
    "--count", default=5, type=click.IntRange(1, 1000), show_default=True, help="How many questions."
)
@click.option("--seed", metavar="S", help="The same seed gives the same questions.")
@click.option(
    "--seconds", default=90, type=click.IntRange(0, 5940), show_default=True, help="0 for no countdown."
)
def present(whats: tuple[str, ...], count: int, seed: str | None, seconds: int) -> None:
    """Run a live drill on a projector.

    Each question gets a countdown, then its solution a step at a time. The
    screen shows a command that gives the room the same questions.
    """
    seed = seed or str(random.randrange(100, 1000))
    questions = drill_questions(open_collection(whats), whats, count, seed)
    if not has_terminal():
        raise UserError(
            "Presenting needs a terminal. 'quizapp generate' prints questions with their solutions."
        )
    from quizapp.tui.app import run_app
    from quizapp.tui.present import PresentScreen

    command = format_command("drill", *whats, "--count", count, "--seed", seed)
    run_app(PresentScreen(questions, command, seconds))
