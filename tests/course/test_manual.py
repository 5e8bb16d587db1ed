"""The pages on exercises and metrics stay true to the code."""

import re
import textwrap

from course.built_in import ROOT

from quizapp.formula.functions import FUNCTIONS
from quizapp.library.entries import KEYS
from quizapp.metrics.registry import BOOK
from quizapp.questions.draws import DRAWS


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_tutorial_shows_its_example_deck():
    blocks = re.findall(r"```yaml\n(.*?)```", page("exercises.md"), re.DOTALL)
    assert "\n".join([blocks[0], *(textwrap.indent(block, "  ") for block in blocks[1:3])]) == page(
        "examples/tutorial.yaml"
    )


def test_every_key_draw_and_function_is_described():
    described = set(re.findall(r"`(\w+)", page("exercises.md")))
    assert {*KEYS["exercise"], *DRAWS, *filter(str.isidentifier, FUNCTIONS)} - described == {
        "negate",
        "list",
        "item",
    }


def test_every_quantity_with_mistakes_is_described_and_no_other_name():
    tables = "".join(re.findall(r"^\| `[^|]*", page("metrics.md").split("## Conventions")[0], re.MULTILINE))
    described = set(re.findall(r"`(\w+)`", tables))
    assert {
        name for name, routes in BOOK.routes.items() if any(route.mistakes for route in routes)
    } <= described
    assert described <= BOOK.routes.keys()
