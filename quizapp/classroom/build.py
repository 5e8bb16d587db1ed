"""Freezing an assignment: picking its questions and drawing their variants."""

import hashlib
import json
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

from quizapp.classroom.assignment import MAX_QUESTIONS, Assignment, Entry
from quizapp.classroom.quiz import MAX_DRAWN, Quiz, without_answers
from quizapp.errors import UserError
from quizapp.library.locations import SUFFIXES
from quizapp.library.problem import Problem
from quizapp.prose.markup import excerpt
from quizapp.questions.build import make_question, seeded
from quizapp.questions.model import Item, one_line
from quizapp.storage.records.outline import Outline, Slot
from quizapp.storage.records.schema import dump_json
from quizapp.study.shelf import Report
lazy from quizapp.questions.variants import load_exercise

Finder = Callable[[str], Iterable[Item]]
_REPEATS = 30  # So many repeats in a row suggest that a question has no more variants to give.
_DRAW_FIELDS = ("draw", "given", "scenarios", "require", "prompt", "table")


class Selection(NamedTuple):
    """The deck item that one question of the paper asks."""

    entry: Entry
    item: Item
    candidates: list[Item]
    """Every markable item that `entry` names."""


def what_of(assignment: Assignment, entry: Entry) -> str:
    """An entry's WHAT. A deck's path is taken from the assignment's folder, if the deck is there."""
    beside = assignment.path.parent / entry.ask
    return str(beside) if entry.ask.lower().endswith(SUFFIXES) and beside.exists() else entry.ask


def select_questions(assignment: Assignment, find: Finder, notes: list[str]) -> list[Selection]:
    selections: list[Selection] = []
    for index, entry in enumerate(assignment.entries):
        with _at(assignment, entry):
            items = list(find(what_of(assignment, entry)))
            used = {selection.item for selection in selections}
            picked = _pick(entry, items, used, seeded(assignment.seed or None, "pick", index), notes)
            candidates = [item for item in items if item.is_marked]
            selections += [Selection(entry, item, candidates) for item in picked]
    if len(selections) > MAX_QUESTIONS or len(selections) * assignment.variants > MAX_DRAWN:
        raise UserError(
            f"{assignment.path} asks for {assignment.variants:,} variants of {len(selections):,} questions. "
            f"The limits are {MAX_QUESTIONS} questions and {MAX_DRAWN:,} variants in all."
        )
    return selections


def draw_papers(
    assignment: Assignment, selections: Sequence[Selection], progress: Report
) -> tuple[Quiz, Quiz]:
    """The key and the students' quiz. Without a seed, nobody can rebuild the key from the assignment."""
    slots, drawn = [], []
    for index, selection in enumerate(selections):
        variants: dict[bytes, bytes] = {}
        with _at(assignment, selection.entry):
            rng = seeded(assignment.seed or None, "draw", index)
            for shown, whole in islice(_distinct(selection.item, rng), assignment.variants):
                variants[shown] = whole
                done = index * assignment.variants + len(variants)
                progress("Drawing variants", done, len(selections) * assignment.variants)
        slots.append(build_slot(assignment, selection, len(variants)))
        drawn.append(variants)
    digest = hashlib.sha256(
        b"\n".join([assignment.title.encode(), *(line for slot in drawn for line in slot)])
    )
    outline = Outline(
        digest.hexdigest()[:16],
        assignment.title,
        tuple(slots),
        assignment.held,
        assignment.minutes,
        assignment.instructions,
    )
    key = Quiz(outline, [list(variants.values()) for variants in drawn])
    return key, build_student_quiz(key, [list(variants) for variants in drawn])


def build_student_quiz(key: Quiz, answerless_lines: Sequence[Sequence[bytes]]) -> Quiz:
    held = key.outline.held
    slots = tuple(Slot(slot.points, slot.variants, "" if held else slot.name) for slot in key.outline.slots)
    return Quiz(replace(key.outline, slots=slots), answerless_lines if held else key.lines)


def build_slot(assignment: Assignment, selection: Selection, variant_count: int) -> Slot:
    """Its digest covers what decides the data that students see, and nothing that decides only answers."""
    settings: list[object] = [assignment.seed, assignment.variants]
    if selection.item.kind == "exercise":
        exercise = load_exercise(selection.item.source)
        settings += [exercise.fields.get(name) for name in _DRAW_FIELDS]
        settings += [rule.formula for name in exercise.shown for rule in exercise.drawn_plan.order(name)]
    digest = hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:16]
    return Slot(selection.entry.points, variant_count, get_item_name(selection.item), digest)


def get_item_name(item: Item) -> str:
    """An id that quizapp made up would mean nothing to the teacher."""
    return excerpt(one_line(item)) if re.fullmatch("[0-9a-f]{12}", item.id) else item.id


@contextmanager
def _at(assignment: Assignment, entry: Entry) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(str(Problem(str(assignment.path), entry.line, str(error)))) from None


def _pick(
    entry: Entry, items: list[Item], used: set[Item], rng: random.Random, notes: list[str]
) -> list[Item]:
    """The same questions for the whole class, in their deck's order. Only exercises come up twice."""
    markable = [item for item in items if item.is_marked]
    if not markable:
        raise UserError(
            f"'{entry.ask}' has nothing to mark. Learners rate flashcards and clozes themselves, so ask for "
            "an exercise, or a choice, number or formula question. Where a deck has the name of an exercise, "
            "write the exercise as deck/id."
        )
    if left_out := len(items) - len(markable):
        notes.append(f"'{entry.ask}': flashcards and clozes cannot be marked ({left_out} left out).")
    fresh = [item for item in markable if item not in used]
    exercises = [item for item in markable if item.kind == "exercise"]
    count = len(fresh) if entry.count is None else entry.count
    if count > len(fresh) and not exercises:
        raise UserError(
            f"'{entry.ask}' has only {len(fresh)} left that can be marked, and 'count' is {count}. "
            "Only exercises can be asked twice."
        )
    if count < len(fresh):
        notes.append(f"'{entry.ask}': picked {count} of {len(fresh)} at random. 'count' sets how many.")
        return [fresh[index] for index in sorted(rng.sample(range(len(fresh)), count))]
    return fresh + list(islice(cycle(rng.sample(exercises, len(exercises))), count - len(fresh)))


def _distinct(item: Item, rng: random.Random) -> Iterator[tuple[bytes, bytes]]:
    """Variants that look different, each without its answers and with them."""
    seen: set[bytes] = set()
    repeats = 0
    while repeats < (_REPEATS if item.kind in ("exercise", "choice") else 1):
        question = make_question(item, rng)
        shown = dump_json(without_answers(question))
        repeats = repeats + 1 if shown in seen else 0
        if not repeats:
            seen.add(shown)
            yield shown, dump_json(question)
