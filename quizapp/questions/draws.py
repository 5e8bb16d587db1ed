"""Named sources of plausible random data, for an exercise's `draw`."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from quizapp.formula.numbers import fixed
from quizapp.formula.table import Table
from quizapp.questions import stories


@dataclass(frozen=True)
class Drawn:
    values: dict[str, object]
    """Inputs for the formulas."""
    words: dict[str, str]
    """Phrases for the prompt. Every draw has `story`, which sets the scene."""
    table: Table | None = None
    labels: tuple[str, ...] = ()
    """Class names, for the rows of per-class working."""


Draw = Callable[[random.Random], Drawn]


def matrix_table(
    labels: Sequence[str],
    matrix: Sequence[Sequence[int]],
    actual_in_rows: bool = True,
    names: Sequence[Sequence[str]] = (),
) -> Table:
    """A confusion matrix with both axes labelled. `matrix` and `names` have the actual classes as rows."""
    down, across = ("Actual", "Predicted") if actual_in_rows else ("Predicted", "Actual")
    if not actual_in_rows:
        matrix, names = list(zip(*matrix, strict=True)), list(zip(*names, strict=True))
    return Table(
        ("", *(f"{across} {label}" for label in labels)),
        tuple((f"{down} {label}", *map(str, row)) for label, row in zip(labels, matrix, strict=True)),
        cells=tuple(
            (name, row, column) for row, line in enumerate(names) for column, name in enumerate(line, 1)
        ),
    )


def list_table(rows: dict[str, Sequence[str]]) -> Table:
    """Lists as rows, one under another."""
    lines = tuple((title, *cells) for title, cells in rows.items())
    return Table(("",) * len(lines[0]), lines)


def confusion_matrix(rng: random.Random) -> Drawn:
    story = rng.choice(stories.DETECTORS)
    counts: dict[str, int] = {}
    while len(set(counts.values())) < 4:  # equal cells would hide which one a solution means
        positives = rng.randint(20, 90)
        negatives = positives + rng.randint(15, 160)
        tp = round(positives * rng.uniform(0.5, 0.93))
        tn = round(negatives * rng.uniform(0.7, 0.96))
        counts = {"tp": tp, "fp": negatives - tn, "fn": positives - tp, "tn": tn}
    labels, names = [story.positive, story.negative], [["tp", "fn"], ["fp", "tn"]]
    if rng.random() < 0.35:  # scikit-learn's order
        labels, names = labels[::-1], [row[::-1] for row in names[::-1]]
    matrix = [[counts[name] for name in row] for row in names]
    return Drawn(dict(counts), story.words(), matrix_table(labels, matrix, rng.random() < 0.5, names))


def labels(rng: random.Random) -> Drawn:
    story = rng.choice(stories.DETECTORS)
    sizes = rng.sample(range(1, 5), 2) + rng.sample(range(1, 6), 2)
    cases = [
        case for case, size in zip([(1, 0), (0, 1), (1, 1), (0, 0)], sizes, strict=True) for _ in range(size)
    ]
    rng.shuffle(cases)
    actual, predicted = map(list, zip(*cases, strict=True))
    table = list_table({"Actual": list(map(str, actual)), "Predicted": list(map(str, predicted))})
    return Drawn({"actual": actual, "predicted": predicted}, story.words(), table)


def ranking(rng: random.Random) -> Drawn:
    """Scored cases from the highest down, with one tie between a positive and a negative."""
    story = rng.choice(stories.DETECTORS)
    positives, negatives = rng.choice([(3, 4), (3, 5), (4, 5), (4, 3), (5, 4)])
    scores = sorted(rng.sample(range(5, 100, 5), positives + negatives - 1), reverse=True)
    tie = scores.pop(rng.randrange(1, len(scores) - 1))
    by_merit = sorted(scores, key=lambda score: score + rng.gauss(0, 30), reverse=True)
    cases = [(score, int(rank < positives - 1)) for rank, score in enumerate(by_merit)] + [(tie, 0), (tie, 1)]
    cases.sort(key=lambda case: (-case[0], rng.random()))
    return _scored(story, cases, "Score")


def untied_ranking(rng: random.Random) -> Drawn:
    """Scored cases from the highest down, with three positives and no ties."""
    scores = sorted(rng.sample(range(5, 100, 5), rng.randint(6, 8)), reverse=True)
    positives = rng.sample(scores[:-1], 3)
    return _scored(
        rng.choice(stories.DETECTORS), [(score, int(score in positives)) for score in scores], "Score"
    )


def cutoff(rng: random.Random) -> Drawn:
    """Scores by class, and a threshold that equals one of them and leaves errors of both kinds."""
    story = rng.choice(stories.DETECTORS)
    while True:
        positives = sorted(rng.sample(range(25, 100, 5), rng.randint(5, 6)), reverse=True)
        negatives = sorted(rng.sample(range(5, 85, 5), rng.randint(7, 8)), reverse=True)
        threshold = rng.choice(positives[1:-1])
        if negatives[0] >= threshold > negatives[-3]:
            break
    scores = [score / 100 for score in positives + negatives]
    cells = [fixed(score, 2) for score in scores]
    size = len(positives)
    padding = [""] * (len(negatives) - size)
    table = list_table({"Positives": cells[:size] + padding, "Negatives": cells[size:]})
    actual = [1] * size + [0] * len(negatives)
    return Drawn({"actual": actual, "score": scores, "threshold": threshold / 100}, story.words(), table)


def forecasts(rng: random.Random) -> Drawn:
    """A few predicted probabilities and what happened."""
    chances = rng.sample([10, 20, 25, 30, 40, 60, 70, 75, 80, 90, 95], rng.randint(4, 5))
    outcomes = [1, 0, *(int(rng.random() * 100 < chance) for chance in chances[2:])]
    return _scored(rng.choice(stories.DETECTORS), list(zip(chances, outcomes, strict=True)), "Probability")


def _scored(story: stories.Detector, cases: list[tuple[int, int]], title: str) -> Drawn:
    scores, actual = [score / 100 for score, _ in cases], [label for _, label in cases]
    table = list_table({title: [fixed(score, 2) for score in scores], "Actual": list(map(str, actual))})
    return Drawn({"actual": actual, "score": scores}, story.words(), table)


def multiclass(rng: random.Random) -> Drawn:
    story = rng.choice(stories.SORTERS)
    matrix = []
    for row, size in enumerate(
        rng.sample([rng.randint(10, 16), rng.randint(22, 34), rng.randint(45, 70)], 3)
    ):
        errors = [rng.randint(1, max(3, size // 5)) for _ in range(2)]
        matrix.append([*errors[:row], size - sum(errors), *errors[row:]])
    words = {"story": story.story, "cases": story.cases} | dict(
        zip(("first", "second", "third"), story.classes, strict=True)
    )
    return Drawn(
        {"matrix": matrix}, words, matrix_table(story.classes, matrix, rng.random() < 0.6), story.classes
    )


def one_class(rng: random.Random) -> Drawn:
    """A three-class matrix, with one class to judge against the rest."""
    drawn, index = multiclass(rng), rng.randrange(3)
    words = drawn.words | {"positive": drawn.labels[index]}
    return replace(drawn, values=drawn.values | {"class": index + 1}, words=words)


def node(rng: random.Random) -> Drawn:
    story = rng.choice(stories.TREES)
    size = rng.choice([8, 10, 12, 16, 20, 25, 30, 40])
    first = rng.randint(2, size - 2)
    counts = [first, size - first]
    table = Table(("", *story.classes), (("Rows in the node", *map(str, counts)),))
    return Drawn({"counts": counts}, story.words(), table)


def split(rng: random.Random) -> Drawn:
    story = rng.choice(stories.TREES)
    sizes = rng.sample([5, 6, 8, 10, 12, 15, 20, 25, 30], 2)
    firsts = [
        round(size * share)
        for size, share in zip(sizes, (rng.uniform(0.6, 0.9), rng.uniform(0.1, 0.4)), strict=True)
    ]
    children = [[first, size - first] for first, size in zip(firsts, sizes, strict=True)]
    rows = tuple(
        (f"{story.test} {answer}", *map(str, child))
        for answer, child in zip(("Yes", "No"), children, strict=True)
    )
    return Drawn({"children": children}, story.words(), Table(("", *story.classes), rows))


def regression(rng: random.Random) -> Drawn:
    """Whole numbers whose means are whole or halves, so that the working can be done by hand."""
    story = rng.choice(stories.REGRESSIONS)
    size = rng.randint(5, 6)
    while True:
        actual = rng.sample(range(story.low, story.high + 1), size)
        reach = max(3, (max(actual) - min(actual)) // 4)
        errors = [rng.randint(-reach, reach) for _ in actual]
        predicted = [value - error for value, error in zip(actual, errors, strict=True)]
        if (
            2 * sum(actual) % size == 0
            and min(errors) < 0 < max(errors)
            and sum(errors) != 0
            and min(predicted) > 0
        ):
            return _predictions(story, actual, predicted)


def least_squares(rng: random.Random) -> Drawn:
    """A fit on its training data: the residuals sum to 0 and are uncorrelated with the predictions."""
    story = rng.choice(stories.REGRESSIONS)
    size, slope = rng.randint(6, 7), rng.randint(2, 3)
    while True:
        errors = [rng.randint(-3, 3) for _ in range(size - 2)]
        last = sum((size - 2 - at) * error for at, error in enumerate(errors))
        errors += [-sum(errors) - last, last]
        if 2 <= max(map(abs, errors)) <= 4:
            break
    start = rng.randint(story.low, story.high - slope * size)
    order = rng.sample(range(size), size)
    predicted = [start + slope * at for at in order]
    return _predictions(story, [start + slope * at + errors[at] for at in order], predicted)


def _predictions(story: stories.Regression, actual: list[int], predicted: list[int]) -> Drawn:
    table = list_table({"Actual": list(map(str, actual)), "Predicted": list(map(str, predicted))})
    words = {"story": story.story, "unit": story.unit, "cases": story.cases}
    return Drawn({"actual": actual, "predicted": predicted}, words, table)


def measurements(rng: random.Random) -> Drawn:
    """The mean and SD of a sample. The exercise gives its size."""
    story = rng.choice(stories.MEASUREMENTS)
    values: dict[str, object] = {
        "mean": rng.randint(*(10 * end for end in story.mean)) / 10,
        "sd": rng.randint(*story.sd),
    }
    return Drawn(
        values, {"story": story.story, "unit": story.unit, "cases": story.cases, "measure": story.measure}
    )


def survey(rng: random.Random) -> Drawn:
    """A count with at least ten successes and ten failures, as the Wald interval needs."""
    story = rng.choice(stories.SURVEYS)
    size = rng.choice([40, 50, 60, 80, 100, 120])
    minority = rng.randint(10, size * 2 // 5)
    successes = size - minority if story.mostly else minority
    return Drawn(
        {"successes": successes, "n": size},
        {"story": story.story, "cases": story.cases, "outcome": story.outcome, "measure": story.measure},
    )


DRAWS: dict[str, Draw] = {
    draw.__name__: draw
    for draw in (
        confusion_matrix,
        labels,
        ranking,
        untied_ranking,
        cutoff,
        forecasts,
        multiclass,
        one_class,
        node,
        split,
        regression,
        least_squares,
        measurements,
        survey,
    )
}
