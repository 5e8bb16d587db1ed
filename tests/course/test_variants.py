"""The promises that hold for every variant of every built-in exercise."""

import re

import pytest
from course.built_in import ITEMS, ids
from support import rounds

from quizapp.formula.evaluate import as_value, evaluate
from quizapp.formula.numbers import fixed
from quizapp.formula.parse import parse_typed
from quizapp.formula.table import as_lines
from quizapp.formula.tree import FormulaError, names_in
from quizapp.metrics.registry import BOOK, check_given, sheet
from quizapp.questions.attempt import GIVEN_UP
from quizapp.questions.build import make_question, seeded
from quizapp.questions.marking import mark, mark_all
from quizapp.questions.model import LETTERS, ChoicePart, NumberPart

ONE_QUANTITY = """accuracy precision recall specificity npv fpr f1 fbeta mcc auc gini gini_weighted
sse mse rmse mae r2 r2_corr adj_r2""".split()  # noqa: SIM905
INTERVALS = [f"{kind}_interval" for kind in ("t", "z", "wald", "wilson")]
OTHER_QUANTITIES = [name for name in ids("exercise") if name in BOOK.routes and name not in ONE_QUANTITY]


def variants(name, count):
    rng = seeded(0, name)
    return [make_question(ITEMS[name], rng) for _ in range(count)]


@pytest.mark.parametrize("name", ids("exercise"))
def test_keys_earn_the_mark_and_known_mistakes_are_named_instead(name):
    for question in variants(name, rounds(20, 1000)):
        right = mark_all(question, [part.key for part in question.parts])
        assert all(verdict.right and not verdict.carried for verdict in right), question
        for index, part in enumerate(question.parts):
            if isinstance(part, ChoicePart):
                others = set(LETTERS[: len(part.options)]) - {part.key}
                assert not any(mark(question, letter, right[:index]).right for letter in others), question
                continue
            for mistake in part.mistakes:
                assert abs(mistake.value - part.answer) > 2 * part.tolerance
                for places in (part.places, part.places + 4) if part.tolerance else (4,):
                    verdict = mark(question, fixed(mistake.value, places), [GIVEN_UP] * index)
                    is_named = mistake.name in verdict.mistakes or verdict.mistakes == ("rounded too early",)
                    assert verdict.outcome == "wrong" and is_named, (question, mistake)


@pytest.mark.parametrize("name", ids("exercise"))
def test_a_calculator_agrees_with_every_line_of_a_solution(name):
    for question in variants(name, rounds(10, 300)):
        steps = [block.replace("\n   ", "") for block in question.solution if isinstance(block, str)]
        for step in steps:
            if not (found := re.search(r" = ([^=]+) = (−?[0-9]+\.?([0-9]*))(?: \(.*)?$", step)):
                continue
            try:
                tree = parse_typed(found[1].replace("log₂", "log2").replace("round up", "ceil"))
            except FormulaError:
                continue
            if not names_in(tree):
                printed = float(found[2].replace("−", "-"))
                assert evaluate(tree, None) == pytest.approx(printed, abs=0.5001 * 10 ** -len(found[3])), step


@pytest.mark.parametrize("name", ids("exercise"))
def test_variants_are_repeatable_varied_and_fit_a_terminal(name):
    drawn = variants(name, 20)
    assert drawn[:3] == variants(name, 3)
    assert len({(question.prompt, question.tables) for question in drawn}) >= 8
    for question in drawn:
        numbers = [part for part in question.parts if isinstance(part, NumberPart)]
        assert max(map(len, as_lines(question.tables)), default=0) <= 76
        assert all(len(line) <= 76 for part in numbers for line in as_lines(part.solution))
        assert question.back and "{" not in "".join(as_lines([question.prompt, *question.solution]))


@pytest.mark.parametrize("name", [*ONE_QUANTITY, *INTERVALS, *OTHER_QUANTITIES])
def test_the_given_values_reproduce_the_keys(name):
    kind = name.removesuffix("_interval")
    for question in variants(name, 10):
        assert [part.quantity for part in question.parts] == (
            [name] if kind == name else [f"{kind}_low", f"{kind}_high"]
        )
        assert question.given.keys() <= BOOK.routes.keys()
        check_given({key: as_value(value) for key, value in question.given.items()})
        for part in question.parts:
            assert sheet(**question.given).number(part.quantity) == part.answer
            assert len(part.mistakes) >= 2


@pytest.mark.parametrize("name", ["sample_size_mean", "sample_size_proportion"])
def test_a_sample_size_is_the_same_with_the_printed_z(name):
    assert not any(question.parts[0].also for question in variants(name, 200))


def test_no_decision_can_be_learned_by_its_letter():
    for name in ids("exercise"):
        if isinstance(variants(name, 1)[0].parts[-1], ChoicePart):
            keys = [question.parts[-1].key for question in variants(name, 60)]
            assert max(map(keys.count, keys)) <= 45, name
