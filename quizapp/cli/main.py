"""The `quizapp` command. Each subcommand is a module that is imported only when it runs."""

import gc
import keyword
import os
import sys
from importlib import import_module

import click

from quizapp import __version__
from quizapp.errors import UserError
from quizapp.prose.safe import clean

SECTIONS = {
    "Study": ("review", "drill", "lab", "stats", "exam", "optimize"),
    "Work things out": ("calc", "generate", "score"),
    "Decks": ("list", "check", "import", "export", "backup", "restore"),
    "Teach": ("class",),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        reserved = keyword.iskeyword(cmd_name) or cmd_name == "list"
        command: click.Command = import_module(f"quizapp.cli.{cmd_name}{'_' * reserved}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click leaves quietly
        except UserError as error:
            raise click.ClickException(clean(str(error))) from None
        except OSError as error:
            subject = error.filename or "A file cannot be used"
            raise click.ClickException(clean(f"{subject}: {error.strerror or error}.")) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(8), command.get_short_help_str(66)) for name, command in commands.items()]
                )


@click.group(
    cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="quizapp")
@click.pass_context
def quizapp(context: click.Context) -> None:
    """Learn model evaluation: fresh exercises, named mistakes and spaced review.

    With no command, opens the app. WHAT, wherever a command takes it, is a deck's
    name, a tag, an id or the path of a deck file. QUIZAPP_HOME names the data folder.
    """
    if context.invoked_subcommand is None:
        from quizapp.cli.home import open_home

        open_home()


def main() -> None:
    # Threads for linear algebra take longer to start than any sum here takes to run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # imports and decks make many objects and little garbage
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="replace")
    try:
        quizapp(prog_name="quizapp")
    finally:
        gc.freeze()  # spares a last search for garbage on the way out
