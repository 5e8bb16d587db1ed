"""One student's sitting of a quiz, saved after every answer."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from quizapp.classroom import handin
from quizapp.classroom.handin import parse_hand_in
from quizapp.classroom.quiz import Quiz
from quizapp.classroom.student_id import MAX_LENGTH, id_key
from quizapp.errors import UserError
from quizapp.files.atomic import refuse_overwrite, write_atomic
from quizapp.files.text import read_bytes
from quizapp.prose.safe import one_line
from quizapp.questions.paper import Paper, Spot
from quizapp.storage.records.submission import HandIn


class Sitting:
    """The draft lives in the data folder, so the sitting resumes from anywhere."""

    def __init__(self, quiz: Quiz, student: str, home: Path, clock: Callable[[], float] = time.time) -> None:
        if not id_key(student) or len(student) > MAX_LENGTH:
            raise UserError(f"A student id has from 1 to {MAX_LENGTH} characters.")
        self.outline, self.student, self.clock = quiz.outline, one_line(student), clock
        digest = hashlib.sha256(f"{self.outline.id}/{id_key(student)}".encode()).hexdigest()[:24]
        self.draft = home / "papers" / f"{digest}.json"
        self.paper = Paper(
            f"{self.outline.title} · {self.student}",
            quiz.paper(student),
            "never" if self.outline.held else "at once",
            [slot.points for slot in self.outline.slots],
            self.outline.instructions,
            on_change=self._save,
            clock=clock,
        )
        self.record = self._read_draft()

    def check_output(self, output: Path, force: bool) -> None:
        if not self._is_own_hand_in(output):
            refuse_overwrite(output, force)

    def begin(self, output: Path) -> None:
        """Starts the clock. Handing in will write `output`; if that is done already, it is written again."""
        self.output, self.started = output, self.clock()
        self.record = self._read_draft()  # Another terminal may have begun while the id was being confirmed.
        if self.record:
            self._resume(self.record)
        if self.outline.minutes:
            self.paper.deadline = self.started + 60 * self.outline.minutes
        if self.record and self.record.handed_in:
            write_atomic(output, self.record.as_file())
        else:
            self._save(self.paper)

    def _is_own_hand_in(self, path: Path) -> bool:
        try:
            found = parse_hand_in(read_bytes(path, handin.SIZE_LIMIT))
        except UserError:
            return False
        # A crash can fall between writing the hand-in and noting that in the draft.
        ours = self.record
        return (
            ours is not None
            and replace(found, saved=ours.saved, handed_in=ours.handed_in, at=ours.at) == ours
        )

    def _resume(self, record: HandIn) -> None:
        self.paper.answers = [list(given) for given in record.answers]
        self.paper.handed_in = record.handed_in
        self.paper.at = Spot(*record.at) if record.at in self.paper.spots else Spot(0, 0)
        # A clock that was set back gives no time back.
        self.started = record.started - max(0.0, record.saved - self.clock())

    def _read_draft(self) -> HandIn | None:
        if not self.draft.exists():
            return None
        data = read_bytes(self.draft, handin.SIZE_LIMIT)
        try:
            record = parse_hand_in(data)
            if list(map(len, record.answers)) != list(map(len, self.paper.answers)):
                raise UserError("they do not fit this paper")
        except UserError as reason:
            raise UserError(
                f"Your saved answers cannot be read: {reason}. To start afresh, move {self.draft} away."
            ) from None
        return record

    def _save(self, paper: Paper) -> None:
        if (latest := self._read_draft()) and latest != self.record:
            self._take_in(latest)
        record = HandIn(
            self.outline.id,
            self.outline.title,
            self.student,
            round(self.started, 3),
            round(self.clock(), 3),
            paper.handed_in,
            [list(given) for given in paper.answers],
            (0, 0) if paper.handed_in else paper.at,
        )
        try:
            for path in (self.output, self.draft) if paper.handed_in else (self.draft,):
                write_atomic(path, record.as_file())
        except OSError as error:
            raise UserError(f"Your answers could not be saved in {path.parent}: {error.strerror}.") from None
        self.record = record

    def _take_in(self, latest: HandIn) -> None:
        """Keeps what was answered in another terminal since this one last saved."""
        if latest.handed_in:
            raise UserError("This paper was handed in from another terminal.")
        for question, part in self.paper.spots:
            known = self.record.answers[question][part] if self.record else ""
            if self.paper.answers[question][part] == known:
                self.paper.answers[question][part] = latest.answers[question][part]
