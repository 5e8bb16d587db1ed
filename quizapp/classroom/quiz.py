"""A frozen assignment: the students' .quiz file and the teacher's .key file.

Both are lines of JSON: a header with a checksum, the outline, then every variant of every question.
A variant is parsed only when a paper needs it.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizapp.classroom.student_id import id_key
from quizapp.errors import UserError
from quizapp.files.text import MEGABYTE, read_bytes
from quizapp.questions.model import ChoicePart, FormulaPart, NumberPart, Option, Part, Question
from quizapp.questions.upgrade import upgrade_question
from quizapp.storage.records.outline import OUTLINE, QUIZ_FORMATS, Outline
from quizapp.storage.records.question import QUESTION
from quizapp.storage.records.schema import CorruptFileError, dump_json, parse_json

SIZE_LIMIT = 200 * MEGABYTE
LINE_LIMIT = 5 * MEGABYTE
MAX_DRAWN = 50_000


@dataclass(frozen=True)
class Quiz:
    outline: Outline
    lines: Sequence[Sequence[bytes]]
    """Each slot's variants."""

    def picks(self, student: str) -> list[int]:
        """A student's variant of each question. Each is picked apart, so whole papers hardly ever match."""
        start = f"{self.outline.id}/{id_key(student)}"
        return [
            int.from_bytes(hashlib.sha256(f"{start}/{index}".encode()).digest()[:8]) % slot.variants
            for index, slot in enumerate(self.outline.slots)
        ]

    def question(self, slot: int, variant: int) -> Question:
        try:
            question = QUESTION.load_json(self.lines[slot][variant])
            if not question.parts:
                raise CorruptFileError("it asks nothing")
        except CorruptFileError as reason:
            raise UserError(f"Question {slot + 1} cannot be read: {reason}.") from None
        return upgrade_question(question)

    def paper(self, student: str) -> list[Question]:
        return [self.question(slot, variant) for slot, variant in enumerate(self.picks(student))]

    def variants(self, slot: int) -> Iterator[Question]:
        return (self.question(slot, variant) for variant in range(len(self.lines[slot])))

    def as_file(self, kind: str) -> bytes:
        lines = [dump_json(self.outline), *(line for slot in self.lines for line in slot)]
        body = b"\n".join(lines)
        if len(body) > SIZE_LIMIT - MEGABYTE or max(map(len, lines)) > LINE_LIMIT:
            raise UserError(f"The {kind} file would be over {SIZE_LIMIT // MEGABYTE} MB. Use fewer variants.")
        header = QUIZ_FORMATS[kind].build_header(body) | {"checksum": hashlib.sha256(body).hexdigest()}
        return b"%s\n%s\n" % (dump_json(header), body)


def without_answers(question: Question) -> Question:
    """Only what is shown before answering. Fields are copied in, not struck out, so a new one cannot leak."""
    tables = tuple(replace(table, cells=()) for table in question.tables)
    return Question("", question.prompt, parts=tuple(map(_asked, question.parts)), tables=tables)


def _asked(part: Part) -> Part:
    if isinstance(part, NumberPart):
        return NumberPart(part.prompt, "", 0.0, part.places, part.tolerance)
    if isinstance(part, ChoicePart):
        return ChoicePart(
            part.prompt, tuple(Option(option.text, False) for option in part.options), part.several
        )
    return FormulaPart(part.prompt, "", part.symbols, (dict.fromkeys(sorted(part.points[0]), 1.0),), (0.0,))


def key_path(quiz_path: Path) -> Path:
    return quiz_path.with_suffix(".key")


def read_quiz(path: Path) -> Quiz:
    """The students' file."""
    kind, quiz = _read(path)
    if kind != "quiz":
        raise UserError(f"{path} is the teacher's key. Students take the .quiz file.")
    return quiz


def read_key(path: Path) -> Quiz:
    """The teacher's key, given its own path or that of the students' file beside it."""
    kind, quiz = _read(path)
    if kind == "key":
        return quiz
    if not key_path(path).exists():
        raise UserError(
            f"{key_path(path)} is missing. It was written beside {path.name}, and holds the answers."
        )
    kind, key = _read(key_path(path))
    if kind != "key" or key.outline.id != quiz.outline.id:
        raise UserError(f"{key_path(path)} is not the key to {path.name}: they come from different builds.")
    return key


def _read(path: Path) -> tuple[str, Quiz]:
    first, _, body = read_bytes(path, SIZE_LIMIT).partition(b"\n")
    if b'"quizapp quiz"' not in first[:100] and b'"quizapp key"' not in first[:100]:
        raise UserError(f"{path} is not a quiz file. 'quizapp class build' makes one from an assignment.")
    try:
        header = parse_json(first[:1000])
        kind = next((kind for kind in QUIZ_FORMATS if QUIZ_FORMATS[kind].matches_header(header)), "")
        body = body.replace(b"\r", b"").strip()
        if not kind or hashlib.sha256(body).hexdigest() != header.get("checksum"):
            raise CorruptFileError("it was cut short or changed after it was built, so get a fresh copy")
        return kind, _quiz(body.split(b"\n", MAX_DRAWN + 1))
    except UserError as reason:
        raise UserError(f"{path} cannot be read: {reason}.") from None


def _quiz(lines: list[bytes]) -> Quiz:
    if max(map(len, lines)) > LINE_LIMIT:
        raise CorruptFileError("it is larger than quizapp writes")
    outline = OUTLINE.load_json(lines[0])
    counts = [slot.variants for slot in outline.slots]
    if min(counts, default=0) < 1 or sum(counts) != len(lines) - 1:
        raise CorruptFileError("some of its questions are missing")
    rest = iter(lines[1:])
    return Quiz(outline, [[next(rest) for _ in range(count)] for count in counts])
