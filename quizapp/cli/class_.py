"""`quizapp class`: from an assignment to a gradebook."""

import click

from quizapp.cli.class_build import build
from quizapp.cli.class_export import export, print_
from quizapp.cli.class_mark import mark
from quizapp.cli.class_sit import present, take


class InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group("class", cls=InOrder, commands=[build, take, mark, print_, export, present])
def command() -> None:
    """Set, mark, print and present papers for a class.

    \b
    An assignment is a short YAML file:
        title: Week 3
        variants: 120
        questions:
          - ask: recall
          - ask: adj_r2
            points: 2
    """
