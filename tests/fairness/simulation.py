"""Run the simulated students over an exercise, and count how their responses are graded."""

from collections import defaultdict
from contextlib import suppress

import numpy as np
from course.built_in import ITEMS
from fairness.students import COARSE_STUDENTS, CRITICAL_VALUES, THREE_PLACE_STUDENTS, Variant, format_response
from support import rounds

from quizapp.formula.tree import FormulaError
from quizapp.questions.build import make_question, seeded
from quizapp.questions.marking import mark, mark_all
from quizapp.questions.model import LETTERS, ChoicePart

VARIANT_COUNT = rounds(8, 250)
EARLY_ROUNDING = "rounded too early"
CONSTANT_RESPONSES = (
    (0.1, 0.2, 0.3),
    (0.2, 0.1, 0.3),
    (0.9, 0.8, 0.7),
    (0.5, 0.5, 0.5),
    (1, 2, 3),
    (30, 20, 10),
)


def simulate_exercise(name):
    """For each measure, whether it held in each trial."""
    rng, trials = seeded("fairness", name), defaultdict(list)
    variants = [Variant(ITEMS[name], make_question(ITEMS[name], rng)) for _ in range(VARIANT_COUNT)]
    for index, variant in enumerate(variants):
        key_verdicts = mark_all(variant.question, variant.keys)
        simulate_rounding(variant, rng, trials)
        simulate_blind_responses(variant, variants[index - 1], trials)
        for part_index, part in variant.number_parts:

            def grade_value(value, places, question=variant.question, earlier=key_verdicts[:part_index]):
                return mark(question, format_response(value, places), earlier)

            simulate_mistakes(variant, part_index, grade_value, trials)
            simulate_near_misses(part, grade_value, rng, trials)
            simulate_closer_responses(variant, part_index, grade_value, trials)
            simulate_swapped_axes(variant, part_index, trials)
    return trials


def is_accused(verdict):
    return bool(set(verdict.mistakes) - {EARLY_ROUNDING})


def is_told_of_rounding(verdict):
    return any("right method" in note and "too early" in note for note in verdict.notes)


def simulate_rounding(variant, rng, trials):
    for student in THREE_PLACE_STUDENTS:
        for verdict in mark_all(variant.question, student.answer_question(variant, rng)):
            trials["3 places: not right"].append(not verdict.right)
    for label, student in COARSE_STUDENTS.items():
        if student.critical_value != "3 places" and "level" not in variant.question.given:
            continue
        verdicts = mark_all(variant.question, student.answer_question(variant, rng) or [])
        for (index, _), verdict in zip(variant.number_parts, verdicts, strict=False):
            trials[f"{label}: accused"].append(is_accused(verdict))
            if verdict.outcome == "wrong" and all(earlier.right for earlier in verdicts[:index]):
                trials[f"{label}: not told"].append(not is_told_of_rounding(verdict))


def simulate_mistakes(variant, part_index, grade_value, trials):
    part = variant.question.parts[part_index]
    earlier_parts = [earlier for index, earlier in variant.number_parts if index < part_index]
    for slip, value in variant.list_mistakes(part):
        verdict = grade_value(value, part.places if part.tolerance else 4)
        trials["mistake: right"].append(verdict.right)
        if part.places:
            trials["short mistake: right"].append(grade_value(value, part.places - 1).right)
        is_named = slip.mistake.name in verdict.mistakes
        if slip.rule.name in CRITICAL_VALUES:
            trials["printed critical value: blamed"].append(is_named)
        elif any(slip.rule.name == earlier.quantity for earlier in earlier_parts):
            trials["correct quantity: blamed"].append(is_named)
        elif slip.rule.name == part.quantity:
            trials["mistake: undiagnosed"].append(not verdict.mistakes)
            trials["mistake: not recorded"].append(not is_named)
            simulate_carrying(variant, part_index, value, "mistake: not carried", trials)
    if abs(part.answer) * 10**part.places > 100:
        slip_size = 0.05 * min(abs(part.answer), abs(1 - part.answer))
        simulate_carrying(variant, part_index, part.answer - slip_size, "near value: not carried", trials)


def simulate_carrying(variant, part_index, value, measure, trials):
    """One wrong response, from which the later parts are derived correctly."""
    part = variant.question.parts[part_index]
    response = float(format_response(value, part.places))
    if response == 0 or (not part.tolerance and response != value):
        return
    with suppress(FormulaError):
        responses = variant.complete_responses({part.quantity: response})
        trials[measure] += [
            not each.right for each in mark_all(variant.question, responses)[part_index + 1 :]
        ]


def simulate_near_misses(part, grade_value, rng, trials):
    for measure, places in (("near miss", part.places), ("short near miss", part.places - 1)):
        for _ in range(6 if places >= 0 else 0):
            verdict = grade_value(part.answer * rng.uniform(0.8, 1.2), places)
            if verdict.outcome == "wrong":
                trials[f"{measure}: named"].append(is_accused(verdict))
            if measure == "near miss":
                trials["near miss: right"].append(verdict.right)


def simulate_closer_responses(variant, part_index, grade_value, trials):
    """Move one response towards its key: neither its own mark nor a carried mark may be lost."""
    part = variant.question.parts[part_index]
    for sign in (-1, 1):
        values = [part.answer + sign * units * 10**-part.places for units in (20, 12, 8, 5, 3, 2, 1)]
        marks = [grade_value(value, part.places).right for value in values]
        trials["closer: scores less"].append(marks != sorted(marks))
    if part_index == len(variant.keys) - 1 or not part.places:
        return
    # A correct rounding, however coarse, against a response twice as far from the key.
    coarse = float(format_response(part.answer, part.places - min(part.places, 2)))
    with suppress(FormulaError):
        scores = []
        for value in (2 * coarse - part.answer, coarse):
            responses = variant.complete_responses({part.quantity: value})
            responses[part_index] = f"{float(responses[part_index]):g}"
            verdicts = mark_all(variant.question, responses)
            scores.append(sum(verdict.right for verdict in verdicts))
            is_mistake = any(
                abs(value - each) <= 0.5 * 10**-part.places for _, each in variant.list_mistakes(part)
            )
            if is_mistake or verdicts[part_index].mistakes:  # a known mistake is carried from any distance
                return
        trials["closer: scores less"].append(scores[1] < scores[0])


def simulate_blind_responses(variant, other_variant, trials):
    """Constants, or another paper's numbers, with the later parts derived from them."""
    parts = variant.question.parts
    last_part = parts[-1]
    if len(parts) == 1 or not last_part.follow:
        return
    names = [part.quantity for part in parts[:-1]]
    strategies = {str(values): dict(zip(names, values * 2, strict=False)) for values in CONSTANT_RESPONSES}
    strategies["copied"] = {part.quantity: part.answer for part in other_variant.question.parts[:-1]}
    for label, own_values in strategies.items():
        # The other paper supplies every input, so the responses do not depend on this one's data.
        with suppress(FormulaError):
            verdict = mark_all(variant.question, other_variant.complete_responses(own_values))[-1]
            trials[f"blind {label}: carried"].append(verdict.carried)
        if isinstance(last_part, ChoicePart):
            numbers = [format_response(own_values[part.quantity], part.places) for part in parts[:-1]]
            for letter in LETTERS[: len(last_part.options)]:
                verdict = mark_all(variant.question, [*numbers, letter])[-1]
                trials[f"blind {label} {letter}: carried"].append(verdict.carried)


def simulate_swapped_axes(variant, part_index, trials):
    given, part = variant.question.given, variant.question.parts[part_index]
    if "matrix" in given:
        changes = {"matrix": np.array(given["matrix"], dtype=float).T}
    elif {"fp", "fn"} <= given.keys():
        changes = {"fp": float(given["fn"]), "fn": float(given["fp"])}
    else:
        return
    swapped = variant.sheet.swapped(changes)
    responses = [
        format_response(swapped.number(each.quantity), each.places)
        for each in variant.question.parts[: part_index + 1]
    ]
    verdicts = mark_all(variant.question, responses)
    if abs(swapped.number(part.quantity) - part.answer) > 2 * part.tolerance and not verdicts[-1].carried:
        trials["swapped axes: not named"].append(not any("axes" in note for note in verdicts[-1].notes))
