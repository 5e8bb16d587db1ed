import csv
import re
import time
from html import unescape

import pytest
from support import run, write_deck

from quizapp.prose.markup import plain

DECK = r"""
title: Mine
cards:
  - {id: plain, front: 'Is p<alpha & **bold** <script>?', back: '=1+1', tags: [hard one]}
  - {front: Recall, back: '$\frac{TP}{P}$ costs $5 or $10', reverse: true}
  - {id: gaps, cloze: '{{c1::\(\frac{a}{b^{2}}\)}} and {{c3::more::hint}}', back: Extra}
  - id: pick
    front: Which?
    options: [{right: This}, {wrong: That, why: It is too far.}]
  - {id: count, front: 'Two and two?', number: 4}
"""


@pytest.fixture
def deck(home):
    return write_deck(home, "mine", DECK)


def export(path, *options):
    result = run("export", *options, "-o", str(path))
    assert result.code == 0, result.err
    return path


def text(html):
    return " ".join(re.sub("(?s)<style>.*</style>|<[^>]*>", " ", html).split())


def test_anki_shows_every_kind_of_card(deck, anki, tmp_path):
    anki.load(export(tmp_path / "mine.apkg", "mine"))
    cards = anki.cards
    questions, answers = [text(card.question()) for card in cards], [text(card.answer()) for card in cards]
    assert "Is p&lt;alpha &amp; <b>bold</b> &lt;script&gt;?" in cards[0].question()
    assert cards[0].note().tags == ["hard-one"]
    assert questions[1:5] == [
        "Recall",
        r"\(\frac{TP}{P}\) costs $5 or $10",
        "[...] and more",
        r"\(\frac{a}{b^{2} }\) and [hint]",
    ]
    assert answers[3] == r"\(\frac{a}{b^{2} }\) and more Extra"
    right, wrong = (re.search(rf"([AB])\. {word}", questions[5])[1] for word in ("This", "That"))
    assert answers[5].endswith(f"{right}. This Not {wrong}: It is too far.")
    assert answers[6].endswith(" 4")
    assert len(cards) == 7
    assert anki.col.fix_integrity()[1]


def test_exporting_again_updates_the_same_notes(deck, anki, tmp_path, monkeypatch):
    an_hour_ago = time.time() - 3600
    with monkeypatch.context() as patch:
        patch.setattr("quizapp.exchange.anki_writer.time", lambda: an_hour_ago)
        anki.load(export(tmp_path / "out.apkg", "mine", "recall"))
    before = [card.id for card in anki.cards]
    anki.answer(anki.cards[1], 4)
    deck.write_text(DECK.replace("front: Recall", "front: Recall (TPR)"))
    assert not anki.load(export(tmp_path / "out.apkg", "mine", "recall", "--force")).new
    assert [card.id for card in anki.cards] == before
    (studied,) = [card for card in anki.cards if card.reps]
    assert studied.id == before[1]
    assert "Recall (TPR)" in [text(card.question()) for card in anki.cards]


def test_decks_that_share_ids_or_cards_stay_apart(home, anki, tmp_path):
    for name in ("one", "two"):
        write_deck(home, name, f"- {{id: q1, front: From {name}, back: x}}\n- {{front: Same, back: y}}\n")
    anki.load(export(tmp_path / "out.apkg", "one", "two"))
    assert [text(card.question()) for card in anki.cards] == ["From one", "Same", "From two", "Same"]


def test_an_exercise_becomes_solved_variants(deck, anki, tmp_path):
    deck.write_text(
        "- id: times\n  given: {a: 2 to 9, b: 11 to 99}\n  let: {c: a * b}\n"
        "  prompt: 'Multiply {a} by {b}.'\n  ask: c\n  places: 0\n"
    )
    anki.load(export(tmp_path / "out.apkg", "times", "--variants", "7"))
    assert len({card.question() for card in anki.cards}) == 7
    for card in anki.cards:
        a, b = re.search(r"Multiply (\d+) by (\d+)", card.question()).groups()
        assert f"<b>{int(a) * int(b)}</b>" in card.answer()


def test_the_whole_course_renders_in_anki(anki, tmp_path):
    anki.load(export(tmp_path / "course.apkg", "--variants", "1"))
    cards = anki.cards
    assert len(cards) >= 150
    assert not anki.col.get_empty_cards().notes
    for card in cards:
        assert text(card.question()) not in ("", text(card.answer()))
        assert "{{c" not in unescape(card.answer())


def test_a_spreadsheet_gets_no_formulas(deck, tmp_path):
    with export(tmp_path / "mine.csv", "mine").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 5
    assert (rows[0]["back"], rows[0]["id"], rows[1]["reverse"]) == ("'=1+1", "plain", "yes")


@pytest.mark.parametrize("suffix", ["csv", "apkg"])
def test_an_export_imports_on_another_computer(user, deck, tmp_path, suffix):
    def shown():
        return [(plain(front), plain(back)) for front, back in user.sides[:5]]

    before = shown()
    path = export(tmp_path / f"out.{suffix}", "mine")
    deck.unlink()
    user.imports(path)
    assert shown() == before


def test_a_file_is_replaced_only_when_forced(deck, tmp_path):
    (path := tmp_path / "mine.csv").write_text("precious")
    assert "--force" in run("export", "mine", "-o", str(path)).err
    assert path.read_text() == "precious"


@pytest.mark.parametrize(
    ("what", "name", "cause"), [("mine", "out.pdf", ".apkg"), ("absent", "out.csv", "absent")]
)
def test_refusals(deck, tmp_path, what, name, cause):
    result = run("export", what, "-o", str(tmp_path / name))
    assert (result.code, cause in result.err, (tmp_path / name).exists()) == (1, True, False)
