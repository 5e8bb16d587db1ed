"""A student's raw answers: the file that is uploaded, and the draft of it that is kept meanwhile."""

from quizapp.classroom.student_id import MAX_LENGTH, id_key
from quizapp.storage.records.schema import CorruptFileError, parse_json
from quizapp.storage.records.submission import SUBMISSION, SUBMISSION_FORMAT, HandIn

SUFFIX = ".handin"
SIZE_LIMIT = 250_000


def looks_like_hand_in(name: str, data: bytes) -> bool:
    """By its content, as an LMS renames files, or by its name, so that a ruined one is still reported."""
    return b"quizapp hand-in" in data.replace(b"\0", b"") or name.lower().endswith(SUFFIX)


def parse_hand_in(data: bytes) -> HandIn:
    """Raises `UserError` with the reason as a clause."""
    if not data.strip():
        raise CorruptFileError("it is empty")
    fields = parse_json(data)
    if not SUBMISSION_FORMAT.matches_header(fields):
        raise CorruptFileError("it is not a hand-in")
    hand_in = SUBMISSION.load_data(fields)
    if len(hand_in.student) > MAX_LENGTH or not id_key(hand_in.student):
        raise CorruptFileError("it has no usable student id")
    return hand_in
