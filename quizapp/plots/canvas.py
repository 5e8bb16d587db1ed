"""Draws series on a grid of characters. Lines use Braille dots, eight to a character."""

import numpy as np
from numpy.typing import ArrayLike

from quizapp.plots.model import Bars, Intervals, Line, Note, Points, Rule, Series, Tone
from quizapp.plots.scale import Cells, Scale, finite
from quizapp.prose.safe import clean

TONES: tuple[Tone, ...] = ("guide", "main", "other", "wrong", "focus")
_BRAILLE = 0x2800
_DOT_BITS = np.array([[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]])  # from the bottom row up
_CROWD = 300


def _codes(characters: str) -> Cells:
    return np.array([*map(ord, characters)])


_EIGHTHS = _codes(" ▁▂▃▄▅▆▇█")
_SHADES = _codes("·░▒▓█")
# By which halves of a cell an interval covers: none, the first, the second, both.
_STROKES = {
    (True, False): _codes(" ╷╵│"),
    (True, True): _codes(" ╻╹┃"),
    (False, False): _codes(" ╴╶─"),
    (False, True): _codes(" ╸╺━"),
}


def sample_of(series: Points | Line | Bars | Intervals | Rule) -> str:
    """What stands for a series in a legend."""
    match series:
        case Points():
            return series.glyph
        case Line():
            return "⠂⠂" if series.dotted else "⠒⠒"
        case Bars():
            return "▆"
        case Intervals():
            return chr(_STROKES[series.upright, series.heavy][3])
        case Rule():
            return "┊" if series.upright and series.tone == "guide" else "│" if series.upright else "╌╌"


class Canvas:
    """Row 0 is the bottom one."""

    def __init__(self, x: Scale, y: Scale, width: int, height: int) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height
        self._codes = np.full((height, width), ord(" "))
        self._tones = np.zeros((height, width), dtype=int)

    def draw(self, series: Series) -> None:
        match series:
            case Points():
                self._points(series)
            case Line():
                self._line(series)
            case Bars():
                self._bars(series)
            case Intervals():
                self._intervals(series)
            case Rule(upright=True):
                self._put(np.s_[:, self.x.cells(series.at, self.width)], ord(sample_of(series)), series.tone)
            case Rule():
                self._level(series)
            case Note():
                self._note(series)

    def rows(self) -> list[list[tuple[str, Tone]]]:
        """From the top down, each as runs of one tone."""
        text = self._codes.astype("<u4").tobytes().decode("utf-32-le")
        starts = np.flatnonzero(np.diff(self._tones, axis=1, prepend=-1))
        tones = self._tones.ravel()[starts].tolist()
        rows: list[list[tuple[str, Tone]]] = [[] for _ in range(self.height)]
        for start, end, tone in zip(starts.tolist(), [*starts[1:].tolist(), len(text)], tones, strict=True):
            rows[start // self.width].append((text[start:end], TONES[tone]))
        return rows[::-1]

    def _put(self, where: object, codes: ArrayLike, tone: Tone) -> None:
        self._codes[where] = codes  # type: ignore[call-overload]
        self._tones[where] = TONES.index(tone)  # type: ignore[call-overload]

    def _level(self, rule: Rule) -> None:
        """It crosses the intervals that span it, and leaves other marks whole."""
        row = self.y.cells(rule.at, self.height)
        for under, over in ("│┼", " ╌"):
            self._put((row, self._codes[row] == ord(under)), ord(over), rule.tone)

    def _points(self, points: Points) -> None:
        x, y = finite(points.x, points.y)
        rows, columns = self.y.cells(y, self.height), self.x.cells(x, self.width)
        if len(x) <= _CROWD:
            self._put((rows, columns), ord(points.glyph), points.tone)
            return
        # A crowd of glyphs would be one solid blot, so shade each cell by how many it holds.
        counts = np.bincount(rows * self.width + columns, minlength=self._codes.size).reshape(self.height, -1)
        depth = np.sqrt((counts[counts > 0] - 1) / max(int(counts.max()) - 1, 8))
        self._put(counts > 0, _SHADES[np.ceil(depth * 4).astype(int)], points.tone)

    def _line(self, line: Line) -> None:
        x, y = finite(line.x, line.y)
        if not len(x):
            return
        across, up = _joined(self.x.cells(x, 2 * self.width), self.y.cells(y, 4 * self.height))
        if line.dotted:
            across, up = across[::3], up[::3]
        bits = np.zeros_like(self._codes)
        np.bitwise_or.at(bits, (up // 4, across // 2), _DOT_BITS[up % 4, across % 2])
        crossed = (self._codes >> 8 == _BRAILLE >> 8) & (self._tones > 0)
        self._put(bits > 0, (np.where(crossed, self._codes, _BRAILLE) | bits)[bits > 0], line.tone)

    def _bars(self, bars: Bars) -> None:
        # A bar fills the columns whose middles it covers. A thinner one still shows in its nearest.
        edges = np.rint(self.x.share(bars.edges) * self.width).astype(int)
        heights = np.zeros(self.width)
        heights[edges[0] : edges[-1]] = np.repeat(bars.heights, np.diff(edges))
        thin = np.diff(edges) == 0
        middles = (bars.edges[:-1] + bars.edges[1:])[thin] / 2
        np.maximum.at(heights, self.x.cells(middles, self.width), bars.heights[thin])
        eighths = np.rint(heights / (self.y.high - self.y.low) * self.height * 8).astype(int)
        floor = min(int(np.rint(self.y.share(bars.base) * self.height)), self.height - 1)
        above = np.arange(self.height)[:, None] - floor
        filled = np.clip(np.maximum(eighths, heights > 0) - 8 * above, 0, 8) * (above >= 0)
        self._put(filled > 0, _EIGHTHS[filled[filled > 0]], bars.tone)

    def _intervals(self, intervals: Intervals) -> None:
        at, low, high = finite(intervals.at, intervals.low, intervals.high)
        sides = [(self.x, self.width), (self.y, self.height)]
        (across, lanes), (along, length) = sides if intervals.upright else sides[::-1]
        lane = across.cells(at, lanes)
        changes = np.zeros((lanes, 2 * length + 1), dtype=int)
        start = along.cells(np.minimum(low, high), 2 * length)
        stop = np.ceil(along.share(np.maximum(low, high)) * 2 * length - 1e-9).astype(int)
        np.add.at(changes, (lane, start), 1)
        np.add.at(changes, (lane, np.maximum(stop, start + 1)), -1)
        halves = changes.cumsum(axis=1)[:, :-1] > 0
        cover = halves[:, ::2] + 2 * halves[:, 1::2]
        cover = cover.T if intervals.upright else cover
        self._put(cover > 0, _STROKES[intervals.upright, intervals.heavy][cover[cover > 0]], intervals.tone)

    def _note(self, note: Note) -> None:
        text = clean(note.text).replace("\n", " ")[: self.width]
        offset = {"left": -len(text) - 1, "centre": -(len(text) // 2), "right": 2}[note.side]
        start = min(max(int(self.x.cells(note.x, self.width)) + offset, 0), self.width - len(text))
        self._put(
            np.s_[self.y.cells(note.y, self.height), start : start + len(text)], _codes(text), note.tone
        )


def without_repeats(x: Cells, y: Cells) -> tuple[Cells, Cells]:
    """A path on a grid with only the corners that show: where it enters, leaves and spans each column."""
    if len(x) <= _CROWD:
        return x, y
    starts = np.flatnonzero(np.diff(x, prepend=-1))
    ends = np.append(starts[1:], len(x)) - 1
    spans = y[starts], np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts), y[ends]
    return np.repeat(x[starts], 4), np.column_stack(spans).ravel()


def _joined(x: Cells, y: Cells) -> tuple[Cells, Cells]:
    """Every dot on the way through these corners."""
    x, y = without_repeats(x, y)
    travelled = np.append(0, np.maximum(abs(np.diff(x)), abs(np.diff(y))).cumsum())
    steps = np.arange(travelled[-1] + 1)
    return np.rint(np.interp(steps, travelled, x)).astype(int), np.rint(
        np.interp(steps, travelled, y)
    ).astype(int)
