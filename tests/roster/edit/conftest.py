import pytest
from django.utils import translation

from tests.conftest import read_pack
from tests.roster.edit.author import Author

_GROUND = read_pack("pack.yaml")


@pytest.fixture
def author(db):
    with translation.override("en"):  # a request leaves its language active
        yield Author("a" * 40)


@pytest.fixture
def outsider(db):
    """An owner too, so that a check for just any owner would let them in."""
    player = Author("b" * 40)
    player.make({"hero": "galet"})
    return player


@pytest.fixture
def ground(author):
    """`proving-ground`, made the author's."""
    return author.adopt("proving-ground")


@pytest.fixture
def secret(author):
    """An unlisted copy of `proving-ground`."""
    return author.start(_GROUND | {"name": "Secret league"})


@pytest.fixture
def arsenal(author):
    return author.start(read_pack("arsenal.yaml"))


@pytest.fixture
def empty(author):
    return author.start()
