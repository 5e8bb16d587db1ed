"""A question, and the learner's way through it so far, as lines."""

from collections.abc import Collection
from contextlib import suppress

from textual.content import Content

from quizapp.errors import UserError
from quizapp.questions.attempt import Attempt, headline
from quizapp.questions.model import LETTERS, ChoicePart, NumberPart, Part, Question
from quizapp.questions.verdict import Verdict
from quizapp.study.sitting import Summary
from quizapp.tui.lines import Line, clickable
from quizapp.tui.render import BLANK, MUTED, blocks, meter, rule, styled, table, wrapped


def question_lines(question: Question, width: int, lit: Collection[str] = ()) -> list[Content]:
    lines = [BLANK, *wrapped(question.prompt, width)]
    for data in question.tables:
        lines += table(data, width, lit)
    return lines if question.tables else [*lines, BLANK]


def cells_that_matter(attempt: Attempt) -> tuple[str, ...]:
    """Those of the first part that went wrong, or else of the last, once all are answered."""
    marked = list(zip(attempt.question.parts, attempt.verdicts, strict=False)) if attempt.done else []
    parts = [part for part, verdict in marked if not verdict.right] + [part for part, _ in reversed(marked)]
    return next((part.cells for part in parts if isinstance(part, NumberPart)), ())


def asking_lines(question: Question, index: int, width: int, answered: bool = False) -> list[Content]:
    part = question.parts[index]
    lead = Content.styled(f"{index + 1}/{len(question.parts)} ", MUTED) if len(question.parts) > 1 else ""
    pieces = [
        styled(part.prompt, "" if answered else "bold"),
        styled("" if answered else part.instruction, MUTED),
    ]
    text = Content(" ").join(piece for piece in pieces if piece)
    return wrapped(text, width, lead=lead) if text else []


def picks_in(part: Part | None, answer: str) -> list[int]:
    if not (answer and isinstance(part, ChoicePart)):
        return []
    from quizapp.questions.marking import read_choice  # NumPy, which a first flashcard does not wait for

    with suppress(UserError):
        return sorted(read_choice(part, answer))
    return []


def letters(picks: Collection[int]) -> str:
    return ", ".join(LETTERS[pick] for pick in sorted(picks))


def option_lines(part: ChoicePart, width: int, picked: Collection[int], cursor: int | None) -> list[Content]:
    """While choosing. A click on an option calls the screen's `pick` action."""
    lines = []
    for index, option in enumerate(part.options):
        box = ("[x] " if index in picked else "[ ] ") * part.several
        lead = Content.assemble(
            ("▸ " if index == cursor else "  ", "$primary"), box, (f"{LETTERS[index]}  ", "bold $accent")
        )
        for line in wrapped(option.text, width, lead=lead):
            line = line.truncate(width, pad=True)
            lines.append(
                clickable(
                    line.stylize_before("on $panel") if index == cursor else line, f"screen.pick({index})"
                )
            )
    return lines


def verdict_lines(part: Part, typed: str, verdict: Verdict, width: int) -> list[Content]:
    lines = []
    if isinstance(part, ChoicePart):
        for letter, option in zip(LETTERS, part.options, strict=False):
            mark, style = (
                ("✓", "$text-success")
                if option.right
                else ("✗", "$text-error")
                if letter in typed
                else (" ", MUTED)
            )
            chosen = Content.styled("  ← yours" * (letter in typed), MUTED)
            lines += wrapped(
                styled(option.text, style) + chosen, width, lead=Content.styled(f"{mark} {letter}  ", style)
            )
        lines.append(BLANK)
    mark, _, words = headline(part, verdict).partition(" ")
    style = "bold $text-success" if verdict.right else "bold $text-error"
    said = styled(words, style)
    if typed and not isinstance(part, ChoicePart) and typed != part.key:
        said += Content.styled(f"  You typed {typed}", MUTED)
    lines += wrapped(said, width, lead=Content.styled(f"{mark} ", style))
    return lines + [line for note in verdict.notes for line in wrapped(note, width, "$text-accent", "  ")]


def settled_lines(part: Part, typed: str, verdict: Verdict, width: int) -> list[Content]:
    """An earlier part in brief, so that the question's table stays in view."""
    mark = Content.styled("✓ ", "$text-success") if verdict.right else Content.styled("✗ ", "$text-error")
    yours = f" (yours: {typed})" if typed and (verdict.carried or not verdict.right) else ""
    return wrapped(
        Content.assemble(styled(part.prompt, MUTED), " ", part.key, (yours, MUTED)), width, lead=mark
    )


def solution_lines(question: Question, width: int) -> list[Line]:
    lines: list[Line] = (
        [rule("Solution", width), *blocks(question.solution, width)] if question.solution else []
    )
    if question.given:
        from quizapp.plots.solution import plot_for

        if plot := plot_for(question):
            from quizapp.plots.terminal import draw

            lines += [BLANK, *draw(plot, min(width, 64), plot.height)]
    return lines


def summary_lines(summary: Summary, width: int) -> list[Content]:
    lines = [BLANK, Content.styled("Nothing to study now", "bold")]
    if summary.answered:
        score = Content.styled(f"{summary.right} of {summary.answered} right  ", "bold")
        lines[1] = score + meter(summary.right / summary.answered, min(30, width - score.cell_length))
    if summary.mistakes:
        lines += [BLANK, rule("Mistakes to watch", width)]
        lines += [line for mistake in summary.mistakes[:8] for line in wrapped(mistake, width, lead="• ")]
    if summary.outlook:
        lines += [BLANK, rule("What comes next", width), *blocks(summary.outlook, width)]
    return lines
