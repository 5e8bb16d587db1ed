"""What the projector shows of a question, and each step by which its solution is revealed."""

from collections.abc import Iterator

from rich.console import Console
from textual.content import Content
from textual.renderables.digits import Digits

from quizapp.classroom.tempting import tempting
from quizapp.formula.table import Block
from quizapp.plots.solution import plot_for
from quizapp.plots.terminal import draw
from quizapp.questions.model import LETTERS, ChoicePart, NumberPart, Part, Question
from quizapp.questions.paper import part_letter
from quizapp.tui.lines import Line
from quizapp.tui.render import BLANK, MUTED, blocks, rule, styled, table, wrapped

_TEMPTING_SHOWN = 4


def centred(line: Content, width: int) -> Content:
    return line.pad_left(max(0, (width - line.cell_length) // 2))


def large(text: str, width: int, style: str) -> list[Content]:
    """Figures three lines high, in the middle."""
    figures = text.replace("−", "-")
    if Digits.get_width(figures) > width:
        return [centred(Content.styled(text, style), width)]
    rows = Console(width=Digits.get_width(figures)).render_lines(Digits(figures, "bold"))
    return [centred(Content.styled("".join(part.text for part in row), style), width) for row in rows]


def asked_lines(question: Question, width: int) -> list[Content]:
    lines = [*wrapped(question.prompt, width, "bold"), BLANK]
    for data in question.tables:
        drawn = table(data, width)
        margin = " " * max(0, (width - max(line.cell_length for line in drawn)) // 2)
        lines += [*(margin + line for line in drawn), BLANK]
    for at, part in enumerate(question.parts):
        letter = part_letter(question, at)
        asking = Content(" ").join(
            filter(None, [styled(part.prompt, "bold"), styled(part.instruction, MUTED)])
        )
        lines += wrapped(asking, width, lead=f"({letter}) " if letter else "")
        for name, option in zip(LETTERS, part.options if isinstance(part, ChoicePart) else (), strict=False):
            lines += wrapped(option.text, width, lead=Content.styled(f"  {name}  ", "bold $accent"))
    return lines


def steps(question: Question, width: int) -> list[list[Line]]:
    """For each part its working, its answer and the wrong answers to expect; then the closing remark."""
    found: list[list[Line]] = []
    for at, part in enumerate(question.parts):
        own: list[list[Line]] = [[*step] for step in _part_steps(part, width)]
        letter = part_letter(question, at)
        own[0][:0] = [BLANK, rule(f"Solution ({letter})" if letter else "Solution", width)]
        found += own
    if question.back:
        found.append([BLANK, *wrapped(question.back, width)])
    if plot := plot_for(question):
        found.append([BLANK, *draw(plot, width, plot.height)])
    return found


def _part_steps(part: Part, width: int) -> Iterator[list[Content]]:
    if isinstance(part, ChoicePart):
        right = [(LETTERS[at], option.text) for at, option in enumerate(part.options) if option.right]
        answer = [
            line for name, text in right for line in wrapped(text, width, "bold $text-success", f"✓ {name}  ")
        ]
    elif isinstance(part, NumberPart):
        answer = large(part.key, width, "bold $text-success")
    else:
        answer = wrapped(part.key, width, "bold $text-success", "✓ ")
    yield from (blocks([block], width) for block in filter(_has_content, part.solution))
    yield answer
    wrong = tempting(part)[: None if isinstance(part, ChoicePart) else _TEMPTING_SHOWN]
    for index, slip in enumerate(wrong):
        lead = Content.styled(f"✗ {slip.answer}  ", "bold $text-error")
        why = wrapped(slip.why, width, MUTED, " " * lead.cell_length) if slip.why else []
        title = [] if index else [rule("Tempting, but wrong", width)]
        yield [*title, *wrapped(slip.name, width, "bold", lead), *why]


def _has_content(block: Block) -> bool:
    return not isinstance(block, str) or bool(block.strip())
