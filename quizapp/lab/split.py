"""The split lab: a cut through labelled rows, and the impurity that it leaves."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from quizapp.formula.functions import Array
from quizapp.formula.numbers import fixed, rounded
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
from quizapp.lab.dots import dot_lanes
from quizapp.lab.model import (
    PLACES,
    Control,
    Figures,
    Lab,
    Moment,
    Readout,
    Settings,
    View,
    change,
    read,
    shown,
    worked,
)
from quizapp.metrics.registry import sheet
from quizapp.plots.charts import listed
from quizapp.plots.model import Axis, Line, Plot, Points, Rule, Series
from quizapp.plots.table import columns_table
from quizapp.prose.counting import counted

_VALUES = 20
_GAINS = {"Gini": "gini_gain", "entropy": "information_gain"}
_WORST = {"Gini": 0.5, "entropy": 1.0}


class Splits(Lab):
    name = "split"
    invitation = "Slide the cut to sort ● from ○, then try another feature."

    def __init__(self, labels: Array, features: dict[str, Array], cut: float, measure: str = "Gini") -> None:
        """Each feature takes every whole value from 1 to the same highest one."""
        self._labels, self._features = labels, features
        first = next(iter(features))
        self._cuts = np.arange(1.5, features[first].max())
        self.controls = (
            Control.of("cut", self._cuts.tolist(), cut),
            Control("feature", tuple(features), first),
            Control("measure", tuple(_GAINS), measure),
        )

    @classmethod
    def random(cls, rng: np.random.Generator) -> Splits:
        """A strong feature, a weak one and a useless one, in any order."""
        labels = (np.arange(_VALUES) < rng.integers(8, 13)).astype(float)
        scores = np.outer(rng.permutation([1.9, 1.1, 0]), labels) + rng.normal(size=(3, _VALUES))
        ranks = scores.argsort().argsort() + 1.0
        return cls(labels, dict(zip("ABC", ranks, strict=True)), 5.5)

    @classmethod
    def of_children(cls, children: Sequence[Sequence[int]], measure: str, rng: np.random.Generator) -> Splits:
        """Rows laid out so that the first cut gives these two children."""
        pile = math.ceil(sum(map(sum, children)) / _VALUES)
        left, right = (rng.permutation(np.repeat([1.0, 0.0], child)) for child in children)
        values = np.arange(len(left)) // pile + 1.0
        cut = float(values[-1]) + 0.5
        values = np.append(values, np.arange(len(right)) // pile + cut + 0.5)
        lab = cls(np.append(left, right), {"A": values.astype(float)}, cut, measure)
        lab.invitation = "Your exercise's rows, in a made-up order. Can you find a better cut?"
        return lab

    def readouts_at(self, settings: Settings) -> tuple[Readout, ...]:
        measure, worst = settings["measure"], _WORST[settings["measure"]]
        labels = {"left": f"left {measure}", "right": f"right {measure}"}
        return tuple(
            Readout(name, labels.get(name, name), worst)
            for name in ("left", "right", "weighted", "parent", "gain")
        )

    def figures(self, settings: Settings) -> Figures:
        split, measure = self._sheet(settings), settings["measure"].lower()
        names = {
            "weighted": f"{measure}_weighted",
            "parent": f"parent_{measure}",
            "gain": _GAINS[settings["measure"]],
        }
        left, right = (rounded(value, PLACES) for value in listed(split, f"child_{measure}").tolist())
        sizes = listed(split, "sizes")
        return {ours: read(split, name)[name] for ours, name in names.items()} | {
            "left": left,
            "right": right,
            "pure": float(sizes[listed(split, "child_gini") == 0].max(initial=0)),
        }

    def view(self, moment: Moment) -> View:
        split, figures = self._sheet(moment.now), self.figures(moment.now)
        values, cut = self._features[moment.now["feature"]], moment.now["cut"]
        x = Axis(f"feature {moment.now['feature']}", (0, float(values.max()) + 1), whole=True)
        y, dots = dot_lanes(values, self._labels, ("yes", "no"))
        listing = columns_table("Rows at each value", self._tally(values, x.label))
        height = 4 + 2 * min(max(math.ceil(len(values) / _VALUES), 2), 4)
        rows = Plot("Rows", x, y, (Rule(cut, tone="focus", upright=True), *dots), listing, height)
        counts = [
            (side, *(f"{count:.0f}" for count in (*child, sum(child))))
            for side, child in zip(("left", "right"), listed(split, "children").tolist(), strict=True)
        ]
        curve = np.array(
            [self.figures({**moment.now, "cut": cut})["weighted"] for cut in self._cuts.tolist()]
        )
        return View(
            ((rows,), (self._curve(moment, x, curve, figures),)),
            Table(("", "● yes", "○ no", "rows"), tuple(counts)),
            self._observe(moment, figures, float(curve.min())),
            worked(split, f"{moment.now['measure'].lower()}_weighted")[-1:],
        )

    def _sheet(self, settings: Settings) -> Sheet:
        left = self._features[settings["feature"]] < settings["cut"]
        sides = self._labels[left], self._labels[~left]
        return sheet(children=[[side.sum(), len(side) - side.sum()] for side in sides])

    def _tally(self, values: Array, title: str) -> dict[str, Array]:
        distinct = np.unique(values)
        holds = distinct[:, None] == values
        return {title: distinct, "yes": holds @ self._labels, "no": holds @ (1 - self._labels)}

    def _curve(self, moment: Moment, x: Axis, curve: Array, figures: Figures) -> Plot:
        measure, cuts = moment.now["measure"], self._cuts
        series: list[Series] = [Rule(figures["parent"] or 0, "parent")]
        if moment.tried is None:
            series.append(Line(cuts, curve))
        else:
            seen = np.isin(
                cuts, [at["cut"] for at in moment.tried if {**at, "cut": moment.now["cut"]} == moment.now]
            )
            cuts, curve = cuts[seen], curve[seen]
            series.append(Points(cuts, curve, "tried", glyph="○"))
        series.append(
            Points(np.array([moment.now["cut"]]), np.array([figures["weighted"]]), "now", "focus", "◆")
        )
        title, label = "Every cut" if moment.tried is None else "Cuts tried", f"weighted {measure}"
        table = columns_table(title, {"cut": cuts, label: curve})
        # Labels as wide as those of the rows keep the two plots in line.
        ticks = tuple((value, fixed(value, 1)) for value in {0, 0.5, _WORST[measure]})
        y = Axis(label, (0, _WORST[measure]), ticks)
        return Plot(title, replace(x, label="cut"), y, tuple(series), table, height=11)

    def _observe(self, moment: Moment, now: Figures, lowest: float) -> str:
        measure, children = moment.now["measure"], listed(self._sheet(moment.now), "children")
        sizes = children.sum(axis=1)
        if now["weighted"] == 0:
            return f"Both children are pure, so the weighted {measure} is 0: a perfect split."
        if moment.tried is None and now["weighted"] == lowest and now["gain"]:
            return (
                f"No cut on feature {moment.now['feature']} beats this one, which gains {shown(now['gain'])}."
            )
        if now["pure"] and now["pure"] < sizes.sum() / 4:
            side = "left" if now["left"] == 0 else "right"
            rows = f"{now['pure']:.0f} of {sizes.sum():.0f} rows"
            return f"The {side} child is pure, but with {rows} it carries little weight."
        if now["gain"] == 0:
            return "Each child has about the parent's mix of classes, so the cut gains nothing."
        if moment.moved == "cut":
            earlier = self._sheet(moment.before)
            yes, no = np.abs(children - listed(earlier, "children"))[0]
            crossed = " and ".join(
                f"{count:.0f} {glyph}" for count, glyph in ((yes, "●"), (no, "○")) if count
            )
            side = "left" if moment.now["cut"] > moment.before["cut"] else "right"
            effect = change(
                f"the weighted {measure}", self.figures(moment.before)["weighted"], now["weighted"]
            )
            return f"{crossed} joined the {side} child: {effect}."
        left, right = sizes.tolist()
        return f"Each child weighs by its size: {counted(left, 'row')} on the left, {right:.0f} on the right."
