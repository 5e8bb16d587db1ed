import io
import random
import zipfile
from contextlib import suppress

from openpyxl import Workbook
from support import rounds

from quizapp.errors import UserError
from quizapp.files import columns
from quizapp.files.tables import parse_table, read_tables


def outcome(read):
    try:
        return read()
    except UserError as error:
        return str(error)


def test_columns_cut_in_bulk_equal_those_read_row_by_row(monkeypatch):
    monkeypatch.setattr(columns, "_BLOCK_BYTES", 20)
    rng = random.Random(1)
    cells = ["1", "0.25", "cat", "é", '"x"', "a long label"] * 12
    cells += ["", " ", " 1", "1 ", '""', '"a,b"', '"a\nb"', 'a"b', '" a"', '"', "\n", "\xa0", '"a""b"', "\t"]
    for _ in range(rounds(500, 50_000)):
        separator = rng.choice(",;\t ")
        rows = [["a", "b"], ["1", "2"], *(rng.choices(cells, k=2) for _ in range(rng.randrange(9)))]
        text = "\n".join(map(separator.join, rows)) + "\n" * rng.randrange(3)
        table = parse_table(text.encode(), "t", separator)
        header = next(table.rows())
        bulk = outcome(lambda: [each.sample() for each in columns.read_columns(table, header, [0, 1])])  # noqa: B023
        plain = outcome(lambda: [[row.cells[at] for row in table.below(header)] for at in (0, 1)])  # noqa: B023
        assert bulk == plain, table


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(4)] = rng.choice([rng.randbytes(1), b"9", b"", b"-1", b"Z", b'"'])
    return bytes(data)


def repacked(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return out.getvalue()


def workbook():
    book = Workbook()
    for row in [["actual", "predicted"], [1.5, "a"], [True, 2]]:
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_damaged_file_gives_rows_or_a_message(tmp_path):
    rng, book, read = random.Random(2), workbook(), 0
    text = 'sep=;\nTitle\r\na;b\r\n"é\n";1,5\r\n'
    for _ in range(rounds(300, 30_000)):
        whole = damaged(rng.choice([book, text.encode(), text.encode("utf-16")]), rng)
        (tmp_path / "f").write_bytes(rng.choice([whole, repacked(book, lambda xml: damaged(xml, rng))]))
        with suppress(UserError):
            for table in read_tables(tmp_path / "f"):
                assert all(any(row.cells) for row in table.below(table.first_row()))
                read += 1
    assert read > 30


def test_a_far_cell_is_refused_even_if_the_sheet_does_not_declare_it(tmp_path):
    far = repacked(workbook(), lambda xml: xml.replace(b'<c r="B3"', b'<c r="XFD900"'))
    (tmp_path / "f").write_bytes(far)
    assert "XFD900" in outcome(lambda: list(read_tables(tmp_path / "f")))
