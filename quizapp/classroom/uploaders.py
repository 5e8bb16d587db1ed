"""Identify who uploaded each hand-in, from the path that an LMS gave it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from quizapp.classroom.roster import Roster, Student, split_name
from quizapp.classroom.student_id import id_key

# "libo_LATE_9102_5567_week3.handin" has the user id, then the file id. Anonymous marking drops the name.
_CANVAS_PREFIX = re.compile(
    r"(?:(?!late_)(?P<name>[^\W_]*)_)??(?:late_)?(?P<number>[0-9]+)_(?P<file_id>[0-9]+_)?+(?!assignsub)",
    re.IGNORECASE,
)
# "Bo Li_88_assignsubmission_file" is a directory or a prefix. 88 is a participant number.
_MOODLE_PREFIX = re.compile(r"(?P<name>.+?)(?:_(?P<number>[0-9]+))?_assignsubmission_")
_FIELD_SEPARATOR = re.compile(r"[_()\[\]]| - ")
_MIN_ID_LENGTH = 3  # Shorter numbers in a path are usually counters.
_MIN_UPLOADER_COUNT = 3  # With fewer uploaders, a download does not reveal its naming scheme.


@dataclass(frozen=True)
class Uploader:
    name: str
    number: str = ""
    lms: Literal["Moodle", "Canvas"] | None = None
    """None for any other directory name or file prefix that matches a student."""

    @property
    def is_anonymous(self) -> bool:
        return self.name.lower() in ("", "participant", "anon")

    def __str__(self) -> str:
        return "_".join(filter(None, [self.name, self.number]))


def find_uploaders(typed_ids: Mapping[str, str], roster: Roster, quiz_name: str) -> dict[str, Uploader]:
    """The uploader of each path that names one. `typed_ids` maps each hand-in's path to the id inside it."""
    fields = {path: _list_fields(path, quiz_name, typed_id) for path, typed_id in typed_ids.items()}
    if not roster.students:
        roster = _infer_roster(fields, typed_ids)
    candidates = {
        path: [
            *_parse_lms_names(path, roster, quiz_name),
            *(uploader for field in fields[path] if _match_name(uploader := Uploader(field), roster)),
        ]
        for path in typed_ids
    }
    claimed_ids: dict[Uploader, set[str]] = defaultdict(set)
    for path, uploaders in candidates.items():
        for uploader in uploaders:
            claimed_ids[uploader].add(id_key(typed_ids[path]))

    def is_person(uploader: Uploader) -> bool:
        """A name over several other students' hand-ins is a course code or a shared file prefix."""
        matches = _match_name(uploader, roster)
        if uploader.lms == "Moodle" or (uploader.lms and matches):
            return True
        other_id_count = sum(roster.find(typed_id) not in matches for typed_id in claimed_ids[uploader])
        return other_id_count <= (2 if uploader.lms and len(claimed_ids) > 1 else 1)

    outermost = {path: next(filter(is_person, uploaders), None) for path, uploaders in candidates.items()}
    return {path: uploader for path, uploader in outermost.items() if uploader}


def _parse_lms_names(path: str, roster: Roster, quiz_name: str) -> Iterator[Uploader]:
    """Candidates in order of authority. A student can choose only what follows the LMS's prefix."""
    *directories, file_name = re.split(r"[/\\]", path)
    # The default name holds the id that was typed, and the quiz's name may hold digits.
    file_name = file_name.partition(f"{quiz_name}-")[0]
    for component in (*directories, file_name):
        if match := _CANVAS_PREFIX.match(component):
            uploader = Uploader(match["name"] or "", match["number"], "Canvas")
            is_file = component == file_name or component.lower().endswith(".zip")
            if not match["file_id"]:
                is_canvas = roster.by_canvas_id.get(uploader.number) in roster.find_by_name(uploader.name)
            else:  # A date has this shape too.
                is_canvas = bool(uploader.name and is_file) or bool(_match_name(uploader, roster))
            if is_canvas:
                yield uploader
        if match := _MOODLE_PREFIX.match(component):
            yield Uploader(match["name"], match["number"] or "", "Moodle")


def _list_fields(path: str, quiz_name: str, typed_id: str) -> list[str]:
    """The parts of `path` that may be a name or an id, outermost first, without the default file name."""
    *directories, file_name = re.split(r"[/\\]", path)
    stem = PurePath(file_name).stem.replace(quiz_name, "_")
    stem = re.sub(rf"-{re.escape(id_key(typed_id))}(?![^\W_])", "_", stem, flags=re.IGNORECASE)
    fields = [
        field.strip(" -") for name in (*directories, stem) for field in (name, *_FIELD_SEPARATOR.split(name))
    ]
    return list(dict.fromkeys(part for field in fields for part in (field, *field.split("-")) if part))


def _infer_roster(fields: Mapping[str, list[str]], typed_ids: Mapping[str, str]) -> Roster:
    """If some path holds the number that was typed, the numbers of that length in other paths are ids too."""
    lengths = {len(typed_id) for path, typed_id in typed_ids.items() if typed_id in fields[path]}
    ids = {field for each in fields.values() for field in each if field.isdecimal() and len(field) in lengths}
    return Roster([Student(each, "", (each,), (each,)) for each in sorted(ids)])


def _match_name(uploader: Uploader, roster: Roster) -> list[Student]:
    """The students that `uploader` may be, by an LMS's own id, by an id within its name, or by name."""
    if uploader.lms == "Canvas" and (student := roster.by_canvas_id.get(uploader.number)):
        return [student]
    if uploader.lms == "Moodle" and (student := roster.find(f"Participant {uploader.number}")):
        return [student]
    if namesakes := roster.find_by_name(uploader.name):
        return namesakes
    id_words = re.findall(r"[^\s_(),]*[0-9@][^\s_(),]*", uploader.name) if uploader.lms else []
    for word in (uploader.name, *id_words):
        if len(word) >= _MIN_ID_LENGTH and (student := roster.find(word)):
            return [student]
    return []


class UploaderResolver:
    """Maps the uploaders of one download to students. `claims` pairs each with an id that they typed."""

    def __init__(self, claims: set[tuple[Uploader, str]], roster: Roster) -> None:
        self._roster = roster
        uploaders = {uploader for uploader, _ in claims if uploader.lms}
        self._is_small = len(uploaders) < _MIN_UPLOADER_COUNT
        # Anonymous marking, in any language, gives names that match nobody.
        self._names_match = any(roster.find_by_name(uploader.name) for uploader in uploaders)
        # An LMS's numbers are usually its own, and equal a student's id only by chance.
        self_numbered = {
            uploader
            for uploader, typed_id in claims
            if uploader.number and uploader.number.lstrip("0") == id_key(typed_id).lstrip("0")
        }
        self.numbers_are_ids = 2 * len(self_numbered) >= max(len(uploaders), 1)

    def find_student(self, uploader: Uploader, typed_id: str) -> Student | None:
        """The student who is `uploader`. `typed_id` decides only where the path does not contradict it."""
        claimed, numbered = self._roster.find(typed_id), self._roster.find(uploader.number)
        matches = _match_name(uploader, self._roster)
        if len(matches) == 1:
            return matches[0]
        if numbered and (numbered in matches or (self.numbers_are_ids and not matches)):
            return numbered
        if matches:
            return claimed if claimed in matches else None
        if self._is_small and numbered and numbered != claimed and len(uploader.number) >= _MIN_ID_LENGTH:
            return None
        return None if claimed and self._is_someone_else(uploader, claimed) else claimed

    def _is_someone_else(self, uploader: Uploader, student: Student) -> bool:
        """Whether the two names differ by more than a middle name."""
        if uploader.is_anonymous or not student.name or not (self._names_match or self._is_small):
            return False
        lms_words, roster_words = split_name(uploader.name), split_name(student.name)
        return not (
            all(word in "".join(lms_words) for word in roster_words) or set(lms_words) <= set(roster_words)
        )
