import pytest

from tests.maps.conftest import AtTheMap
from vtt.campaigns.adventures import ADVENTURES, copy_adventure
from vtt.maps.models import Map
from vtt.maps.paths import has_way
from vtt.maps.room_types import MapDesk
from vtt.rooms.models import new_key


def refusal(party, at, points):
    return at.refuse(party.olga, "move-token", token=at.token("Olga").key, points=points)


@pytest.mark.parametrize("fog", Map.Fog.values)
def test_a_shut_door_stops_players_until_the_gm_switches_that_off(party, fog):
    at = AtTheMap(party, fog)
    at.do(party.gm, "all-fog", lift="on")
    assert "no way there" in refusal(party, at, "11.5 4.5")
    at.open_door()
    at.move(party.olga, "Olga", "11.5 0.5")
    at.do(party.gm, "door", points="10 4.5", closed="on")
    assert "no way there" in refusal(party, at, "8.5 4.5")
    at.move(party.gm, "Olga", "8.5 4.5")
    at.do(party.gm, "walls-hold")
    at.move(party.olga, "Olga", "11.5 4.5")
    at.do(party.gm, "walls-hold", hold="on")
    assert "no way there" in refusal(party, at, "8.5 4.5")


def test_nobody_walks_or_arrives_on_a_wall_through_the_middle_of_a_square(party, at):
    at.do(party.gm, "add-wall", points="9.5 0 9.5 10")
    at.do(party.gm, "add-wall", points="6.5 0 6.5 10")
    at.move(party.gm, "Ivan", "7.5 0.5")
    assert "no way there" in refusal(party, at, "6.5 4.5")
    for number in range(7):
        party.join(f"Extra {number}", take="random")
    assert {token.x for token in at.map.tokens.filter(character__kind=None)} == {7.5, 8.5}


def test_a_refusal_tells_nothing_of_what_is_unexplored(party):
    at = AtTheMap(party, "painted")
    at.open_door()
    for box in ("0 0 9 10", "16 0 20 10"):
        at.do(party.gm, "fog", points=box, box="on", lift="on")
    before = [refusal(party, at, points) for points in ("12.5 4.5", "17.5 4.5")]
    at.do(party.gm, "add-wall", points="12.5 0 12.5 10")
    assert [refusal(party, at, points) for points in ("12.5 4.5", "17.5 4.5")] == before


def test_what_is_in_sight_can_be_walked_though_nothing_is_stored_as_explored(party, at):
    Map.objects.filter(pk=at.map.pk).update(explored=b"", explored_stamp=new_key())
    at.move(party.olga, "Olga", "2.5 2.5")
    assert at.token("Olga").x == 2.5


def test_a_token_that_grows_keeps_its_side_of_a_wall(party, at):
    at.move(party.olga, "Olga", "9.5 2.5")
    at.do(party.gm, "size-token", token=at.token("Olga").key, size=2)
    assert (at.token("Olga").x, at.token("Olga").size) == (9, 2)
    assert not at.sees(party.olga, "Misha")


def test_a_big_token_shows_when_any_part_of_it_is_in_sight(party, at):
    at.move(party.gm, "Ivan", "1.5 0.5")
    at.move(party.gm, "Olga", "1.5 4.5")
    at.do(party.gm, "size-token", token=at.token("Misha").key, size=3)
    at.move(party.gm, "Misha", "11.5 4.5")
    assert not at.sees(party.olga, "Misha"), "It has its back to the door"
    at.move(party.gm, "Misha", "15.5 3.5")
    at.open_door()
    assert at.sees(party.olga, "Misha")
    at.do(party.gm, "size-token", token=at.token("Misha").key, size=1)
    assert not at.sees(party.olga, "Misha")


def test_and_when_any_part_is_out_of_painted_fog(party):
    at = AtTheMap(party, "painted")
    at.do(party.gm, "size-token", token=at.token("Misha").key, size=3)
    at.do(party.gm, "fog", points="0 0 14 10", box="on", lift="on")
    assert not at.sees(party.olga, "Misha")
    at.do(party.gm, "fog", points="0 0 14.5 10", box="on", lift="on")
    assert at.sees(party.olga, "Misha")


@pytest.mark.parametrize("slug", ADVENTURES)
def test_in_the_adventures_the_party_can_walk_to_every_foe(party, slug):
    for map in Map.objects.filter(scene__campaign=copy_adventure(slug, party.gm.person)):
        board = MapDesk(map.room).board
        for foe in map.tokens.filter(art=""):
            assert has_way(board.blockers, None, (map.start_x, map.start_y), (foe.x, foe.y)), (
                map,
                foe.x,
                foe.y,
            )
