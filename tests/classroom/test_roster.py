import zipfile

import openpyxl
import pytest

from quizapp.classroom.roster import read_roster
from quizapp.errors import UserError

BOTH = [("007", "Zoë Ng"), ("0042", "Émile Roy")]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Ng, Zoë",42,007,zng,A,3,30
"Roy, Émile",43,0042,eroy,A,,
"Student, Test",99,,9f8e7d6c5b4a,A,,
"""


def roster_of(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "r.csv", **options)


def listed(roster):
    return [(student.id, student.name) for student in roster.students]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë Ng\n0042,Émile Roy\n",
        "Class list\r\n\r\nNAME;Student_ID\r\nZoë Ng; 007 \r\n;\r\nÉmile Roy;0042\r\nTotal;2\r\n",
        "Surname\tFirst name\tID number\tEmail address\nNg\tZoë\t007\tz@x.org\nRoy\tÉmile\t0042\te@x.org\n",
        "007,Zoë Ng\n0042,Émile Roy\n",
        "id,name\n007,Zoë Ng\n0042,Émile Roy\n---\nExported on 4 January\n",
        "Numero,Studente\n007,Zoë Ng\n0042,Émile Roy\n",
        'id,name\n="007",Zoë Ng\n\'0042,Émile Roy\nid,name\n007,Zoë Ng\n',
    ],
)
def test_rosters_as_people_save_them(tmp_path, text, encoding):
    assert listed(roster_of(tmp_path, text, encoding)) == BOTH


def test_a_workbook_with_a_cover_sheet_and_a_title(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported for STAT 210"])
    sheet = book.create_sheet("Class")
    for row in (["Autumn"], [], ["Student number", "Name"], ["007", "陈伟"], [1234567, "محمد"]):
        sheet.append(row)
    book.save(tmp_path / "r.xlsx")
    assert listed(read_roster(tmp_path / "r.xlsx")) == [("007", "陈伟"), ("1234567", "محمد")]


def test_canvas_rows_that_are_not_students(tmp_path):
    roster = roster_of(tmp_path, CANVAS)
    assert listed(roster) == [("007", "Ng, Zoë"), ("0042", "Roy, Émile")]
    assert roster.is_canvas
    assert not roster.notes


def test_canvas_columns_are_put_back_in_order(tmp_path):
    roster = roster_of(tmp_path, "Section,SIS Login ID,Notes,ID,Student\nA,zng,,42,Zoë\n")
    assert roster.header == ("Student", "ID", "SIS Login ID", "Section")
    assert roster.students[0].cells == ("Zoë", "42", "zng", "A")


def test_any_of_a_students_ids_finds_them(tmp_path):
    roster = roster_of(tmp_path, CANVAS)
    assert [roster.find(typed).id for typed in ("007", "7", " ZNG", "0042", "43")] == ["007"] * 3 + [
        "0042"
    ] * 2
    assert roster.find("nobody") is None


def test_ids_that_differ_by_zeros_stay_apart(tmp_path):
    roster = roster_of(tmp_path, "id\n07\n007\n")
    assert (roster.find("07").id, roster.find("007").id, roster.find("7")) == ("07", "007", None)


def test_a_bare_list_loses_nobody(tmp_path):
    assert listed(roster_of(tmp_path, "ada\nbob2\n")) == [("ada", ""), ("bob2", "")]


def test_a_student_without_an_id_is_reported(tmp_path):
    roster = roster_of(tmp_path, "id,name\n1,Ann\n,Bo\n")
    assert "line 3: Bo has no id" in roster.notes[0]


def test_the_id_column_can_be_named(tmp_path):
    text = "Name,Seat,Code\nAnn,1,x1\nBo,2,x2\n"
    with pytest.raises(UserError, match="--id-column"):
        roster_of(tmp_path, text)
    assert listed(roster_of(tmp_path, text, id_column="code")) == [("x1", "Ann"), ("x2", "Bo")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\na1,Ann\nA1,Bo\n", "line 3: Bo .* same id as Ann on line 2"),
        ("id,name\n2.02E+11,Ann\n", "turned ids into numbers"),
        ("id,name\n", "no students"),
        ("id\n" + "".join(f"{number}\n" for number in range(20_001)), "20,000 students"),
    ],
    ids=["repeated", "mangled", "empty", "long"],
)
def test_bad_rosters(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        roster_of(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#417,#zng,Ng,Zoë,#\n",
        "Nombre;Apellido(s);Número de ID;Dirección de correo\nZoë;Ng;417;z1@x.org\n",
        "Prénom;Nom de famille;Numéro d’identification;Adresse de courriel\nZoë;Ng;417;z1@x.org\n",
        "No.,Name,Reg No\n1,Zoë Ng,417\n",
        "id,name\n417.0,Zoë Ng\n",
        "student,name,group\n417,Zoë Ng,2\n",
    ],
)
def test_other_systems_lists(tmp_path, text):
    assert listed(roster_of(tmp_path, text)) == [("417", "Zoë Ng")]


def test_a_test_student_is_left_out_only_of_canvas(tmp_path):
    assert listed(roster_of(tmp_path, "id,name\n1,Test Student\n")) == [("1", "Test Student")]


def test_an_address_needs_no_domain_unless_two_share_its_start(tmp_path):
    roster = roster_of(tmp_path, "id,email\n1,zng@x.org\n2,roy@x.org\n3,roy@y.org\n")
    assert (roster.find("ZNG").id, roster.find("roy")) == ("1", None)


@pytest.mark.parametrize(
    ("number_format", "expected"),
    [
        ("00000", ["00417", "1234567"]),
        ("000\\-000", ["000-417", "1234-567"]),
        ('"S"00000;@', ["S00417", "S1234567"]),
        ("0.00", ["417", "1234567"]),
    ],
)
def test_ids_keep_the_zeros_that_a_number_format_displays(tmp_path, number_format, expected):
    book = openpyxl.Workbook()
    book.active.append(["Cover"])
    sheet = book.create_sheet("Class")
    for row in ([], ["Name", "ID"], ["Ann", 417], ["Bo", 1234567], ["Cy", "x9"]):
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = number_format
    book.save(tmp_path / "r.xlsx")
    assert [student.id for student in read_roster(tmp_path / "r.xlsx").students] == [*expected, "x9"]


@pytest.mark.parametrize(
    ("text", "id_column"),
    [
        ("Course;Stats 1\nCode;\n\nCode;Surname;Given name;Mark\n9001;Ng;Zoë;\n", "Code"),
        ("Code,STAT1\nCode,Name\n9001,Zoë Ng\n", "Code"),
        ("Name,Stats 1\n\nNumero,Name,Group\n9001,Zoë Ng,A\n", ""),
    ],
)
def test_a_preamble_that_repeats_a_heading_is_skipped(tmp_path, text, id_column):
    assert listed(roster_of(tmp_path, text, id_column=id_column)) == [("9001", "Zoë Ng")]


def test_ids_keep_the_zeros_that_an_ods_file_displays(tmp_path):
    def build_row(id_cell, name):
        name_cell = f'<table:table-cell office:value-type="string"><text:p>{name}</text:p></table:table-cell>'
        blank_cells = '<table:table-cell table:number-columns-repeated="2"/>'
        return f"<table:table-row>{blank_cells}{id_cell}{name_cell}</table:table-row>"

    number_cell = '<table:table-cell office:value-type="float" office:value="{0}">'
    number_cell += "<text:p>{0:05}</text:p></table:table-cell>"
    rows = '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
    rows += build_row(number_cell.format(417), "Ann") + build_row(number_cell.format(418), "Bo")
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="Class">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(tmp_path / "r.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {namespaces}>{sheet}</office:document-content>"
        )
    assert [student.id for student in read_roster(tmp_path / "r.ods").students] == ["00417", "00418"]
