"""Values printed by other people. published.json credits the source of each case."""

import json
from pathlib import Path

import pytest
from sklearn.metrics import confusion_matrix

from quizapp.formula.tree import Undefined
from quizapp.metrics.registry import sheet

CASES = json.loads(Path(__file__).with_name("published.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_published_values(case):
    given = {name: value for name, value in case["input"].items() if value is not None}
    prefix = given.pop("method", "") or given.pop("average", "")
    if prefix == "macro":
        given = {"matrix": confusion_matrix(given["actual"], given["predicted"])}
    worked = sheet(**given)
    for name, published in case["published"].items():
        ours = f"{prefix}_{name}" if prefix and name != "accuracy" else name
        if published is None:
            with pytest.raises(Undefined):
                worked[ours]
        else:
            assert worked.number(ours) == pytest.approx(published, abs=case["tolerance"][name]), name
