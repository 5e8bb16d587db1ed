"""What the columns of a card list, or the keys of a YAML card, are usually called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from quizapp.errors import UserError
from quizapp.files.tables import Row, column_key

OWN_COLUMNS = ("front", "back", "tags", "reverse", "deck", "id")  # of the lists that we export

# Within a role, an earlier name wins. Every name is written as `column_key` gives it.
_NAMES = {
    "front": "front question cloze term prompt word q frontside side1 sidea questions terms words recto "
    "vorderseite frage begriff pregunta término anverso terme domanda pergunta вопрос 问题 問題",
    "back": "back answer definition meaning translation backside side2 sideb answers definitions response "
    "correct solution a verso rückseite antwort respuesta definición reverso réponse définition risposta "
    "resposta ответ 答案",
    "tags": "tags tag labels keywords",
    "group": "deck deckname subdeck topic subtopic category subject chapter section unit lesson module "
    "theme level",
    "id": "id guid uuid no nr number index cardid noteid",
    "reverse": "reverse reversed",
    "options": "options choices",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_RANK = {name: rank for rank, name in enumerate(_ROLES)}
# These head a column of questions or of answers, but could as well be a card's own text.
_WEAK_NAMES = (
    "english spanish french german italian portuguese dutch russian chinese japanese korean arabic hindi "
    "latin greek polish swedish turkish español français deutsch kanji pinyin text extra backextra phrase "
    "concept expression vocabulary description explanation example notes country capital name acronym "
    "abbreviation metric formula symbol"
)
_WEAKER = frozenset(_WEAK_NAMES.split())
_QUALIFIERS = re.compile(r"^(?:card|correct|the|your|flashcard)|(?:text|html|content|body|ofcard)$")
_OPTION = re.compile(r"(?:option|choice)([a-h1-8])|([a-h])")


@dataclass
class Columns:
    """Positions in a row, by what they hold. `labels` names the others, which are added to the back."""

    front: int = 0
    back: int = 1
    roles: dict[int, str] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)


def role_of(name: str) -> str:
    """The role of a column with this name, or nothing."""
    return "id" if name == "#" else _ROLES.get(_key(name), "")


def option_label(name: str) -> str:
    """`B` for a column of a multiple-choice list named `Option B` or just `b`, and otherwise nothing."""
    found = _OPTION.fullmatch(column_key(name[:40]))
    return (found[1] or found[2]).upper() if found else ""


def _key(name: str) -> str:
    key = column_key(name[:40].partition("(")[0])
    return key if key in _ROLES else _QUALIFIERS.sub("", key)


def find_header(top: Sequence[Row], named: Sequence[str]) -> Row | None:
    """The row that names the columns, if one does. `named` are names that the user gave."""
    if wanted := {column_key(name) for name in named if not name.isdecimal()}:
        found = (row for row in top if wanted <= set(map(column_key, row.cells)))
        return next(found, next(iter(top), None))
    wide = [row for row in top if row.width > 1]
    for row in wide[:5]:
        keys = {_key(cell): role_of(cell) for cell in row.cells if cell}
        # Below the first row, words that merely could be names are a card.
        if {"front", "back"} <= set(keys.values()) and (row is wide[0] or {"q", "a"}.isdisjoint(keys)):
            return row
    if not wide:
        return None
    cells = [cell for cell in wide[0].cells if cell]
    known = [cell for cell in cells if role_of(cell) or column_key(cell) in _WEAKER]
    return wide[0] if len(known) > 1 and len({_key(cell) or cell for cell in known}) > 1 else None


def choose_columns(
    names: Sequence[str], front: str | None, back: str | None, known: dict[int, str]
) -> Columns:
    """Add to the `known` roles. `front` and `back` are the user's choices: a name or a number."""
    roles = {place: role for place, name in enumerate(names) if (role := role_of(name))} | known
    options = [place for place, name in enumerate(names) if option_label(name)]
    if 1 < len(options) <= len(names) - 2:
        roles |= dict.fromkeys(options, "options")
    sides = {side: _position(choice, names) for side, choice in (("front", front), ("back", back)) if choice}
    if len(set(sides.values())) < len(sides):
        raise UserError("--front and --back name the same column.")
    for side in ("front", "back"):
        fitting = [place for place, role in roles.items() if role == side and place not in sides.values()]
        if side not in sides and fitting:
            sides[side] = min(fitting, key=lambda place: _RANK[_key(names[place])])
    roles = {place: role for place, role in roles.items() if role not in ("front", "back")}
    for side in ("front", "back"):
        free = [place for place in range(len(names)) if place not in sides.values()]
        # An unnamed first column is usually a row number, and "Topic" may be all there is to ask.
        free.sort(key=lambda place: (roles.get(place, "group") != "group", not names[place], place in roles))
        usable = free and roles.get(free[0], "group") == "group"
        sides.setdefault(side, free[0] if usable else len(names) + (side == "back"))
    roles = {place: role for place, role in roles.items() if place not in sides.values()}
    return Columns(sides["front"], sides["back"], roles, list(names))


def _position(choice: str, names: Sequence[str]) -> int:
    if not (places := Row(0, list(names)).places(choice)):
        listed = ", ".join(f"{number} {name[:30]!r}" for number, name in enumerate(names[:30], 1))
        raise UserError(f"There is no column {choice!r}. The columns are: {listed}.")
    return places[0]
