"""The kinds of value that can be given."""

from quizapp.formula.quantity import Domain

COUNT = Domain(low=0, whole=True)
COUNTS = Domain(low=0, whole=True, dimensions=1)
COUNT_TABLE = Domain(low=0, whole=True, dimensions=2)
SHARE = Domain(low=0, high=1)
NOT_NEGATIVE = Domain(low=0)
LIST = Domain(dimensions=1)
