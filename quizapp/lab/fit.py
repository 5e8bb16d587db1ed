"""The fit lab: what an outlier, noise predictors and bias do to the regression metrics."""

import math
from abc import abstractmethod
from dataclasses import replace

import numpy as np

from quizapp.formula.functions import Array
from quizapp.formula.numbers import percent, rounded, short
from quizapp.formula.sheet import Sheet
from quizapp.formula.table import Table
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
from quizapp.plots.model import Axis, Intervals, Line, Plot, Points, Rule
from quizapp.plots.scale import figure, padded
from quizapp.plots.table import columns_table
from quizapp.prose.counting import counted

POINTS, TEST_POINTS, MAX_NOISE = 20, 1000, 15


def _signed(value: float) -> str:
    return "+" * (value > 0) + short(value)


class Fits(Lab):
    name = "fit"
    actual: Array

    @abstractmethod
    def predict(self, settings: Settings, actual: Array) -> Array:
        """The predictions for these actual values, or for each row of them."""

    @abstractmethod
    def _scatter(self, settings: Settings, actual: Array, predicted: Array) -> Plot: ...

    def figures(self, settings: Settings) -> Figures:
        figures = read(self._sheet(settings), "mae", "rmse", "r2", "r2_corr")
        mae, rmse = figures["mae"], figures["rmse"]
        return figures | {"ratio": rounded(rmse / mae, PLACES) if mae and rmse else None}

    def view(self, moment: Moment) -> View:
        fit = self._sheet(moment.now)
        actual, predicted, point = listed(fit, "actual"), listed(fit, "predicted"), moment.now["point"] - 1
        row = (
            "◆",
            *(figure(listed(fit, name).item(point), 3) for name in ("actual", "predicted", "residuals")),
        )
        return View(
            ((self._scatter(moment.now, actual, predicted),), (self._sweep(moment),)),
            Table(("", "y", "ŷ", "y − ŷ"), (row,)),
            self._observe(moment, self.figures(moment.before), self.figures(moment.now)),
            tuple(worked(fit, name)[-1] for name in ("rmse", "r2")),
        )

    def _sheet(self, settings: Settings) -> Sheet:
        actual = self._moved(settings["point"], np.array([settings["outlier"]]))[0]
        return sheet(actual=actual, predicted=self.predict(settings, actual), k=1 + settings.get("noise", 0))

    def _moved(self, point: int, distances: Array) -> Array:
        """The actual values, once for each distance that the point might be moved."""
        moved = np.tile(self.actual, (len(distances), 1))
        moved[:, point - 1] += distances
        return moved

    def _marks(self, settings: Settings, x: Array, actual: Array, predicted: Array, line: Line) -> Plot:
        point = np.s_[settings["point"] - 1 : settings["point"]]
        series = (
            line,
            Intervals(x, predicted, actual, "residual", "wrong"),
            Points(x, actual),
            Points(x[point], actual[point], "outlier" if settings["outlier"] else "point", "focus", "◆"),
        )
        return Plot("Fit", Axis("x"), Axis("y"), series, height=11)

    def _sweep(self, moment: Moment) -> Plot:
        distances = np.array(self.control("outlier").values, dtype=float)
        actual = self._moved(moment.now["point"], distances)
        fits = sheet(actual=actual, predicted=self.predict(moment.now, actual), n=len(self.actual))
        mae, rmse = listed(fits, "mae"), listed(fits, "rmse")
        series = (
            Rule(moment.now["outlier"], tone="focus", upright=True),
            Line(distances, mae, "MAE", "other", dotted=True),
            Line(distances, rmse, "RMSE"),
        )
        title = "As ◆ moves"
        table = columns_table(title, {"moved by": distances, "MAE": mae, "RMSE": rmse})
        return Plot(title, Axis("moved by"), Axis("error", padded(0, float(rmse.max()))), series, table, 8)

    def _observe(self, moment: Moment, before: Figures, now: Figures) -> str:
        if now["r2"] is None:
            return "All the actual values are equal, so R² is undefined: nothing varies."
        fit = self._sheet(moment.now)
        if not now["mae"]:
            return "Every prediction is right, to the decimals shown."
        if moment.moved == "outlier" and now["r2"] < 0 <= (before["r2"] or 0):
            return "R² is now below 0: predicting the mean every time would do better."
        error = abs(listed(fit, "residuals").item(moment.now["point"] - 1))
        squared = percent(error**2 / fit.number("sse"), 0)
        absolute = percent(error / (fit.number("mae") * fit.number("n")), 0)
        return f"◆ alone makes {squared} of the squared error, and {absolute} of the absolute error."


class LeastSquares(Fits):
    """A straight line plus noise, refitted on every move and tested on fresh points."""

    invitation = "Drag one point away, then add predictors that are pure noise."
    controls = (
        Control.of("outlier", range(-40, 41, 2), 0, _signed),
        Control.of("point", range(1, POINTS + 1), 5),
        Control.of("noise", range(MAX_NOISE + 1), 0, lambda count: counted(count, "col")),
    )
    readouts = (
        Readout("mae", "MAE", 12),
        Readout("rmse", "RMSE", 12),
        Readout("ratio", "RMSE / MAE", None),
        Readout("r2", "R²"),
        Readout("adj_r2", "adjusted R²"),
        Readout("test_r2", "test R²"),
    )

    def __init__(self, rng: np.random.Generator) -> None:
        x = np.append(np.arange(1.0, POINTS + 1), rng.uniform(1, POINTS, TEST_POINTS))
        columns = np.column_stack([np.ones_like(x), x, rng.normal(size=(len(x), MAX_NOISE))])
        y = np.round(13 + 1.6 * x + rng.normal(0, 6, len(x)), 1)
        self.columns, self.test_columns = columns[:POINTS], columns[POINTS:]
        self.actual, self.test_actual = y[:POINTS], y[POINTS:]
        self._solvers = [np.linalg.pinv(self.columns[:, : 2 + noise]) for noise in range(MAX_NOISE + 1)]

    def predict(self, settings: Settings, actual: Array, columns: Array | None = None) -> Array:
        weights = actual @ self._solvers[settings["noise"]].T
        design = self.columns if columns is None else columns
        predicted: Array = weights @ design[:, : 2 + settings["noise"]].T
        return predicted

    def figures(self, settings: Settings) -> Figures:
        return super().figures(settings) | self._explained(settings) | {"distance": abs(settings["outlier"])}

    def _explained(self, settings: Settings) -> Figures:
        fit = self._sheet(settings)
        predicted = self.predict(settings, listed(fit, "actual"), self.test_columns)
        test = read(sheet(actual=self.test_actual, predicted=predicted), "r2")
        return read(fit, "r2", "adj_r2") | {"test_r2": test["r2"]}

    def _scatter(self, settings: Settings, actual: Array, predicted: Array) -> Plot:
        x = self.columns[:, 1]
        plot = self._marks(settings, x, actual, predicted, Line(x, predicted, "fit", "other"))
        y = Axis("y", (min(10, float(actual.min())), max(50, float(actual.max()))))
        table = columns_table(
            "Fit", {"x": x, "y": actual, "fitted": predicted, "residual": actual - predicted}
        )
        return replace(plot, x=Axis("x", (0, POINTS + 1)), y=y, table=table)

    def _sweep(self, moment: Moment) -> Plot:
        if moment.selected != "noise":
            return super()._sweep(moment)
        counts = sorted({at["noise"] for at in moment.tried}) if moment.tried else range(MAX_NOISE + 1)
        fits = [self._explained({**moment.now, "noise": count}) for count in counts]
        noise = np.array(counts, dtype=float)
        r2, adjusted, test = (np.array([fit[name] for fit in fits]) for name in ("r2", "adj_r2", "test_r2"))
        series = (
            Rule(moment.now["noise"], tone="focus", upright=True),
            Line(noise, adjusted, "adjusted", "other", dotted=True),
            Line(noise, r2, "R²"),
            Points(noise, test, "test", "wrong", "×"),
        )
        title = "As noise is added"
        table = columns_table(
            title, {"noise predictors": noise, "R²": r2, "adjusted R²": adjusted, "test R²": test}
        )
        x = Axis("noise predictors", (-0.5, MAX_NOISE + 0.5), whole=True)
        return Plot(title, x, Axis("R²", (0, 1), ((0, "≤0"), (0.5, "0.5"), (1, "1"))), series, table, 8)

    def _observe(self, moment: Moment, before: Figures, now: Figures) -> str:
        test = change("test R²", before["test_r2"], now["test_r2"])
        if moment.moved == "noise":
            amount = "More" if moment.now["noise"] > moment.before["noise"] else "Less"
            if (now["test_r2"] or 0) < 0:
                return f"R² is {shown(now['r2'])}, yet on new data the fit is worse than their mean."
            r2 = change("R²", before["r2"], now["r2"])
            if ("rose" if amount == "More" else "fell") in test:
                return f"{amount} noise: {r2}. By pure chance, {test} too."
            return f"{amount} noise: {r2}, but on new data {test}."
        if moment.moved == "point" and moment.now["outlier"]:
            return f"With the outlier at x = {moment.now['point']}, {test}."
        return super()._observe(moment, before, now)


class OwnPredictions(Fits):
    """An exercise's predictions, which nothing refits."""

    invitation = "Your exercise's cases. Move one, or add a bias to every prediction."

    def __init__(self, actual: Array, predicted: Array) -> None:
        self.actual, self._predicted = actual, predicted
        spread = float(np.ptp(np.append(actual, predicted))) or 1
        digits = -math.floor(math.log10(spread / 10))
        step = round(spread / 20, digits) or 10.0**-digits
        moves = [round(step * count, digits) for count in range(-20, 21)]
        worst = int(np.abs(actual - predicted).argmax()) + 1
        self.controls = (
            Control.of("outlier", moves, 0, _signed),
            Control.of("point", range(1, len(actual) + 1), worst),
            Control.of("bias", moves, 0, _signed),
        )
        self.readouts = (
            Readout("mae", "MAE", spread / 2),
            Readout("rmse", "RMSE", spread / 2),
            Readout("ratio", "RMSE / MAE", None),
            Readout("r2", "R²"),
            Readout("r2_corr", "corr. r²"),
        )

    def predict(self, settings: Settings, actual: Array) -> Array:
        return np.broadcast_to(self._predicted + settings["bias"], actual.shape)

    def _scatter(self, settings: Settings, actual: Array, predicted: Array) -> Plot:
        ends = np.array([predicted.min(), predicted.max()])
        plot = self._marks(settings, predicted, actual, predicted, Line(ends, ends, "y = ŷ", "other"))
        table = columns_table(
            "Fit", {"actual": actual, "predicted": predicted, "residual": actual - predicted}
        )
        return replace(plot, x=Axis("predicted"), y=Axis("actual"), table=table)

    def _observe(self, moment: Moment, before: Figures, now: Figures) -> str:
        if moment.moved == "bias" and now["r2_corr"] is not None:
            return f"{change('R²', before['r2'], now['r2'])}, but the squared correlation cannot see a bias."
        return super()._observe(moment, before, now)
