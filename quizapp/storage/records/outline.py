"""The outline of a built assignment, and the formats of its quiz and key files."""

from dataclasses import dataclass

from quizapp.storage.records.header import FileFormat
from quizapp.storage.records.question import QUESTION_RECORD_TYPES
from quizapp.storage.records.schema import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    Field,
    RecordType,
    build_array_schema,
)


@dataclass(frozen=True)
class Slot:
    """One question of the paper."""

    points: float
    variants: int
    name: str = ""
    """Its id in the deck or its first words, which can give the answer away."""
    draw_digest: str = ""
    """Of the settings that its variants were drawn with. Only a key holds it."""


@dataclass(frozen=True)
class Outline:
    id: str
    """A digest of what students see, which ties hand-ins to this build."""
    title: str
    slots: tuple[Slot, ...]
    held: bool
    minutes: float = 0
    instructions: str = ""

    @property
    def points(self) -> float:
        return sum(slot.points for slot in self.slots)


SLOT = RecordType(
    Slot,
    points=Field("points", NUMBER),
    variants=Field("variants", INTEGER),
    name=Field("name", TEXT, default=""),
    draw_digest=Field("draw_digest", TEXT, default=""),
)
OUTLINE = RecordType(
    Outline,
    id=Field("id", TEXT),
    title=Field("title", TEXT),
    slots=Field("slots", build_array_schema(SLOT.schema)),
    held=Field("held", BOOLEAN),
    minutes=Field("minutes", NUMBER, default=0),
    instructions=Field("instructions", TEXT, default=""),
)

QUIZ_FORMATS = frozendict(
    quiz=FileFormat("quizapp quiz", (OUTLINE, SLOT, *QUESTION_RECORD_TYPES)),
    key=FileFormat("quizapp key", (OUTLINE, SLOT, *QUESTION_RECORD_TYPES)),
)
