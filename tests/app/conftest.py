import pytest
from support import Clock

from quizapp.study.collection import Collection


@pytest.fixture
def collection(home):
    opened = Collection(home, clock=Clock())
    opened.refresh()
    yield opened
    opened.close()
