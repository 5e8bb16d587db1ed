import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from quizapp.errors import UserError
from quizapp.files import delimited
from quizapp.files.delimited import csv_text, unguard
from quizapp.files.tables import parse_table, read_tables


def cells(text, **options):
    return [row.cells for row in parse_table(text.encode(), "t", **options).rows()]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Ratio 1:9?,imbalanced", ["Ratio 1:9?", "imbalanced"]),
        ("a;b\n1,5;2,5\n", ["1,5", "2,5"]),
        ("Run 1, May\nBy s001, s002\na;b\n1;2,5\n3;4,5\n", ["3", "4,5"]),
        ("q,a\nx; y,z\nv; w,u\n", ["v; w", "u"]),
        ('x,"a;b"\ny,"c;d"\n', ["y", "c;d"]),
        ("a, b\tc\nd, e\tf\n", ["d, e", "f"]),
        ("P(A|B),posterior\n", ["P(A|B)", "posterior"]),
        ("a|b\n007 | 2\n", ["007", "2"]),
        ("sep=;\na,b;c,d,e\n", ["a,b", "c,d,e"]),
        ('"Naive" Bayes,"a, b" \n', ['"Naive" Bayes', "a, b"]),
        (',"Naive" Bayes,c\n', ["", '"Naive" Bayes', "c"]),
        ("one column only\n", ["one column only"]),
    ],
)
def test_the_separator_is_found(text, last):
    assert cells(text)[-1] == last


def test_spaces_separate_only_on_request():
    assert cells("1  2\n3 4\n", spaces=True) == [["1", "2"], ["3", "4"]]


def test_header_is_found_below_titles_and_rows_keep_their_lines():
    table = parse_table(b'sep=,\nClass list,\n\nStudent,SIS User ID\n"a\nb",007\n,\nc\n', "t")
    header = table.find_header(["sis_user_id", "student"])
    assert header == table.first_row() == (4, ["Student", "SIS User ID"])
    assert header.column("email", "sis user id") == 1
    assert list(table.below(header)) == [(5, ["a\nb", "007"]), (8, ["c", ""])]
    assert table.find_header(["email"]) is None


def test_a_wide_row_is_kept_or_reported():
    table = parse_table(b"a,b\n1,2,,\n1,2,3\n", "t")
    assert list(table.rows())[-1].cells == ["1", "2", "3"]
    with pytest.raises(UserError, match="t, line 3 has 3 cells"):
        list(table.below(table.first_row()))


def test_an_unclosed_quote_does_not_swallow_the_file():
    with pytest.raises(UserError, match=r"line 2.*quotation"):
        cells('a,b\n1,"2\n3,4\n', separator=",")


def test_spreadsheet_cells_are_text(tmp_path):
    book = Workbook()
    sheet = book.create_sheet("Data")
    for row in [[], ["id", "x"], ["007", 1.0], [20250001, 0.25]]:
        sheet.append(row)
    book.save(tmp_path / "b.xlsx")
    table = next(read_tables(tmp_path / "b.xlsx"))
    assert list(table.rows()) == [(2, ["id", "x"]), (3, ["007", "1"]), (4, ["20250001", "0.25"])]
    assert table.where(3).endswith("(sheet Data), row 3")
    sheet["XFD1000000"] = 1
    book.save(tmp_path / "b.xlsx")
    with pytest.raises(UserError, match="XFD1000000"):
        next(read_tables(tmp_path / "b.xlsx"))


@pytest.mark.parametrize(("data", "cause"), [(b"\n,,\n", "empty"), (b"PK\x03\x04broken", "spreadsheet")])
def test_unusable_files(tmp_path, data, cause):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        next(read_tables(tmp_path / "f"))


@pytest.mark.parametrize(
    ("limit", "text"),
    [("ROW_LIMIT", "1,1\n" * 60), ("LINE_LIMIT", "a\n" * 40 + "b" * 51), ("COLUMN_LIMIT", "1," * 51)],
)
def test_limits(monkeypatch, limit, text):
    monkeypatch.setattr(delimited, limit, 50)
    assert cells(text[:40])
    with pytest.raises(UserError, match="the limit is 50 "):
        cells(text, separator=",")


def test_written_text_cannot_become_a_formula_and_reads_back():
    row = ["=1+1", " @x", "-2+3", "'=a", "-0.5", "'tis", "a,\nb"]
    [written] = csv.reader(io.StringIO(csv_text([row])))
    assert written == ["'=1+1", "' @x", "'-2+3", "''=a", "-0.5", "'tis", "a,\nb"]
    assert [unguard(cell) for cell in written] == row


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text('ab1,;\t"\n ', max_size=40))
def test_no_letter_is_lost_unless_a_message_says_why(text):
    with suppress(UserError):
        assert "".join(map("".join, cells(text))).count("a") == text.count("a")
