"""What an exercise asks, part by part: a quantity, or a decision between options."""

from dataclasses import dataclass

from quizapp.errors import UserError
from quizapp.formula.plan import Book
from quizapp.formula.quantity import Mistake
from quizapp.questions import entry
from quizapp.questions.choice import MAX_OPTIONS
from quizapp.questions.entry import Fields, Flaw, Flaws, Place
from quizapp.questions.number import read_mistakes

PART_KEYS = ("quantity", "prompt", "places", "mistakes", "ignore")
DECISION_KEYS = ("prompt", "options")
OUTCOME_KEYS = ("text", "when", "why")
MAX_PARTS = 12


@dataclass(frozen=True)
class Ask:
    quantity: str
    prompt: str
    places: int
    mistakes: list[tuple[Mistake, Place]]
    ignore: frozenset[str]
    place: Place


@dataclass(frozen=True)
class Outcome:
    text: str
    when: str
    why: str
    place: Place


@dataclass(frozen=True)
class Decision:
    prompt: str
    options: list[Outcome]
    place: Place


def read_asks(fields: Fields, book: Book) -> list[Ask | Decision]:
    """The exercise's own `mistakes` belong to its last quantity; its `places` and `ignore` to all."""
    flaws = Flaws()
    asks: list[Ask | Decision] = []
    places = entry.each(fields, "ask", MAX_PARTS)
    for place in places:
        with flaws.at(*place):
            part = place.within[place.key]
            if isinstance(part, dict) and "options" in part:
                asks.append(_decision(entry.mapping(*place, DECISION_KEYS), place))
            else:
                asks.append(_quantity(fields, place, book, alone=len(places) == 1))
    flaws.raise_any()
    quantities = [ask for ask in asks if isinstance(ask, Ask)]
    if not asks:
        raise UserError("'ask' is missing: name the quantity to work out.")
    if len({ask.quantity for ask in quantities}) < len(quantities):
        raise UserError("A quantity is asked for twice.")
    if mistakes := read_mistakes(fields):
        if not quantities:
            raise Flaw("A decision has no 'mistakes': give each option a 'why'.", Place(fields, "mistakes"))
        quantities[-1].mistakes.extend(mistakes)
    return asks


def _quantity(fields: Fields, place: Place, book: Book, alone: bool) -> Ask:
    part = entry.mapping(*place, PART_KEYS) if isinstance(place.within[place.key], dict) else {}
    written = entry.text(part, "quantity") if part else entry.text(*place)
    name = book.canonical(written)
    if not name.isidentifier():
        raise UserError(f"'{written}' is not a name. Give the formula a name under 'let', and ask for that.")
    quantity = book[name] if name in book.routes else None
    is_count = quantity is not None and quantity.domain.whole
    already_asked = alone and "?" in entry.text(fields, "prompt", "")
    return Ask(
        quantity=name,
        prompt=entry.text(part, "prompt", "" if already_asked or not quantity else _find(quantity.title)),
        places=entry.decimal_places(part, 0 if is_count else entry.decimal_places(fields, 3)),
        mistakes=read_mistakes(part),
        ignore=frozenset(
            entry.text(*item) for owner in (fields, part) for item in entry.each(owner, "ignore")
        ),
        place=place,
    )


def _find(title: str) -> str:
    is_noun = len(title) > 2 and title[:2].islower() and not title.startswith("the ")
    return f"Find the {title}." if is_noun else f"Find {title}."


def _decision(part: Fields, place: Place) -> Decision:
    options = []
    for item in entry.each(part, "options", MAX_OPTIONS):
        option = entry.mapping(*item, OUTCOME_KEYS)
        options.append(
            Outcome(
                entry.text(option, "text"), entry.text(option, "when"), entry.text(option, "why", ""), item
            )
        )
    if len(options) < 2:
        raise UserError("A decision needs at least two options.")
    return Decision(entry.text(part, "prompt", ""), options, place)
