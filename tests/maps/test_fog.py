import json
import re

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.urls import reverse

from tests.maps.conftest import AtTheMap
from tests.maps.rooms import add_map, red_pixels
from tests.party import Party
from tests.wire import Line
from vtt.campaigns.models import Kind


def test_no_tile_at_any_size_shows_the_room_behind_a_closed_door(party, at):
    assert len(at.tiles(party.olga)) >= 3
    assert not any(map(red_pixels, at.tiles(party.olga) + at.tiles(party.onlooker)))
    assert any(map(red_pixels, at.tiles(party.gm)))
    at.open_door()
    assert any(map(red_pixels, at.tiles(party.olga)))


def test_players_get_no_walls_and_only_the_tokens_in_sight(party, at):
    assert "M10 0 10 4" in party.page(party.gm)
    assert "M10 0 10 4" not in party.page(party.olga)
    assert at.sees(party.olga, "Ivan")
    assert not at.sees(party.olga, "Misha")
    at.open_door()
    assert at.sees(party.onlooker, "Misha")


def test_the_ground_is_remembered_and_those_on_it_are_not(party, at):
    at.open_door()
    at.do(party.gm, "door", points="10 4.5", closed="on")
    assert any(map(red_pixels, at.tiles(party.olga)))
    assert not at.sees(party.olga, "Misha")
    at.do(party.gm, "all-fog")
    assert not any(map(red_pixels, at.tiles(party.olga)))


def test_what_happens_in_the_dark_changes_nothing_on_a_players_page(party, at):
    def page():
        return party.page(party.olga).partition("</noscript>")[2].partition("\n  <span")[2]

    before = page()
    at.move(party.gm, "Misha", "18 1")
    at.do(party.gm, "add-prop", art="honey", points="13 2")
    at.do(party.gm, "add-wall", points="12 0 12 3", sort="door")
    at.do(party.gm, "draw", points="8 2 14 2", ink="red")
    assert "token-" in before
    assert page() == before


def test_a_hidden_bear_is_revealed_by_being_seen_but_a_ninja_is_not(party, at):
    party.do(party.gm, "hide", who="Misha")
    party.add("ninja", "Whisper")
    at.move(party.gm, "Whisper", "13.5 4.5")
    assert "sheet-" + party["Misha"].id not in party.page(party.olga)
    at.open_door()
    assert at.sees(party.olga, "Misha")
    assert party["Whisper"].hidden
    assert not at.sees(party.olga, "Whisper")


def test_a_player_cant_drag_into_the_dark(party, at):
    for points in ("10.5 4.5", "15 8"):
        assert "party has seen" in at.refuse(
            party.olga, "move-token", token=at.token("Olga").key, points=points
        )
    at.open_door()
    at.move(party.olga, "Olga", "12.5 4.5")
    assert at.sees(party.olga, "Boris")


def test_painted_fog_is_lifted_and_laid_by_hand(party):
    at = AtTheMap(party, "painted")
    assert at.tiles(party.olga) == []
    at.do(party.gm, "fog", points="14 3 17 6", box="on", lift="on")
    assert at.sees(party.olga, "Misha")
    assert not at.sees(party.olga, "Boris")
    at.do(party.gm, "fog", points="15 4.5 16 4.5")
    assert not at.sees(party.olga, "Misha")
    at.do(party.gm, "fog-kind", fog="off")
    assert at.sees(party.olga, "Boris")


def test_a_map_with_no_walls_is_all_in_sight(party, at):
    at.do(party.gm, "remove-walls", points="10 0 10 10")
    assert at.tiles(party.olga) == at.tiles(party.gm)


def test_only_the_table_sees_its_map_and_only_the_current_one(party, at):
    later = add_map(party.campaign.scenes.create(title="Later"), "off")
    tile = reverse("map-tile", args=[later.key, "rooms", 0, 0, 0])
    assert [client.get(tile).status_code for client in (party.gm, party.olga)] == [200, 404]
    gm_only = [at.map.get_absolute_url(), reverse("token-drawer", args=[at.map.key, at.token("Misha").key])]
    for outsider in (Client(), Party("Gleb").gm):
        assert at.tiles(outsider) == []
        assert outsider.get(reverse("map-veil", args=[at.map.key])).status_code == 403
    for client in (Client(), party.olga):
        assert [client.get(address).status_code for address in gm_only] == [404, 404]
    assert [party.gm.get(address).status_code for address in gm_only] == [200, 200]


def test_before_play_the_gm_is_shown_the_view_from_the_way_in_and_nothing_is_explored(party):
    later = add_map(party.campaign.scenes.create(title="Later"), "sight")
    near, far = (later.tokens.create(art="crate", x=x, y=2.5) for x in (2.5, 12.5))
    page = party.gm.get(later.get_absolute_url()).text
    assert 'class="veil" mask="url(#in-sight)"' in page
    unknown = re.findall(r'id="token-(\w+)"[^>]* unknown"', page)
    assert (near.key in unknown, far.key in unknown) == (False, True)
    later.refresh_from_db()
    assert not later.explored


def test_an_onlooker_gets_no_such_view(party, at):
    for name in ("Olga", "Ivan"):
        party.do(party.gm, "take-off", who=name)
    at.do(party.gm, "add-prop", art="crate", points="2 2")
    assert "in-sight" in party.page(party.gm)
    assert not re.search("in-sight|Crate", party.page(party.onlooker))


def test_a_planned_encounter_brings_its_tokens_which_are_secret_until_then(party, at):
    encounter = at.scene.encounters.create(campaign=party.campaign, title="Trouble")
    foes = encounter.foes.create(count=2, kind=Kind.objects.get(name="basic"), names="Left, Right")
    party.gm.get(at.map.get_absolute_url())
    ready = at.map.tokens.get(foes=foes, number=1)
    at.do(party.gm, "move-token", token=ready.key, points="2.5 2.5")
    assert 'aria-label="Right, planned"' in party.page(party.gm)
    assert ready.key in party.page(party.gm)
    assert ready.key not in party.page(party.olga)
    party.do(party.gm, "planned-encounter", encounter=encounter.key, prompt=0)
    assert (at.token("Right").x, at.token("Right").y) == (2.5, 2.5)
    assert at.sees(party.olga, "Right")
    assert ready.key not in party.page(party.gm)


@pytest.mark.asyncio
async def test_a_drag_is_followed_only_where_it_can_be_seen_and_stores_nothing(live_party, live_at):
    party = live_party
    misha, olga, ivan = [await sync_to_async(live_at.token)(name) for name in ("Misha", "Olga", "Ivan")]

    async def heard(line):
        while "ephemeral" not in (message := json.loads(await line.receive_from(5))):
            pass
        return [(one["token"], one["x"]) for one in message["ephemeral"]]

    async with Line(party.gm, party.room) as gm, Line(party.olga, party.room) as player:
        await gm.frame()
        await player.frame()
        await gm.send_json_to({"name": "drag", "token": misha.key, "x": 16, "y": 2})
        assert await heard(gm) == [(misha.key, 16)]
        for token, x in ((ivan, 1), (olga, "1"), (olga, 3)):
            await player.send_json_to({"name": "drag", "token": token.key, "x": x, "y": 2})
        assert await heard(player) == await heard(gm) == [(olga.key, 3)]
    assert (await sync_to_async(live_at.token)("Olga")).x == olga.x
