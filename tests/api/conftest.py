import pytest

from tests.api.scripts import Script


@pytest.fixture
def gm(party):
    return Script(party.gm.person, party.room)


@pytest.fixture
def olga(party):
    return Script(party.campaign.seats.get(name="Olga"), party.room)


@pytest.fixture
def ivan(party):
    return Script(party.campaign.seats.get(name="Ivan"), party.room)
