"""Marks as spreadsheets. A student with no mark never gets a zero."""

from collections.abc import Mapping, Sequence

from quizapp.classroom.roster import Roster, Student
from quizapp.files.delimited import csv_text
from quizapp.formula.numbers import short
from quizapp.storage.records.outline import Outline

Earned = Mapping[Student, Sequence[float]]


def grades_csv(outline: Outline, roster: Roster, earned: Earned) -> bytes:
    """The roster's own columns and one more, since Canvas makes an assignment of every further column.

    A student with no mark has no row: both Moodle and Canvas would import a blank over an existing grade.
    """
    rows: list[Sequence[str]] = [[*roster.header, outline.title]]
    if roster.is_canvas:
        rows.append(["Points Possible", *[""] * (len(roster.header) - 1), short(outline.points, 2)])
    rows += [[*student.cells, short(sum(points), 2)] for student, points in earned.items()]
    text = csv_text(rows)
    # Excel needs a byte order mark to read other scripts, but Canvas compares its first heading exactly.
    return text.encode("utf-8" if roster.is_canvas or text.isascii() else "utf-8-sig")


def marks_csv(outline: Outline, roster: Roster, earned: Earned) -> bytes:
    """Each question's points, for the teacher's own sums."""
    titles = [f"Q{number} {slot.name}" for number, slot in enumerate(outline.slots, 1)]
    rows = [["ID", "Name", *titles, "Total"]]
    for student in roster.students:
        points = [*earned[student], sum(earned[student])] if student in earned else []
        cells = [short(value, 2) for value in points] or [""] * (len(titles) + 1)
        rows.append([student.id, student.name, *cells])
    return csv_text(rows).encode("utf-8-sig")
