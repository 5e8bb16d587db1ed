"""From a sheet to the parts of a question: key, wrong answers, hint and working."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from quizapp.formula.evaluate import holds
from quizapp.formula.numbers import rounded, short
from quizapp.formula.parse import parse
from quizapp.formula.plan import COPY, Rule, Slip
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import as_lines
from quizapp.formula.tree import names_in
from quizapp.formula.working import Working, formula_line, is_renaming, steps_to
from quizapp.questions.accepted_ranges import within
from quizapp.questions.carry_forward import evaluate_rule
from quizapp.questions.model import Follow, NumberPart, Question
from quizapp.questions.number_key import plain_data
from quizapp.questions.rounding_error import is_critical_value_name

_DECIMAL = re.compile(r"[0-9]+\.[0-9]*[1-9]")


def slip_values(sheet: Sheet, name: str, slips: Iterable[Slip]) -> Iterator[tuple[Slip, float]]:
    """What each slip leads to. An inherited one that only repeats a nearer slip's number is left out."""
    seen: set[float] = set()
    for slip in slips:
        value = sheet.mistaken(name, slip)
        if value is not None and (slip.rule.name == name or round(value, 10) not in seen):
            seen.add(round(value, 10))
            yield slip, value


def is_no_slip(sheet: Sheet, slip: Slip) -> bool:
    """Whether a slip that lands on the key does so by right, as 1.96 does at 95%."""
    return bool(slip.harmless) and holds(sheet.evaluate(slip.harmless))


def add_wording(part: NumberPart, working: Working, prompt: str, earlier: Sequence[NumberPart]) -> NumberPart:
    """`part` with its prompt, hint and solution, and its link to the `earlier` parts."""
    sheet, name = working.exact, part.quantity
    asked = {each.quantity for each in earlier}
    follow = following(sheet, asked, name)
    also = [float(working.followed(name))]
    if follow:
        earlier_keys = {each.quantity: rounded(each.answer, each.places) for each in earlier}
        also.append(evaluate_rule(follow, earlier_keys) or part.answer)
    steps = steps_to(sheet, name, set(asked))
    return replace(
        part,
        prompt=prompt,
        also=tuple(each for each in dict.fromkeys(also) if not within(each, part.answer, part.tolerance / 2)),
        follow=follow,
        hint=hint(sheet, steps),
        cells=tuple(sorted(sheet.plan.given.intersection(read for step in steps for read in step.reads))),
        solution=tuple(working.to(name, part.places)),
    )


def hide_critical_value_mistakes(question: Question, sheet: Sheet) -> Question:
    """`question`, naming no mistake in a critical value that it prints."""
    for index, part in enumerate(question.parts):
        if not isinstance(part, NumberPart):
            continue
        steps = filter(is_critical_value_name, {each.step for each in part.mistakes})
        if printed_steps := {step for step in steps if _is_printed(question, sheet, step)}:
            part = replace(
                part,
                mistakes=tuple(each for each in part.mistakes if each.step not in printed_steps),
                unnamed_mistakes=tuple(each.value for each in part.mistakes if each.step in printed_steps),
            )
            question = replace(question, parts=(*question.parts[:index], part, *question.parts[index + 1 :]))
    return question


def _is_printed(question: Question, sheet: Sheet, name: str) -> bool:
    texts = as_lines([question.prompt, *question.tables, *(part.prompt for part in question.parts)])
    numbers = _DECIMAL.findall(" ".join(texts))
    return sheet.plan.reaches(name) and any(
        short(sheet.number(name), places) in numbers for places in (2, 3, 4)
    )


def hint(sheet: Sheet, steps: Sequence[Rule]) -> str:
    """The formulas, from the one that is asked for back to the given values."""
    lines = (formula_line(sheet, step) for step in reversed(steps) if not is_renaming(step))
    return "\n".join(dict.fromkeys(lines))


def following(sheet: Sheet, asked: set[str], *formulas: str) -> Follow | None:
    """The steps from earlier answers to a name, or to which of several conditions holds."""
    known = set(asked)
    reads = [name for formula in formulas for name in names_in(parse(formula))]
    rules = [rule for read in reads for rule in steps_to(sheet, read, known)] if asked else []
    steps = {rule.name: rule.formula for rule in rules if not asked.isdisjoint(sheet.plan.sources(rule.name))}
    if not steps and asked.isdisjoint(reads):
        return None
    if len(formulas) > 1:
        flags = {f"option{COPY}{index}": formula for index, formula in enumerate(formulas)}
        weighted = " + ".join(f"{index} * {flag}" for index, flag in enumerate(flags))
        steps |= flags | {f"chosen{COPY}0": f"if({' + '.join(flags)} == 1, {weighted}, -1)"}
    needed = {name for text in steps.values() for name in names_in(parse(text))} - asked - steps.keys()
    return Follow(tuple(steps.items()), {name: plain_data(sheet[name]) for name in sorted(needed)})
