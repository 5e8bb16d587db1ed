import shutil
from pathlib import Path

import pytest
from support import run, stats, write_deck

FIRST = "front,back,tags\nWhat is recal?,TP / P,rates\nWhat is precision?,TP / PP,rates\nBest AUC?,1,\n"


@pytest.fixture
def again(user):
    """Imports the list, and gives a function that imports it again after a change."""
    user.imports(user.save("cards.csv", FIRST))
    return lambda old="", new="", *options: user.imports(
        user.save("cards.csv", FIRST.replace(old, new)), *options
    )


def test_the_same_file_changes_nothing(user, again):
    before = user.deck.read_bytes()
    assert "nothing changed" in again()
    assert "nothing changed" in user.imports(user.save("Downloads/cards (1).csv", FIRST))
    assert user.deck.read_bytes() == before


@pytest.mark.parametrize(
    "edit", ["What is recal?,TP / (TP + FN)", "What is the recall?,TP / P", "What is recall?,TP / P."]
)
def test_an_edited_row_updates_its_card_and_keeps_its_history(user, again, edit):
    run("review", "cards", "--plain", keys="\n4\n" * 3)
    before = user.stats
    assert before["reviews"] == 3
    assert "1 updated" in again("What is recal?,TP / P", edit)
    assert user.sides == [tuple(edit.split(",")), ("What is precision?", "TP / PP"), ("Best AUC?", "1")]
    assert user.stats == before


def test_a_reworded_question_is_known_by_its_answer(user, again):
    again("What is recal?", "Define sensitivity.")
    assert [front for front, _ in user.sides] == ["Define sensitivity.", "What is precision?", "Best AUC?"]


def test_the_users_edits_cards_and_comments_survive(user, again):
    user.edit("back: TP / P\n", "back: Found over all  # my words\n")
    user.edit(
        "back: TP / PP\n    tags: [rates]\n",
        "back: TP / PP  # check\n    tags: [rates, hard]\n\n  # Curves\n",
    )
    user.edit("back: '1'\n", "back: '1'\n  - {question: Mine, answer: too}\ndescription: For the exam\n")
    said = again("TP / PP,rates\n", "Right alarms,rates ppv\nWorst AUC?,0,\n")
    assert "1 added, 1 updated" in said
    assert [back for _, back in user.sides] == ["Found over all", "Right alarms", "1", "too", "0"]
    assert user.items[1].tags == ("rates", "hard", "ppv")
    for kept in ("# my words", "# check", "# Curves", "{question: Mine, answer: too}", "For the exam"):
        assert kept in user.deck.read_text()


def test_where_both_changed_the_user_wins_until_forced(user, again):
    user.edit("back: '1'", "back: One")
    for _ in range(2):
        assert "your version was kept" in again("AUC?,1", "AUC?,1.0")
        assert user.sides[2] == ("Best AUC?", "One")
    again("AUC?,1", "AUC?,1.0", "--force")
    assert user.sides[2] == ("Best AUC?", "1.0")


def test_a_deleted_card_stays_deleted_until_forced(user, again):
    user.edit("  - front: Best AUC?\n    back: '1'\n", "")
    for _ in range(2):
        assert "1 card that you deleted" in again()
        assert len(user.sides) == 2
    again("", "", "--force")
    assert len(user.sides) == 3


def test_only_prune_removes_cards_and_never_edited_ones(user, again):
    user.edit("back: '1'", "back: One")
    rows = "What is precision?,TP / PP,rates\nBest AUC?,1,\n"
    assert "Add --prune" in again(rows, "")
    assert len(user.sides) == 3
    assert "1 removed" in again(rows, "", "--prune")
    assert user.sides == [("What is recal?", "TP / P"), ("Best AUC?", "One")]


def test_a_dry_run_writes_nothing(user, again):
    before = user.files()
    assert "1 updated" in again("AUC?,1", "AUC?,1.0", "--dry-run")
    assert user.files() == before


def test_a_renamed_deck_is_found(user, again):
    user.deck.rename(user.deck.with_name("exam.yaml"))
    again("AUC?,1", "AUC?,1.0")
    assert (user.decks, user.sides[2][1]) == (["exam"], "1.0")


def test_a_deleted_deck_comes_back_whole(user, again):
    user.deck.unlink()
    assert "New deck" in again()
    assert "nothing changed" in again()
    assert len(user.sides) == 3


def test_without_its_record_a_deck_is_neither_doubled_nor_overwritten(user, again, home):
    shutil.rmtree(home / "imports")
    user.edit("back: '1'", "back: One")
    assert "your version was kept" in again()
    assert [back for _, back in user.sides] == ["TP / P", "TP / PP", "One"]


def test_todays_record_is_still_read(user, again, home):
    (record,) = home.glob("imports/*.json")
    shutil.copy(Path(__file__).with_name("record_format_1.json"), record)
    assert "1 updated" in again("AUC?,1", "AUC?,1.0")


def test_an_unrelated_deck_of_the_same_name_is_left_alone(user, home):
    own = write_deck(home, "Cards", "- front: Mine\n  back: alone\n")
    user.imports(user.save("cards.csv", FIRST))
    assert user.decks == ["Cards", "cards-2"]
    assert own.read_text() == "- front: Mine\n  back: alone\n"


def test_lists_that_share_only_their_questions_stay_apart(user):
    user.imports(user.save("french/words.csv", "cat,chat\ndog,chien\n"))
    user.imports(user.save("spanish/words.csv", "cat,gato\ndog,perro\n"))
    assert user.decks == ["words", "words-2"]


def test_a_broken_deck_is_not_touched(user, again):
    user.edit("back: '1'", "back: '1")
    assert "cannot be updated: line" in user.is_refused(user.folder / "cards.csv")


def test_a_layout_that_cannot_be_edited_safely_is_not_touched(user, again):
    user.deck.write_text("cards: [{front: 'Best AUC?', back: '1'}, {front: Mine, back: too}]\n")
    assert "lines of their own" in user.is_refused(user.save("cards.csv", FIRST.replace("?,1", "?,1.0")))


def test_new_capitals_update_cards(user):
    user.imports(user.save("short.csv", "tpr,recall\nppv,precision\ntnr,specificity\n"))
    user.imports(user.save("short.csv", "TPR,recall\nPPV,precision\nTNR,specificity\n"))
    assert [front for front, _ in user.sides] == ["TPR", "PPV", "TNR"]


def test_history_survives_an_edit_to_each_side_from_each_side(user):
    user.imports(user.save("words.csv", "uno,one\ndos,two\n"))
    run("review", "words", "--plain", keys="\n4\n" * 2)
    before = user.stats
    user.deck.write_text(user.deck.read_text().replace("uno", "el uno"))
    user.imports(user.save("words.csv", "uno,one!\ndos,two\n"))
    assert (user.sides[0], user.stats) == (("el uno", "one!"), before)


@pytest.mark.parametrize("name", ["all.csv", "cards.apkg"])
def test_our_own_export_leaves_its_source_deck_alone(user, again, tmp_path, name):
    deck, before = user.deck, user.deck.read_bytes()
    assert run("export", "cards", "-o", tmp_path / name).code == 0
    assert "New deck" in user.imports(tmp_path / name)
    assert "nothing changed" in user.imports(tmp_path / name)
    assert "nothing changed" in again()
    assert deck.read_bytes() == before


def test_a_misspelt_key_is_pointed_out(user):
    assert "Did you mean 'back'?" in user.imports(
        user.save("half.yaml", "- {front: a, back: b}\n- {front: c, bakc: d}")
    )


FRENCH = "dog\tle chien\ncat\tle chat\nhouse\tla maison\ntaxi\tTaxi\n"
GERMAN = "dog\tder Hund\ncat\tdie Katze\nhouse\tdas Haus\ntaxi\tTaxi\n"


@pytest.mark.parametrize("other", [GERMAN, "Best AUC?\t1\nWorst AUC?\t0\n"])
@pytest.mark.parametrize(
    ("options", "decks"), [(["--name", "french"], ["export", "french"]), ([], ["export", "export-2"])]
)
def test_another_list_at_the_same_path_is_a_new_deck(user, other, options, decks):
    user.imports(user.save("export.txt", FRENCH), *options)
    deck, before = user.deck, user.deck.read_bytes()
    assert f"add --name {deck.stem}" in user.imports(user.save("export.txt", other), "--prune")
    assert (user.decks, deck.read_bytes()) == (decks, before)
    assert f"'{deck.stem}': nothing changed" in user.imports(user.save("export.txt", FRENCH))


def test_a_mostly_new_version_at_the_same_path_updates_its_deck(user):
    user.imports(user.save("export.txt", FRENCH))
    assert "3 added" in user.imports(
        user.save("export.txt", "dog\tle chien\nred\trouge\nsea\tmer\nsky\tciel\n")
    )


@pytest.mark.parametrize(
    ("old", "new", "option"),
    [("AUC?,1", "AUC?,one", "--no-html"), ("Best AUC?,1,\n", "", "--prune"), ("", "", "--force")],
)
def test_replaced_text_can_be_recovered(user, again, old, new, option):
    run("review", "cards", "--plain", keys="\n4\n" * 3)
    user.edit("back: TP / PP", "back: My own words")
    before = user.deck.read_bytes(), user.stats
    output = again(old, new, option)
    (backup,) = user.home.glob("imports/replaced/*")
    assert str(backup) in output
    assert user.deck.read_bytes() != before[0]
    user.stats  # noqa: B018 (indexes the imported text)
    shutil.copy(backup, user.deck)
    assert (user.deck.read_bytes(), user.stats) == before


def test_each_replacement_has_its_own_backup(user, again):
    again("AUC?,1,\n", "AUC?,1,\nWorst AUC?,0,\n")
    assert not list(user.home.glob("imports/replaced/*"))
    again("AUC?,1", "AUC?,one")
    again("AUC?,1", "AUC?,unity")
    first, second = (path.read_text() for path in sorted(user.home.glob("imports/replaced/*")))
    assert "back: '1'" in first
    assert "back: one" in second


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Is 7 a prime number?,Yes", "Is 12 an even number?,Yes", "1 added"),
        ("Who wrote Hamlet?,Shakespeare", "Name England's best-known playwright.,Shakespeare", "1 added"),
        ("Paris is in {{c1::France}},", "Madrid is in {{c1::Spain}},", "1 added"),
        ("Gosset published in {{c1::1980}},", "Gosset published in {{c1::1908}},", "1 updated"),
    ],
)
def test_a_different_row_does_not_inherit_history(user, old, new, expected):
    user.imports(user.save("cards.csv", f"{FIRST}{old},\n"))
    run("review", "cards", "--plain", keys="\n4\n" * 4)
    assert f"'cards': {expected}." in user.imports(user.save("cards.csv", f"{FIRST}{new},\n"))
    is_added = expected == "1 added"
    assert (len(user.sides), stats("cards")["new"]) == (4 + is_added, is_added)
