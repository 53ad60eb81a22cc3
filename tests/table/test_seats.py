import re

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.urls import reverse

from tests.party import OLGA, Party, signed_in
from tests.wire import Line
from vtt.rooms.realtime.connections import NO_SEAT


def seat(party, name):
    return party.campaign.seats.get(name=name)


def link(party, name):
    return reverse("seat", args=[seat(party, name).token])


def test_a_built_agent_has_a_pistol_and_their_picks(party):
    assert party.stats("Olga") == [4, 3, 1, 2]
    assert [item.name for item in party["Olga"].items] == ["pistol", "sabre", "car"]


def test_a_random_agent_is_legal_and_bears_the_players_name(party):
    party.join("Zoë", take="random")
    assert sorted(party.stats("Zoë")) == [1, 2, 3, 4]
    assert sum(item.picks for item in party["Zoë"].items) == 3


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"charm": 4}, "4, 3, 2 and 1"),
        ({"item_1": "anvil"}, "That is 3 picks"),
        ({"name": "x" * 81}, "at most 80"),
        ({"take": "nobody"}, "just taken"),
    ],
)
def test_a_bad_sheet_is_explained_and_nothing_typed_is_lost(party, change, reason):
    page = (
        Client().post(party.invitation, {**OLGA, "name": "Zoë", "take": "built", "once": "1"} | change).text
    )
    assert reason in page
    assert 'value="Wrestling"' in page
    assert 'value="sabre" checked' in page
    assert party.campaign.seats.count() == 2


def test_enter_in_the_name_box_takes_the_agent_that_was_built_or_else_a_random_one(party):
    assert re.findall(r'<button[^>]* value="(\w+)"', Client().get(party.invitation).text)[0] == "either"
    party.join("Zoë", take="either", **OLGA)
    assert (party.stats("Zoë"), party["Zoë"].items) == (party.stats("Olga"), party["Olga"].items)
    party.join("Yuri", take="either", power=4, speed=3, charm=2, dbk=1)
    assert sum(item.picks for item in party["Yuri"].items) == 3


def test_a_form_sent_twice_makes_one_seat(party):
    clients = [Client(), Client()]
    for client in clients:
        client.post(party.invitation, {"name": "Zoë", "take": "random", "once": "same"})
    assert party.campaign.cast.filter(name="Zoë").count() == 1
    assert all(client.get(party.url).status_code == 200 for client in clients)


def test_the_invitation_takes_a_seated_player_back_to_the_table(party):
    assert party.olga.get(party.invitation).url == party.url


def test_a_personal_link_brings_the_seat_to_another_device(party, dice):
    phone = Client()
    assert link(party, "Olga") in party.olga.get(reverse("links-drawer", args=[party.room.key])).text
    phone.get(link(party, "Olga"))
    party.do(phone, "test", by="Olga", claim="power")
    assert "Olga tests Power" in party.page(party.olga)


def test_reissuing_kills_the_old_link_and_its_devices(party):
    old = link(party, "Olga")
    party.do(party.gm, "reissue-link", seat=seat(party, "Olga").key)
    assert Client().get(old).status_code == 404
    assert party.olga.get(party.url).status_code == 403
    assert party.olga.get(link(party, "Olga"), follow=True).status_code == 200


def test_renewing_the_invitation_keeps_the_players(party):
    old = party.invitation
    party.do(party.gm, "renew-link", link="invitation")
    assert "no longer works" in Client().get(old).text
    assert party.olga.get(party.url).status_code == 200


def test_renewing_the_onlookers_link_shows_them_out(party):
    party.do(party.gm, "renew-link", link="onlookers")
    assert party.onlooker.get(party.url).status_code == 403


def test_a_player_who_opens_the_onlookers_link_keeps_the_seat(party):
    party.olga.get(reverse("look-on", args=[party.campaign.onlookers]))
    assert "Play on another device" in party.page(party.olga)


@pytest.mark.asyncio
async def test_removing_a_player_closes_their_socket(live_party):
    party = live_party
    async with Line(party.olga, party.room) as line:
        await line.frame()
        await sync_to_async(lambda: party.do(party.gm, "remove-player", seat=seat(party, "Olga").key))()
        assert await line.close_code() == NO_SEAT


def test_a_removed_players_agent_can_be_taken(party):
    party.do(party.gm, "remove-player", seat=seat(party, "Olga").key)
    zoe = party.join("Zoë", take=party["Olga"].id)
    party.do(zoe, "test", by="Olga", claim="power")
    assert "no seat" in party.refuse(party.olga, "test", by="Olga", claim="power")


def test_only_a_player_whose_agent_is_out_takes_another(party):
    url = reverse("another-agent", args=[party.room.key])
    form = {"name": "Nadia", "take": "random", "once": "1"}
    party.olga.post(url, form)
    assert not party.campaign.cast.filter(name="Nadia").exists()
    party.do(party.gm, "correct", who="Olga", power=0, speed=0, charm=0, dbk=0)
    assert url in party.page(party.olga)
    party.olga.post(url, form)
    party.do(party.olga, "test", by="Nadia", claim="power")
    assert "Olga" not in [one.name for one in party.game.cast]


def test_only_a_new_agent_needs_a_name(party):
    url = reverse("another-agent", args=[party.room.key])
    party.do(party.gm, "correct", who="Olga", power=0, speed=0, charm=0, dbk=0)
    assert "name" in party.olga.post(url, {"take": "random", "once": "1"}).context["form"].errors
    ready = party.campaign.cast.filter(kind=None, seat=None).first()
    assert party.olga.post(url, {"take": ready.key, "once": "1"}).status_code == 302
    assert party.campaign.cast.get(seat__name="Olga") == ready
    assert "name" in Client().post(party.invitation, {"take": "any", "once": "2"}).context["form"].errors


@pytest.mark.parametrize("face", ["agents/2", "agents/7"])
def test_a_random_agent_has_the_chosen_face(party, face):
    party.join("Zoë", take="random", portrait=face)
    assert party.campaign.cast.get(name="Zoë").portrait == face


def test_nobody_else_gets_in_or_sees_the_links(party):
    drawers = [
        reverse("links-drawer", args=[party.room.key]),
        reverse("character-drawer", args=[party.room.key, party["Boris"].id]),
    ]
    other = Party("Gleb")
    for outsider in (Client(), other.gm, other.olga, signed_in("Host", is_host=True)):
        assert [outsider.get(url).status_code for url in (party.url, *drawers)] == [403, 403, 403]
    assert [party.onlooker.get(url).status_code for url in drawers] == [403, 403]
    assert party.olga.get(drawers[1]).status_code == 403
    secrets = [party.campaign.invitation, party.campaign.onlookers, seat(party, "Ivan").token]
    assert [secret in party.gm.get(drawers[0]).text for secret in secrets] == [True, True, False]
    for page in (party.page(party.olga), party.page(party.onlooker), party.olga.get(drawers[0]).text):
        assert not any(secret in page for secret in secrets)
