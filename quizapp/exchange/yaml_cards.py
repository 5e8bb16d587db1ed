"""Cards from YAML or JSON: our own decks, other tools' decks, and bare `term: meaning` mappings."""

import re
from pathlib import Path
from typing import Any

from quizapp.errors import UserError, did_you_mean
from quizapp.exchange.columns import role_of
from quizapp.exchange.html_text import deck_text
from quizapp.exchange.incoming import Entry, Incoming, check_count, flashcard, lasting_id, split_tags
from quizapp.files.tables import column_key
from quizapp.files.text import read_text
from quizapp.library.deck import FORMAT
from quizapp.library.yaml_tree import Unreadable, line_of, read_yaml
from quizapp.prose.markup import excerpt
from quizapp.study.shelf import Report

SUFFIXES = (".yaml", ".yml", ".json", ".jsonl")
_LISTS = re.compile("(flash)?cards|questions|notes|deck|(sub)?decks|children|items|entries|terms|list")
_FENCED = re.compile(r"\A```\w*\n(.*\n)```\s*\Z", re.DOTALL)  # as copied from a web page or a chat
_TITLES = ("title", "name", "deckname", "deck", "topic", "category")
_ONLY_OURS = {"options", "number", "formula", "ask"}
_SETTINGS = {"type", "model", "notetype", "modelname", "created", "updated", "deckid", "notemodeluuid"}
_RULE = re.compile(r"\n+---+\n+")  # Mochi keeps both sides in one text, with this between them.


def read_yaml_cards(path: Path, html: bool | None, encoding: str | None, report: Report) -> Incoming:
    text = _FENCED.sub(r"\n\1", read_text(path, encoding=encoding))
    if path.suffix.lower() == ".jsonl":
        text = re.sub(r"(?m)^(?=\S)", "- ", text)
    try:
        root, faults = read_yaml(text, lambda share: report("Reading cards", int(100 * share), 100))
    except Unreadable as error:
        raise UserError(f"{path}, line {error.fault.line}: {error}") from None
    if isinstance(root, dict) and "cards" in root and str(version := root.get("format", "")).isdecimal():
        if version != str(FORMAT):
            raise UserError(f"{path} is a deck in format {version}. Upgrade quizapp to read it.")
        html = bool(html)
    del text
    reader = _Reader(html, path)
    reader.incoming.remarks += [f"Check line {line}: {message}" for line, message in faults]
    reader.read(root, [], 1, top=True)
    return reader.incoming


class _Reader:
    def __init__(self, html: bool | None, path: Path) -> None:
        self.path = path
        self.html = html
        self.incoming = Incoming()

    def read(self, node: Any, tags: list[str], line: int, top: bool = False) -> None:
        if isinstance(node, list):
            if not top and len(node) == 2 and all(isinstance(side, str) for side in node):
                self.add(node[0], node[1], tags, line)
            else:
                alike = _are_records(node)
                for place, item in enumerate(node):
                    if alike and not _inner_lists(item):
                        self.card(item, tags, line_of(node, place))
                    else:
                        self.read(item, tags, line_of(node, place))
        elif not isinstance(node, dict):
            if node:
                self.incoming.left_out.append(f"Line {line} is not a card: {excerpt(node)}.")
        elif lists := _inner_lists(node):
            self.deck(node, lists, tags, top)
        elif _is_card(node, top):
            self.card(node, tags, line)
        else:
            self.terms(node, tags)

    def deck(self, node: dict[str, Any], lists: list[str], tags: list[str], top: bool) -> None:
        about = {column_key(key): value for key, value in node.items() if key not in lists}
        title = _title(node)
        if top:
            self.incoming.title = title
            self.incoming.description = self.text(about.get("description", ""))
        tags = [*tags, *([] if top else title.split("::")), *_tags(about.get("tags", ""))]
        for key in lists:
            self.read(node[key], tags, line_of(node, key), top and isinstance(node[key], dict))

    def terms(self, node: dict[str, Any], tags: list[str]) -> None:
        """Each key is a term, or else names a group of cards, or one card."""
        has_records = any(map(_are_records, node.values()))
        for key, value in node.items():
            line = line_of(node, key)
            if has_records and isinstance(value, str):
                self.incoming.left_out.append(f"Line {line} is not a card: {excerpt(f'{key}: {value}')}.")
            elif isinstance(value, dict) and _inner_lists(value):
                self.read(value, tags if _title(value) else [*tags, key], line)
            elif isinstance(value, dict) and _is_card(value):
                self.card(value, tags, line)
            elif isinstance(value, dict) and "back" in map(role_of, value):
                self.card({"front": key, **value}, tags, line)
            elif _holds_cards(value):
                self.read(value, [*tags, key], line)
            else:
                self.add(key, value, tags, line)

    def card(self, node: dict[str, Any], tags: list[str], line: int) -> None:
        if isinstance(inner := node.get("fields"), list):
            node = {"front": inner[:1], "back": "\n".join(filter(None, map(self.text, inner[1:]))), **node}
            del node["fields"]
        elif isinstance(inner, dict):
            node = {**dict(zip(("front", "back"), inner.values(), strict=False)), **node}
            node |= dict(list(inner.items())[2:])
            del node["fields"]
        if not _ONLY_OURS.isdisjoint(node) and self.own_kind(node, tags):
            return
        found: dict[str, Any] = {}
        extras = {}
        for key, value in node.items():
            role = role_of(key)
            if role in ("tags", "group"):
                tags = [*tags, *(_tags(value) if role == "tags" else self.text(value).split("::"))]
            elif role and role not in found:
                found[role] = value
            elif value and column_key(key) not in _SETTINGS:
                extras[key] = self.text(value)
        if "front" in found and "back" not in found:
            self.incoming.remarks += [
                f"Line {line} has no answer, so '{excerpt(key)}' went on the back.{guess}"
                for key in list(extras)[:1]
                if (guess := did_you_mean(key, ("back", "answer", "definition")))
            ]
        if "front" not in found:
            found = _sides_among(extras, "back" in found) | found
        front = "\n".join(filter(None, [self.text(found.get("front")), self.text(found.get("options"))]))
        back = "\n".join(filter(None, [self.text(found.get("back")), *map(": ".join, extras.items())]))
        reverse = str(found.get("reverse")).lower() in ("true", "yes", "on", "1")
        reverse |= "revers" in str(node.get("type")).lower()
        self.keep(lasting_id(str(found.get("id", ""))), front, back, tags, line, reverse)

    def own_kind(self, node: dict[str, Any], tags: list[str]) -> bool:
        """Takes a choice, number, formula or exercise as it stands, if it is sound."""
        entry = Entry(str(node.get("id", "")), {key: node[key] for key in node if key != "id"})
        if entry.flaw():
            return False
        if tags:
            entry.fields["tags"] = list(dict.fromkeys([*tags, *_tags(node.get("tags", ""))]))
        self.incoming.entries.append(entry)
        return True

    def add(self, front: str, back: Any, tags: list[str], line: int) -> None:
        self.keep("", self.text(front), self.text(back), tags, line, False)

    def keep(self, entry_id: str, front: str, back: str, tags: list[str], line: int, reverse: bool) -> None:
        check_count(len(self.incoming.entries) + len(self.incoming.left_out), self.path)
        fields = flashcard(front, back, tags, reverse)
        if front and (back or "cloze" in fields):
            self.incoming.entries.append(Entry(entry_id, fields))
        else:
            lacks = "answer" if front else "question"
            self.incoming.left_out.append(f"Line {line} has no {lacks}: {excerpt(front or back)}.")

    def text(self, value: Any) -> str:
        if isinstance(value, dict):
            return "\n".join(f"{key}: {self.text(item)}" for key, item in value.items())
        if isinstance(value, list):
            return "\n".join(f"{'• ' * (len(value) > 1)}{self.text(item)}" for item in value)
        return deck_text(value or "", self.html)


def _sides_among(extras: dict[str, str], has_back: bool) -> dict[str, str]:
    """Takes the sides out of keys that we do not know: one text that holds both, or else the first two."""
    for text in extras.values():
        if len(sides := _RULE.split(text, 1)) == 2:
            extras.clear()
            return {"front": sides[0], "back": sides[1]}
    keys = list(extras)[: 2 - has_back]
    return {side: extras.pop(key) for side, key in zip(("front", "back"), keys, strict=False)}


def _title(node: dict[str, Any]) -> str:
    about = {column_key(key): value for key, value in node.items() if isinstance(value, str)}
    return next((about[key] for key in _TITLES if key in about), "")


def _inner_lists(node: dict[str, Any]) -> list[str]:
    return [key for key, value in node.items() if _holds_cards(value) and _LISTS.fullmatch(column_key(key))]


def _are_records(value: Any) -> bool:
    """Whether this is a list of mappings that share a key, so that keys are fields and not terms."""
    if not isinstance(value, list) or not value or not all(isinstance(item, dict) for item in value):
        return False
    if len(value) == 1:
        return _is_card(value[0])
    shared = set(value[0]).intersection(*value[1:])
    return bool(shared) and any(len(item) > 1 for item in value) and not any(map(_has_groups, value))


def _has_groups(node: dict[str, Any]) -> bool:
    return not _is_card(node) and any(map(_holds_cards, node.values()))


def _holds_cards(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and not all(isinstance(v, str) for v in value))


def _is_card(node: dict[str, Any], top: bool = False) -> bool:
    """A vocabulary may well define `word` and `answer`, so in a long mapping they are only terms."""
    if isinstance(node.get("fields"), dict | list):
        return True
    if _RULE.search(str(node.get("content") or node.get("~:content") or "")):
        return True
    if "{{c" in str(node.get("text", "")):
        return True
    roles = [role_of(key) for key in node]
    if top or len(node) > 12:
        return "front" in roles and "back" in roles and len(node) < 4
    return "front" in roles


def _tags(value: Any) -> list[str]:
    return split_tags(value) if isinstance(value, str) else [tag for tag in value if isinstance(tag, str)]
