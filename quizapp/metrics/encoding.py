"""Labels of any kind as small whole numbers, without sorting a million of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.intp]

_SAMPLE = 500
_SMALL_RANGE = 100_000


def encode(values: Sequence[Any] | NDArray[Any]) -> tuple[list[Any], Codes]:
    """The distinct values in no set order, and for each value its position among them."""
    if not isinstance(values, np.ndarray) or values.dtype.kind not in "biufSU":
        positions = {value: position for position, value in enumerate(dict.fromkeys(values))}
        return list(positions), np.fromiter(map(positions.__getitem__, values), np.intp, len(values))
    if values.dtype.kind == "i" and int(values.max()) - (low := int(values.min())) < _SMALL_RANGE:
        offsets = np.subtract(values, low, dtype=np.intp) if low else values.astype(np.intp, copy=False)
        present = np.bincount(offsets) > 0
        codes = offsets if present.all() else (np.cumsum(present) - 1)[offsets]
        return (np.flatnonzero(present) + low).tolist(), codes
    # Short texts compare faster as the integers that have the same bytes.
    keys = values.view(np.uint64) if values.dtype.kind in "SU" and values.itemsize == 8 else values
    known = _distinct(keys[:: len(keys) // _SAMPLE + 1])
    codes = np.searchsorted(known, keys)
    unseen = known.take(codes, mode="clip") != keys
    if unseen.any():
        known = _distinct(np.concatenate((known, keys[unseen])))
        codes = np.searchsorted(known, keys)
    return known.view(values.dtype).tolist(), codes


def _distinct(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, whose first call imports all of `numpy.ma`."""
    ordered = np.sort(values)
    return ordered.compress(np.concatenate(([True], ordered[1:] != ordered[:-1])))
