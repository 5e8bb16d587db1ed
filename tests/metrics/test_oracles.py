import numpy as np
import pytest
from metrics.oracles import ORACLES
from support import rounds

from quizapp.formula.parse import parse_use
from quizapp.formula.table import as_lines
from quizapp.formula.working import Working
from quizapp.metrics.registry import BOOK, sheet


@pytest.mark.parametrize("oracle", ORACLES)
def test_quantities_agree_with_their_oracles(oracle):
    for seed in range(rounds(12, 300)):
        for given, expected in oracle(np.random.default_rng(seed)):
            worked = sheet(**given)
            for name, value in expected.items():
                assert np.shape(worked[name]) == np.shape(value), name
                np.testing.assert_allclose(worked[name], value, 1e-9, 1e-9, err_msg=f"{name}, seed {seed}")


def test_every_route_to_every_quantity_has_an_oracle_and_a_working():
    checked = set()
    for oracle in ORACLES:
        for given, expected in oracle(np.random.default_rng(0)):
            worked = sheet(**given)
            for name in expected.keys() - given.keys():
                assert as_lines(Working(worked, 3).to(name)), name
                is_use = parse_use(BOOK[name].formula)
                checked.add((name, BOOK[name].formula if is_use else worked.rule(name).quantity.formula))
    routes = {(name, route.formula) for name in BOOK.routes for route in BOOK.routes[name] if route.formula}
    assert routes - checked == set()
