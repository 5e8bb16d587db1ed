import random
import shutil
from pathlib import Path

import driving
import pytest
from support import rounds

from quizapp.tui.score import ScoreScreen
from quizapp.tui.score_report import ReportScreen

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (data := tmp_path / "files" / "my data").mkdir(parents=True)
    shutil.copy(EXAMPLES / "spam.csv", data)
    shutil.copy(EXAMPLES / "house-prices.csv", data)
    (data / "unclear.csv").write_text("first,[/b],third\n[red],[red],x\n[/],[red],y\n")
    monkeypatch.chdir(data.parent)


def drive(steps):
    async def script(app):
        async def press(*keys):
            await app.press(*keys)
            return "".join(each.text for each in app.app.screen.query("#report"))

        await steps(app.pilot, press)

    driving.drive(ScoreScreen(), script)


def test_from_a_folder_to_the_report_the_working_and_the_quiz():
    async def steps(pilot, press):
        assert "Positive class: 'spam'" in await press("enter", "s", "p", "enter")
        assert "precision = TP / (TP + FP) = 38 / (38 + 15)" in await press("e")
        assert "ROC curve" in await press("e", *["tab"] * 4, "enter", "end", "enter")
        await press("q")
        assert not isinstance(pilot.app.screen, ReportScreen)

    drive(steps)


def test_unclear_columns_are_picked_from_lists():
    async def steps(pilot, press):
        assert "Set Actual and Predicted" in await press("enter", "u", "n", "enter")
        report = await press("tab", "enter", "down", "enter", "tab", "enter", "down", "down", "enter")
        assert "[red]" in report
        assert pilot.app.screen.scored.data.source.columns == {"actual": "first", "predicted": "[/b]"}
        assert pilot.app.screen.scored.report.accuracy == 0.5

    drive(steps)


def test_predictors_add_adjusted_r_squared():
    async def steps(pilot, press):
        assert "Adjusted" not in await press("enter", "enter")
        assert "must be a number" in await press(*["tab"] * 4, "x", "enter")
        assert "penalty for 3 predictors" in await press(*["tab"] * 9, "3", "enter")

    drive(steps)


@pytest.mark.parametrize("seed", range(rounds(1, 12)))
def test_random_keys_and_sizes_never_crash(seed):
    async def steps(pilot, press):
        rng = random.Random(seed)
        keys = ["tab", "enter", "down"] * 4 + [
            "shift+tab",
            "up",
            "end",
            "pagedown",
            "backspace",
            "e",
            "2",
            "-",
            "[",
        ]
        await press("enter", *["down"] * (seed % 3), "enter")
        for _ in range(rounds(5, 20)):
            await pilot.resize_terminal(rng.randint(40, 200), rng.randint(12, 60))
            assert await press(*rng.choices(keys, k=4))
        assert pilot.app.is_running

    drive(steps)
