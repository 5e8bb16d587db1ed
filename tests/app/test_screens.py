import random
import sys
from contextlib import nullcontext

import pytest
from driving import drive
from support import numbered_cards, review, rounds, write_deck

from quizapp.study.settings import load_settings
from quizapp.tui import editing
from quizapp.tui.home import HomeScreen


@pytest.fixture
def mine(home, collection):
    path = write_deck(home, "mine", "# my remark\ncards:\n  - front: Zebra\n    back: Stripes\n")
    collection.refresh()
    return path


def test_browse_suspend_reset_and_undo(collection, mine):
    review(collection, "mine")

    async def script(app):
        await app.type("bzeb")
        assert all(text in app.visible for text in ("1 card", "Stripes", "review, Good", "in 2 days"))
        await app.press("ctrl+s")
        assert "suspended" in app.visible
        await app.press("ctrl+s", "ctrl+r")
        assert next(collection.cards(["mine"])).due is None
        await app.press("ctrl+z")
        assert "in 2 days" in app.visible

    drive(HomeScreen(collection), script)


def test_add_a_card_and_edit_it(collection, mine, tmp_path, monkeypatch):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import sys, pathlib\npath = pathlib.Path(sys.argv[2])\n"
        "path.write_text(path.read_text().replace('Spots', 'Line' + sys.argv[1]))"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')

    async def script(app):
        monkeypatch.setattr(app.app, "suspend", nullcontext)
        await app.press("end", "b", "ctrl+n", "ctrl+s")
        assert "needs a front and a back" in app.visible
        await app.type("Cat", "enter")
        await app.type("Spots", "ctrl+s")
        await app.press()
        assert "▸ Cat" in app.visible
        await app.press("ctrl+o")
        await app.press()
        assert "Line+5" in app.visible

    drive(HomeScreen(collection), script)
    assert mine.read_text().startswith("# my remark\n")


def test_settings_and_exam_date(home, collection):
    async def script(app):
        await app.type("s7", "ctrl+s")
        assert "from 0.70 to 0.99" in app.visible
        await app.type("5", "down", "5", "down", "down", "down")
        await app.type("light", "enter")
        assert ("5 new" in app.visible, app.app.current_theme.dark) == (True, False)
        await app.press("down", "e", "9", "enter")
        assert "(in 9 days): predicted recall 0%" in app.visible

    drive(HomeScreen(collection), script)
    assert load_settings(home)[:2] == (0.75, 5)


def test_progress_drills_mistakes(collection, mine):
    review(collection, "mine", rating=1, count=1)

    async def script(app):
        await app.press("p")
        assert all(title in app.whole for title in ("Mastery", "Activity", "Coming reviews", "Streak: 1 day"))
        await app.press("w")
        assert "Zebra" in app.visible

    drive(HomeScreen(collection), script)


def test_one_escape_does_not_throw_a_mock_paper_away(collection):
    async def script(app):
        await app.press("t", "escape")
        assert "Esc ends the paper" in " ".join(app.visible.split())
        await app.press("escape")
        assert "All decks" in app.visible

    drive(HomeScreen(collection), script)


def test_a_deck_that_breaks_while_the_app_is_open(home, collection, monkeypatch):
    async def script(app):
        write_deck(home, "bad", "- front: a\n  bakc: b")
        await app.press("p")
        await app.press("escape")
        assert "1 problem" in app.visible
        await app.press("!")
        assert "Did you mean 'back'?" in app.visible
        monkeypatch.setattr(app.app, "suspend", nullcontext)
        monkeypatch.setattr(
            editing, "edit_at", lambda path, line: path.write_text("- {front: a, back: b}") and ""
        )
        await app.press("enter")
        await app.press()
        assert ("All decks" in app.visible, "problem" in app.visible) == (True, False)

    drive(HomeScreen(collection), script)


KEYS = [
    *"1234abdeu?w/.",
    *(
        "enter",
        "enter",
        "enter",
        "space",
        "space",
        "tab",
        "up",
        "down",
        "left",
        "pagedown",
        "end",
        "backspace",
    ),
    *("escape", "f1", "ctrl+z", "ctrl+g", "ctrl+s", "ctrl+r", "ctrl+n", "shift+down", "l", "m"),
]


@pytest.mark.parametrize(
    ("opener", "theme"),
    list(
        zip(
            ["enter", "d", "t", "p", "b", "e", "s", "f1"],
            ["dark", "light", "terminal", "none"] * 2,
            strict=True,
        )
    ),
)
def test_random_keys_and_sizes(home, collection, monkeypatch, opener, theme):
    write_deck(home, "mine", [*numbered_cards(2), ("漢字 " * 60, "x" * 300)])
    collection.refresh()
    monkeypatch.setenv("NO_COLOR", "1") if theme == "none" else (home / "settings.ini").write_text(
        f"theme = {theme}"
    )
    rng = random.Random(opener)

    async def script(app):
        for _ in range(rounds(25, 600)):
            key = opener if isinstance(app.app.screen, HomeScreen) else rng.choice(KEYS)
            await app.press(key)
            if rng.random() < 0.2:
                await app.pilot.resize_terminal(*rng.choice([(40, 12), (200, 60), (80, 24), (57, 15)]))
            assert app.app.is_running
            assert app.visible.strip()

    drive(HomeScreen(collection), script)
