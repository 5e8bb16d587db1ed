"""The intervals lab: many samples from one known population, and how often their intervals hold it."""

import math
from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np

from quizapp.formula.functions import Array
from quizapp.formula.numbers import percent, rounded
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.lab.model import PLACES, Control, Figures, Lab, Moment, Readout, Settings, View, change, worked
from quizapp.metrics.registry import sheet
from quizapp.plots.charts import histogram, listed
from quizapp.plots.model import Axis, Bars, Intervals, Plot, Points, Rule
from quizapp.plots.scale import figure

SAMPLES, DRAWN, MAX_SIZE = 2000, 40, 400
SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 160, 200)
_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.999)
METHODS = {"t": "t", "z, sample SD": "z", "z, true SD": "z", "Wald": "wald", "Wilson": "wilson"}


class Coverage(Lab):
    name = "intervals"
    estimate: str
    """The quantity that each sample estimates."""

    @abstractmethod
    def truth(self, settings: Settings) -> tuple[float, float]:
        """The population's mean and SD."""

    @abstractmethod
    def summaries(self, settings: Settings) -> dict[str, Array]:
        """What the engine needs of every sample."""

    @abstractmethod
    def _shapes(self, settings: Settings, estimates: Array) -> tuple[Plot, ...]: ...

    @abstractmethod
    def _cause(self, settings: Settings) -> str:
        """Why coverage can truly differ from the level; empty where the method is exact."""

    def readouts_at(self, settings: Settings) -> tuple[Readout, ...]:
        sd = self.truth(settings)[1]
        return (
            Readout("coverage", "coverage"),
            Readout("margin", "mean margin", 1.5 * sd),
            Readout("spread", f"SD of {'means' if self.estimate == 'mean' else 'shares'}", 1.5 * sd),
            Readout("se", "SD / √n", 1.5 * sd),
        )

    def figures(self, settings: Settings) -> Figures:
        samples, (low, high) = self._sheet(settings), self.limits(settings)
        mean, sd = self.truth(settings)
        figures = {
            "coverage": float(np.mean((low <= mean) & (mean <= high))),
            "margin": float(np.mean(samples[f"{METHODS[settings['method']]}_margin"])),
            "spread": sheet(sample=samples[self.estimate]).number("sd"),
            "se": sheet(sd=sd, n=settings["n"]).number("se"),
        }
        return {name: rounded(value, PLACES) for name, value in figures.items()}

    def limits(self, settings: Settings) -> tuple[Array, Array]:
        samples, kind = self._sheet(settings), METHODS[settings["method"]]
        return listed(samples, f"{kind}_low"), listed(samples, f"{kind}_high")

    def view(self, moment: Moment) -> View:
        now, mean = moment.now, self.truth(moment.now)[0]
        (low, high), estimates = self.limits(now), listed(self._sheet(now), self.estimate)
        under, over = int((high < mean).sum()), int((low > mean).sum())
        counts = {"hold the truth": SAMPLES - under - over, "× too low": under, "× too high": over}
        table = Table(("intervals", f"{SAMPLES:,}"), tuple((name, f"{n:,}") for name, n in counts.items()))
        first = {name: round(values.item(0), PLACES) for name, values in self.summaries(now).items()}
        steps = worked(sheet(**first, n=now["n"], level=now["level"]), f"{METHODS[now['method']]}_margin")
        return View(
            ((self._fence(now, estimates[:DRAWN], low[:DRAWN], high[:DRAWN]),), self._shapes(now, estimates)),
            table,
            self._observe(moment),
            (f"sample 1's {steps[-1]}", *steps[-2::-1]),
        )

    def _sheet(self, settings: Settings) -> Sheet:
        return sheet(**self.summaries(settings), n=settings["n"], level=settings["level"])

    def _window(self, settings: Settings) -> tuple[float, float]:
        """It zooms in only when n has quadrupled, so that the intervals are seen to shrink."""
        mean, sd = self.truth(settings)
        reach = sd * 2.0 ** math.ceil(math.log2(4 / math.sqrt(settings["n"])))
        return mean - reach, mean + reach

    def _fence(self, settings: Settings, estimates: Array, low: Array, high: Array) -> Plot:
        mean, number = self.truth(settings)[0], np.arange(1.0, DRAWN + 1)
        missed = (high < mean) | (low > mean)
        series = (
            Intervals(number[~missed], low[~missed], high[~missed], "holds it"),
            Intervals(number[missed], low[missed], high[missed], tone="wrong", heavy=True),
            Rule(mean, f"true {figure(mean)}", "focus"),
            Points(number[missed], estimates[missed], "misses", "wrong", "×"),
        )
        title = f"The first {DRAWN} intervals"
        rows = tuple(
            (str(index + 1), figure(low.item(index)), figure(high.item(index)), "misses" if miss else "holds")
            for index, miss in enumerate(missed.tolist())
        )
        table = Table(("sample", "low", "high", f"true {figure(mean)}"), rows, title)
        axes = Axis("sample", (0, DRAWN + 1), whole=True), Axis(self.estimate, self._window(settings))
        return Plot(title, *axes, series, table, height=12)

    def _observe(self, moment: Moment) -> str:
        now, level = self.figures(moment.now), moment.now["level"]
        coverage = now["coverage"] or 0
        held = f"{percent(coverage)} hold the truth"
        luck = 3 * sheet(proportion=level, n=SAMPLES).number("proportion_se")
        if abs(coverage - level) > luck:
            return f"{held}, not {percent(level)}: {self._cause(moment.now) or 'a rare run of luck'}."
        if moment.moved in ("n", "level", "method"):
            margin = change("The margin", self.figures(moment.before)["margin"], now["margin"])
            return f"{margin}, and {held}, about as promised."
        if moment.moved == "population" and moment.now["population"] == "skewed":
            return f"The population is skewed, yet {held}, about as promised."
        return f"{held}: the promised {percent(level)}, give or take chance."


class Means(Coverage):
    invitation = "Raise n and the level. Then try a skewed population with a small n."
    estimate = "mean"

    def __init__(
        self, seed: int, mean: float = 50, sd: float = 10, n: int = 10, level: float = 0.95, method: str = "t"
    ) -> None:
        self._seed, self._truth = seed, (mean, sd)
        self._summaries: dict[tuple[str, int], dict[str, Array]] = {}
        self.controls = (
            Control.of("n", SIZES, n),
            Control.of("level", _LEVELS, level, percent),
            Control("population", ("normal", "skewed"), "normal"),
            Control("method", tuple(METHODS)[:3], method),
        )

    @cached_property
    def values(self) -> dict[str, Array]:
        """A row for each sample. A larger n adds values to the same samples, so nothing jumps about."""
        rng, (mean, sd) = np.random.default_rng(self._seed), self._truth
        shape = SAMPLES, self.control("n").values[-1]
        return {"normal": rng.normal(mean, sd, shape), "skewed": mean - sd + rng.exponential(sd, shape)}

    def truth(self, settings: Settings) -> tuple[float, float]:
        return self._truth

    def summaries(self, settings: Settings) -> dict[str, Array]:
        key = settings["population"], settings["n"]
        if key not in self._summaries:
            samples = sheet(sample=self.values[key[0]][:, : key[1]])
            self._summaries[key] = {name: listed(samples, name) for name in ("mean", "sd")}
        known = {"sd": np.full(SAMPLES, self._truth[1])} if settings["method"] == "z, true SD" else {}
        return self._summaries[key] | known

    def _shapes(self, settings: Settings, estimates: Array) -> tuple[Plot, ...]:
        mean, sd = self._truth
        values = self.values[settings["population"]][:, :10]
        population = histogram(values.ravel(), "Population", "value", 16, (mean - 4 * sd, mean + 4 * sd))
        means = histogram(estimates, "Sample means", "mean", 24, self._window(settings))
        return _shape_only(population), _shape_only(means)

    def _cause(self, settings: Settings) -> str:
        if settings["population"] == "skewed":
            return "n is too small for this much skew"
        return "z ignores that the SD is estimated" if settings["method"] == "z, sample SD" else ""


class Proportions(Coverage):
    estimate = "proportion"

    def __init__(self, seed: int, share: float, n: int, level: float, method: str) -> None:
        self._seed = seed
        self.controls = (
            Control.of("n", (*SIZES[3:], 300, 500, 1000), n),
            Control.of("level", _LEVELS, level, percent),
            Control.of(
                "truth", (0.01, 0.02, 0.98, 0.99, *(step / 20 for step in range(1, 20))), share, percent
            ),
            Control("method", tuple(METHODS)[3:], method),
        )

    def truth(self, settings: Settings) -> tuple[float, float]:
        return settings["truth"], sheet(proportion=settings["truth"], n=1).number("proportion_se")

    def summaries(self, settings: Settings) -> dict[str, Array]:
        rng = np.random.default_rng(self._seed)
        return {"successes": rng.binomial(settings["n"], settings["truth"], SAMPLES).astype(float)}

    def _shapes(self, settings: Settings, estimates: Array) -> tuple[Plot, ...]:
        # Each bar holds a whole number of counts, or the bars would alternate for no reason.
        n, (low, high) = settings["n"], self._window(settings)
        first, last = max(0, math.floor(low * n)), min(n, math.ceil(high * n))
        width = math.ceil((last - first + 1) / 24)
        edges = (np.arange(first, last + width + 1, width) - 0.5) / n
        bars = Bars(edges, np.histogram(estimates, edges)[0] * 1.0)
        return (Plot("Sample proportions", Axis("proportion"), Axis("count", whole=True), (bars,), height=7),)

    def _cause(self, settings: Settings) -> str:
        if (
            settings["method"] == "Wald"
            and settings["n"] * min(settings["truth"], 1 - settings["truth"]) < 10
        ):
            return "too few of one outcome for Wald"
        return "the formula is approximate"


def _shape_only(plot: Plot) -> Plot:
    return replace(plot, y=replace(plot.y, ticks=()), height=7)
