"""Sitting a paper line by line, for screen readers and pipes."""

import re
import sys
from contextlib import suppress

from quizapp.cli.output import say, warn
from quizapp.cli.plain import read_line, show_blocks, show_part, show_question, show_solution
from quizapp.prose.counting import counted
from quizapp.questions.attempt import headline
from quizapp.questions.paper import Paper, Spot, caution, clock_text, points_text

_HELP = "At any prompt: skip, back, go N, list, hand in or quit. Answering the last question hands in."


class _EndOfInputError(EOFError):
    pass


def sit(paper: Paper) -> None:
    """Returns when the paper is handed in, or the learner leaves it for later."""
    say(f"{paper.title}: {counted(len(paper.questions), 'question')}, {points_text(sum(paper.points))}.")
    show_blocks(filter(None, [paper.instructions]))
    warn(_HELP)
    with suppress(EOFError, KeyboardInterrupt):
        _answer_all(paper)
    if paper.out_of_time and not paper.handed_in:
        say("\nTime is up.")
        paper.hand_in()
    if not paper.handed_in and not paper.resumes and any(map(any, paper.answers)):
        paper.hand_in()
    if not paper.handed_in:
        return
    say("\nHanded in.")
    if paper.feedback == "at the end":
        for index, question in enumerate(paper.questions):
            say(f"\nQuestion {index + 1}")
            show_question(question)
            _show_marks(paper, index)
    if paper.feedback != "never":
        say(f"\nYou scored {paper.result()}.")


def _answer_all(paper: Paper) -> None:
    shown: Spot | None = None
    while not paper.handed_in and not paper.out_of_time:
        if paper.at != shown:
            _show(paper, whole=shown is None or shown.question != paper.at.question)
            shown = paper.at
        left = paper.seconds_left()
        line = _ask("> " if left is None else f"[{clock_text(left)} left] > ")
        _dispatch_line(paper, line)


def _dispatch_line(paper: Paper, line: str) -> None:
    if line.lower() == "quit":
        raise EOFError
    if not paper.out_of_time and not _obey(paper, " ".join(line.lower().split())):
        _answer(paper, line)


def _show(paper: Paper, whole: bool) -> None:
    index = paper.at.question
    if whole:
        say(f"\nQuestion {index + 1} of {len(paper.questions)} ({points_text(paper.points[index])})")
        show_question(paper.question)
    show_part(paper.question, paper.at.part)
    if paper.given:
        stands = "It has been marked." if paper.is_marked(index) else "Type another, or Enter to keep it."
        say(f"Your answer is {paper.given}. {stands}")
    if paper.at_last and (blank := [spot for spot in paper.blanks() if spot != paper.at]):
        say(f"This is the last part. Still blank: {_labels(paper, blank)}. Type 'go N' to return to one.")


def _obey(paper: Paper, words: str) -> bool:
    """Whether these words were a command."""
    if words in ("hand in", "submit") or (words in ("", "skip", "next") and paper.at_last):
        _confirm_hand_in(paper)
    elif words in ("", "skip", "next", "back"):
        paper.move(-1 if words == "back" else 1)
    elif number := re.fullmatch(r"go(?: to)? ?([0-9]{1,4})([a-z]?)", words):
        paper.go(int(number[1]) - 1)
        paper.at = next(
            (spot for spot in paper.spots if paper.label(spot) == number[1] + number[2]), paper.at
        )
    elif words == "list":
        for spot in paper.spots:
            say(f"{paper.label(spot):>5}  {paper.answers[spot.question][spot.part] or '(blank)'}")
    elif words in ("help", "?", "hint"):
        say(_HELP)
    else:
        return False
    return True


def _confirm_hand_in(paper: Paper) -> None:
    blank = f" with {_labels(paper, paper.blanks())} blank" if paper.blanks() else ""
    if _ask(f"Hand in{blank}? (y/n) ").lower() in ("y", "yes", "hand in"):
        paper.hand_in()
    else:
        say("Not handed in. Type 'go N' to return to a question, or 'hand in'.")


def _answer(paper: Paper, text: str) -> None:
    if objection := paper.objection(text):
        say(objection if paper.is_marked(paper.at.question) else f"Try again. {objection}")
        return
    at, was_last, warning = paper.at, paper.at_last, caution(paper.part, text, paper.question.full_prompt)
    paper.answer(text)
    if paper.is_marked(at.question):
        _show_marks(paper, at.question)
    else:
        say(f"Saved {paper.label(at)}. {warning}".strip())
    if not was_last:
        return
    if paper.blanks():
        try:
            _confirm_hand_in(paper)
        except _EndOfInputError:
            if sys.stdin.isatty():
                raise
            paper.hand_in()  # a pipe has nobody to ask
        return
    # The last answer hands in, so its warning must leave a chance to correct it.
    if (
        warning
        and not paper.is_marked(at.question)
        and (line := read_line("Retype it, or Enter hands in > "))
    ):
        _dispatch_line(paper, line)
    elif not paper.out_of_time:
        paper.hand_in()


def _show_marks(paper: Paper, index: int) -> None:
    question = paper.questions[index]
    for at, (text, verdict) in enumerate(zip(paper.answers[index], paper.verdicts(index), strict=True)):
        if paper.handed_in:
            show_part(question, at)
        say(
            f"{paper.label(Spot(index, at))}. "
            + (f"You answered {text}." if text else "You left this blank.")
        )
        show_blocks([headline(question.parts[at], verdict), *verdict.notes])
    show_solution(question)


def _labels(paper: Paper, spots: list[Spot]) -> str:
    return ", ".join(map(paper.label, spots))


def _ask(prompt: str) -> str:
    line = read_line(prompt)
    if line is None:
        raise _EndOfInputError
    if line.lower() == "quit":
        raise EOFError
    return line
