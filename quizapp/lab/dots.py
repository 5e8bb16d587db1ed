"""Labelled cases as dots along a line, one lane for each class."""

from collections import Counter

import numpy as np

from quizapp.formula.functions import Array
from quizapp.plots.model import Axis, Points

MAX_DOTS = 200


def dot_lanes(values: Array, labels: Array, names: tuple[str, str]) -> tuple[Axis, list[Points]]:
    """Class 1 lies above class 0, and equal values pile up. The axis runs from 0 to 2."""
    piles = Counter[tuple[float, float]]()
    places = []
    for case in zip(values.tolist(), labels.tolist(), strict=True):
        places.append(piles[case])
        piles[case] += 1
    depth = max(piles.values())
    heights = labels + (np.array(places) + 0.5) / depth * 0.96 + 0.02
    axis = Axis("class", (0, 2), ((1.5, names[0]), (0.5, names[1])))
    upper = labels == 1
    return axis, [
        Points(values[upper], heights[upper]),
        Points(values[~upper], heights[~upper], "", "other", "○"),
    ]
