"""`quizapp score`: the metrics of a user's own predictions."""

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizapp.cli.encoding_option import encoding_option
from quizapp.scoring.request import DECIMAL_MARKS, TASKS, Request

if TYPE_CHECKING:
    from quizapp.scoring.lines import Line
    from quizapp.scoring.results import Scored


@click.command("score")
@click.argument("file", type=click.Path(allow_dash=True, readable=False, path_type=Path))
@click.option("--actual", metavar="COL", help="The column of actual values, by name or number.")
@click.option("--predicted", metavar="COL", help="The column of predictions.")
@click.option("--score", metavar="COL", help="The positive class's scores, for AUC and the ROC curve.")
@click.option("--positive", metavar="LABEL", help="The positive class.")
@click.option("--threshold", type=float, metavar="X", help="Predict the positive class from this score up.")
@click.option("--beta", type=float, default=1.0, metavar="B", help="Also show F-beta, with this beta.")
@click.option("--predictors", type=int, metavar="K", help="How many the model has, for adjusted R².")
@click.option("--task", type=click.Choice(TASKS, False), help="By default, judged from the values.")
@click.option(
    "--decimal", type=click.Choice(list(DECIMAL_MARKS), False), help="The decimal mark, if 1,234 is unclear."
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@encoding_option
@click.option("--explain", is_flag=True, help="Show the working.")
@click.option("--quiz", is_flag=True, help="Work out your model's metrics yourself.")
@click.option("--plain", is_flag=True, help="Run the quiz line by line.")
@click.option("--seed", type=int, metavar="S", help="Repeat the same quiz.")
@click.option("--json", "as_json", is_flag=True, help="Print the unrounded figures as JSON.")
def command(
    file: Path,
    explain: bool,
    quiz: bool,
    plain: bool,
    seed: int | None,
    as_json: bool,
    decimal: str,
    **asked: Any,
) -> None:
    """Find the metrics of your own model's predictions.

    FILE is a CSV, TSV or Excel file with one row for each case, or - for standard
    input. Columns with ordinary names, such as y_true and y_pred, are found for you.
    """
    if quiz and (explain or as_json):
        raise click.UsageError("--quiz cannot go with --explain or --json, which give its answers away.")
    if quiz and str(file) == "-":
        raise click.UsageError("--quiz reads your answers from standard input, so it needs a file.")
    from quizapp.scoring.layout import layout_named, read_layouts
    from quizapp.scoring.results import score

    request = Request(**asked, decimal=DECIMAL_MARKS.get(decimal))
    scored = score(layout_named(read_layouts(file, request), request.sheet), request)
    if quiz:
        _quiz(scored, plain, seed)
    elif as_json:
        from quizapp.cli.output import print_json

        print_json(scored.as_json() | (_steps(scored) if explain else {}))
    else:
        _report(scored, explain)


def _report(scored: Scored, with_working: bool) -> None:
    from quizapp.scoring.report import report

    width = max(30, shutil.get_terminal_size().columns)
    lines = report(scored, width)
    if with_working:
        from quizapp.scoring.explain import explain

        lines += explain(scored, width)
    click.echo("\n".join(map(_styled, lines)))


def _styled(line: Line) -> str:
    """Without Rich's console, which takes a fifth of the whole command's time to load."""
    if os.environ.get("NO_COLOR"):
        line = [part._replace(style=part.style and part.style.without_color) for part in line]
    return "".join(style.render(text) if style and text.strip() else text for text, style, _ in line).rstrip()


def _steps(scored: Scored) -> dict[str, list[str]]:
    from quizapp.scoring.explain import explain

    return {"steps": ["".join(part.text for part in line).strip() for line in explain(scored, 100) if line]}


def _quiz(scored: Scored, plain: bool, seed: int | None) -> None:
    import random

    from quizapp.cli.studying import study
    from quizapp.scoring.quiz import quiz
    from quizapp.study.sitting import Sitting

    study(Sitting(quiz(scored, random.Random(seed))), "Your model", plain)
