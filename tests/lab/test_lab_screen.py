import random

import driving
import pytest
from numpy.random import default_rng
from support import rounds

from quizapp.lab import NAMES
from quizapp.lab.bench import Bench
from quizapp.plots.terminal import PALETTE
from quizapp.questions.model import NumberPart, Question
from quizapp.tui.lab import LabScreen, LabView
from quizapp.tui.lab_layout import lay_out


def drive(script, size=(80, 24), **options):
    screen = LabScreen(rng=default_rng(1), **options)
    driving.drive(screen, lambda app: script(app.pilot, screen), size)


def text_of(screen):
    view = screen.query_one(LabView)
    return "\n".join(view.render_line(y).text for y in range(view.size.height))


def test_arrows_and_clicks_move_the_figures():
    async def script(pilot, screen):
        assert "TP 3,365" in text_of(screen)
        await pilot.press("shift+left")
        assert "Lowering the threshold caught 544 positives" in text_of(screen)
        await pilot.press("down", "down", "left")
        assert "Rarer positives: precision fell" in text_of(screen)
        await pilot.click(LabView, offset=(text_of(screen).splitlines()[1].index("━"), 1))
        assert "AUC is 0.500" in text_of(screen)
        await pilot.press("tab", "shift+tab")
        assert "AUC is 0.500" in text_of(screen)

    drive(script)


def test_a_challenge_is_marked_and_escape_leaves_it_first():
    async def script(pilot, screen):
        await pilot.press("c", "enter")
        assert "✗ Not yet. Recall is" in text_of(screen)
        best = screen.bench.challenge.solution(screen.bench.settings)["threshold"]
        await pilot.press(*["left"] * round(50 - 100 * best), "enter")
        assert "✓ Right." in text_of(screen)
        await pilot.press("enter")
        assert "Positives are rare." in text_of(screen)
        await pilot.press("escape")
        assert pilot.app.screen is screen
        assert "TP 3,365" in text_of(screen)

    drive(script)


def test_it_opens_on_an_exercises_numbers():
    part = NumberPart("", "recall", 0.84, 3, 0.001)
    question = Question("id", "", parts=(part,), given={"tp": 42, "fp": 9, "fn": 8, "tn": 77})

    async def script(pilot, screen):
        assert all(cell in text_of(screen) for cell in ("TP 42", "FP 9", "FN 8", "TN 77", "0.840"))

    drive(script, question=question)


def test_a_small_terminal_scrolls_to_the_plots():
    async def script(pilot, screen):
        assert "▸ threshold" in text_of(screen)
        await pilot.press("pagedown", "pagedown")
        await pilot.pause()
        assert "Scores" in text_of(screen)

    drive(script, size=(40, 12))


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_clipped_at_80_by_24(name):
    bench, rng = Bench(name, default_rng(0)), random.Random(0)
    for _ in range(rounds(40, 2000)):
        rng.choice([bench.next_challenge, bench.explore, bench.explore, bench.explore, bench.check])()
        bench.select(rng.randrange(4))
        bench.move(rng.choice([-100, -5, 5, 100]))
        rows = [
            "".join(segment.text for segment in row)
            for row in lay_out(bench, 76, 22, PALETTE | {"right": None})
        ]
        assert len(rows) == 22
        assert max(rows, key=len)[76:] == ""
        plots = [plot for row in bench.view().plots for plot in row]
        labels = [
            label for plot in plots for label in (plot.x.label, plot.y.label, *(s.label for s in plot.legend))
        ]
        labels += [reading.label for reading in bench.readings()]
        assert [label for label in labels if label not in "\n".join(rows)] == []


def test_random_keys_and_sizes_never_crash_it():
    keys = [
        *["left", "right", "up", "down", "shift+left", "shift+right"] * 2,
        *["tab", "enter", "pagedown", "c", "s", "r", "2", "3", "4", "é"],
    ]
    rng = random.Random(7)

    async def script(pilot, screen):
        for _ in range(rounds(12, 300)):
            await pilot.resize_terminal(
                *rng.choice([(40, 12), (200, 60), (rng.randint(40, 200), rng.randint(12, 60))])
            )
            await pilot.press(*rng.choices(keys, k=5))
            assert text_of(screen).strip()

    drive(script)
