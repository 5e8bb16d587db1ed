"""Sorting a download into one hand-in for each student, and a list of everything else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quizapp.classroom.download import Upload
from quizapp.classroom.handin import SIZE_LIMIT, looks_like_hand_in, parse_hand_in
from quizapp.classroom.ownership import Claim, assign_owners, is_same_sitting, select_counted
from quizapp.classroom.quiz import Quiz
from quizapp.classroom.roster import Roster, Student
from quizapp.errors import UserError
from quizapp.prose.safe import one_line

Kind = Literal[
    "held back",
    "missing",
    "missing or staff",
    "other id",
    "duplicate",
    "unknown",
    "damaged",
    "wrong assignment",
    "unfinished",
    "stray",
]


class Finding(NamedTuple):
    kind: Kind
    subject: str
    """A file or a student."""
    detail: str


@dataclass
class Inbox:
    roster: Roster = field(default_factory=lambda: Roster([]))
    counted: dict[Student, Claim] = field(default_factory=dict)
    """In the roster's order."""
    findings: list[Finding] = field(default_factory=list)
    other_assignment_ids: set[str] = field(default_factory=set)
    """Of the hand-ins that answer another quiz file."""

    def report(self, kind: Kind, subject: object, detail: str) -> None:
        self.findings.append(Finding(kind, str(subject), detail))


def sort_uploads(
    quiz: Quiz, uploads: Iterable[Upload], roster: Roster | None, owner_ids: Mapping[str, str], quiz_name: str
) -> Inbox:
    """Without a roster, the class is whoever handed in. `owner_ids` holds the teacher's `--owner` pairs."""
    inbox = Inbox()
    shape = [len(quiz.question(slot, 0).parts) for slot in range(len(quiz.outline.slots))]
    claims = []
    for upload in uploads:
        result = _open(upload._replace(name=one_line(upload.name)), quiz.outline.id, shape, inbox)
        if isinstance(result, Finding):
            inbox.findings.append(result)
        else:
            claims.append(result)
    inbox.roster = assign_owners(claims, roster, owner_ids, quiz_name)
    owned: dict[Student, list[Claim]] = {}
    for claim in claims:
        if claim.owner:
            owned.setdefault(claim.owner, []).append(claim)
        elif student := inbox.roster.find(claim.typed_id):
            detail = f"it has the id of {student}, but was uploaded by {claim.uploader}"
            inbox.report("held back", claim.path, detail)
        else:
            inbox.report("unknown", claim.path, f"no one student in the roster has the id '{claim.typed_id}'")
    for student in inbox.roster.students:
        if student in owned:
            _count_hand_in(inbox, student, owned[student])
        else:
            inbox.report(
                "missing or staff" if inbox.roster.may_list_staff else "missing", student, "no hand-in"
            )
    return inbox


def _open(upload: Upload, assignment: str, shape: list[int], inbox: Inbox) -> Claim | Finding:
    if upload.fault:
        return Finding("damaged", upload.name, upload.fault)
    if not looks_like_hand_in(upload.name, upload.data):
        is_quiz = b'"quizapp quiz"' in upload.data[:100]
        return Finding("stray", upload.name, "the quiz itself, not a hand-in" if is_quiz else "not a hand-in")
    if upload.too_large:
        return Finding("damaged", upload.name, f"it is over {SIZE_LIMIT // 1000} kB")
    try:
        hand_in = parse_hand_in(upload.data)
    except UserError as reason:
        return Finding("damaged", upload.name, str(reason))
    if hand_in.assignment != assignment:
        inbox.other_assignment_ids.add(hand_in.assignment)
        title, student = one_line(hand_in.title)[:200], one_line(hand_in.student)
        return Finding(
            "wrong assignment", upload.name, f"{student} answered a different quiz file, '{title}'"
        )
    if list(map(len, hand_in.answers)) != shape:
        return Finding("damaged", upload.name, "its answers do not fit the questions")
    return Claim(upload.name, hand_in)


def _count_hand_in(inbox: Inbox, student: Student, claims: list[Claim]) -> None:
    counted = select_counted(claims, inbox.roster)
    if not counted:
        for claim in claims:
            inbox.report("held back", claim.path, f"one of {len(claims)} differing hand-ins for {student}")
        return
    inbox.counted[student] = counted
    for other in claims:
        if other is counted:
            continue
        if is_same_sitting(other, counted):
            inbox.report("duplicate", other.path, f"{student}: the same sitting as {counted.path}")
        elif other.evidence == counted.evidence:
            inbox.report("duplicate", other.path, f"{student}: set aside for {counted.path}")
        else:  # It may be a classmate's only hand-in.
            inbox.report("held back", other.path, f"it has the id of {student}, whose file is {counted.path}")
    if inbox.roster.find(counted.typed_id) != student:
        detail = f"counted for {student}, on the paper of the id that was typed, '{counted.typed_id}'"
        inbox.report("other id", counted.path, detail)
    if not counted.hand_in.handed_in:
        inbox.report("unfinished", counted.path, f"{student}: a draft, marked as it stands")
