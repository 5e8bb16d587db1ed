"""A parsed formula. Operators are calls too, so there are only three kinds of node."""

from collections.abc import Iterator
from dataclasses import dataclass

from quizapp.errors import UserError


class FormulaError(UserError):
    """A formula that cannot be read or does not fit its values."""


class Undefined(FormulaError):
    """A formula that has no value here. The message says why."""


@dataclass(frozen=True, slots=True)
class Number:
    value: float


@dataclass(frozen=True, slots=True)
class Name:
    text: str


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple[Node, ...]


Node = Number | Name | Call


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first and from left to right."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Call):
            waiting.extend(reversed(node.arguments))


def names_in(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.text for part in walk(node) if isinstance(part, Name)))
