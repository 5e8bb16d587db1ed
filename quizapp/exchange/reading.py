"""Any file of cards, as entries that a deck can hold."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from quizapp.errors import UserError
from quizapp.exchange import yaml_cards
from quizapp.exchange.anki_notes import read_package
from quizapp.exchange.anki_package import is_package
from quizapp.exchange.card_lists import ListOptions, read_list
from quizapp.exchange.html_text import PLACEHOLDER
from quizapp.exchange.incoming import NO_ANSWER, Entry, Incoming, check_count
from quizapp.library.entries import MAX_TEXT
from quizapp.prose.counting import counted
from quizapp.study.shelf import Report

_PLAIN_KEYS = {"front", "back", "tags", "reverse"}


def read_cards(path: Path, options: ListOptions, report: Report) -> Incoming:
    is_yaml = path.suffix.lower() in yaml_cards.SUFFIXES
    if is_yaml or is_package(path):
        if replace(options, html=None, encoding=None) != ListOptions():
            raise UserError(f"{path} is not a list with columns, so options about columns do not apply.")
        if is_yaml:
            incoming = yaml_cards.read_yaml_cards(path, options.html, options.encoding, report)
        else:
            incoming = read_package(path, report)
    else:
        incoming = read_list(path, options, report)
    check_count(len(incoming.entries), path)
    _drop_unfit(incoming)
    if not incoming.entries:
        raise UserError(" ".join([f"{path} holds no cards that quizapp can use.", *incoming.left_out[:3]]))
    _count_gaps(incoming)
    return incoming


def _drop_unfit(incoming: Incoming) -> None:
    """Leaves out repeats, and what a deck cannot hold."""
    kept: list[Entry] = []
    ids: set[str] = set()
    seen: set[tuple[str, str]] = set()
    for entry in incoming.entries:
        if entry.id and entry.id.casefold() in ids:
            entry.id = f"{entry.id}-{len(kept)}" if entry.history else ""
        sides = entry.front, entry.back
        is_plain = entry.fields.keys() <= _PLAIN_KEYS
        is_small = len(sides[0]) + len(sides[1]) <= MAX_TEXT and len(str(entry.fields.get("tags", ""))) < 1000
        if is_plain and not entry.id and sides in seen:
            incoming.left_out.append(f"{entry.name} repeats an earlier card exactly.")
        elif not (is_plain and is_small) and (flaw := entry.flaw()):
            incoming.left_out.append(f"{entry.name}: {flaw}")
        else:
            kept.append(entry)
            ids.add(entry.id.casefold())
            seen.add(sides)
    incoming.entries = kept


def _count_gaps(incoming: Incoming) -> None:
    media: Counter[str] = Counter()
    for entry in incoming.entries:
        if "[" in (text := entry.front + entry.back):
            media.update(PLACEHOLDER.findall(text))
    if media:
        listed = " and ".join(counted(count, kind) for kind, count in sorted(media.items()))
        incoming.left_out.append(f"{listed}, with a placeholder such as [{min(media)}: name] on the card.")
    if blank := sum(entry.fields.get("back") == NO_ANSWER for entry in incoming.entries):
        incoming.remarks.append(f"Cards with an empty back, which show {NO_ANSWER}: {blank:,}.")
