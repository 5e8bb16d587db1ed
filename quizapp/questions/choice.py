"""Questions with options."""

import random

from quizapp.questions import entry
from quizapp.questions.entry import Fields, Flaw, Flaws, Place
from quizapp.questions.model import ChoicePart, Option

OPTION_KEYS = ("right", "wrong", "why")
MAX_OPTIONS = 9


def read_options(fields: Fields) -> list[Option]:
    flaws = Flaws()
    options: list[Option] = []
    for place in entry.each(fields, "options", MAX_OPTIONS):
        with flaws.at(*place):
            option = entry.mapping(*place, OPTION_KEYS)
            if ("right" in option) == ("wrong" in option):
                raise Flaw("An option has either 'right' or 'wrong', followed by its text.", place)
            text = entry.text(option, "right" if "right" in option else "wrong")
            if any(text == other.text for other in options):
                raise Flaw(f"The option '{text}' is repeated.", place)
            options.append(Option(text, "right" in option, entry.text(option, "why", "")))
    flaws.raise_any()
    if len(options) < 2 or not any(option.right for option in options):
        raise Flaw(
            "A choice needs at least two options, and a 'right' one among them.", Place(fields, "options")
        )
    return options


def choice_part(fields: Fields, rng: random.Random) -> ChoicePart:
    options = read_options(fields)
    rng.shuffle(options)
    reasons = tuple(option.why for option in options if option.right and option.why)
    return ChoicePart("", tuple(options), sum(option.right for option in options) > 1, solution=reasons)
