"""Challenges, remarks and exercises' own numbers, through the moves that a front end makes."""

import random
import re

import pytest
from numpy.random import default_rng
from support import rounds

from quizapp.lab import NAMES, lab_fits
from quizapp.lab.bench import Bench
from quizapp.lab.catalogue import TOPICS
from quizapp.lab.own import lab_for
from quizapp.library.deck import read_deck
from quizapp.library.locations import BUILT_IN, deck_files
from quizapp.plots.table import as_table
from quizapp.plots.terminal import draw
from quizapp.questions.build import make_question
from quizapp.questions.model import NumberPart, Question

LINE = 76
"""What an 80-column terminal leaves for a remark."""
CHALLENGES = [
    (name, number) for name, topic in TOPICS.items() for number in range(1, len(topic.challenges) + 1)
]


def challenged(name, number, seed=0):
    bench = Bench(name, default_rng(seed))
    bench.number = number - 1
    bench.next_challenge()
    return bench


def wander(bench, rng, moves):
    for _ in range(moves):
        bench.select(rng.choice([0, 0, 1]))
        bench.move(rng.choice([-100, -7, -1, -1, 1, 1, 7, 100]))
        yield bench.view()


def exercise(quantity, answer, **given):
    return Question("own", "", parts=(NumberPart("", quantity, answer, 3, 0.001),), given=given)


@pytest.mark.parametrize(("name", "number"), CHALLENGES)
def test_every_challenge_starts_unsolved_and_can_be_solved_with_the_arrows(name, number):
    for seed in range(rounds(2, 60)):
        bench = challenged(name, number, seed)
        challenge, verdicts = bench.challenge, []
        for _ in wander(bench, random.Random(seed), 4):
            bench.check()
            verdicts.append(bench.verdict())
        assert not challenge.mark(challenge.start).right
        solution = challenge.solution(bench.settings)
        for _ in challenge.free:
            values = bench.lab.control(bench.selected).values
            bench.move(values.index(solution[bench.selected]) - values.index(bench.settings[bench.selected]))
            bench.select(1)
        bench.check()
        assert bench.verdict().startswith("✓ Right.")
        assert bench.solved == {number}
        assert max([challenge.task, challenge.lesson, bench.verdict(), *verdicts], key=len)[LINE:] == ""


def test_a_miss_says_how_far_off_it_was():
    bench = challenged("threshold", 1)
    bound = bench.challenge.need.bound
    actual, score = bench.lab.cases(bench.settings)
    best = max(step / 100 for step in range(100) if (score[actual == 1] >= step / 100).mean() >= bound - 5e-4)

    def attempt(steps):
        threshold = round(best + steps / 100, 2)
        bench.set("threshold", threshold)
        bench.check()
        gap = re.search(r"(?:: |best is )([\d.]+)", bench.verdict())
        return (
            (score[actual == 1] >= threshold).mean(),
            (score[actual == 0] < threshold).mean(),
            gap and float(gap[1]),
        )

    best_specificity = attempt(0)[1]
    assert bench.is_settled
    recall, _, gap = attempt(2)
    assert gap == pytest.approx(bound - recall, abs=1e-3)
    _, specificity, gap = attempt(-3)
    assert gap == pytest.approx(best_specificity - specificity, abs=1.1e-3)
    assert bench.verdict().endswith("3 steps away.")


def test_a_revealed_solution_earns_nothing_and_exploring_resumes():
    bench = Bench("threshold", default_rng(0))
    bench.move(7)
    bench.next_challenge()
    bench.set("separation", 4.0)
    assert bench.settings == bench.challenge.start
    bench.reveal()
    bench.check()
    assert bench.verdict().startswith("Solution:")
    assert not bench.solved
    bench.explore()
    assert bench.settings["threshold"] == 0.57


def test_an_open_challenge_plots_only_the_cuts_tried():
    bench = challenged("split", 1)
    bench.move(1)
    assert [row[0] for row in as_table(bench.view().plots[1][0]).rows] == ["5.5", "6.5"]
    bench.reveal()
    assert len(as_table(bench.view().plots[1][0]).rows) == 19


@pytest.mark.parametrize("name", NAMES)
def test_remarks_fit_one_line_and_agree_with_the_figures(name):
    bench, checked = Bench(name, default_rng(2)), 0
    labels = {
        "The margin": "mean margin",
        "the weighted Gini": "weighted",
        "the weighted entropy": "weighted",
    }
    claim = r"(The margin|the weighted \w+|test R²|R²|AUC|precision) (rose|fell) by ([\d.]*\d)"
    before = {reading.label: reading.text for reading in bench.readings()}
    settings = bench.settings
    for view in wander(bench, random.Random(2), rounds(100, 5000)):
        assert view.observation[LINE:] == ""
        now = {reading.label: reading.text.replace("−", "-") for reading in bench.readings()}
        for label, way, size in re.findall(claim, view.observation) if bench.settings != settings else ():
            difference = float(now[labels.get(label, label)]) - float(before[labels.get(label, label)])
            assert difference == pytest.approx(float(size) * (1 if way == "rose" else -1))
            checked += 1
        before, settings = now, bench.settings
    assert checked


def test_undefined_is_said_with_its_reason():
    bench = Bench("threshold", default_rng(0))
    bench.move(100)
    assert {reading.label: reading.text for reading in bench.readings()}["precision"] == "undefined"
    assert bench.view().observation.startswith("Nothing is flagged")


def test_the_courses_exercises_open_on_their_own_answers():
    names = {"gini_weighted": "weighted", "gini": "parent", "gini_gain": "gain", "information_gain": "gain"}
    items = [
        item for path in deck_files(BUILT_IN) for item in read_deck(path).items if item.kind == "exercise"
    ]
    opened, compared = set(), 0
    for question in filter(lab_fits, (make_question(item, random.Random(5)) for item in items)):
        lab = lab_for(question, default_rng(0))
        opened.add(lab.name)
        figures = lab.figures(lab.start)
        for part in question.parts:
            quantity = getattr(part, "quantity", "")
            if (name := names.get(quantity, quantity)) in figures:
                assert figures[name] == pytest.approx(part.answer, abs=5.01e-4), question.id
                compared += 1
        bench = Bench(lab.name, default_rng(0), lab)
        for view in wander(bench, random.Random(0), rounds(3, 100)):
            assert (view.observation[LINE:], lab.invitation[LINE:]) == ("", "")
    assert opened == set(NAMES)
    assert compared > 10


@pytest.mark.parametrize(
    "question",
    [
        exercise("auc", 0.5, actual=[1, 0], score=[0.3, 0.3]),
        exercise("auc", 1, actual=[1, 0], score=[-5, -900], threshold=7),
        exercise("mae", 0, actual=[4, 4], predicted=[4, 4]),
        exercise("mae", 0, actual=[1e-9, 3e-9], predicted=[2e-9, 0]),
        exercise("mae", 1e8, actual=[1e8, 3e8, 5e8], predicted=[2e8] * 2 + [4e8]),
        exercise("gini_weighted", 0, children=[[1, 0], [1, 0]]),
        exercise("gini_weighted", 0.5, children=[[99, 99], [1, 1]]),
        exercise("precision", 0.009, prevalence=0.001, recall=0.9, specificity=0.9),
        exercise("recall", 0, tp=0, fp=0, fn=1, tn=1),
        exercise("wald_margin", 0, successes=5e8, n=1e9, level=0.95),
        exercise("z_margin", 1.386, mean=-3, sd=1, n=2, level=0.95),
    ],
)
def test_odd_numbers_still_make_a_lab(question):
    lab = lab_for(question, default_rng(0))
    bench = Bench(lab.name, default_rng(0), lab)
    for view in wander(bench, random.Random(1), rounds(12, 300)):
        assert all(len(draw(plot, 47, 9)) == 9 and as_table(plot).rows for row in view.plots for plot in row)
        assert "nan" not in str([view.observation, view.working, bench.readings()])


@pytest.mark.parametrize(
    "question",
    [
        Question("card", "front", "back"),
        exercise("adj_r2", 0.768, r2=0.8, n=30, k=4),
        exercise("gini", 0.667, counts=[3, 3, 3]),
        exercise("recall", 0.5, tp=5, fn=5),
        exercise("precision", 0.001, prevalence=0.0001, recall=0.95, specificity=0.9),
        exercise("recall", 0.5, tp=10**7, fp=1, fn=10**7, tn=1),
        exercise("recall", 0.9, tp=5, fp=1, fn=5, tn=1),
        exercise("t_margin", 0, mean=5, sd=0, n=9, level=0.95),
    ],
)
def test_no_lab_is_offered_where_none_fits(question):
    assert not lab_fits(question)
