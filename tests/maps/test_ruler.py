"""Who is told of a ruler."""

import pytest

from vtt.accounts.sessions import identify
from vtt.rooms.realtime.ephemeral import EphemeralQueue


def players_see(party, client, x, y, done=True):
    visitor = identify(client.session.session_key, party.room.key)[0]
    ruler = {"from_x": 8.5, "from_y": 4.5, "x": x, "y": y, "page": 1, "done": done}
    back = ruler | {"from_x": x, "from_y": y, "x": 8.5, "y": 4.5}
    relays = [EphemeralQueue(party.room.key)._handle("ruler", [(visitor, one)]) for one in (ruler, back)]
    [seen] = {"players" in relay["to"] for [relay] in relays}
    return seen


@pytest.fixture(autouse=True)
def ninja(party, at):
    party.add("ninja", "Whisper")
    at.move(party.gm, "Whisper", "2.5 2.5")


def test_the_gms_is_shown_once_it_is_let_go_and_only_if_it_tells_nothing(party):
    assert players_see(party, party.gm, 3.5, 2.5)
    assert not players_see(party, party.gm, 3.5, 2.5, done=False)
    assert not players_see(party, party.gm, 2.5, 2.5)
    assert not players_see(party, party.gm, 12.5, 1.5)


def test_a_players_is_always_shown_so_it_cant_feel_for_a_ninja(party):
    assert players_see(party, party.olga, 2.5, 2.5, done=False)
    assert players_see(party, party.olga, 12.5, 1.5)
