import pytest

from tests.dojo.cast import Guest, furnish, start_duel
from tests.wire import done
from vtt.accounts.models import Person
from vtt.rooms.models import Room


@pytest.fixture
def hall(db):
    furnish()
    return Room.objects.get(key="hall")


@pytest.fixture
def lakeside(hall):
    return Room.objects.get(key="lakeside")


@pytest.fixture
def enter(hall, dice):
    """Bow somebody in, and roll their sharpness."""

    def enter(name, species):
        guest = Guest().bow(name, species)
        dice.load(3)
        done(guest, hall, "roll-sharpness")
        return guest

    return enter


@pytest.fixture
def ivory(enter):
    return enter("Ivory", "rabbit")


@pytest.fixture
def markus(enter):
    return enter("Markus", "equine")


@pytest.fixture
def sensei(enter):
    return enter("Sensei", "badger")


@pytest.fixture
def stranger(hall):
    return Guest()


@pytest.fixture
def host(hall):
    host = Guest()
    host.force_login(Person.objects.create(username="Galina", is_host=True))
    return host


@pytest.fixture
def mat(hall, ivory, markus):
    """Ivory's duel with Markus, in which she is about to attack."""
    return start_duel(hall, ivory, markus)
