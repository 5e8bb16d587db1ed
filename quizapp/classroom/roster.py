"""A class list, as Canvas, Moodle or a spreadsheet gives it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from quizapp.classroom.student_id import MAX_LENGTH, id_key
from quizapp.errors import UserError
from quizapp.files.delimited import unguard
from quizapp.files.tables import Row, Table, column_key, load_rows, read_tables
from quizapp.prose.counting import counted
from quizapp.prose.safe import one_line

MAX_STUDENTS = 20_000
# In order of preference: Canvas's own `ID` is a number that students never see.
_IDS = (
    *("SIS User ID", "student id", "student number", "student no", "ID number", "matriculation number"),
    *("matric no", "Matrikelnummer", "ID-Nummer", "registration number", "roll number", "roll no"),
    *("reg no", "Matrikel", "Matr.-Nr.", "Número de ID", "Numéro d'identification", "OrgDefinedId"),
    *("candidate number", "sid", "SIS Login ID", "ID", "user id", "uid", "netid", "username", "login"),
    *("login id", "email address", "email", "student email", "E-Mail-Adresse", "Dirección de correo"),
    *("Adresse de courriel", "Identifier"),
)
_FULL = ("full name", "student name", "name", "student")
_GIVEN = ("first name", "given name", "forename", "first", "Vorname", "prénom", "nombre")
_FAMILY = ("last name", "surname", "family name", "last", "Nachname", "nom", "nom de famille", "apellidos")
_CANVAS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
_ROLES = ("roles", "role", "course role", "enrollment type", "Rollen", "Rolle", "Rôles", "Rol")
_STAFF_ROLE = re.compile(
    r"teach|instructor|lecturer|tutor|manager|course ?creator|designer|observer|grader|admin|staff|"
    r"^\s*ta(enrollment)?\s*$|trainer|dozent|enseignant|gestionnaire|profes+or|gestor",
    re.IGNORECASE,
)
_NOT_STUDENTS = {"pointspossible", "total", "totals", "grandtotal"}
_NOT_IN_CANVAS = _NOT_STUDENTS | {"studenttest", "teststudent"}
# How exports shield leading zeros, how Brightspace marks ids, and what pandas does to a column with a gap.
_DRESSED = re.compile(r"""^(?:="(\w+)"|'(\d+)|#([\w.-]+)|(\d+)\.0)$""")
_ID_LIKE = re.compile(r"\S*[0-9@]\S*")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    ids: tuple[str, ...] = ()
    """From each column of ids, the preferred first. A student may have typed any of them."""
    cells: tuple[str, ...] = ()
    """Under the roster's `header`."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


@dataclass
class Roster:
    students: list[Student]
    header: tuple[str, ...] = ("ID",)
    """The columns by which a gradebook knows a student."""
    is_canvas: bool = False
    notes: list[str] = field(default_factory=list)
    may_list_staff: bool = False
    """Moodle's participants export lists teachers too, and has no column of roles."""

    def __post_init__(self) -> None:
        self._exact = self._index(id_key)
        self._loose = self._index(lambda written: id_key(written).partition("@")[0]) | self._index(_unpadded)

    def find(self, typed: str) -> Student | None:
        """The one student with this id. Failing that, forgives leading zeros or a missing mail domain."""
        found = self._exact.get(id_key(typed)) or self._loose.get(_unpadded(typed)) or []
        return found[0] if len(found) == 1 else None

    def get_student(self, student_id: str) -> Student:
        if not (student := self.find(student_id)):
            raise UserError(f"Nobody in the roster has the id '{student_id}'.")
        return student

    def alias(self, typed: str, meant: str) -> None:
        self._exact[id_key(typed)] = [self.get_student(meant)]

    def find_by_name(self, name: str) -> list[Student]:
        """Ignores case, accents, punctuation and spaces, and whether the family name comes first."""
        return self._by_name.get("".join(split_name(name)), [])

    @cached_property
    def by_canvas_id(self) -> dict[str, Student]:
        if not self.is_canvas:
            return {}
        column = self.header.index("ID")
        return {student.cells[column]: student for student in self.students}

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        index: dict[str, list[Student]] = {}
        for student in self.students:
            words = split_name(student.name)[:10]
            for rotation in {"".join(words[start:] + words[:start]) for start in range(len(words))}:
                index.setdefault(rotation, []).append(student)
        return index

    def _index(self, key: Callable[[str], str]) -> dict[str, list[Student]]:
        index: dict[str, list[Student]] = {}
        for column in zip(*(student.ids for student in self.students), strict=True):
            owners: dict[str, list[Student]] = {}
            for student, written in zip(self.students, column, strict=True):
                owners.setdefault(key(written), []).append(student)
            index = owners | index
        index.pop("", None)
        return index


def split_name(name: str) -> list[str]:
    """The words of `name`, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def _unpadded(typed: str) -> str:
    return id_key(typed).lstrip("0")


def read_roster(path: Path, id_column: str = "", encoding: str | None = None) -> Roster:
    tables = list(islice(read_tables(path, keep_padding=True, encoding=encoding), 20))
    table = next((table for table in tables if _find_header(table, id_column)), tables[0])
    header = _find_header(table, id_column)
    if id_column and not header:
        known = ", ".join(table.first_row().cells[:30])
        raise UserError(f"{table.name} has no column '{id_column}'. Its first row is: {known}.")
    header = header or _unnamed_header(table)
    rows = load_rows(table.below(header), table.name, MAX_STUDENTS + 1)
    if len(rows) > MAX_STUDENTS:
        raise UserError(f"{table.name} is too long: the limit is {MAX_STUDENTS:,} students.")
    ids = _places(header, [id_column, *_IDS]) or [_guess_ids(table, header, rows)]
    names = _name_columns(header, ids, rows)
    canvas = _canvas_columns(header)
    kept = canvas or sorted({*ids, *names})
    notes: list[str] = []
    role_column = header.column(*_ROLES)
    if role_column is not None:
        student_rows = [row for row in rows if not _is_staff(row.cells[role_column])]
        if staff_count := len(rows) - len(student_rows):
            notes.append(f"{table.name}: {counted(staff_count, 'row')} with a staff role left out.")
        rows = student_rows
    students = list(_students(table, header, rows, ids, names, kept, notes))
    if not students:
        raise UserError(f"{table.name} lists no students.")
    titles = tuple(header.cells[place] or ("ID" if place in ids else "Name") for place in kept)
    may_list_staff = role_column is None and _is_participants_export(path, header)
    return Roster(students, titles, bool(canvas), notes, may_list_staff)


def _is_staff(roles: str) -> bool:
    """Whether each of `roles` is a known staff role. A student with an unfamiliar role stays."""
    return all(map(_STAFF_ROLE.search, re.split("[,;|]", roles)))


def _is_participants_export(path: Path, header: Row) -> bool:
    has_layout = header.cells[:2] == ["First name", "Last name"] and header.cells[-1] == "Groups"
    return has_layout or bool(re.match("courseid_[0-9]+_participants", path.name))


def _find_header(table: Table, id_column: str) -> Row | None:
    header = table.find_header(filter(None, [id_column, *_IDS, *_FULL, *_GIVEN, *_FAMILY]))
    return None if header and id_column and header.column(id_column) is None else header


def _places(header: Row, names: Iterable[str]) -> list[int]:
    return list(dict.fromkeys(place for name in names if (place := header.column(name)) is not None))


def _canvas_columns(header: Row) -> list[int]:
    """Those that Canvas's importer expects, in its order, if this is a Canvas gradebook."""
    names = _places(header, ["Student"]) or _places(header, ["LastName", "FirstName"])
    is_canvas = (
        "Section" in header.cells and "ID" in header.cells and {"Student", "LastName"} & {*header.cells}
    )
    return names + _places(header, _CANVAS) if is_canvas else []


def _unnamed_header(table: Table) -> Row:
    """A header in words that we do not know, or an empty one above a bare list."""
    top = table.top()
    first = table.first_row()
    rows = top[top.index(first) :]
    with_ids = [any(map(_ID_LIKE.fullmatch, row.cells)) for row in rows]
    if not with_ids[0] and len(rows) > 2 and all(with_ids[1:]):
        return first
    return Row(first.line - 1, [""] * max(row.width for row in top))


def _guess_ids(table: Table, header: Row, rows: list[Row]) -> int:
    """The one column that looks like ids, where no heading says so."""
    if header.column("name") is not None and (place := header.column("student")) is not None:
        return place
    width = range(len(header.cells))
    likely = [at for at in width if rows and all(_ID_LIKE.fullmatch(row.cells[at]) for row in rows)]
    likely = [at for at in likely if len({row.cells[at] for row in rows}) > len(rows) / 2]
    if len(width) > 1 and len(likely) != 1:
        raise UserError(
            f"{table.name}: which column holds the ids that students type? "
            "Head it 'ID', or name it with --id-column."
        )
    return likely[0] if likely else 0


def _name_columns(header: Row, ids: list[int], rows: list[Row]) -> list[int]:
    given, family = _places(header, _GIVEN)[:1], _places(header, _FAMILY)[:1]
    full = [place for place in _places(header, _FULL) if place not in ids][:1]
    if named := (given + family if given and family else given + full or family):
        return named
    others = [place for place in range(len(header.cells)) if place not in ids]
    is_bare = not any(header.cells) or len(header.cells) == 2
    return [at for at in others if is_bare and not any(_ID_LIKE.fullmatch(row.cells[at]) for row in rows)][:2]


def _students(
    table: Table,
    header: Row,
    rows: list[Row],
    ids: list[int],
    names: list[int],
    kept: Iterable[int],
    notes: list[str],
) -> Iterator[Student]:
    seen: dict[str, tuple[int, Student]] = {}
    not_students = _NOT_IN_CANVAS if _canvas_columns(header) else _NOT_STUDENTS
    for line, written in rows:
        cells = [one_line(_DRESSED.sub(r"\1\2\3\4", unguard(cell))) for cell in written]
        name = " ".join(cells[place] for place in names if cells[place])
        own = tuple(cells[place] for place in ids)
        if written == header.cells or {column_key(name), column_key(cells[0])} & not_students:
            continue
        student = Student(next(filter(column_key, own), ""), name, own, tuple(cells[place] for place in kept))
        if not student.id:
            notes += [f"{table.where(line)}: {name} has no id, and is left out."] if name else []
            continue
        if names and not name and student.id.count(" ") > 1:
            notes.append(f"{table.where(line)} looks like a note, and is left out.")
            continue
        if len(student.id) > MAX_LENGTH or re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
            raise UserError(
                f"{table.where(line)}: '{student.id[:40]}' cannot be an id. If a spreadsheet has turned ids "
                "into numbers, export the list again and keep that column as text."
            )
        first_line, first = seen.setdefault(id_key(student.id), (line, student))
        if first is student:
            yield student
        elif first.name != name:
            raise UserError(
                f"{table.where(line)}: {student} has the same id as {first.name} on line {first_line}."
            )
