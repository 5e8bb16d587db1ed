"""What the interactive labs compute, apart from any screen. This module is light to import."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quizapp.questions.model import Question

NAMES = ("threshold", "split", "fit", "intervals")


def lab_fits(question: Question) -> bool:
    """Whether a lab can open on this question's own numbers."""
    if not question.given:
        return False
    from numpy.random import default_rng

    from quizapp.lab.own import lab_for

    return lab_for(question, default_rng(0)) is not None
