"""`quizapp optimize`"""

import click

from quizapp.cli.opening import open_collection
from quizapp.cli.output import say


@click.command()
def command() -> None:
    """Fit the scheduler to your own reviews.

    The result is kept only if it predicts your latest reviews, which are held out
    of the fit, better than the present parameters. Needs the 'optimize' extra.
    """
    from quizapp.study.fitting import fit

    result = fit(open_collection())
    say(f"Fitted on {result.trained:,} reviews, and tested on the {result.tested:,} that came after them.")
    say(f"Log loss on those: {result.old_loss:.4f} as things stood, {result.new_loss:.4f} with the fit.")
    say(
        "The fit predicts better, so it is now in use."
        if result.kept
        else "The fit is no better, so nothing changed."
    )
