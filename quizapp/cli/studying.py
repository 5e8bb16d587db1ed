"""Running a sitting or a paper in the app or line by line."""

from typing import TYPE_CHECKING

import click

from quizapp.cli.opening import has_terminal

if TYPE_CHECKING:
    from quizapp.questions.paper import Paper
    from quizapp.study.sitting import Sitting

plain_option = click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")


def study(sitting: Sitting, title: str, plain: bool) -> None:
    if plain or not has_terminal():
        from quizapp.cli.plain import run_sitting

        run_sitting(sitting)
    else:
        from quizapp.tui.app import run_app
        from quizapp.tui.study import StudyScreen

        run_app(StudyScreen(sitting, title))


def sit_paper(paper: Paper, plain: bool) -> None:
    if plain or not has_terminal():
        from quizapp.cli.plain_paper import sit

        sit(paper)
    else:
        from quizapp.tui.app import run_app
        from quizapp.tui.paper import PaperScreen

        run_app(PaperScreen(paper))
