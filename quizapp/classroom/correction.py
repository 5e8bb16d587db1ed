"""Correct a key from the edited assignment and decks, without changing any student's paper."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from quizapp.classroom.assignment import Assignment
from quizapp.classroom.build import Selection, build_slot, build_student_quiz, get_item_name
from quizapp.classroom.quiz import Quiz, without_answers
from quizapp.errors import UserError
from quizapp.questions.model import ChoicePart, FormulaPart, NumberPart, Part, Question, asking
from quizapp.storage.records.outline import Slot
from quizapp.storage.records.schema import dump_json
from quizapp.study.shelf import Report
lazy from quizapp.questions.number_key import tolerance_for
lazy from quizapp.questions.rebuild import QuestionRebuilder


class PapersChangedError(UserError):
    """The assignment no longer describes the key's papers. The message is a clause that says why."""


class Correction(NamedTuple):
    key: Quiz
    student_quiz: Quiz
    changes: list[str]
    """A sentence for each question whose answers changed, or that could not be checked."""


def correct_key(
    assignment: Assignment,
    selections: Sequence[Selection],
    key: Quiz,
    allow_rewording: bool,
    progress: Report,
) -> Correction:
    """Without `allow_rewording`, raises `PapersChangedError` for any edit that students would see."""
    if not allow_rewording and assignment.title != key.outline.title:
        raise PapersChangedError("the title has changed")
    if not allow_rewording and len(selections) != len(key.outline.slots):
        raise PapersChangedError("the number of questions has changed")
    slots, lines, answerless_lines, changes = [], [], [], []
    for index, slot in enumerate(key.outline.slots):
        progress("Correcting the key", index, len(key.outline.slots))
        label = f"Question {index + 1} ({slot.name})"
        stored = list(key.variants(index))
        answerless_lines.append([dump_json(without_answers(variant)) for variant in stored])
        selection = _find_selection(selections, index, slot, stored[0], allow_rewording)
        if selection is None:
            if not allow_rewording:
                raise PapersChangedError(f"question {index + 1} has changed")
            changes.append(f"{label} is not in {assignment.path}, so its answers are unchanged.")
            slots.append(slot)
            lines.append(key.lines[index])
            continue
        new_slot = build_slot(assignment, selection, slot.variants)
        if not allow_rewording and slot.draw_digest not in ("", new_slot.draw_digest):
            raise PapersChangedError(f"the wording, data, seed or variants of question {index + 1} changed")
        try:
            corrected = _correct_variants(selection, stored, allow_rewording)
        except UserError as reason:
            raise PapersChangedError(f"question {index + 1} cannot be corrected: {reason}") from None
        slots.append(replace(new_slot, draw_digest=slot.draw_digest or new_slot.draw_digest))
        lines.append(list(map(dump_json, corrected)))
        if change := _describe_change(label, stored, corrected):
            changes.append(change)
            if allow_rewording and not _has_same_wording(selection, stored[0]):
                changes.append(
                    "It reads differently in the deck now. Check that it asks what the papers ask."
                )
    outline = replace(
        key.outline,
        title=assignment.title,
        slots=tuple(slots),
        held=assignment.held,
        minutes=assignment.minutes,
        instructions=assignment.instructions,
    )
    corrected_key = Quiz(outline, lines)
    return Correction(corrected_key, build_student_quiz(corrected_key, answerless_lines), changes)


def _find_selection(
    selections: Sequence[Selection], index: int, slot: Slot, stored: Question, allow_rewording: bool
) -> Selection | None:
    """The deck entry behind `slot`. An unseeded build picks at random, so every candidate is searched."""
    positional = list(selections[index : index + 1])
    namesakes = [
        selection._replace(item=item)
        for selection in (positional + list(selections) if allow_rewording else positional)
        for item in selection.candidates
        if item.id == stored.id or get_item_name(item) == slot.name
    ]
    for selection in namesakes + positional:
        if _has_same_wording(selection, stored):
            return selection
    return next(iter(namesakes), None) if allow_rewording else None


def _has_same_wording(selection: Selection, stored: Question) -> bool:
    try:
        _correct_variants(selection, [stored], allow_rewording=False)
    except UserError:
        return False
    return True


def _correct_variants(selection: Selection, stored: list[Question], allow_rewording: bool) -> list[Question]:
    rebuilder, corrected = QuestionRebuilder(selection.item), []
    for variant in stored:
        rebuilt = rebuilder.rebuild_question(variant)
        if list(map(type, rebuilt.parts)) != list(map(type, variant.parts)):
            raise UserError("its parts differ from those on the papers")
        if _get_visible_content(rebuilt) == _get_visible_content(variant):
            corrected.append(rebuilt)
            continue
        if not allow_rewording:
            raise UserError("it reads differently")
        parts = tuple(map(_restore_wording, rebuilt.parts, variant.parts, strict=True))
        corrected.append(replace(rebuilt, prompt=variant.prompt, tables=variant.tables, parts=parts))
    return corrected


def _get_visible_content(question: Question) -> object:
    tables = [(table.header, table.rows, table.caption) for table in question.tables]
    options = [
        option.text for part in question.parts if isinstance(part, ChoicePart) for option in part.options
    ]
    return question.prompt, tables, list(map(asking, question.parts)), options


def _restore_wording(part: Part, stored: Part) -> Part:
    """The answers of `part`, for the question as `stored` asked it."""
    match part, stored:
        case NumberPart(), NumberPart() if part.places != stored.places:
            tolerance = tolerance_for(part.answer, stored.places, counted=True)
            if tolerance > max(part.tolerance, abs(part.answer) / 4):
                raise UserError(f"its answer {part.key} needs more decimal places than the papers ask for")
            part = replace(part, places=stored.places, tolerance=tolerance)
        case ChoicePart(), ChoicePart():
            if len(part.options) != len(stored.options):
                raise UserError("its options differ from those on the papers")
            options = tuple(
                replace(option, text=shown.text)
                for option, shown in zip(part.options, stored.options, strict=True)
            )
            part = replace(part, options=options, several=stored.several)
        case FormulaPart(), FormulaPart() if part.symbols != stored.symbols:
            raise UserError("its symbols differ from those on the papers")
    return replace(part, prompt=stored.prompt)


def _describe_change(label: str, stored: list[Question], corrected: list[Question]) -> str:
    changed = [
        (before, after)
        for before, after in zip(map(_format_key, stored), map(_format_key, corrected), strict=True)
        if before != after
    ]
    if not changed:
        return ""
    before, after = changed[0]
    return f"{label}: {len(changed):,} of {len(stored):,} variants changed, such as {before} to {after}."


def _format_key(question: Question) -> str:
    return "; ".join(part.key for part in question.parts)
