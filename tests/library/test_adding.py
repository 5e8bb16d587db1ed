import pytest
import yaml

from quizapp.errors import UserError
from quizapp.library.adding import add_card


@pytest.mark.parametrize(
    "text",
    [
        "# mine\ntitle:   T  # kept\ncards:\n    -   front: a\n        back: b\n\n    # to do\n",
        "cards:\n- front: a\n  back: |\n    b\n    c\ntitle: After the cards",
        "- front: a\n  back: b",
        "title: Empty\ncards:\n",
        "# to come\ntitle: Only a title",
        "cards:\r\n  - {front: a, back: b}\r\n...\r\n",
    ],
)
def test_every_line_of_the_users_survives(tmp_path, text):
    path = tmp_path / "deck.yaml"
    path.write_bytes(text.encode())
    add_card(path, "Ratio: 1:9 # odd?", "No", "x, y")
    after = path.read_bytes().decode()
    remaining = iter(after.split("\n"))
    assert all(line in remaining for line in text.split("\n"))
    loaded = yaml.safe_load(after)
    cards = loaded["cards"] if isinstance(loaded, dict) else loaded
    assert cards[-1] == {"front": "Ratio: 1:9 # odd?", "back": "No", "tags": ["x", "y"]}


def test_a_new_deck_and_a_cloze(tmp_path):
    add_card(tmp_path / "New.yaml", "{{c1::AUC}} ranks", "")
    deck = yaml.safe_load((tmp_path / "New.yaml").read_text())
    assert deck == {"format": 1, "title": "New", "cards": [{"cloze": "{{c1::AUC}} ranks"}]}


@pytest.mark.parametrize("text", ["cards: [{front: a, back: b}]\n", "cards:\n  - front: 'open\n"])
def test_a_deck_that_cannot_take_it_is_left_alone(tmp_path, text):
    (path := tmp_path / "deck.yaml").write_text(text)
    with pytest.raises(UserError, match="Choose another deck"):
        add_card(path, "c", "d")
    assert path.read_text() == text
