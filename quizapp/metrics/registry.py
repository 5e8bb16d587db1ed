"""Every built-in quantity, and the sheet that works them out."""

from collections.abc import Mapping

import numpy as np

from quizapp.errors import UserError, did_you_mean
from quizapp.formula.functions import Value
from quizapp.formula.plan import Book
from quizapp.formula.quantity import Domain
from quizapp.formula.sheet import Sheet
from quizapp.metrics import (
    counts,
    intervals,
    multiclass,
    prevalence,
    probability,
    r_squared,
    ranking,
    rates,
    regression,
    summaries,
    trees,
)

_TOPICS = (
    counts,
    rates,
    prevalence,
    summaries,
    multiclass,
    ranking,
    probability,
    trees,
    regression,
    r_squared,
    intervals,
)
BOOK = Book(quantity for topic in _TOPICS for quantity in topic.QUANTITIES)


def sheet(**given: object) -> Sheet:
    """`sheet(tp=42, fp=8).number("precision")`. The values are trusted; see `check_given`."""
    return Sheet.of(BOOK, given)


def find(spelling: str) -> str:
    """The name of the quantity that a user means."""
    name = BOOK.canonical(spelling)
    if name not in BOOK.routes:
        raise UserError(
            f"There is no quantity called '{spelling}'.{did_you_mean(name, [*BOOK.routes, *BOOK.aliases])}"
        )
    return name


def check_given(given: Mapping[str, Value]) -> None:
    """Refuses values that no real data could have."""
    for name, value in given.items():
        domain = BOOK[name].domain
        if np.ndim(value) != domain.dimensions or not np.size(value) or not _within(value, domain):
            raise UserError(f"'{name}' must be {_describe(domain)}.")
    lengths = {name: np.size(given[name]) for name in ("actual", "predicted", "score") if name in given}
    if len(set(lengths.values())) > 1:
        raise UserError(
            "The lists differ in length: "
            + ", ".join(f"{name} has {size}" for name, size in lengths.items())
            + "."
        )
    cells = [given[name] for name in ("tp", "fp", "fn", "tn") if name in given]
    if "n" in given and (sum(cells) > given["n"] or (len(cells) == 4 and sum(cells) < given["n"])):
        raise UserError(f"The counts add up to {sum(cells):.0f}, but 'n' is {given['n']:.0f}.")
    if "n" in given and (sizes := {*lengths.values()} - {given["n"]}):
        raise UserError(f"The lists hold {min(sizes)} cases, but 'n' is {given['n']:.0f}.")
    if "matrix" in given and len(set(np.shape(given["matrix"]))) > 1:
        raise UserError("'matrix' must have as many rows as columns.")
    if given.get("successes", 0) > given.get("n", np.inf):
        raise UserError("'successes' cannot be more than 'n'.")


def _within(value: Value, domain: Domain) -> bool:
    return bool(np.all((domain.low <= value) & (value <= domain.high) & (not domain.whole or value % 1 == 0)))


def _describe(domain: Domain) -> str:
    kind = "whole number" if domain.whole else "number"
    shape = (f"a {kind}", f"a list of {kind}s", f"rows of {kind}s, such as 6,2/3,3,")[domain.dimensions]
    if domain.low > -np.inf and domain.high < np.inf:
        return f"{shape} from {domain.low:g} to {domain.high:g} (a percentage needs its % sign)"
    if domain.low > -np.inf:
        return f"{shape} of at least {domain.low:g}"
    return f"{shape} of at most {domain.high:g}" if domain.high < np.inf else shape
