"""The events of the journal, and their lines. The field names here are the stored keys of format 2.

A line is a CRC-32 in hexadecimal, the format number and one JSON object, separated by spaces.
Applying an event twice, or applying events in another order, gives the same result.
"""

import zlib
from functools import cache
from typing import Annotated, Literal, NotRequired, TypedDict

lazy from pydantic import Field, TypeAdapter, ValidationError
lazy from pydantic_core import to_json

from quizapp.errors import UserError

FORMAT = 2
MAX_TIMESTAMP = 32_503_680_000_000  # the year 3000

type Id = Annotated[int, Field(ge=0, lt=2**63)]
type Timestamp = Annotated[int, Field(ge=0, le=MAX_TIMESTAMP)]
"""Milliseconds since 1970."""
type Day = Annotated[int, Field(ge=700_000, le=1_200_000)]
"""A study day, as a date ordinal."""
type Rating = Annotated[int, Field(ge=1, le=4)]
type Retention = Annotated[float, Field(ge=0.5, lt=1)]
type Mode = Literal["review", "drill", "exam"]
type Grade = Literal["right", "carried", "wrong", "skipped"]


class CardEvent(TypedDict):
    """Describes the card that a history belongs to. The highest `sequence` of a history applies."""

    type: Literal["card"]
    history: Id
    sequence: Timestamp
    deck: str
    item: str
    side: str
    front: str
    back: str
    is_present: bool


class EventHeader(TypedDict):
    """The keys that all events in a card's log have."""

    id: Id
    history: Id
    sequence: Timestamp
    """Orders the events of a card: `at`, or more if an earlier event of that card has a later time."""
    at: Timestamp
    day: Day
    clock_id: NotRequired[Id]
    """Shared by the events of one device on one day, so that a `ClockEvent` can correct them."""


class ClosedEventHeader(EventHeader, closed=True):
    """A header and nothing more, which can be unpacked into an event."""


class ResponseDetails(TypedDict, total=False):
    """Each key is absent where it does not apply, or where format 1 did not store it."""

    mode: Mode
    item: str
    seed: str
    variant_index: int
    """With `item` and `seed`, this generates the question again."""
    part_index: int
    step_index: int
    quantity: str
    response: str
    grade: Grade
    misconceptions: list[str]
    hint_count: int
    duration_ms: int
    rating: Rating


class ResponseGraded(EventHeader, ResponseDetails):
    """A response to one part, or a flashcard's rating. Each part but the last has the type "part"."""

    type: Literal["review", "drill", "part"]
    retention: NotRequired[Retention]
    """The setting `desired_retention` at the time."""


class ActionEvent(EventHeader):
    type: Literal["reset", "suspend", "unsuspend", "undo"]
    undoes: NotRequired[Id]


class ImportEvent(TypedDict):
    """Another program's reviews of one card. The time of each is also its id."""

    type: Literal["import"]
    history: Id
    retention: Retention
    reviews: list[tuple[Timestamp, Day, Rating]]


class ExamEvent(TypedDict):
    """Sets or clears the exam date of a deck. The highest `sequence` of a deck applies."""

    type: Literal["exam"]
    deck: str
    sequence: Timestamp
    day: Day
    exam_day: Day | None


class RenameEvent(TypedDict):
    """While the file of `deck` is missing, `successor` takes its histories and its exam."""

    type: Literal["rename"]
    deck: str
    sequence: Timestamp
    successor: str


class ClockEvent(TypedDict):
    """The events with `clock_id` were recorded under a wrong clock, and count for `day`."""

    type: Literal["clock"]
    clock_id: Id
    day: Day


type Event = CardEvent | ResponseGraded | ActionEvent | ImportEvent | ExamEvent | RenameEvent | ClockEvent

_PREFIX = b"%d " % FORMAT
_CHECKSUM_LENGTH = len(b"00000000 ")


def encode_event(event: Event) -> bytes:
    payload = _PREFIX + to_json(event)
    return b"%08x %s" % (zlib.crc32(payload), payload)


def is_intact(line: bytes) -> bool:
    return line[:_CHECKSUM_LENGTH] == b"%08x " % zlib.crc32(line[_CHECKSUM_LENGTH:])


def decode_event(line: bytes, source: object) -> Event:
    """Parse an intact `line`. `source` names its file in the error."""
    try:
        if line.startswith(_PREFIX, _CHECKSUM_LENGTH):
            return _get_adapter().validate_json(line[_CHECKSUM_LENGTH + len(_PREFIX) :], extra="forbid")
    except ValidationError:
        pass
    raise UserError(f"{source} was written by a newer quizapp, and is unchanged. Upgrade quizapp to read it.")


def validate_event(fields: object) -> Event | None:
    """Return `fields` as an event, or None if a value has the wrong type or range."""
    try:
        return _get_adapter().validate_python(fields)
    except ValidationError:
        return None


@cache
def _get_adapter() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="type")])
