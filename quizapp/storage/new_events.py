"""Select the events of a backup or an older file that would change the index."""

from collections.abc import Iterable

from quizapp.storage.database import Database
from quizapp.storage.events import Event


def select_new_events(db: Database, events: Iterable[Event]) -> list[Event]:
    card_sequences = dict(db.rows("SELECT id, sequence FROM histories"))
    exam_sequences = dict(db.rows("SELECT location, exam_sequence FROM decks"))
    rename_sequences = dict(db.rows("SELECT location, successor_sequence FROM decks"))
    clock_ids = set(db.column("SELECT clock_id FROM clock_corrections"))
    # By card, since two histories of one card store an event that they share only once.
    logged = set(db.stream("SELECT histories.id, log.id FROM histories JOIN log USING (card)"))

    def is_new(event: Event) -> bool:
        match event["type"]:
            case "card":
                return bool(event["sequence"] > card_sequences.get(event["history"], 0))
            case "exam":
                return bool(event["sequence"] > exam_sequences.get(event["deck"], 0))
            case "rename":
                return bool(event["sequence"] > rename_sequences.get(event["deck"], 0))
            case "clock":
                return event["clock_id"] not in clock_ids
            case "import":
                return any((event["history"], at) not in logged for at, _, _ in event["reviews"])
            case _:
                return (event["history"], event["id"]) not in logged

    return list(filter(is_new, events))
