import pytest

from quizapp.library.deck import read_deck
from quizapp.library.locations import BUILT_IN, deck_files


@pytest.mark.parametrize(
    "text",
    [
        "Recall?: No\nAUC?: 0.50\n",
        "```yaml\nRecall?: No\nAUC?: 0.50\n```\n",
        "- Recall?: No\n- AUC?: 0.50\n",
        "- ['Recall?', No]\n- ['AUC?', 0.50]\n",
        "Week 1:\n  Recall?: No\nWeek 2:\n  AUC?: 0.50\n",
        "deck_name: Rates\ncards:\n- front: Recall?\n  back: No\n- front: AUC?\n  back: 0.50\n",
        "- Q: Recall?\n  A: No\n- term: AUC?\n  definition: 0.50\n",
        "decks:\n- flashcards:\n  - question: Recall?\n    answer: No\n  - q: AUC?\n    a: 0.50\n",
        "notes:\n- fields:\n    Front: Recall?\n    Back: No\n- type: basic\n  front: AUC?\n  back: [0.50]\n",
        "Recall?:\n  definition: No\nAUC?:\n  definition: 0.50\n",
        '{"cards": [{"question": "Recall?", "answer": "No"}, {"question": "AUC?", "answer": 0.50}]}',
        "- en: Recall?\n  de: No\n- en: AUC?\n  de: 0.50\n",
        "author: Me\nwords:\n- name: Recall?\n  description: No\n- name: AUC?\n  description: 0.50\n",
        "notes:\n- fields: ['Recall?', No]\n- fields: ['AUC?', 0.50]\n",
        "quiz:\n  questions:\n  - {text: 'Recall?', correct: No}\n  - {text: 'AUC?', correct: 0.50}",
        '{"cards": [{"content": "Recall?\\n---\\nNo", "pos": "a"}, {"content": "AUC?\\n---\\n0.50"}]}',
    ],
)
def test_other_tools_decks(user, text):
    user.imports(user.save("cards.yml", text))
    assert user.sides == [("Recall?", "No"), ("AUC?", "0.50")]


def test_json_with_one_card_to_a_line(user):
    user.imports(user.save("cards.jsonl", '{"q": "Recall?", "a": "No"}\n\n{"q": "AUC?", "a": 0.50}\n'))
    assert user.sides == [("Recall?", "No"), ("AUC?", "0.50")]


def test_a_vocabulary_may_define_the_words_that_keys_use(user):
    terms = {"question": "pregunta", "answer": "respuesta", "cards": "naipes", "title": "título"}
    user.imports(user.save("words.yaml", "".join(f"{term}: {meaning}\n" for term, meaning in terms.items())))
    assert user.sides == list(terms.items())


def test_unknown_keys_and_options_stay_on_the_card(user):
    user.imports(
        user.save("quiz.yaml", "- question: Which?\n  options: [this, that]\n  answer: that\n  why: So.\n")
    )
    assert user.sides == [("Which?\n• this\n• that", "that\nwhy: So.")]


def test_a_repeated_term_is_reported(user):
    assert "line 3: The key 'ser' is repeated" in user.imports(
        user.save("w.yaml", "ser: be\nir: go\nser: exist\n")
    )


def test_our_own_decks_keep_every_kind_of_question(user):
    original = deck_files(BUILT_IN)[2]
    user.imports(user.save("copy.yaml", original.read_bytes()))

    def content(items):
        return [(item.id, item.kind, item.front, item.back, item.tags) for item in items]

    assert content(user.items) == content(read_deck(original).items)
    assert "nothing changed" in user.imports(user.folder / "copy.yaml", "--force")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: b\nc: d: e\n", "line 2"),
        ("", "holds no cards"),
        ("format: 2\ncards:\n- front: a\n  back: b\n", "Upgrade"),
        ("[" * 40 + "]" * 40, "nest at most"),
    ],
)
def test_refusals(user, text, cause):
    assert cause in user.is_refused(user.save("cards.yaml", text))


def test_a_type_that_says_reversed_is_asked_both_ways(user):
    user.imports(user.save("w.yaml", "cards:\n- {type: reverse, front: ser, back: be}\n"))
    assert user.sides == [("ser", "be"), ("be", "ser")]
