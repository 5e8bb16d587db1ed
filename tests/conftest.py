import random

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def same_draws():
    """Even what the user leaves unseeded is the same in every run."""
    random.seed(0)


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """No test touches the real data or cache directory."""
    monkeypatch.setenv("QUIZAPP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("QUIZAPP_CACHE", str(tmp_path_factory.mktemp("cache")))
    return tmp_path / "home"
