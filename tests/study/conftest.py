import pytest
from support import Clock

from quizapp.study.collection import Collection


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(home, clock):
    """Opens the collection as a new launch would."""
    collections = []

    def open_it(*whats):
        collections.append(Collection(home, whats, clock))
        collections[-1].refresh()
        return collections[-1]

    yield open_it
    for collection in collections:
        collection.close()
