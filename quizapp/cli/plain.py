"""Study line by line, for screen readers and pipes."""

import sys
from collections.abc import Iterable

from quizapp.cli.output import say, warn
from quizapp.formula.table import Block, as_lines
from quizapp.prose.markup import plain
from quizapp.questions.attempt import headline
from quizapp.questions.model import LETTERS, ChoicePart, Part, Question, asking
from quizapp.study.days import span_text
from quizapp.study.scheduler import RATING_NAMES
from quizapp.study.sitting import Sitting, Turn

_WORDS = {
    **{word: word for word in ("hint", "skip", "undo", "quit")},
    **{"?": "hint", "u": "undo", "q": "quit"},
}


class _Quit(Exception):
    pass


class _Undone(Exception):
    pass


def read_line(prompt: str) -> str | None:
    """None at the end of input."""
    print(prompt, end="", flush=True)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():  # a terminal has echoed it
        say(line.strip()[:200])
    return line.strip() if line else None


def show_blocks(blocks: Iterable[Block], indent: str = "") -> None:
    for line in as_lines(plain(block) if isinstance(block, str) else block for block in blocks):
        say(f"{indent}{line}".rstrip())


def show_question(question: Question) -> None:
    say(plain(question.prompt))
    for table in question.tables:
        show_blocks(["", table, ""])


def show_part(question: Question, index: int) -> None:
    part: Part = question.parts[index]
    number = f"Part {index + 1} of {len(question.parts)}. " if len(question.parts) > 1 else ""
    say(number + plain(asking(part)))
    if isinstance(part, ChoicePart):
        show_blocks([f"{LETTERS[at]}. {option.text}" for at, option in enumerate(part.options)], "  ")


def run_sitting(sitting: Sitting) -> None:
    if sitting.turn:
        warn("Type undo or quit at any prompt, and hint or skip where an answer is marked.")
    try:
        while sitting.turn:
            try:
                _take_turn(sitting, sitting.turn)
                sitting.advance()
            except _Undone:
                say("Undone.")
    except _Quit, KeyboardInterrupt:
        pass
    for reason in sitting.skipped:
        warn(reason)
    summary = sitting.summary()
    if summary.answered or sitting.turn:
        say(f"\n{summary.answered} answered, {summary.right} right.")
    else:
        say("Nothing to study now.")
    show_blocks(f"Mistake: {mistake}." for mistake in summary.mistakes)
    show_blocks(summary.outlook)


def _take_turn(sitting: Sitting, turn: Turn) -> None:
    number, total = sitting.position
    say(f"\n[{number}/{total}] {turn.card.holder.title if turn.card else ''}".rstrip())
    show_question(turn.question)
    if turn.question.parts:
        _answer_parts(sitting, turn)
        return
    _ask(sitting, "(Enter shows the answer) ")
    say(plain(turn.question.back))
    days = sitting.days_until_due()
    choices = "  ".join(
        f"{rating} {name}" + (f" ({span_text(days[rating]) if days[rating] else 'soon'})" if days else "")
        for rating, name in RATING_NAMES.items()
    )
    ratings = {
        spelling: rating for rating, name in RATING_NAMES.items() for spelling in (str(rating), name.lower())
    }
    while (typed := _ask(sitting, f"{choices} > ").lower()) not in ratings:
        say("Type 1, 2, 3 or 4.")
    sitting.rate(ratings[typed])


def _answer_parts(sitting: Sitting, turn: Turn) -> None:
    question = turn.question
    for index, part in enumerate(question.parts):
        show_part(question, index)
        while len(turn.attempt.verdicts) == index:
            typed = _ask(sitting, "> ")
            if _WORDS.get(typed.lower()) == "hint":
                show_blocks([turn.attempt.hint() or "This question has no hint."], "  ")
                continue
            verdict = sitting.submit(None if typed.lower() == "skip" else typed)
            if verdict.outcome == "retry":
                say(f"Try again. {' '.join(verdict.notes)}")
        show_blocks([headline(part, verdict), *verdict.notes])
    show_solution(question)
    if when := sitting.comes_back():
        say(when)


def show_solution(question: Question) -> None:
    if question.solution:
        say("Solution:")
        show_blocks(question.solution, "  ")
    if question.given:
        from quizapp.plots.solution import plot_for
        from quizapp.plots.table import as_table

        if plot := plot_for(question):
            show_blocks([as_table(plot)], "  ")


def _ask(sitting: Sitting, prompt: str) -> str:
    while True:
        line = read_line(prompt)
        if line is None or _WORDS.get(line.lower()) == "quit":
            raise _Quit
        if _WORDS.get(line.lower()) != "undo":
            return line
        if sitting.can_undo:
            sitting.undo()
            raise _Undone
        say("There is nothing to undo.")
