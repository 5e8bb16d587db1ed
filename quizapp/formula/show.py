"""A tree as a textbook would print it on one line."""

from collections.abc import Callable

from quizapp.formula.numbers import short
from quizapp.formula.tree import Call, Name, Node, Number

_OPERATORS = {
    "or": ("or", 1),
    "and": ("and", 2),
    "<": ("<", 4),
    "<=": ("≤", 4),
    ">": (">", 4),
    ">=": ("≥", 4),
    "==": ("=", 4),
    "!=": ("≠", 4),
    "+": ("+", 5),
    "-": ("−", 5),
    "*": ("×", 6),
    "/": ("/", 6),
}
_NEGATIVE, _PREFIXED, _POWER, _ATOM = 6, 7, 8, 9
_PREFIXES = {"sqrt": "√", "sum": "Σ"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TITLES = {"log2": "log₂", "log10": "log₁₀", "len": "count", "list": "", "ceil": "round up"}


def show(node: Node, symbol: Callable[[str], str] = str) -> str:
    def within(node: Node, tightness: int) -> str:
        text, own = printed(node)
        return text if own >= tightness else f"({text})"

    def printed(node: Node) -> tuple[str, int]:
        """The text, and how tightly it holds together."""
        match node:
            case Number(value):
                return short(value), _NEGATIVE if value < 0 else _ATOM
            case Name(text):
                text = symbol(text)
                if text.startswith("−"):
                    return text, _NEGATIVE
                return text, _PREFIXED if " " in text or text.endswith("²") else _ATOM
            case Call(function, (left, right)) if function in _OPERATORS:
                sign, tightness = _OPERATORS[function]
                second = within(right, tightness + 1)
                second = f"({second})" if second.startswith("−") and tightness > 4 else second
                return f"{within(left, tightness)} {sign} {second}", tightness
            case Call("^", (base, exponent)):
                power = "²" if exponent == Number(2) else f"^{within(exponent, _ATOM)}"
                return within(base, _ATOM) + power, _POWER
            case Call("negate", (value,)):
                return "−" + within(value, _PREFIXED), _NEGATIVE
            case Call(function, (value,)) if function in _PREFIXES:
                return _PREFIXES[function] + within(value, _POWER if function == "sum" else _ATOM), _PREFIXED
            case Call("abs", (value,)):
                return f"|{printed(value)[0]}|", _ATOM
            case Call("item", (values, Number(position))):
                return within(values, _ATOM) + short(position).translate(SUBSCRIPTS), _ATOM
            case Call("item", (values, position)):
                return f"{within(values, _ATOM)}[{printed(position)[0]}]", _ATOM
            case Call("plog2p", (p,)):
                return printed(Call("*", (p, Call("log2", (p,)))))
            case Call("binary", (labels,)):
                return printed(labels)
        listed = ", ".join(printed(argument)[0] for argument in node.arguments)
        return f"{_TITLES.get(node.function, node.function)}({listed})", _ATOM

    return printed(node)[0]
