"""`calc` and `generate`."""

import json

import pytest
from support import run


def calc(line, *more):
    result = run("calc", *line.split(), *more, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("Sensitivity TP=30 FN=20", 0.6),
        ("recall tp = 30, fn = 20", 0.6),
        ("adj_r2 r2=0.8 n=30 k=4", 0.768),
        ("auc actual=1,0,1 score=0.9,0.2,0.1", 0.5),
        ("mae actual=1,5;2 predicted=1;2", 0.25),
        ("mae actual=[-2, 1] predicted=[2, 2]", 2.5),
        ("gini_weighted children=6,2/3,3", 3 / 7),
        ("z_high mean=10 sd=2 n=4 level=95%", 11.959964),
    ],
)
def test_values(line, value):
    assert calc(line)["value"] == pytest.approx(value)


@pytest.mark.parametrize(
    ("answer", "verdict", "mistakes"),
    [
        ("80%", "right", []),
        ("0.667", "wrong", ["took recall for precision", "swapped the matrix's axes"]),
        ("80", "retry", []),
    ],
)
def test_marking(answer, verdict, mistakes):
    result = calc("precision tp=40 fp=10 fn=20 tn=33", "--answer", answer)
    assert (result["verdict"], result["mistakes"]) == (verdict, mistakes)


def test_undefined_is_said_with_its_reason():
    assert calc("precision tp=0 fp=0")["value"] is None
    assert "undefined: " in run("calc", "precision", "tp=0", "fp=0").out
    verdicts = [calc("precision tp=0 fp=0", "--answer", text)["verdict"] for text in ("0", "Undefined", "?")]
    assert verdicts == ["wrong", "right", "retry"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("recal tp=1", "Did you mean 'recall'?"),
        ("f1 tp=3", "also needs fp=… fn=…"),
        ("t_low mean=3", "also needs sd=… n=… level=…"),
        ("recall 30 20", "name=value"),
        ("recall tp=1 tp=2", "given twice"),
        ("recall tp=-1 fn=2", "whole number of at least 0"),
        ("recall tp=many fn=2", "tp=many"),
        ("mse actual=1,2 predicted=1", "differ in length"),
        ("mse actual= predicted=", "actual="),
        ("gini_weighted children=1,2/3", "same number"),
    ],
)
def test_bad_input(line, cause):
    result = run("calc", *line.split())
    assert (result.code, cause in result.err) == (1, True), result.err


@pytest.mark.parametrize(
    "name", ["recall", "fbeta", "auc", "gini_weighted", "adj_r2", "t_interval", "wilson_interval"]
)
def test_calc_reproduces_what_generate_prints(name):
    def written(value):
        if not isinstance(value, list):
            return str(value)
        return ("/" if isinstance(value[0], list) else ",").join(map(written, value))

    printed = run("generate", name, "--count", 5, "--seed", 1, "--json").out
    assert printed == run("generate", name, "--count", 5, "--seed", 1, "--json").out
    assert printed != run("generate", name, "--count", 5, "--seed", 2, "--json").out
    for variant in json.loads(printed):
        assert set(variant) == {"id", "prompt", "given", "parts", "solution"}
        given = " ".join(f"{key}={written(value)}" for key, value in variant["given"].items())
        for part in variant["parts"]:
            assert calc(f"{part['quantity']} {given}")["value"] == pytest.approx(part["answer"])
