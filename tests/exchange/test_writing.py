import random

import yaml
from support import rounds

from quizapp.library.writing import card_text
from quizapp.library.yaml_tree import read_yaml

PIECES = [*"-?:,[]{}#&*!|>'\"%@`~<=\\ \n\n.é\xa0", ": ", " #", "No", "null", "0.50", "1:10", "word", "---"]


def test_any_card_reads_back_as_written():
    rng = random.Random(0)

    def text():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 6))).strip() or "x"

    for _ in range(rounds(300, 30_000)):
        card = {"front": text(), "tags": [text(), text()], "options": [{"right": text(), "why": text()}]}
        written = card_text(card)
        assert yaml.safe_load(written) == [card]
        assert read_yaml(written) == ([card], [])
