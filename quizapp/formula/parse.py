"""Text to tree. Python never sees a formula, so a deck or an answer cannot run code."""

import math
import re
from collections.abc import Callable, Collection
from functools import lru_cache

from quizapp.errors import did_you_mean
from quizapp.formula.functions import FUNCTIONS
from quizapp.formula.tree import Call, FormulaError, Name, Node, Number

MAX_LENGTH = 500
MAX_NESTING = 40

_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | {"²": "^2 ", "³": "^3 ", "≤": "<=", "≥": ">=", "≠": "!="}
)
_NAME = r"[^\W\d]\w*"
_TOKEN = re.compile(rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|{_NAME}|\*\*|[<>=!]=|\S")
_SPARE_SPACE = re.compile(r"(?<=[\w.]) (?![\w.])|(?<![\w.]) (?=[\w.])")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_BINDING_POWER = (
    {"or": 1, "and": 2} | dict.fromkeys(_COMPARISONS, 4) | {"+": 5, "-": 5, "*": 6, "/": 6, "^": 8}
)
_KEYWORDS = ("and", "or", "not")


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    """A formula as an author writes it. Names ignore case."""
    return _Parser(_tokens(text), typed=False).formula()


def parse_typed(text: str, names: Collection[str] = ()) -> Node:
    """A formula as a learner types it: any brackets group, and `2PR` is 2 × P × R."""
    tokens: list[str] = []
    for token in _tokens(text.translate(str.maketrans("[]{}", "()()"))):
        tokens += _split(token, names) if token.isidentifier() else [token]
    return _Parser(tokens, typed=True, names=names).formula()


def rename(text: str, new_name: Callable[[str], str]) -> str:
    """The same formula with other names."""
    tokens = _tokens(text)
    spaced = " ".join(
        new_name(token) if token.isidentifier() and token not in _KEYWORDS and following != "(" else token
        for token, following in zip(tokens, [*tokens[1:], ""], strict=True)
    )
    return _SPARE_SPACE.sub("", spaced)  # so that it stays within MAX_LENGTH


def parse_use(text: str) -> tuple[str, dict[str, str]] | None:
    """The name and inputs of `gini(counts=left)`, which works a quantity on other inputs."""
    use = re.fullmatch(rf"\s*({_NAME})\s*\(\s*({_NAME}\s*=[^=].*)\)\s*", text.lower(), re.DOTALL)
    if not use:
        return None
    pieces = re.split(rf"(?:^|,)\s*({_NAME})\s*=(?!=)", use[2])
    return use[1], dict(zip(pieces[1::2], pieces[2::2], strict=True))


def _tokens(text: str) -> list[str]:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"A formula can be at most {MAX_LENGTH} characters long.")
    tokens = _TOKEN.findall(text.lower().translate(_SPELLINGS))
    return ["^" if token == "**" else token for token in tokens]


def _split(word: str, names: Collection[str]) -> list[str]:
    """A run of names and digits, such as `pr` or `tpxtn`, as separate tokens."""
    if word in names or word in FUNCTIONS:
        return [word]
    pieces = "|".join(map(re.escape, sorted({*names, "sqrt", "x"}, key=len, reverse=True)))
    found: list[str] = re.findall(rf"{pieces}|(?<=x)[0-9]+", word)
    if "".join(found) != word:
        return [word]
    return ["*" if piece == "x" and piece not in names else piece for piece in found]


class _Parser:
    def __init__(self, tokens: list[str], typed: bool, names: Collection[str] = ()) -> None:
        self.tokens = ["", *reversed(tokens)]
        self.typed = typed
        self.names = names
        self.nesting = 0

    def formula(self) -> Node:
        node = self.expression()
        if self.tokens[-1]:
            raise self.unexpected()
        return node

    def expression(self, power: int = 0) -> Node:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise FormulaError(f"A formula can nest at most {MAX_NESTING} deep.")
        left = self.operand()
        compared: Node | None = None
        while True:
            token = self.tokens[-1]
            implied = token in ("(", "√") or (token.isidentifier() and token not in _KEYWORDS)
            operator = "*" if implied else token
            binding = _BINDING_POWER.get(operator, 0)
            if binding <= power:
                self.nesting -= 1
                return left
            if not implied:
                self.tokens.pop()
            right = self.expression(binding - 1 if operator == "^" else binding)
            if compared and operator in _COMPARISONS:  # 1 < x < 5
                left = Call("and", (left, Call(operator, (compared, right))))
            else:
                left = Call(operator, (left, right))
            compared = right if operator in _COMPARISONS else None

    def operand(self) -> Node:
        if self.take("-"):
            return Call("negate", (self.expression(7),))
        if self.take("+"):
            return self.expression(7)
        if self.take("√"):
            return Call("sqrt", (self.expression(7),))
        if self.take("not"):
            return Call("not", (self.expression(3),))
        node = self.atom()
        while self.take("["):
            node = Call("item", (node, *self.sequence("]", exactly=1)))
        return Call("/", (node, Number(100.0))) if self.take("%") else node

    def atom(self) -> Node:
        if self.take("("):
            return self.sequence(")", exactly=1)[0]
        if self.take("|"):
            return Call("abs", self.sequence("|", exactly=1))
        if self.take("["):
            return Call("list", self.sequence("]"))
        token = self.tokens[-1]
        if re.match(r"\.?[0-9]", token):
            if math.isinf(float(token)):
                raise FormulaError("That number is too large.")
            return Number(float(self.tokens.pop()))
        if not token.isidentifier() or token in _KEYWORDS:
            raise self.unexpected()
        self.tokens.pop()
        if self.typed and (token in self.names or token not in FUNCTIONS or token == "list"):
            return Name(token)
        if self.take("("):
            return self.call(token)
        return Call(token, (self.expression(7),)) if self.typed and token == "sqrt" else Name(token)

    def call(self, name: str) -> Node:
        if name not in FUNCTIONS:
            hint = " Write ln, log10 or log2." if name == "log" else did_you_mean(name, FUNCTIONS)
            raise FormulaError(f"There is no function called '{name}'.{hint or ' To multiply, write *.'}")
        arguments = self.sequence(")")
        if len(arguments) not in FUNCTIONS[name].takes:
            raise FormulaError(f"'{name}' does not take {len(arguments)} values.")
        return Call(name, arguments)

    def sequence(self, closer: str, exactly: int | None = None) -> tuple[Node, ...]:
        items = [self.expression()]
        while len(items) != exactly and self.take(","):
            items.append(self.expression())
        if not self.take(closer):
            raise self.unexpected() if self.tokens[-1] else FormulaError(f"A '{closer}' is missing.")
        return tuple(items)

    def take(self, token: str) -> bool:
        found = self.tokens[-1] == token
        if found:
            self.tokens.pop()
        return found

    def unexpected(self) -> FormulaError:
        token = self.tokens[-1]
        if token == "=" and not self.typed:
            return FormulaError("'=' cannot stand there. To compare two values, write '=='.")
        return FormulaError(f"{token!r} cannot stand there." if token else "The formula ends too soon.")
