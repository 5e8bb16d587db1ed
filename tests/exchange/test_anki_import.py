import zipfile
from contextlib import closing

import pytest

from quizapp.exchange import anki_package
from quizapp.prose.markup import plain
from quizapp.study.collection import Collection
from quizapp.study.history import record_action


@pytest.fixture
def studied(anki):
    basic = anki.add("Basic", "Why <b>not</b>?", "a &lt; b<br><img src='x.png'>", tags=["why"])
    both = anki.add("Basic (and reversed card)", "Recall", "TP / P", deck="Stats::Rates")
    gaps = anki.add("Cloze", "{{c1::F1::score}} ignores {{c3::TN}}.", "So does recall.")
    anki.add("Basic (type in the answer)", "Random AUC?", "0.50")
    anki.answer(basic.cards()[0], 1, 3)
    anki.answer(both.cards()[1], 4)
    anki.answer(gaps.cards()[1], 4)
    anki.col.sched.suspend_cards([gaps.cards()[0].id])
    return anki


EXPECTED = [
    ("Why not?", "a < b\n[image: x.png]"),
    ("Recall", "TP / P"),
    ("TP / P", "Recall"),
    ("[score] ignores TN.", "F1 ignores TN.\n\nSo does recall."),
    ("F1 ignores [...].", "F1 ignores TN.\n\nSo does recall."),
    ("Random AUC?", "0.50"),
]


def shown(user):
    return [(plain(front), plain(back)) for front, back in user.sides]


def oldest_layout(path):
    with zipfile.ZipFile(path) as archive:
        data = archive.read("collection.anki21")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("collection.anki2", data)


@pytest.mark.parametrize("layout", ["anki21b", "anki21", "anki2"])
def test_every_layout_brings_cards_and_progress(user, studied, layout):
    package = studied.export(legacy=layout != "anki21b")
    if layout == "anki2":
        oldest_layout(package)
    before = user.stats
    said = user.imports(package)
    assert shown(user) == EXPECTED
    assert [item.tags for item in user.items[:2]] == [("why",), ("Rates",)]
    for fact in ("6 cards from 4 notes", "4 reviews of 3 cards", "Suspended in Anki: 1 card", "1 image"):
        assert fact in said
    assert user.stats["reviews"] == 4
    assert user.stats["new"] - before["new"] == 2


def test_a_text_export_gives_the_same_cards_and_updates_the_same_deck(user, studied):
    text = studied.folder / "notes.txt"
    studied.col.export_note_csv(
        out_path=str(text),
        limit=None,
        with_html=True,
        with_tags=True,
        with_deck=True,
        with_notetype=True,
        with_guid=True,
    )
    user.imports(text)
    assert shown(user) == EXPECTED
    assert "nothing changed" in user.imports(studied.export())
    assert user.stats["reviews"] == 4


def test_importing_again_updates_and_keeps_history(user, studied):
    user.imports(studied.export())
    before = user.stats
    note = studied.cards[0].note()
    note.fields[:] = ["Something else", "entirely"]
    studied.col.update_note(note)
    studied.answer(note.cards()[0], 3)
    assert "1 updated" in user.imports(studied.export("stats (1).apkg"))
    assert shown(user) == [("Something else", "entirely"), *EXPECTED[1:]]
    assert [user.stats[key] for key in ("cards", "new", "reviews")] == [before["cards"], before["new"], 5]


def test_a_note_whose_guid_follows_its_content_is_still_the_same_note(user, anki):
    note = anki.add("Basic", "Recall?", "TP / N")
    anki.answer(note.cards()[0], 4)
    user.imports(anki.export())
    name = user.items[0].id
    anki.col.remove_notes([note.id])
    anki.add("Basic", "Recall?", "TP / P")
    user.imports(anki.export())
    assert [(item.id, item.back) for item in user.items] == [(name, "TP / P")]
    assert user.stats["reviews"] == 1


def test_another_deck_with_the_same_file_name_stays_apart(user, anki):
    note = anki.add("Basic", "Recall?", "TP / P")
    user.imports(user.save("one/Statistics.apkg", anki.export().read_bytes()))
    anki.col.remove_notes([note.id])
    anki.add("Basic", "Mean?", "Moyenne")
    user.imports(user.save("two/Statistics.apkg", anki.export().read_bytes()))
    assert user.decks == ["Statistics", "Statistics-2"]


def test_custom_note_types_are_rendered_through_their_templates(user, anki):
    anki.note_type(
        "Metric",
        ["Id", "Name", "Formula", "Hint"],
        ("Define {{Name}}.{{#Hint}} ({{Hint}}){{/Hint}}", "{{FrontSide}}<hr id=answer>{{Formula}}"),
        ("<script>go()</script>Name {{text:Formula}}.{{^Hint}} No hint.{{/Hint}}", "It is <b>{{Name}}</b>."),
    )
    anki.add("Metric", "7", "recall", r"[$]\frac{TP}{TP+FN}[/$]", "")
    user.imports(anki.export())
    assert shown(user) == [("Define recall.", "TP/(TP+FN)"), ("Name TP/(TP+FN). No hint.", "It is recall.")]


def test_a_cloze_type_of_any_name(user, anki):
    model = anki.col.models.by_name("Cloze")
    anki.col.models.update_dict({**model, "name": "Lückentext+"})
    anki.add("Lückentext+", r"[$]R^2[/$] is at most {{c1::[$]\frac{2}{2}[/$]}}")
    user.imports(anki.export())
    assert shown(user) == [("R² is at most [...]", "R² is at most 2/2")]


def test_a_card_that_was_reset_starts_as_new(user, anki):
    card = anki.add("Basic", "Recall?", "TP / P").cards()[0]
    anki.answer(card, 4)
    anki.col.sched.schedule_cards_as_new([card.id])
    assert "before a card was reset: 1" in user.imports(anki.export())
    assert user.stats["reviews"] == 0


def test_a_download_that_was_cut_short(user, studied):
    assert "is damaged" in user.is_refused(user.save("cut.apkg", studied.export().read_bytes()[:-200]))


@pytest.mark.parametrize("legacy", [False, True])
def test_a_package_past_the_limit(user, studied, monkeypatch, legacy):
    monkeypatch.setattr(anki_package, "UNPACKED_LIMIT", 30_000)
    assert "unpacks to more than the limit" in user.is_refused(studied.export(legacy=legacy))


def test_a_card_that_the_user_let_back_in_is_not_suspended_again(user, studied, home):
    def suspended():
        with closing(Collection(home)) as collection:
            collection.refresh()
            return [card for card in collection.cards(["stats"]) if card.suspended]

    user.imports(studied.export())
    (card,) = suspended()
    with closing(Collection(home)) as collection:
        record_action(collection, card, "unsuspend")
    studied.col.sched.suspend_cards([studied.cards[-1].id])
    assert "Suspended in Anki: 1 card" in user.imports(studied.export())
    assert [card.item.front for card in suspended()] == ["Random AUC?"]
