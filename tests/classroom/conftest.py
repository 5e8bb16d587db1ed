import shutil

import pytest

from .school import WEEK, build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUIZAPP_HOME", str(folder / "home"))
        return build(folder, WEEK + "seed: 1\n")  # With some numbers, one answer matches two mistakes.


@pytest.fixture
def quiz(built, tmp_path):
    """The teacher's files for WEEK, away from the deck that they came from."""
    shutil.copy(built.with_suffix(".key"), tmp_path)
    return tmp_path / shutil.copy(built, tmp_path)


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"
