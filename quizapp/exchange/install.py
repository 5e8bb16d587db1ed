"""Putting cards into the user's folder, as a new deck or as an update of one."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from quizapp.errors import UserError
from quizapp.exchange.deck_source import DeckSource, new_deck
from quizapp.exchange.destination import choose_deck
from quizapp.exchange.incoming import ANKI_ID, Incoming, PastReview, intern_fields
from quizapp.exchange.merge import Merge, merge
from quizapp.exchange.records import Record, read_records, records_folder
from quizapp.files.atomic import write_atomic
from quizapp.files.text import check_text_size, read_text
from quizapp.library.yaml_tree import Unreadable, check_delimiter_count


@dataclass(frozen=True)
class Plan:
    """An import that is worked out, with nothing written yet."""

    deck: Path
    is_new: bool
    merge: Merge
    files: dict[Path, bytes]
    history: dict[str, tuple[list[PastReview], bool]]
    """By card id: its reviews, and whether the file is the first to have it suspended."""
    backup: Path | None
    """Where the deck's previous text is saved, if the import replaces or removes any."""

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Writes the files, and puts back what was there if that or the block fails."""
        before: dict[Path, bytes | None] = {}
        try:
            for path, data in self.files.items():
                old = path.read_bytes() if path.exists() else None
                write_atomic(path, data)
                before[path] = old
            yield
        except BaseException:
            for path, old in reversed(before.items()):
                path.unlink(missing_ok=True) if old is None else write_atomic(path, old)
            raise


def plan_import(
    home: Path, source: Path, incoming: Incoming, name: str | None, force: bool, prune: bool
) -> Plan:
    records = read_records(home)
    record = choose_deck(home, source, name, incoming, records)
    if not name:
        _leave_out_known(incoming, [other for other in records if other is not record])
    is_new = not record.deck.exists()
    files: dict[Path, bytes] = {}
    backup = None
    if is_new:
        result = Merge(added=incoming.entries, present=incoming.entries, base=incoming.entries)
        text = new_deck(incoming, source.name)
        if not name and (previous := next((other for other in records if other.is_from(source)), None)):
            incoming.remarks.append(
                f"The deck '{previous.deck.stem}' came from this path, but its cards are different. "
                f"To update it instead, add --name {shlex.quote(previous.deck.stem)}."
            )
    else:
        for entry in incoming.entries:
            entry.fields = intern_fields(entry.fields)
        deck = DeckSource(read_text(record.deck), record.deck)
        result = merge(record.entries, deck.entries, incoming.entries, force)
        removed = result.gone if prune else []
        differs = result.changed or removed or result.added
        text = deck.edited(result.changed, removed, result.added) if differs else ""
        del deck
        if result.changed or removed:
            backup = _choose_backup_path(home, record.deck)
            files[backup] = record.deck.read_bytes()
    data = _encode_deck(text, source)
    del text
    suspended = set(record.suspended)
    history = {
        entry.id + card.suffix: (card.reviews, card.suspended and entry.id + card.suffix not in suspended)
        for entry in result.present
        for card in entry.history
    }
    record.suspended += [card for card, (_, is_suspended) in history.items() if is_suspended]
    record.source, record.entries = str(source.resolve()), result.base
    # The record goes last. If it never follows, importing again finds the deck already up to date.
    if data:
        files[record.deck] = data
    files[record.file] = record.text(home).encode()
    return Plan(record.deck, is_new, result, files, history, backup)


def _encode_deck(text: str, source: Path) -> bytes:
    """Raise `UserError` rather than write a deck that is too large to be read again."""
    name = f"The deck that {source} would make"
    try:
        check_delimiter_count(text)
    except Unreadable as error:
        raise UserError(f"{name} is too large. {error}") from None
    check_text_size(data := text.encode(), name)
    return data


def _choose_backup_path(home: Path, deck: Path) -> Path:
    directory = records_folder(home) / "replaced"
    paths = (directory / f"{deck.stem}-{date.today()}-{number}.yaml" for number in count(1))
    return next(path for path in paths if not path.exists())


def _leave_out_known(incoming: Incoming, others: Sequence[Record]) -> None:
    """Anki notes that came in earlier, as part of another deck."""
    for other in others:
        known = {entry.id for entry in other.entries if entry.id.startswith(ANKI_ID)}
        fresh = [entry for entry in incoming.entries if entry.id not in known]
        if fresh and len(fresh) < len(incoming.entries):
            known_count = len(incoming.entries) - len(fresh)
            incoming.left_out.append(f"Notes that the deck '{other.deck.stem}' already has: {known_count:,}.")
            incoming.entries = fresh
