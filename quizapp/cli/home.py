"""`quizapp` with no command."""

from quizapp.cli.opening import has_terminal, open_collection
from quizapp.errors import UserError


def open_home() -> None:
    if not has_terminal():
        raise UserError("The app needs a terminal. To study through a pipe, use 'quizapp review --plain'.")
    collection = open_collection()
    from quizapp.tui.app import run_app
    from quizapp.tui.home import HomeScreen

    run_app(HomeScreen(collection))
