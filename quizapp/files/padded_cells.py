"""Whole numbers in an .xlsx or .ods file that a number format pads with zeros, such as 417 shown as 00417.

calamine does not expose number formats, so they are read from the workbook's XML.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from quizapp.files.zips import ZIP_DAMAGE

# Zeros are digit placeholders. The rest is literal text, as in `000\-000` or `"S"00000`.
_FORMAT_TOKEN = re.compile(r'0|"[^"]*"|\\.|[- /]')
_CELL_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def find_padded_cells(data: bytes, title: str) -> Iterator[tuple[str, int, str]]:
    """The column letters, row number and displayed text of each padded cell of the sheet `title`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not (formats := _read_padding_formats(archive)):
                return
            sheet = fromstring(archive.read(_find_sheet_path(archive, title)))
    except (KeyError, ParseError, *ZIP_DAMAGE):  # Another spreadsheet format, or one without styles.
        return
    for cell in sheet.iterfind(".//{*}c"):
        tokens = formats.get(cell.get("s", ""))
        digits = cell.findtext("{*}v", "").removesuffix(".0")
        reference = _CELL_REFERENCE.fullmatch(cell.get("r", ""))
        if tokens and reference and digits.isdecimal() and cell.get("t", "n") == "n":
            yield reference[1], int(reference[2]), _apply_format(tokens, digits)


def find_padded_ods_cells(data: bytes, title: str) -> Iterator[tuple[int, int, str]]:
    """The column index, row index and text of each. An .ods file stores the text that it displays."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            tables = fromstring(archive.read("content.xml")).iter(f"{_ODS_TABLE}table")
    except (KeyError, ParseError, *ZIP_DAMAGE):
        return
    for table in (table for table in tables if table.get(f"{_ODS_TABLE}name") == title):
        for row_index, row in _enumerate_repeated(table.iter(f"{_ODS_TABLE}table-row"), "rows"):
            for column_index, cell in _enumerate_repeated(row, "columns"):
                if re.fullmatch("0[0-9]+", text := cell.findtext("{*}p", "")):
                    yield column_index, row_index, text


def _enumerate_repeated(elements: Iterable[Element], unit: str) -> Iterator[tuple[int, Element]]:
    index = 0
    for element in elements:
        yield index, element
        repeat_count = element.get(f"{_ODS_TABLE}number-{unit}-repeated", "")
        index += int(repeat_count) if repeat_count.isdecimal() else 1


def _read_padding_formats(archive: zipfile.ZipFile) -> dict[str, list[str]]:
    """The tokens of each padding format, by style index."""
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {node.get("numFmtId"): node.get("formatCode", "") for node in styles.iterfind("{*}numFmts/*")}
    formats = {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/*")):
        code = codes.get(style.get("numFmtId"), "").partition(";")[0]
        tokens = _FORMAT_TOKEN.findall(code)
        if "".join(tokens) == code and tokens.count("0") > 1:
            formats[str(index)] = tokens
    return formats


def _find_sheet_path(archive: zipfile.ZipFile, title: str) -> str:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    relationship_ids = {sheet.get("name"): sheet.get(_RELATIONSHIP_ID) for sheet in sheets}
    relationships = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {node.get("Id"): node.get("Target", "") for node in relationships}[relationship_ids[title]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _apply_format(tokens: list[str], digits: str) -> str:
    """The first placeholder takes any digits beyond the format's width."""
    width = tokens.count("0")
    padded = digits.zfill(width)
    groups = iter([padded[: 1 - width], *padded[1 - width :]])
    return "".join(next(groups) if token == "0" else token.strip('"').removeprefix("\\") for token in tokens)
