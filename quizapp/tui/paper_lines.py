"""A paper as lines: the strip of questions, one question, and the list of all answers."""

from collections.abc import Collection

from textual.content import Content

from quizapp.questions.model import ChoicePart
from quizapp.questions.paper import Paper, Spot, caution, part_letter, points_text
from quizapp.tui.lines import Line, clickable
from quizapp.tui.render import BLANK, MUTED, rule, styled, wrapped
from quizapp.tui.turn_lines import (
    letters,
    option_lines,
    picks_in,
    question_lines,
    solution_lines,
    verdict_lines,
)


def strip(paper: Paper, width: int, current: int | None) -> Content:
    """As many questions as fit around the current one, each with a sign of how far it has got."""
    count = len(paper.questions)
    fit = max(1, (width - 2) // (len(str(count)) + 3))
    first = max(0, min((current or 0) - fit // 2, count - fit))
    line = Content("‹" * bool(first))
    for index in range(first, min(count, first + fit)):
        text = f"{index + 1}{_sign(paper, index)}"
        tab = Content.styled(f"[{text}]", "bold $accent") if index == current else Content(f" {text} ")
        line += clickable(tab, f"screen.open({index})")
    return line + "›" * (first + fit < count)


def _sign(paper: Paper, index: int) -> str:
    if paper.is_marked(index):
        right = [verdict.right for verdict in paper.verdicts(index)]
        return "✓" if all(right) else "~" if any(right) else "✗"
    return "●" if all(paper.answers[index]) else "◐" if any(paper.answers[index]) else "○"


def stem_lines(paper: Paper, width: int) -> list[Content]:
    index = paper.at.question
    title = f"Question {index + 1} of {len(paper.questions)} · {points_text(paper.points[index])}"
    opening = paper.instructions.strip() if index == 0 and not paper.handed_in else ""
    lines = wrapped(opening, width, MUTED) if opening else []
    return [*lines, rule(title, width), *question_lines(paper.question, width)[1:]]


def part_lines(
    paper: Paper, at: int, width: int, picked: Collection[int], cursor: int | None
) -> list[Content]:
    """While the question is open. Its other parts show their answers, which later parts may need."""
    part, answer = paper.question.parts[at], paper.answers[paper.at.question][at]
    is_current = at == paper.at.part
    lines = _asking(paper, at, width, is_current, "" if is_current else answer)
    if is_current and isinstance(part, ChoicePart):
        lines += option_lines(part, width, picked, cursor)
        lines += wrapped(f"Your answer: {letters(picks_in(part, answer))}", width, MUTED) if answer else []
    return lines


def marked_lines(paper: Paper, width: int) -> list[Line]:
    index, question = paper.at.question, paper.question
    lines: list[Line] = []
    for at, (typed, verdict) in enumerate(zip(paper.answers[index], paper.verdicts(index), strict=True)):
        part = question.parts[at]
        typed = letters(picks_in(part, typed)) if isinstance(part, ChoicePart) else typed
        lines += [*_asking(paper, at, width, False), *verdict_lines(part, typed, verdict, width)]
        lines += [BLANK] if typed else [*wrapped("You left this blank.", width, MUTED, "  "), BLANK]
    return lines + solution_lines(question, width)


def _asking(paper: Paper, at: int, width: int, is_current: bool, answer: str = "") -> list[Content]:
    part, letter = paper.question.parts[at], part_letter(paper.question, at)
    pieces = [
        styled(part.prompt, "bold" if is_current else ""),
        styled(part.instruction if is_current else "", MUTED),
        Content.styled(answer, "bold $text-primary"),
    ]
    lead = (
        Content.assemble(("▸ " if is_current else "  ", "$primary"), (f"({letter}) ", MUTED))
        if letter
        else ""
    )
    text = Content(" ").join(piece for piece in pieces if piece)
    return wrapped(text, width, lead=lead) if text or letter else []


def standing_lines(paper: Paper, width: int, timed_out: bool) -> list[Content]:
    """What heads the list of answers."""
    blank = len(paper.blanks())
    if not paper.handed_in:
        news = f"{blank} of {len(paper.spots)} still blank." if blank else "Everything is answered."
        advice = "Press h to hand in. After that, nothing can be changed."
        advice += "" if paper.resumes else " Esc ends the paper without showing your marks."
    elif paper.feedback == "never":
        news, advice = "Handed in.", "Press Esc to see which file to upload."
    else:
        news, advice = f"You scored {paper.result()}.", "Press Enter on a question to see its solution."
    news = "Time is up. " * timed_out + news
    return [BLANK, *wrapped(news, width, "bold"), *wrapped(advice, width, MUTED), BLANK]


def draw_confirmation(paper: Paper, width: int) -> list[Content]:
    labels = [paper.label(spot) for spot in paper.blanks()]
    return [
        BLANK,
        *wrapped(f"Hand in with {len(labels)} of {len(paper.spots)} blank?", width, "bold $text-warning"),
        *wrapped("Press y to hand in for good, or n to keep working.", width),
        BLANK,
        *wrapped(f"Blank: {', '.join(labels)}", width, MUTED),
    ]


def answer_row(paper: Paper, spot: Spot, width: int, selected: bool) -> Content:
    part, answer = paper.questions[spot.question].parts[spot.part], paper.answers[spot.question][spot.part]
    sign = Content("  ")
    if paper.is_marked(spot.question):
        right = paper.verdicts(spot.question)[spot.part].right
        sign = Content.styled("✓ ", "$text-success") if right else Content.styled("✗ ", "$text-error")
    shown = Content.styled(answer, "bold") if answer else Content.styled("blank", "$text-warning")
    about = styled(part.prompt or paper.questions[spot.question].prompt).plain
    is_open = not paper.handed_in and not paper.is_marked(spot.question)
    if is_open and (warning := caution(part, answer, paper.questions[spot.question].full_prompt)):
        about = f"! {warning}"
    row = Content.assemble(
        ("▸ " if selected else "  ", "$primary"),
        f"{paper.label(spot):>4}  ",
        sign,
        shown.truncate(14, ellipsis=True, pad=True),
        (f"  {' '.join(about.split())}", MUTED),
    ).truncate(width, ellipsis=True, pad=True)
    return clickable(row.stylize_before("on $panel") if selected else row, f"screen.open{tuple(spot)}")
