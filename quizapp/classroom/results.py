"""Marking a class and writing everything that comes of it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from quizapp.classroom import pages
from quizapp.classroom.diagnosis import Diagnosis
from quizapp.classroom.gradebook import grades_csv, marks_csv
from quizapp.classroom.inbox import Inbox
from quizapp.classroom.marks import mark_script
from quizapp.classroom.quiz import Quiz
from quizapp.classroom.roster import Student
from quizapp.files.atomic import safe_name, write_atomic

OUTPUTS = ("grades.csv", "marks.csv", "report.html", "feedback")
_OURS = b'<meta name="generator" content="quizapp">'


def write_results(
    key: Quiz, inbox: Inbox, folder: Path, progress: Callable[[str, int, int], None]
) -> Diagnosis:
    """One script at a time, so that a large class takes little memory."""
    diagnosis, show = Diagnosis(key.outline), pages.variants_of(key)
    names = file_names(inbox.roster.students)
    (folder / "feedback").mkdir(parents=True, exist_ok=True)
    for earlier in (folder / "feedback").glob("*.html"):  # a page from an earlier run would mislead
        if _OURS in earlier.read_bytes():
            earlier.unlink()
    for done, (student, claim) in enumerate(inbox.counted.items(), 1):
        script = mark_script(key, student, claim.hand_in, lambda *at: show(*at).question)
        diagnosis.add(script)
        # Marking again remakes these, so they are not worth a wait for the disk each.
        page = pages.feedback_page(key.outline, script, show)
        (folder / "feedback" / names[student]).write_text(page, encoding="utf-8")
        progress("Marking", done, len(inbox.counted))
    write_atomic(folder / "grades.csv", grades_csv(key.outline, inbox.roster, diagnosis.earned))
    write_atomic(folder / "marks.csv", marks_csv(key.outline, inbox.roster, diagnosis.earned))
    write_atomic(folder / "report.html", pages.report_page(diagnosis, inbox))
    return diagnosis


def file_names(students: Iterable[Student]) -> dict[Student, str]:
    """By id, and distinct even on a disk that ignores case."""
    names, taken = {}, set()
    for student in students:
        stem = name = safe_name(student.id)
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(name.casefold())
        names[student] = f"{name}.html"
    return names
