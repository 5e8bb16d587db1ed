"""`quizapp calc`"""

import click

from quizapp.cli.output import print_json, say
from quizapp.formula.numbers import MAX_PLACES


@click.command()
@click.argument("quantity", required=False)
@click.argument("values", nargs=-1, metavar="[NAME=VALUE]...")
@click.option(
    "--places", type=click.IntRange(0, MAX_PLACES), default=3, show_default=True, help="Decimal places."
)
@click.option("--answer", metavar="TEXT", help="Your answer, to be marked.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    quantity: str | None, values: tuple[str, ...], places: int, answer: str | None, as_json: bool
) -> None:
    """Work a problem step by step, or mark your answer to it.

    With no QUANTITY, lists them all. Lists are comma-separated.

    \b
    quizapp calc recall tp=30 fp=10 fn=20
    quizapp calc rmse actual=3,5,8 predicted=2,5,10 --answer 1.67
    quizapp calc gini_weighted children=6,2/3,3
    """
    from quizapp.formula.table import as_lines
    from quizapp.questions.calculation import calculate, catalogue

    if quantity is None:
        say("\n".join(catalogue()))
        return
    worked = calculate(quantity, values, places, answer)
    steps = as_lines(worked.steps)
    if as_json:
        verdict = worked.verdict
        marked = verdict and {
            "verdict": verdict.outcome,
            "mistakes": verdict.mistakes,
            "feedback": verdict.notes,
        }
        print_json({"quantity": worked.quantity, "value": worked.value, "steps": steps} | (marked or {}))
    elif worked.verdict and worked.verdict.outcome == "retry":
        say(f"Try again. {' '.join(worked.verdict.notes)}")
    else:
        say("\n".join([worked.headline, *worked.verdict.notes, "", *steps] if worked.verdict else steps))
