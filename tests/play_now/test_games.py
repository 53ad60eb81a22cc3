"""Strangers' games, from the front page until they are cleared or adopted."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from rules import limits
from tests.campaigns.admin.desk import png
from tests.dojo.cast import furnish
from tests.party import signed_in
from tests.table.auto_gm.strangers import Game
from tests.wire import done
from vtt.accounts.models import new_token
from vtt.accounts.visitors import Visitor, digest
from vtt.campaigns.models import Campaign
from vtt.dojo.crowd.models import House
from vtt.play_now.games import EXPIRY
from vtt.play_now.models import StrangersGame
from vtt.rooms.actions import Forbidden, perform
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Deadline
from vtt.rooms.writes import writing
from vtt.table.auto_gm.turns import TURN

SWITCH = "/admin/play_now/switch/"


@pytest.fixture(autouse=True)
def _dojo(db):
    furnish()


def begin(client, slug="bar", **fields):
    return client.post(f"/play/{slug}/", {"name": "Olga", "once": new_token(), **fields})


def started(client, **fields):
    return Campaign.objects.get(room__key=begin(client, **fields).url.split("/")[2])


def join(campaign, name, client=None, **fields):
    client = client or Client()
    client.answer = client.post(
        f"/join/{campaign.invitation}/", {"name": name, "once": new_token(), **fields}
    )
    return client


def party_of(campaign):
    return list(campaign.cast.filter(kind=None, at_table=True).values_list("seat__name", flat=True))


def knock_out(campaign, **which):
    with writing(campaign.room.key):
        campaign.cast.filter(kind=None, **which).update(wounds={"power": 4, "speed": 4, "charm": 4, "dbk": 4})


def rows():
    counts = {model._meta.label: model._base_manager.count() for model in apps.get_models()}
    return {name: n for name, n in counts.items() if name not in ("sessions.Session", "play_now.Switch")}


def test_looking_makes_nothing_and_a_form_sent_twice_makes_one_game(client):
    before = rows()
    assert 'href="/play/van/"' in client.get("/").text
    assert client.get("/play/van/").status_code == 200
    assert client.get("/play/opera/").status_code == 404
    assert "Your name: " in begin(client, name=" ").text
    assert "Your agent: " in begin(client, take="6").text
    assert rows() == before
    campaign = started(client, once="same", take="4")
    assert started(Client(), once="same") == campaign == Campaign.objects.get()
    assert campaign.cast.filter(kind=None)[4].seat.name == "Olga"
    assert party_of(campaign) == [None, None, "Olga"]
    assert campaign.play.scene == campaign.scenes.first()
    assert campaign.invitation in client.get(f"{campaign.get_absolute_url()}links/").text


def test_a_browser_has_one_game_and_friends_keep_the_one_that_it_leaves(client):
    first = started(client)
    assert "Continue that game" in begin(client, "van").text
    second = started(client, slug="van", replaces=first.room.key)
    assert Campaign.with_binned.get() == second
    join(second, "Ivan")
    assert "Leave it to my friends" in client.get("/play/bar/").text
    third = started(client, replaces=second.room.key)
    assert party_of(second) == [None, "Ivan", None, None]
    done(client, third.room, "leave-table")
    assert set(Campaign.with_binned.all()) == {second, third}
    fourth = started(client)
    assert set(Campaign.with_binned.all()) == {second, fourth}


def test_a_full_house_makes_nothing_and_ends_nothing(client, settings):
    settings.STRANGERS_GAMES = 1
    campaign = started(client, replaces=started(client).room.key)
    join(campaign, "Ivan")
    before = rows()
    for answer in (Client().get("/play/bar/"), begin(Client()), begin(client, replaces=campaign.room.key)):
        assert (answer.status_code, "A full house" in answer.text) == (409, True)
    assert rows() == before


def test_the_host_closes_the_door_switches_it_off_and_is_not_flooded(client):
    host, house = signed_in("Hostess", is_host=True), House.objects.create(pk=1, invitation_only=True)
    assert begin(client).status_code == 403
    client.get(f"/play/bar/?pass={house.camera_pass}")
    assert begin(client).status_code == 403
    client.get(f"/play/bar/?pass={house.invitation}")
    campaign = started(client)
    done(join(campaign, "Ivan"), campaign.room, "leave-table")
    assert "Games: 1 of 200" in host.get(SWITCH).text
    assert not host.get("/admin/campaigns/campaign/").context["cl"].result_count
    assert "Ivan" not in host.get("/admin/campaigns/campaign/bin/").text
    host.post(SWITCH, {"switch": "off"})
    assert "/play/" not in client.get("/").text
    assert begin(client, replaces=campaign.room.key).status_code == 403
    done(client, campaign.room, "say", text="Still here")
    for hours, left in ((23, 1), (2, 0)):
        expiry = Deadline.objects.get(name=EXPIRY)
        Deadline.objects.filter(pk=expiry.pk).update(due=expiry.due - timedelta(hours=hours))
        host.post(SWITCH, {"clear": "idle"})
        fire_due()
        assert StrangersGame.objects.count() == left


def test_fourteen_days_after_a_person_last_acted_nothing_is_left(client):
    before, campaign = rows(), started(client)
    done(join(campaign, "Ivan"), campaign.room, "leave-table")
    Deadline.objects.filter(name=EXPIRY).update(due=(soon := timezone.now() + timedelta(days=1)))
    fire_due(timezone.now() + timedelta(minutes=1))  # the referee's turn
    assert Deadline.objects.get(name=EXPIRY).due == soon
    done(client, campaign.room, "save-notes", text="Buy honey")
    fire_due(timezone.now() + timedelta(days=13, hours=23))
    assert Campaign.objects.exists()
    fire_due(timezone.now() + timedelta(days=14))
    assert rows() == before


def test_it_takes_no_uploads(client):
    campaign = started(client)
    agent = campaign.cast.get(seat__name="Olga")
    drawer = f"{campaign.get_absolute_url()}characters/{agent.key}/file/"
    assert 'type="file"' not in client.get(drawer).text
    assert "takes no uploads" in client.post(drawer, {"name": agent.name, "photo": png()}).text
    assert client.post(drawer, {"name": "Olya"}).status_code == 204


def test_whoever_has_sat_longest_shows_others_out_and_the_old_invitation_dies(client):
    campaign = started(client)
    ivan, pest = join(campaign, "Ivan"), join(campaign, "Pest")
    done(pest, campaign.room, "say", text="Something rude")
    olgas, ivans, pests = (seat.key for seat in campaign.seats.all())
    address, drawer = f"/rooms/{campaign.room.key}/do/show-out/", f"/table/{campaign.room.key}/links/"

    for who, seat in ((pest, olgas), (ivan, pests), (client, olgas)):
        assert who.post(address, {"seat": seat}).status_code == 403
    assert [pests in one.get(drawer).text for one in (client, ivan)] == [True, False]
    done(client, campaign.room, "show-out", seat=pests, erase_chat="on")

    assert pest.get(campaign.get_absolute_url()).status_code == 403
    join(campaign, "Pest again", pest)
    assert party_of(campaign) == ["Olga", "Ivan", None]
    page = ivan.get(campaign.get_absolute_url()).text
    assert "out. The invitation is renewed." in page
    assert "Something rude" not in page

    campaign.refresh_from_db()
    join(campaign, "Zoya")
    done(client, campaign.room, "leave-table")
    done(ivan, campaign.room, "show-out", seat=campaign.seats.exclude(key=ivans).get().key)
    assert party_of(campaign) == [None, "Ivan", None]


def test_nobody_shows_a_player_out_of_a_gms_table(party):
    first, second = party.campaign.seats.all()[:2]

    with pytest.raises(Forbidden):
        perform(party.room.key, Visitor(room_pass=digest(first.token)), "show-out", {"seat": second.key})


def test_friends_take_the_standing_then_the_fallen_and_only_then_bring_agents(client, monkeypatch):
    campaign = started(client)
    _, fallen, standing = campaign.cast.filter(kind=None, at_table=True)
    knock_out(campaign, pk=fallen.pk)
    assert join(campaign, "Vera", take="random").answer.status_code == 200
    ivan = join(campaign, "Ivan")
    assert "just taken" in join(campaign, "Vera", take=standing.key).answer.text
    join(campaign, "Vera", take=standing.key, suggested=standing.key)
    join(campaign, "Pavel", take="random")
    assert party_of(campaign) == ["Olga", "Vera", "Ivan", "Pavel"]
    monkeypatch.setattr(limits, "PARTY_SIZE", 4)
    assert "This party is full" in join(campaign, "Zoya", take="random").answer.text
    Deadline.objects.filter(name=TURN).delete()
    done(ivan, campaign.room, "leave-table")
    assert Deadline.objects.filter(name=TURN).exists()
    join(campaign, "Zoya")
    assert party_of(campaign) == ["Olga", "Vera", "Zoya", "Pavel"]


def test_a_fallen_agent_is_swapped_only_for_a_companion_and_stays(client):
    campaign = started(client)
    address = f"{campaign.get_absolute_url()}agent/"
    knock_out(campaign, seat__name="Olga")
    for take in ("random", campaign.cast.filter(kind=None, at_table=False).first().key):
        assert client.post(address, {"name": "Fresh", "take": take, "once": "x"}).status_code == 200
    client.post(address, {"once": "x"})
    assert party_of(campaign) == [None, "Olga", None]
    knock_out(campaign, at_table=True)
    assert "No companion is standing" in client.post(address, {"take": "random", "once": "x"}).text


def test_a_seated_gm_adopts_it_and_learns_nothing_private(client):
    campaign = started(client)
    table, gm = campaign.get_absolute_url(), join(campaign, "Galina", signed_in("Galina", is_gm=True))
    done(client, campaign.room, "say", text="/w gm hush one\n/gr 1d6 [hush two]\n/w Olga hush three")
    done(client, campaign.room, "save-notes", text="hush four")
    done(gm, campaign.room, "save-notes", text="My own")
    assert gm.post(f"{table}adopt/").url == table
    assert not StrangersGame.objects.exists()
    assert not Deadline.objects.filter(name=EXPIRY).exists()
    assert gm.person.campaigns.get().notes == "My own"
    assert party_of(campaign) == ["Olga", None, None]
    assert "Take over" in gm.get(table).text
    for address in (table, f"/rooms/{campaign.room.key}/log.json"):
        assert b"hush" not in gm.get(address).getvalue()
        assert b"hush one" in client.get(address).getvalue()
    assert campaign.invitation not in client.get(f"{table}links/").text
    assert started(client) != campaign


def test_a_friend_joins_in_a_fight_and_the_referee_goes_on_when_they_leave(dice):
    dice.load(*[6] * 200)  # so that nobody is hit
    game = Game("bar")
    while not game.game.encounter:
        game.press_enter(game.olga)
    ivan = join(game.campaign, "Ivan")
    game.press_enter(game.olga)
    game.let_time_pass()
    assert game.evening.waited_for == [game.game[game.campaign.cast.get(seat__name="Ivan").key]]
    done(ivan, game.campaign.room, "leave-table")
    game.let_time_pass()
    game.let_time_pass()
    assert game.game.encounter.round == 2
