import json

import pytest
from support import run


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes as a file, and gives its path."""

    def save(content, name="predictions.csv"):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


@pytest.fixture
def scored(saved):
    """What `quizapp score --json` says of a file's content."""

    def score(content, *options):
        result = run("score", saved(content), "--json", *options)
        assert result.code == 0, result.err
        return json.loads(result.out)

    return score
