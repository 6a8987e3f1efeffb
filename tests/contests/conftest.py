import pytest

from tests.contesting import Match
from tests.playing import Caller


@pytest.fixture
def owner(site):
    return Caller.account("Sphinx")


@pytest.fixture
def friend(site):
    return Caller.guest()


@pytest.fixture
def duel(owner, friend):
    return Match(owner, friend)
