"""The four labs and their challenges. Each challenge is set afresh, on new data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numpy.random import Generator

from quizapp.formula.numbers import percent, short
from quizapp.lab.challenge import Challenge, Goal, Need
from quizapp.lab.fit import LeastSquares
from quizapp.lab.intervals import Means
from quizapp.lab.model import Lab
from quizapp.lab.split import Splits
from quizapp.lab.threshold import BellScores


@dataclass(frozen=True)
class Topic:
    make: Callable[[Generator], Lab]
    challenges: tuple[Callable[[Generator], Challenge], ...]

    def challenge(self, index: int, rng: Generator) -> Challenge:
        """Drawn again until it is fair, which nearly every draw is."""
        while not (challenge := self.challenges[index](rng)).is_fair:
            pass
        return challenge


def _pick[Choice](rng: Generator, choices: Sequence[Choice]) -> Choice:
    return choices[int(rng.integers(len(choices)))]


def _scores(rng: Generator, prevalences: Sequence[float]) -> tuple[Lab, dict[str, float]]:
    separation, prevalence = _pick(rng, (1.6, 1.8, 2.0, 2.2, 2.4)), _pick(rng, prevalences)
    return BellScores(), {"threshold": 0.5, "separation": separation, "prevalence": prevalence}


def _screening(rng: Generator) -> Challenge:
    (lab, start), bound = _scores(rng, (0.2, 0.3, 0.4)), _pick(rng, (0.9, 0.95, 0.95, 0.98))
    task = f"Reach sensitivity (recall) {bound} with the best specificity you can."
    lesson = "Take the highest threshold that catches enough: each step down adds alarms."
    goal, need = Goal("specificity", "Specificity", "highest"), Need("recall", "Recall", "at least", bound)
    return Challenge(lab, task, ("threshold",), start, goal, lesson, need)


def _trusted_alarms(rng: Generator) -> Challenge:
    (lab, start), bound = _scores(rng, (0.05, 0.07, 0.1)), _pick(rng, (0.7, 0.75, 0.8))
    task = f"Positives are rare. Reach precision {bound} with the best recall you can."
    lesson = "With rare positives, alarms that can be trusted are paid for in misses."
    goal, need = Goal("recall", "Recall", "highest"), Need("precision", "Precision", "at least", bound)
    return Challenge(lab, task, ("threshold",), start, goal, lesson, need)


def _best_f1(rng: Generator) -> Challenge:
    lab, start = _scores(rng, (0.03, 0.05, 0.1, 0.15))
    lesson = "A threshold of 0.5 is only a habit: the best depends on the data and goal."
    goal = Goal("f1", "F1", "highest")
    return Challenge(lab, "Find the threshold with the highest F1.", ("threshold",), start, goal, lesson)


def _base_rate(rng: Generator) -> Challenge:
    lab, start = _scores(rng, (0.6,))
    task = "Find the lowest prevalence at which at least half of the alarms are true."
    lesson = "The same test is less precise where positives are rarer."
    goal, need = Goal("prevalence", "Prevalence", "lowest"), Need("precision", "Precision", "at least", 0.5)
    return Challenge(lab, task, ("prevalence",), start, goal, lesson, need)


def _best_cut(rng: Generator) -> Challenge:
    lab, goal = Splits.random(rng), Goal("weighted", "Weighted Gini", "lowest")
    lesson = "A tree does just this: it tries every cut and keeps the purest."
    return Challenge(lab, "Find the cut with the lowest weighted Gini.", ("cut",), lab.start, goal, lesson)


def _largest_pure_child(rng: Generator) -> Challenge:
    lab, goal = Splits.random(rng), Goal("pure", "Pure size", "highest")
    task = "Cut off the largest pure child that you can, on any feature."
    lesson = "A pure child has an impurity of 0, but a tree weighs both children."
    return Challenge(lab, task, ("cut", "feature"), lab.start, goal, lesson)


def _root(rng: Generator) -> Challenge:
    lab, goal = Splits.random(rng), Goal("gain", "The gain", "highest")
    task = "Be the tree: pick the feature and cut with the most information gain."
    lesson = "Gain is the parent's entropy less the children's weighted entropy."
    return Challenge(lab, task, ("cut", "feature"), {**lab.start, "measure": "entropy"}, goal, lesson)


def _rmse_runs_away(rng: Generator) -> Challenge:
    lab, bound = LeastSquares(rng), _pick(rng, (1.4, 1.45, 1.5))
    task = f"Move ◆ as little as you can to make RMSE at least {bound} times MAE."
    lesson = "Squaring gives one large error far more say in RMSE than in MAE."
    goal, need = Goal("distance", "The move", "lowest"), Need("ratio", "RMSE / MAE", "at least", bound)
    return Challenge(lab, task, ("outlier",), lab.start, goal, lesson, need)


def _leverage(rng: Generator) -> Challenge:
    lab, goal = LeastSquares(rng), Goal("test_r2", "Test R²", "lowest")
    task = "One point is recorded 30 too high. Which would harm test R² most?"
    lesson = "A point far from the middle of x has leverage: it tilts the line."
    return Challenge(lab, task, ("point",), {**lab.start, "outlier": 30, "point": 10}, goal, lesson)


def _bought_r2(rng: Generator) -> Challenge:
    lab, bound = LeastSquares(rng), _pick(rng, (0.85, 0.88, 0.9))
    task = f"Cheat: push R² to {bound} with as few noise predictors as you can."
    lesson = "No predictor lowers R² on the training data, so judge on new data."
    goal, need = (
        Goal("noise", "The count", "lowest"),
        Need("r2", "R²", "at least", bound),
    )
    return Challenge(lab, task, ("noise",), lab.start, goal, lesson, need)


def _means(rng: Generator) -> Means:
    return Means(int(rng.integers(2**32)))


def _halved_margin(rng: Generator) -> Challenge:
    lab = _means(rng)
    start = {**lab.start, "n": _pick(rng, (10, 15, 20, 25, 30, 40)), "method": "z, true SD"}
    bound = round((lab.figures(start)["margin"] or 0) / 2 + 0.006, 2)
    task = f"Halve the margin, to {short(bound)} or less, with the smallest n you can."
    lesson = "The margin shrinks with √n: halving it takes four times the sample."
    goal, need = Goal("n", "n", "lowest"), Need("margin", "The margin", "at most", bound)
    return Challenge(lab, task, ("n",), start, goal, lesson, need)


def _price_of_confidence(rng: Generator) -> Challenge:
    lab, bound = _means(rng), _pick(rng, (3, 3.5, 4))
    task = f"Get the highest coverage you can with a mean margin of {bound} or less."
    lesson = "At a fixed n, more confidence always costs a wider interval."
    goal, need = Goal("coverage", "Coverage", "highest"), Need("margin", "The margin", "at most", bound)
    start = {**lab.start, "n": _pick(rng, (20, 25, 30, 40)), "level": 0.5}
    return Challenge(lab, task, ("level",), start, goal, lesson, need)


def _skew(rng: Generator) -> Challenge:
    lab, bound = _means(rng), _pick(rng, (0.92, 0.93))
    task = f"With skew, find the smallest n at which 95% intervals cover at least {percent(bound)}."
    lesson = "Means of larger samples are nearer normal, but no one n always suffices."
    goal, need = Goal("n", "n", "lowest"), Need("coverage", "Coverage", "at least", bound)
    return Challenge(lab, task, ("n",), {**lab.start, "population": "skewed", "n": 3}, goal, lesson, need)


TOPICS = {
    "threshold": Topic(lambda rng: BellScores(), (_screening, _trusted_alarms, _best_f1, _base_rate)),
    "split": Topic(Splits.random, (_best_cut, _largest_pure_child, _root)),
    "fit": Topic(LeastSquares, (_rmse_runs_away, _leverage, _bought_r2)),
    "intervals": Topic(_means, (_halved_margin, _price_of_confidence, _skew)),
}
