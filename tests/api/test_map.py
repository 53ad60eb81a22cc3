import pytest

from tests.api.scripts import failure
from tests.maps.conftest import AtTheMap


@pytest.fixture
def at(party):
    return AtTheMap(party)


def tokens(script):
    return {one["id"]: one for one in script.read(f"campaigns/{script.room}/map")["tokens"]}


def test_with_no_map(party, olga, gm):
    party.do(party.gm, "open-scene")
    assert failure(olga.get(f"campaigns/{party.room.key}/map")) == (404, "not_found")
    assert failure(gm.post({"action": "move-token", "token": "a", "x": 1, "y": 1})) == (409, "no_map")


def test_each_is_told_of_the_tokens_that_their_page_shows(party, at, olga, gm):
    crate = at.map.tokens.create(art="crate", x=1, y=1, size=2)
    at.map.tokens.create(art="honey", x=2.5, y=2.5, hidden=True)
    ivan = at.token("Ivan")
    assert olga.read(f"campaigns/{party.room.key}/map") == {
        "columns": 20,
        "rows": 10,
        "tokens": [
            {"id": at.token("Olga").key, "character": party["Olga"].id, "x": 8.5, "y": 4.5, "size": 1},
            {"id": ivan.key, "character": party["Ivan"].id, "x": ivan.x, "y": ivan.y, "size": 1},
            {"id": crate.key, "character": None, "x": 1, "y": 1, "size": 2},
        ],
    }
    assert tokens(gm).keys() == set(at.map.tokens.values_list("key", flat=True))
    at.open_door()
    assert at.token("Misha").key in tokens(olga)


def test_a_player_walks_and_a_gm_puts_a_token_anywhere(party, at, olga, gm):
    key, misha = at.token("Olga").key, at.token("Misha")
    move = {"action": "move-token", "token": key}
    olga.do(**move, x=3.4, y=2)
    assert (tokens(olga)[key]["x"], tokens(olga)[key]["y"]) == (3.5, 2.5)
    assert failure(olga.post(move | {"x": 11.5, "y": 4.5})) == (409, "in_the_dark")
    at.do(party.gm, "all-fog", lift="on")
    assert failure(olga.post(move | {"x": 11.5, "y": 4.5})) == (409, "no_way")
    for other in (misha.key, "nothing"):
        assert failure(olga.post(move | {"token": other, "x": 1, "y": 1})) == (403, "not_your_token")
    gm.do(**move, x=misha.x, y=misha.y)
    assert (at.token("Olga").x, at.token("Olga").y) == (misha.x, misha.y)


def test_only_a_gm_sizes_a_token(at, olga, gm):
    body = {"action": "size-token", "token": at.token("Olga").key, "size": 3}
    assert failure(olga.post(body)) == (403, "wrong_role")
    gm.do(**body)
    assert tokens(olga)[body["token"]]["size"] == 3
    assert failure(gm.post(body | {"size": 7})) == (422, "bad_input")


def test_a_place_that_isnt_one(at, gm):
    move = {"action": "move-token", "token": at.token("Olga").key, "y": 1}
    for fields in ({}, {"x": "1"}, {"x": -1}, {"x": 1e300}, {"x": True}, {"x": 1, "points": "1 1"}):
        assert failure(gm.post(move | fields)) == (422, "bad_input")
    assert failure(gm.post(move | {"x": 40})) == (409, "off_the_map")
