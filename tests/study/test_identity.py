"""A card keeps its history, whatever happens to its file."""

import os
import random
import shutil
from pathlib import Path

import pytest
from support import numbered_cards, review, write_deck

from quizapp.study.search import Search

CARDS = [
    ("What does recall measure?", "The share of actual positives that are found"),
    ("Is accuracy safe on rare classes?", "No"),
    ("Is AUC a probability?", "Yes"),
]


def studied(collection, *whats):
    return {card.item.front for card in collection.cards(whats) if card.due}


@pytest.fixture
def deck(home, opened):
    path = write_deck(home, "mine", CARDS)
    review(opened(), "mine")
    return path


@pytest.mark.parametrize(
    "edited",
    [
        [("What does recall mesure?", CARDS[0][1]), *CARDS[1:]],
        [("Define sensitivity.", CARDS[0][1]), *CARDS[1:]],
        [(CARDS[0][0], "TP / (TP + FN)"), *CARDS[1:]],
        [("What does **recall** measure?", "The share of the actual positives that are found."), *CARDS[1:]],
        [CARDS[0], ("Is acuracy safe on rare classes?", "No"), ("Is the AUC a probability?", "Yes")],
        CARDS[::-1],
    ],
)
def test_edits_keep_history_and_ids(home, opened, deck, edited):
    ids = {card.item.id for card in opened().cards(["mine"])}
    write_deck(home, "mine", edited)
    assert studied(opened(), "mine") == {front for front, _ in edited}
    assert {card.item.id for card in opened().cards(["mine"])} == ids


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("What is 7 × 8?", "56"), ("What is 7 × 9?", "63")),
        (("Capital of France?", "Paris"), ("Capital of Spain?", "Madrid")),
        (("Question 1", "Answer 1"), ("Question 9", "Answer 9")),
        (("Is AUC a probability?", "Yes"), ("Can R² be negative?", "Yes")),
    ],
)
def test_a_different_card_starts_afresh(home, opened, old, new):
    write_deck(home, "mine", [old])
    review(opened(), "mine")
    write_deck(home, "mine", [new])
    assert studied(opened(), "mine") == set()


def test_an_id_carries_history_through_a_total_rewrite(home, opened):
    write_deck(home, "mine", "- {id: one, front: Old, back: Text}")
    review(opened(), "mine")
    write_deck(home, "mine", "- {id: one, front: Quite new, back: Throughout}")
    assert studied(opened(), "mine") == {"Quite new"}


def test_adding_an_id_keeps_history(home, opened, deck):
    deck.write_text(deck.read_text().replace("  - front: What", "  - id: named\n    front: What"))
    assert studied(opened(), "named") == {CARDS[0][0]}


def test_renaming_moving_and_editing_at_once(home, opened, deck):
    deck.unlink()
    write_deck(home, "term 2/renamed", [("What does recall mesure?", CARDS[0][1]), *CARDS[1:]])
    assert len(studied(opened(), "renamed")) == 3


def test_moving_a_card_between_decks_in_two_saves(home, opened, deck):
    write_deck(home, "other", CARDS[:1])
    assert studied(opened(), "other") == set()
    write_deck(home, "mine", CARDS[1:])
    assert studied(opened(), "other") == {CARDS[0][0]}


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("cards: [")])
def test_a_deck_that_comes_back(opened, deck, harm):
    text = deck.read_text()
    harm(deck)
    assert studied(opened()) == set()
    deck.write_text(text)
    assert len(studied(opened())) == 3


def test_a_deck_studied_by_path_and_then_moved_in(home, tmp_path, opened):
    outside = write_deck(tmp_path / "elsewhere", "loose", CARDS)
    review(opened(str(outside)), str(outside))
    assert studied(opened()) == set()
    shutil.move(outside, home / "decks")
    assert len(studied(opened())) == 3


def test_a_deck_studied_by_path_and_then_copied_in(home, tmp_path, opened):
    outside = str(write_deck(tmp_path / "elsewhere", "loose", CARDS))
    review(opened(outside), outside)
    shutil.copy(outside, home / "decks")
    assert len(studied(opened())) == len(studied(opened(outside), outside)) == 3


def test_typos_in_short_fronts(home, opened):
    write_deck(home, "mine", [("TRP", "Recall"), ("dgo", "chien"), ("auc", "Area")])
    review(opened(), "mine")
    write_deck(home, "mine", [("TPR", "Recall"), ("dog", "chien"), ("AUC", "Area")])
    assert studied(opened(), "mine") == {"TPR", "dog", "AUC"}


def test_renaming_while_rewriting_one_answer(home, opened, deck):
    deck.unlink()
    write_deck(home, "renamed", [(CARDS[0][0], "TP / (TP + FN)"), *CARDS[1:]])
    assert len(studied(opened(), "renamed")) == 3


def test_a_deck_with_the_same_fronts_takes_nothing_from_an_absent_one(home, opened):
    french = [("dog", "chien"), ("cat", "chat"), ("house", "maison")]
    path = write_deck(home, "french", french)
    review(opened(), "french")
    path.unlink()
    write_deck(home, "german", [("dog", "Hund"), ("cat", "Katze"), ("house", "Haus")])
    assert studied(opened(), "german") == set()
    write_deck(home, "french", french)
    assert len(studied(opened(), "french")) == 3


def test_a_spare_copy_takes_nothing_from_a_broken_deck(home, opened, deck):
    write_deck(home, "spare", CARDS)
    opened()
    deck.write_text(deck.read_text() + "  - front: [oops")
    opened()
    write_deck(home, "mine", CARDS)
    assert (len(studied(opened(), "mine")), studied(opened(), "spare")) == (3, set())


@pytest.mark.parametrize("studied_name", ["a", "b"])
@pytest.mark.parametrize("new_names", [{"a": "term/a", "b": "term/b"}, {"a": "z", "b": "y"}])
@pytest.mark.parametrize("is_index_deleted", [False, True])
def test_moving_two_identical_decks(home, opened, studied_name, new_names, is_index_deleted):
    paths = {name: write_deck(home, name, CARDS) for name in new_names}
    os.utime(paths["a"], (1e9, 1e9))
    review(collection := opened(), studied_name)
    for name, path in paths.items():
        (path.parent / "term").mkdir(exist_ok=True)
        path.rename(path.parent / f"{new_names[name]}.yaml")
    if is_index_deleted:
        if new_names["a"] == "z":  # only the index knows which file became which, until the next answer
            review(opened(), "what-a-confusion-matrix-is")
        collection.db.delete()
    counts = {name: len(studied(opened(), Path(new_name).name)) for name, new_name in new_names.items()}
    assert counts == {name: 3 if name == studied_name else 0 for name in new_names}


def test_an_identical_deck_returns_the_history_of_one_that_comes_back(home, opened, deck):
    write_deck(home, "spare", CARDS)
    opened()
    deck.unlink()
    assert len(studied(opened(), "spare")) == 3
    write_deck(home, "mine", CARDS)
    assert (len(studied(opened(), "mine")), studied(opened(), "spare")) == (3, set())


def test_a_conflict_copy_takes_no_edited_card_from_its_original(home, opened, deck):
    write_deck(home, "mine (conflicted copy)", CARDS)
    write_deck(home, "mine", [("What does recall mesure?", CARDS[0][1]), *CARDS[1:]])
    assert (len(studied(opened(), "mine")), studied(opened(), "mine (conflicted copy)")) == (3, set())


def test_a_deleted_card_leaves_no_history_to_a_similar_one(home, opened):
    cards = [("What does recall measure?", "A share"), ("What does recall measure", "A share")]
    write_deck(home, "mine", cards)
    review(opened(), "mine", count=1)
    write_deck(home, "mine", cards[1:])
    collection = opened()
    assert studied(collection, "mine") == set()
    review(collection, "what-a-confusion-matrix-is")
    collection.db.delete()
    assert studied(opened(), "mine") == set()


def test_a_long_cloze_is_stored_once_and_shown_whole(home, opened):
    text = " ".join(f"Sentence {n} has {{{{c{n}::gap{n}}}}}. {'Filler. ' * 50}" for n in range(1, 101))
    path = write_deck(home, "mine", f"- cloze: {text.strip()} Ending")
    collection = opened()
    stored = "SELECT total(length(front) + length(back)) FROM cards WHERE kind = 'cloze' AND side != ''"
    assert collection.db.value(stored) < 3 * path.stat().st_size
    (front,) = review(collection, "mine", count=1)
    assert "gap1." not in front and "gap2." in front and front.endswith("Ending")
    assert len(Search(collection, collection.select(["mine"])).find("ending")) == 1
    path.write_text(path.read_text().replace("Sentence 1 has", "Phrase 1 has"))
    assert [card.item.side for card in opened().cards(["mine"]) if card.due] == ["c1"]


def test_linked_folders_are_followed_once(home, tmp_path, opened):
    notes = write_deck(tmp_path / "notes", "linked", CARDS).parent
    (home / "decks").mkdir(parents=True)
    (home / "decks" / "notes").symlink_to(notes)
    (notes / "loop").symlink_to(home / "decks")
    assert len(list(opened().cards(["linked"]))) == 3


def test_the_data_folder_can_move(home, tmp_path, opened, deck):
    from quizapp.study.collection import Collection

    moved = Collection(shutil.copytree(home, tmp_path / "moved"))
    moved.refresh()
    assert len(studied(moved)) == 3
    moved.close()


def test_clozes_and_reverses_keep_their_own_histories(home, opened):
    text = "- cloze: '{{c1::Recall}} divides by the {{c2::actual}} postives'\n"
    text += "- {front: Hund, back: dog, reverse: true}\n"
    write_deck(home, "mine", text)
    review(opened(), "mine", count=2)
    before = {card.item.id: card.due for card in opened().cards(["mine"])}
    write_deck(home, "mine", text.replace("postives", "positives").replace("dog", "the dog"))
    assert {card.item.id: card.due for card in opened().cards(["mine"])} == before
    assert sorted(due is None for due in before.values()) == [False, False, True, True]


def test_twins_get_their_own_ids(home, opened):
    write_deck(home, "mine", [("Same", "Same")] * 3)
    assert len({card.item.id for card in opened().cards(["mine"])}) == 3


def test_find_and_replace_over_a_long_deck(home, opened):
    rng = random.Random(0)
    words = lambda: " ".join("".join(rng.choices("abcdefgh", k=6)) for _ in range(5))  # noqa: E731
    cards = [(f"colour {words()}", f"colour {words()}") for _ in range(200)]
    write_deck(home, "mine", cards)
    ids = [card.item.id for card in opened().cards(["mine"])]
    write_deck(home, "mine", [[side.replace("colour", "color") for side in card] for card in cards[::-1]])
    assert [card.item.id for card in opened().cards(["mine"])] == ids[::-1]


def test_the_users_file_is_never_rewritten(home, opened):
    path = write_deck(home, "mine", numbered_cards(3))
    before = path.read_bytes(), path.stat().st_mtime_ns
    review(opened(), "mine")
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


def test_a_deleted_duplicate_leaves_a_studied_copy_as_it_is(home, opened, deck):
    write_deck(home, "copy", CARDS)
    review(opened(), "copy", rating=4)
    expected = [card.due for card in opened().cards(["copy"])]
    deck.unlink()
    assert [card.due for card in opened().cards(["copy"])] == expected


def test_an_edit_follows_the_present_card_and_not_its_absent_original(home, opened, deck):
    write_deck(home, "copy", CARDS)
    opened()
    deck.unlink()
    opened()
    edited = ("What does recall mesure?", "The share of positives that are found")
    write_deck(home, "copy", [edited, *CARDS[1:]])
    assert len(studied(opened(), "copy")) == 3


def test_a_deck_studied_by_path_keeps_its_history_in_a_new_index(home, tmp_path, opened):
    outside = str(write_deck(tmp_path / "elsewhere", "loose", CARDS))
    write_deck(home, "other", CARDS)
    review(collection := opened(outside), outside)
    collection.db.delete()
    assert (studied(opened(), "other"), len(studied(opened(outside), outside))) == (set(), 3)
