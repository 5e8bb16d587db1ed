"""The quantile of Student's t, which NumPy lacks and SciPy would cost half a second to import."""

import math
from functools import lru_cache
from statistics import NormalDist

from quizapp.formula.tree import Undefined


@lru_cache(maxsize=1024)
def t_quantile(probability: float, df: float) -> float:
    if df < 1:
        raise Undefined("a t value needs at least one degree of freedom")
    if probability < 0.5:
        return -t_quantile(1 - probability, df)
    t = z = NormalDist().inv_cdf(probability)
    if df > 500 or z == 0:
        return _near_normal(z, df)
    peak = math.exp(math.lgamma((df + 1) / 2) - math.lgamma(df / 2)) / math.sqrt(df * math.pi)
    # The tail is convex and z lies below the answer, so Newton's method climbs straight to it.
    for _ in range(200):
        density = peak * (1 + t * t / df) ** (-(df + 1) / 2)
        step = (_upper_tail(t, df, density) - (1 - probability)) / density
        t += step
        if step < 1e-13 * t:
            break
    return t


def _near_normal(z: float, df: float) -> float:
    """The Cornish-Fisher expansion in powers of 1 / df."""
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term * df**-power for power, term in enumerate(terms, 1))


def _upper_tail(t: float, df: float, density: float) -> float:
    """P(T > t), from whichever hypergeometric series converges faster."""
    x = df / (df + t * t)
    if t > 3 or x < 0.5:
        return density * t / df * _series((df + 1) / 2, df / 2 + 1, x)
    return 0.5 - density * t * _series((df + 1) / 2, 1.5, 1 - x)


def _series(top: float, bottom: float, x: float) -> float:
    total = term = 1.0
    while term > 1e-17 * total:
        term *= top / bottom * x
        total += term
        top, bottom = top + 1, bottom + 1
    return total
