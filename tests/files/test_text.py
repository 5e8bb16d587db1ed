import pytest

from quizapp.errors import UserError
from quizapp.files.text import convert_to_utf8, read_text

WESTERN = [
    "é",
    "a,b\n1,2\n",
    "Größe;Maß\n1;2\n",
    "What is R²?,1 – SSE / SST: the model’s “fit”\n",
    "µ ± 2×s",
    "Ja;Nö\n",
]
ANY_SCRIPT = ["y,ŷ\n", "Σ(y−ŷ)² ≥ √π\n", "日本語,x\n", "точность\n", "# coding: cp1252\né", "✓ 🎉", "β"]


def decode(data, name):
    return convert_to_utf8(data, name).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_western_text_survives_every_encoding(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ANY_SCRIPT)
def test_any_script_survives_unicode_encodings(text, encoding):
    assert decode(text.encode(encoding), "f") == text


def test_utf8_that_starts_late_in_a_file_is_detected():
    text = "a,b\n" * 100_000 + "σ,é\n"
    assert decode(text.encode(), "f") == text


def test_line_ends_become_newlines():
    assert decode(b"a\r\nb\rc\n", "f") == "a\nb\nc\n"


def test_each_problem_names_the_file(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "long").write_bytes(b"x" * 101)
    (tmp_path / "inner").mkdir()
    for name, cause in [
        ("gone", "no such"),
        ("inner", "folder"),
        ("picture", "not a text"),
        ("long", "large"),
    ]:
        with pytest.raises(UserError, match=f"{name}.*{cause}"):
            read_text(tmp_path / name, limit=100)
