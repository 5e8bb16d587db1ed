"""The stored form of a student's answers, shared by hand-ins and drafts."""

from dataclasses import dataclass

from quizapp.storage.records.header import FileFormat
from quizapp.storage.records.schema import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    Field,
    RecordType,
    build_list_schema,
    build_tuple_schema,
    dump_json,
)


@dataclass(frozen=True)
class HandIn:
    assignment: str
    title: str
    student: str
    started: float
    saved: float
    """Seconds since 1970, by the student's clock."""
    handed_in: bool
    answers: list[list[str]]
    at: tuple[int, int] = (0, 0)
    """The question and part at which a draft resumes."""

    def as_file(self) -> str:
        """One field to a line, so that a student can see what is sent."""
        fields = SUBMISSION_FORMAT.build_header(dump_json(self)) | SUBMISSION.dump_fields(self)
        lines = [f' "{key}": {dump_json(value, (", ", ": ")).decode()}' for key, value in fields.items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"


SUBMISSION = RecordType(
    HandIn,
    assignment=Field("assignment", TEXT),
    title=Field("title", TEXT),
    student=Field("student", TEXT),
    started=Field("started", NUMBER),
    saved=Field("saved", NUMBER),
    handed_in=Field("handed_in", BOOLEAN),
    answers=Field("answers", build_list_schema(build_list_schema(TEXT))),
    at=Field("at", build_tuple_schema(INTEGER, INTEGER), default=(0, 0)),
)

SUBMISSION_FORMAT = FileFormat("quizapp hand-in", (SUBMISSION,))
