from xml.etree import ElementTree

import numpy as np
import pytest
from rich.cells import cell_len
from support import rounds

from quizapp.plots.model import Axis, Bars, Intervals, Line, Note, Plot, Points, Rule
from quizapp.plots.scale import Scale
from quizapp.plots.svg import as_svg
from quizapp.plots.table import as_table
from quizapp.plots.terminal import draw

BARE = Axis("", (0, 4), ticks=())


def lines(plot, width, height):
    return ["".join(segment.text for segment in line) for line in draw(plot, width, height)]


def picture(*series):
    """The inside of a plot of four cells by four."""
    return [line[1:] for line in lines(Plot("", BARE, BARE, series), 5, 7)[1:5]]


def numbers(*values):
    return np.array(values, dtype=float)


def test_marks_land_in_their_cells():
    assert picture(Points(numbers(0, 2.5, 4), numbers(0, 1.5, 4))) == ["   ●", "    ", "  ● ", "●   "]
    assert picture(Bars(numbers(0, 1, 2, 4), numbers(1.5, 0, 0.001))) == ["    ", "    ", "▄   ", "█ ▁▁"]
    assert picture(Intervals(numbers(1.5), numbers(0.7), numbers(2.2))) == ["    ", " ╷  ", " │  ", " ╵  "]
    assert picture(Line(numbers(0, 4), numbers(4, 4)), Rule(0.5)) == ["⠉⠉⠉⠉", "    ", "    ", "╌╌╌╌"]


def test_only_an_interval_that_spans_the_middle_rule_crosses_it():
    intervals = Intervals(numbers(0.5, 1.5, 2.5), numbers(1.99, 2.01, 1), numbers(2.01, 3, 1.99))
    assert "┼╵╷╌" in picture(intervals, Rule(2))


def test_a_lone_spike_among_a_million_points_still_shows():
    y = np.zeros(10**6)
    y[600_000] = 4
    line = Line(np.linspace(0, 4, len(y)), y)
    assert picture(line)[0] == "  ⡇ "
    assert len(as_svg(Plot("", BARE, BARE, (line,)))) < 60_000


def test_a_crowd_is_shaded_by_density():
    x, y = np.random.default_rng(0).normal(size=(2, 10**6))
    plot = Plot("Crowd", Axis("x"), Axis("y"), (Points(x, y),))
    rows = lines(plot, 60, 15)
    assert "█" in rows[6] + rows[7]
    assert not set(rows[2]) & set("▓█")
    assert len(as_svg(plot)) < 100_000


@pytest.mark.parametrize("width", [30, 80, 200])
def test_a_plot_fills_the_width_and_labels_everything(width):
    plot = Plot("Title", Axis("across"), Axis("up"), (Points(numbers(0, 10), numbers(0, 2), "cases"),))
    text = "\n".join("".join(part.text for part in line) for line in draw(plot, width, plot.height))
    assert {len(line) for line in text.splitlines()} == {width}
    assert all(words in text for words in ("Title", "↑ up", "across →", "● cases", "10", "2┤"))


def test_ticks_are_round_and_distinct():
    assert [text for _, text in Scale(Axis(""), -0.31, 0.32).ticks(4)] == ["−0.2", "0", "0.2"]
    assert [text for _, text in Scale(Axis("", whole=True), 0, 2.1).ticks(9)] == ["0", "1", "2"]
    assert [text for _, text in Scale(Axis(""), 1e6, 1e6 + 0.01).ticks(2)] == ["1000000", "1000000.01"]


def test_text_stays_text():
    nasty = "</svg><script>[bold]\x1b[31m&\n予測"
    plot = Plot(nasty, Axis(nasty), Axis(nasty), (Points(numbers(1), numbers(1), nasty), Note(1, 1, nasty)))
    assert {element.tag.partition("}")[2] for element in ElementTree.fromstring(as_svg(plot)).iter()} == {
        "svg",
        "title",
        "rect",
        "path",
        "text",
    }
    assert "[bold]" in lines(plot, 80, 14)[0]
    assert all(line.isprintable() and cell_len(line) == 80 for line in lines(plot, 80, 14))


@pytest.mark.filterwarnings("error")
def test_any_numbers_draw_at_any_size():
    rng = np.random.default_rng(1)
    for _ in range(rounds(150, 5000)):
        size = rng.choice([0, 1, 2, 30, 400])
        x, y = rng.normal(size=(2, size)) * rng.choice([0, 1e-320, 1e-9, 1, 1e12, 1e307]) + rng.choice(
            [0, 1e9]
        )
        bars = Bars(np.arange(size + 1.0), rng.integers(0, 9, size) * 1.0)
        y[: size // 3] = rng.choice([np.nan, np.inf, 0])
        kinds = [Points(x, y, "a"), Line(x, y, "b"), Intervals(x, y, x, "c", upright=bool(size % 2)), bars]
        plot = Plot("T", Axis("x"), Axis("y"), (kinds[rng.integers(4)],))
        width, height = int(rng.integers(1, 200)), int(rng.integers(4, 60))
        assert [cell_len(line) for line in lines(plot, width, height)] == [width] * height
        assert "nan" not in as_svg(plot)
        assert as_table(plot).header == ("x", "y")
