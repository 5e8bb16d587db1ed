"""The commands that the docs show do what the docs say."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import run

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def sessions(page):
    """Each `$ command` of the page's console blocks, with the lines shown after it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
            command, *shown = step.splitlines()
            yield shlex.split(command, comments=True), shown


@pytest.mark.parametrize("page", [page for page in PAGES if any(sessions(page))], ids=lambda page: page.name)
def test_commands(page, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs" / "examples", tmp_path / "examples"))
    for (program, *args), shown in sessions(page):
        assert program == "quizapp"
        result = run(*args)
        printed = " ".join((result.err + result.out + result.err).split())
        assert result.code == 0 or shown, result.err
        at = 0
        for piece in (" ".join(piece.split()) for line in shown for piece in line.split("...")):
            at = printed.find(piece, at)
            assert at >= 0, f"quizapp {shlex.join(args)} did not print {piece!r}:\n{result.out}{result.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
