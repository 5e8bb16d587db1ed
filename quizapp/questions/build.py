"""From a scheduled item to a question."""

import json
import random
from dataclasses import replace

from quizapp.questions.entry import Fields
from quizapp.questions.model import Item, Kind, Part, Question
lazy from quizapp.prose.cloze import render_sides


def make_question(item: Item, rng: random.Random) -> Question:
    """A fresh question. The same state of `rng` gives the same one."""
    if item.kind == "cloze":
        entry = json.loads(item.source)
        return Question(
            item.id, *render_sides(entry["cloze"], entry["back"], int(item.side.removeprefix("c")))
        )
    if not item.is_marked:
        return Question(item.id, item.front, item.back)
    if item.kind == "exercise":
        from quizapp.questions.variants import load_exercise, variant

        return replace(variant(load_exercise(item.source), rng), id=item.id)
    fields = json.loads(item.source)
    return Question(item.id, item.front, fields.get("back", ""), (stated_part(item.kind, fields, rng),))


def stated_part(kind: Kind, fields: Fields, rng: random.Random) -> Part:
    """The one part of a choice, number or formula entry. Imports wait, as only the last two need NumPy."""
    if kind == "choice":
        from quizapp.questions.choice import choice_part

        return choice_part(fields, rng)
    if kind == "number":
        from quizapp.questions.number import fixed_number_part

        return fixed_number_part(fields)
    from quizapp.questions.typed_formula import formula_part

    return formula_part(fields)


def seeded(seed: object, *purpose: object) -> random.Random:
    """A generator of its own for each use of a seed, the same on every machine."""
    return random.Random(random.getrandbits(128) if seed is None else "/".join(map(str, (seed, *purpose))))
