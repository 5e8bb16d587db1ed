"""Decide which student owns each hand-in, and which of a student's hand-ins counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from quizapp.classroom.roster import Roster, Student
from quizapp.classroom.student_id import id_key
from quizapp.classroom.uploaders import Uploader, UploaderResolver, find_uploaders
from quizapp.errors import UserError
from quizapp.prose.safe import one_line
from quizapp.storage.records.submission import HandIn


class Evidence(IntEnum):
    """Why a file is a student's, weakest first."""

    UNVERIFIED = 0
    """The id that was typed, or a path that anyone could have chosen."""
    LMS_UPLOAD = 1
    """An LMS's uploader who matches nobody, with the id that they typed."""
    LMS_NAME = 2
    TEACHER = 3


@dataclass
class Claim:
    """A readable hand-in, and what is known of its owner."""

    path: str
    hand_in: HandIn
    uploader: Uploader | None = None
    owner: Student | None = None
    evidence: Evidence = Evidence.UNVERIFIED

    @property
    def typed_id(self) -> str:
        return one_line(self.hand_in.student)


def assign_owners(
    claims: Sequence[Claim], roster: Roster | None, owner_ids: Mapping[str, str], quiz_name: str
) -> Roster:
    """Fill in each claim, and return the class. `owner_ids` maps a part of a path to its owner's id."""
    known = roster or Roster([])
    uploaders = find_uploaders({claim.path: claim.typed_id for claim in claims}, known, quiz_name)
    for claim in claims:
        claim.uploader = uploaders.get(claim.path)
    resolver = UploaderResolver(
        {(claim.uploader, claim.typed_id) for claim in claims if claim.uploader}, known
    )
    overrides = {_find_claim(claims, fragment).path: owner_id for fragment, owner_id in owner_ids.items()}
    if not roster:
        return _infer_class(claims, overrides, resolver.numbers_are_ids)
    for claim in claims:
        if claim.path in overrides:
            claim.owner, claim.evidence = roster.get_student(overrides[claim.path]), Evidence.TEACHER
        elif not claim.uploader:
            claim.owner = roster.find(claim.typed_id)
        else:
            claim.owner = resolver.find_student(claim.uploader, claim.typed_id)
            if claim.uploader.lms:
                is_named = resolver.find_student(claim.uploader, "") is not None
                claim.evidence = Evidence.LMS_NAME if is_named else Evidence.LMS_UPLOAD
    return roster


def select_counted(claims: Sequence[Claim], roster: Roster) -> Claim | None:
    """The one of a student's `claims` to mark, or None if they may come from different people."""
    evidence = max(claim.evidence for claim in claims)
    strongest = [claim for claim in claims if claim.evidence == evidence]
    selected = max(
        strongest,
        key=lambda claim: (
            claim.hand_in.handed_in,
            roster.find(claim.typed_id) == claim.owner,
            claim.hand_in.saved,
        ),
    )
    for other in strongest:
        is_same_uploader = evidence > Evidence.UNVERIFIED and other.uploader == selected.uploader
        if not (evidence == Evidence.TEACHER or is_same_uploader or is_same_sitting(other, selected)):
            return None
    return selected


def is_same_sitting(earlier: Claim, later: Claim) -> bool:
    """Whether `earlier` is a copy or a draft of `later`."""
    first, second = earlier.hand_in, later.hand_in
    is_draft = not first.handed_in and first.started == second.started
    return id_key(first.student) == id_key(second.student) and (is_draft or first.answers == second.answers)


def _find_claim(claims: Sequence[Claim], fragment: str) -> Claim:
    fragment = fragment.replace("\\", "/")
    matches = [claim for claim in claims if f"/{fragment}".endswith(f"/{claim.path}")]
    matches = matches or [claim for claim in claims if fragment in claim.path]
    if len(matches) != 1:
        raise UserError(
            f"--owner: '{fragment}' matches {len(matches)} hand-ins for this quiz. "
            "Give one file's name as it is listed."
        )
    return matches[0]


def _infer_class(claims: Sequence[Claim], overrides: Mapping[str, str], numbers_are_ids: bool) -> Roster:
    """Without a roster, each uploader is a student, and so is each id typed in an unnamed file."""
    claimants: dict[str, set[Uploader]] = defaultdict(set)
    for claim in claims:
        if claim.uploader and claim.path not in overrides:
            claimants[id_key(claim.typed_id)].add(claim.uploader)
    spellings = {id_key(claim.typed_id).lstrip("0"): claim.typed_id for claim in claims}
    uploader_ids: dict[Uploader, str] = {}
    for claim in sorted(claims, key=lambda claim: claim.hand_in.saved):
        if not (uploader := claim.uploader):
            continue
        if numbers_are_ids and uploader.number:
            uploader_ids[uploader] = spellings.get(uploader.number.lstrip("0"), uploader.number)
        elif uploader.name.isdecimal():
            uploader_ids[uploader] = uploader.name
        elif claimants[id_key(claim.typed_id)] == {uploader}:
            uploader_ids[uploader] = claim.typed_id
        else:  # Several uploaders typed this id, so none of them gets it.
            uploader_ids.setdefault(uploader, str(uploader))
    students: dict[str, Student] = {}
    has_names = any(uploader.lms for uploader in uploader_ids)
    for claim in sorted(claims, key=lambda claim: claim.uploader is None):
        student_id, name = claim.typed_id, ""
        if claim.uploader:
            student_id, name = uploader_ids[claim.uploader], claim.uploader.name
            if claim.uploader.lms:
                claim.evidence = Evidence.LMS_NAME
        if claim.path in overrides:
            student_id, claim.evidence = overrides[claim.path], Evidence.TEACHER
        student = Student(student_id, name, (student_id,), (student_id, name) if has_names else (student_id,))
        claim.owner = students.setdefault(id_key(student_id), student)
    return Roster([students[key] for key in sorted(students)], ("ID", "Name") if has_names else ("ID",))
