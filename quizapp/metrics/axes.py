"""The mistake of reading a confusion matrix with its axes swapped, which changes inputs, not a formula."""

import numpy as np

from quizapp.formula.sheet import Sheet

SWAPPED_AXES = "swapped the matrix's axes"
SWAPPED_AXES_STEP = "matrix"
SWAPPED_AXES_FEEDBACK = (
    "This matches the matrix read with its axes swapped, so that FP and FN change places: "
    "check which axis is actual and which is predicted."
)


def swap_axes(sheet: Sheet) -> Sheet | None:
    """The sheet of someone who makes that mistake. None if no matrix is given."""
    if "matrix" in sheet.plan.given:
        return sheet.swapped({"matrix": np.transpose(sheet["matrix"])})
    if {"fp", "fn"} <= sheet.plan.given:
        return sheet.swapped({"fp": sheet["fn"], "fn": sheet["fp"]})
    return None
