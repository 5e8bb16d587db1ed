"""What the user asked for. Whatever is left as None is worked out from the file."""

from typing import NamedTuple

CLASSIFICATION, REGRESSION = TASKS = ("classification", "regression")
DECIMAL_MARKS = {"point": ".", "comma": ","}


class Request(NamedTuple):
    actual: str | None = None
    predicted: str | None = None
    score: str | None = None
    task: str | None = None
    positive: str | None = None
    threshold: float | None = None
    beta: float = 1.0
    predictors: int | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def get_task(self) -> str | None:
        """Return `task`, or else the one that the other options imply, if they imply one."""
        if self.task is not None:
            return self.task
        if any(option is not None for option in (self.score, self.positive, self.threshold)):
            return CLASSIFICATION
        return None if self.predictors is None else REGRESSION
