"""YAML as text, lists and mappings that know their lines.

PyYAML's own loaders turn `No` into False and `1:10` into 70, let a repeated key win, and take
eight times as long. So this builds the tree from the parser's events.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from quizapp.files.bulk import no_collecting

MAX_DEPTH = 30
MAX_ITEMS = 300_000
MAX_COLLECTIONS = 1_000_000
MAX_DELIMITERS = 4_000_000
MAX_FAULTS = 10_000
MAX_ALIAS_GROWTH = 5_000_000
"""Characters that aliases may add to a file when they are written out."""

# Each value needs one of these, so counting them bounds the tree's size before it is built.
_DELIMITERS = ("\n", ",", ":", "[", "{", "- ", "? ")
_ESCAPE_FOR = {
    "\0": "0",
    "\a": "a",
    "\b": "b",
    "\t": "t",
    "\v": "v",
    "\f": "f",
    "\r": "r",
    "\x85": "N",
    "\u2028": "L",
    "\u2029": "P",
}
# `\n` is a real line break unless it spells a command such as \neq.
_EATEN_COMMAND = re.compile(
    r"[\0\a\b\v\f\x85\u2028\u2029][A-Za-z]*|[\r\t][a-z]+|\x1b[a-z]+|\n(?:eq|u|abla|ot|otin)\b"
)
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_QUOTE_IT = "Put the text in single quotes."
_TOO_MANY_ITEMS = f"A list or mapping can hold at most {MAX_ITEMS:,} items. Split it."


class Mapping(dict[str, Any]):
    __slots__ = ("line", "lines")
    line: int
    lines: dict[str, int]


class Sequence(list[Any]):
    __slots__ = ("line", "lines")
    line: int
    lines: list[int]


class Fault(NamedTuple):
    line: int
    message: str


class Unreadable(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(line, message)


def line_of(within: Any, key: str | int = "") -> int:
    """The line of a key or item, or else of the mapping or list itself."""
    try:
        return int(within.lines[key])
    except AttributeError, LookupError, TypeError:
        return int(getattr(within, "line", 1))


def check_fault_count(faults: list[Fault]) -> None:
    """Raise `Unreadable`, with the first of `faults`, if they exceed `MAX_FAULTS`."""
    if len(faults) > MAX_FAULTS:
        line, message = faults[0]
        raise Unreadable(line, f"{message} Reading stopped at the limit of {MAX_FAULTS:,} errors.")


def check_delimiter_count(text: str) -> None:
    """Raise `Unreadable` if `text` exceeds `MAX_DELIMITERS`."""
    if len(text) > MAX_DELIMITERS and sum(map(text.count, _DELIMITERS)) > MAX_DELIMITERS:
        raise Unreadable(
            1,
            f"A file can hold at most {MAX_DELIMITERS:,} delimiters "
            "(line breaks, commas, colons, dashes and opening brackets). Split it.",
        )


@no_collecting()
def read_yaml(
    text: str, progress: Callable[[float], None] | None = None, digest: Callable[[Mapping], Any] | None = None
) -> tuple[Any, list[Fault]]:
    """The document, and its faults that leave the rest readable. Raises `Unreadable` for the others.

    `digest` replaces each mapping in an outermost list as it is read, so that a large tree is never whole.
    """
    check_delimiter_count(text)
    text = _UNPRINTABLE.sub("\ufffd", text)
    try:
        builder = _Builder(text, progress, digest)
        return builder.document(), builder.faults
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise Unreadable(1, f"This is not valid YAML: {error}") from None


class _Builder:
    def __init__(
        self, text: str, progress: Callable[[float], None] | None, digest: Callable[[Mapping], Any] | None
    ) -> None:
        self.text = text
        self.digest = digest
        self.progress = progress
        self.next_event: Callable[[], Any] = yaml.CSafeLoader(text).get_event
        self.faults: list[Fault] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.growth = 0
        self.nodes = 0
        self.collection_count = 0

    def document(self) -> Any:
        documents = []
        while type(event := self.next_event()) is not yaml.StreamEndEvent:
            line = event.start_mark.line + 1
            if type(event) is yaml.DocumentStartEvent and (root := self.node(self.next_event(), 0)) != "":
                documents.append(root)
                if len(documents) > 1:
                    raise Unreadable(line, "'---' starts a second document, but a file holds one.")
        return documents[0] if documents else None

    def node(self, event: Any, depth: int) -> Any:
        kind, line, growth = type(event), event.start_mark.line + 1, self.growth
        self.nodes += 1
        if self.nodes % 20_000 == 0:
            self.checkpoint(event)
        if kind is yaml.AliasEvent:
            return self.alias(event.anchor, line)
        if depth > MAX_DEPTH:
            raise Unreadable(line, f"Lists and mappings can nest at most {MAX_DEPTH} deep.")
        value: Any
        if kind is yaml.ScalarEvent:
            value, end = event.value, event
            if event.style == '"':
                self.check_escapes(value, line)
            elif not event.style:
                self.check_comment(event, line)
        else:
            self.collection_count += 1
            if self.collection_count > MAX_COLLECTIONS:
                raise Unreadable(
                    line, f"A file can hold at most {MAX_COLLECTIONS:,} lists and mappings. Split it."
                )
            value, end = self.mapping(depth) if kind is yaml.MappingStartEvent else self.sequence(depth)
            value.line = line
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            self.faults.append(Fault(line, f"Text that starts with ! is read as a YAML tag. {_QUOTE_IT}"))
        if event.anchor:
            self.anchors[event.anchor] = (
                value,
                end.end_mark.index - event.start_mark.index + self.growth - growth,
            )
        return value

    def mapping(self, depth: int) -> tuple[Mapping, Any]:
        fields = Mapping()
        lines = fields.lines = {}
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            line = event.start_mark.line + 1
            if len(lines) == MAX_ITEMS:
                raise Unreadable(line, _TOO_MANY_ITEMS)
            key = event.value if type(event) is yaml.ScalarEvent else self.node(event, depth + 1)
            value = self.node(self.next_event(), depth + 1)
            if type(key) is not str:
                self.faults.append(Fault(line, f"Text that starts with {{ or [ is read as data. {_QUOTE_IT}"))
            elif key in lines:
                self.faults.append(Fault(line, f"The key '{key}' is repeated from line {lines[key]}."))
            elif key == "<<" and isinstance(value, Mapping):
                fields.update(value | fields)
            else:
                fields[key], lines[key] = value, line
        return fields, event

    def sequence(self, depth: int) -> tuple[Sequence, Any]:
        items = Sequence()
        items.lines = []
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            if len(items) == MAX_ITEMS:
                raise Unreadable(event.start_mark.line + 1, _TOO_MANY_ITEMS)
            items.lines.append(event.start_mark.line + 1)
            item = self.node(event, depth + 1)
            items.append(self.digest(item) if self.digest and depth < 2 and type(item) is Mapping else item)
        return items, event

    def alias(self, anchor: str, line: int) -> Any:
        if anchor not in self.anchors:
            raise Unreadable(line, f"Text that starts with * is read as a YAML alias. {_QUOTE_IT}")
        value, size = self.anchors[anchor]
        self.growth += size
        if self.growth > MAX_ALIAS_GROWTH:
            raise Unreadable(line, f"Aliases can add at most {MAX_ALIAS_GROWTH:,} characters to a file.")
        return value

    def check_escapes(self, value: str, line: int) -> None:
        if not value.isprintable() and (eaten := _EATEN_COMMAND.search(value)):
            command = "\\" + _ESCAPE_FOR.get(eaten[0][0], "n" if eaten[0][0] == "\n" else "e") + eaten[0][1:]
            message = f"In double quotes, YAML turns the start of {command} into a control character."
            self.faults.append(Fault(line, f"{message} Use single quotes."))

    def check_comment(self, event: Any, line: int) -> None:
        """Catches `the # of errors`. A remark is set off by two spaces, or starts a sentence."""
        end = event.end_mark.index
        if (
            self.text.startswith(" #", end)
            and event.value
            and _CUT_TEXT.search(event.value[-12:] + self.text[end : end + 6])
        ):
            self.faults.append(Fault(line, f"The text after '#' became a comment. {_QUOTE_IT}"))

    def checkpoint(self, event: Any) -> None:
        check_fault_count(self.faults)
        if self.progress:
            self.progress(event.start_mark.index / len(self.text))


_CUT_TEXT = re.compile(r" # of\b|\b(?:the|a|of|by|is|and) #|[=/+*(] #| #[0-9]")


def _explain(error: yaml.MarkedYAMLError, text: str) -> Unreadable:
    problem = error.problem or ""
    unclosed = (
        "end of stream" in problem or "flow" in (error.context or "") or "simple key" in (error.context or "")
    )
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    advice = {
        "unknown escape": "Double quotes give \\ a meaning. Use single quotes.",
        "hexdecimal": "Double quotes give \\ a meaning. Use single quotes.",
        "mapping values are not": f"Either text holds ': ' or a line is indented too far. {_QUOTE_IT}",
        "nesting depth": f"Lists and mappings can nest at most {MAX_DEPTH} deep.",
        "end of stream": "A quote that opens here is never closed.",
    }
    hint = next(
        (hint for symptom, hint in advice.items() if symptom in problem), "Check the indentation and quotes."
    )
    start = text[max(0, mark.index - mark.column) : mark.index + 1] if mark else ""
    if "\t" in start:
        hint = "Indent with spaces, not tabs."
    elif "block mapping" in (error.context or "") and re.search(r": +'.*'\w", start):
        hint = "Inside single quotes, write an apostrophe twice."
    elif not unclosed and "escape" not in problem and (sign := re.match(r"[ -]*\w+: +([{\[*&@`%>|])", start)):
        hint = f"Text that starts with {sign[1]} needs single quotes around all of it."
    return Unreadable(mark.line + 1 if mark else 1, f"This is not valid YAML ({problem}). {hint}")
