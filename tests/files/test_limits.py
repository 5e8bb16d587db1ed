"""Files that would exhaust memory are refused by a limit, before or while they are read."""

import pytest
from support import run, write_deck

from quizapp.classroom.roster import read_roster
from quizapp.errors import UserError
from quizapp.exchange import incoming
from quizapp.files import columns, tables, text
from quizapp.library import yaml_tree

CARDS = "".join(f"- front: q{index}\n  back: a{index}\n" for index in range(30))


@pytest.mark.parametrize(
    ("command", "name", "megabytes"),
    [("import", "a.json", 50), ("import", "a.csv", 50), ("check", "a.yaml", 50), ("score", "a.csv", 250)],
)
def test_a_file_over_the_size_limit_is_refused(tmp_path, command, name, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * text.MEGABYTE + 1)
    result = run(command, tmp_path / name)
    assert result.code == 1
    assert f"the limit is {megabytes} MB" in result.out + result.err


@pytest.mark.parametrize(
    ("module", "limit_name", "limit", "content", "expected"),
    [
        (text, "EMOJI_SIZE_LIMIT", 100, CARDS + "# 😀", "which has emoji"),
        (yaml_tree, "MAX_DELIMITERS", 100, CARDS, "at most 100 delimiters"),
        (yaml_tree, "MAX_ITEMS", 29, CARDS, "A list or mapping can hold at most"),
        (yaml_tree, "MAX_ITEMS", 29, "".join(f"q{index}: a\n" for index in range(30)), "A list or mapping"),
        (yaml_tree, "MAX_COLLECTIONS", 30, CARDS, "at most 30 lists and mappings"),
        (yaml_tree, "MAX_FAULTS", 10, "- front: q\n" + "  back: a\n" * 20_000, "limit of 10 errors"),
    ],
    ids=["emoji", "delimiters", "list", "mapping", "collections", "faults"],
)
def test_dense_yaml_is_refused_by_every_reader(
    home, monkeypatch, module, limit_name, limit, content, expected
):
    assert run("stats").code == 0  # Indexes the course under the real limits.
    monkeypatch.setattr(module, limit_name, limit)
    path = write_deck(home, "dense", content)
    for arguments in (["import", path], ["check", path], ["stats"]):
        result = run(*arguments)
        assert expected in result.out + result.err


def test_a_deck_with_too_many_invalid_entries_reports_the_first(home, monkeypatch):
    monkeypatch.setattr(yaml_tree, "MAX_FAULTS", 10)
    output = run("check", write_deck(home, "dense", CARDS.replace("back", "bakc"))).out
    assert output.count("bakc") == 1
    assert "limit of 10 errors" in output


@pytest.mark.parametrize(
    ("module", "limit_name", "limit"),
    [(yaml_tree, "MAX_DELIMITERS", 100), (text, "SIZE_LIMIT", 500), (incoming, "MAX_NOTES", 29)],
)
def test_import_never_writes_a_deck_over_a_limit(home, tmp_path, monkeypatch, module, limit_name, limit):
    monkeypatch.setattr(module, limit_name, limit)
    (path := tmp_path / "cards.csv").write_text("".join(f"q{index},a{index}\n" for index in range(30)))
    result = run("import", path)
    assert (result.code, list(home.glob("decks/*"))) == (1, [])
    assert "limit" in result.err or "at most" in result.err


def test_a_roster_counts_the_cells_that_pad_its_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "LOADED_CELL_LIMIT", 1000)
    rows = "".join(f"s{index},Name\n" for index in range(30))
    (path := tmp_path / "roster.csv").write_text("id,name" + ",quiz" * 100 + "\n" + rows)
    with pytest.raises(UserError, match="1,000 cells"):
        read_roster(path)


def test_score_counts_the_padding_of_its_columns(tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "COLUMN_BYTES_LIMIT", 5000)
    (path := tmp_path / "a.csv").write_text("actual,predicted\n" + "a,a\n" * 30 + "b" * 200 + ",a\n")
    assert "the limit for the columns in use" in run("score", path).err
