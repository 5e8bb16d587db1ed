"""Importing as a user does, and the real Anki backend to make and read packages."""

import json

import pytest
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from support import run

from quizapp.library.deck import read_deck


class User:
    def __init__(self, folder, home):
        self.folder, self.home = folder, home

    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def imports(self, path, *options):
        """Everything that a successful import says."""
        result = run("import", str(path), *options)
        assert result.code == 0, result.err
        return result.out + result.err

    def is_refused(self, path, *options):
        before = self.files()
        result = run("import", str(path), *options)
        assert result.code == 1
        assert self.files() == before
        return result.err

    def files(self):
        return {
            path: path.read_bytes()
            for path in self.home.glob("*/*")
            if path.suffix in (".yaml", ".json", ".tmp")
        }

    @property
    def decks(self):
        return sorted(path.stem for path in self.home.glob("decks/*.yaml"))

    @property
    def deck(self):
        (path,) = self.home.glob("decks/*.yaml")
        return path

    def edit(self, old, new):
        text = self.deck.read_text(encoding="utf-8")
        assert old in text
        self.deck.write_text(text.replace(old, new), encoding="utf-8")

    @property
    def items(self):
        deck = read_deck(self.deck)
        assert deck.problems == []
        return deck.items

    @property
    def sides(self):
        return [(item.front, item.back) for item in self.items]

    @property
    def stats(self):
        return json.loads(run("stats", "--json").out)


class Anki:
    def __init__(self, folder):
        self.folder = folder
        self.col = Collection(str(folder / "collection.anki2"))

    def add(self, note_type, *fields, deck="Stats", tags=()):
        note = self.col.new_note(self.col.models.by_name(note_type))
        note.fields[: len(fields)] = fields
        note.tags = list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def note_type(self, name, fields, *templates):
        models = self.col.models
        model = models.new(name)
        for field in fields:
            models.add_field(model, models.new_field(field))
        for number, (front, back) in enumerate(templates):
            models.add_template(model, {**models.new_template(f"Card {number}"), "qfmt": front, "afmt": back})
        models.add(model)

    def answer(self, card, *ratings):
        for rating in ratings:
            card.load()
            card.start_timer()
            self.col.sched.answerCard(card, rating)

    def export(self, name="stats.apkg", legacy=False):
        options = ExportAnkiPackageOptions(with_scheduling=True, legacy=legacy)
        self.col.export_anki_package(out_path=str(self.folder / name), options=options, limit=None)
        return self.folder / name

    def load(self, path):
        options = ImportAnkiPackageOptions()
        return self.col.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(path), options=options)
        ).log

    @property
    def cards(self):
        return [self.col.get_card(key) for key in self.col.find_cards("", order="n.id, c.ord")]


@pytest.fixture
def user(tmp_path, home):
    return User(tmp_path / "files", home)


@pytest.fixture
def anki(tmp_path):
    (folder := tmp_path / "anki").mkdir()
    backend = Anki(folder)
    yield backend
    backend.col.close()
