import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.campaigns.admin.desk import list_url, url
from tests.party import Party, signed_in
from tests.removal.traces import binned, delete, in_the_bin, rows
from tests.wire import do
from vtt.campaigns import bin, pictures
from vtt.campaigns.copies import copy_campaign
from vtt.campaigns.models import BinItem, Campaign
from vtt.maps.models import Map
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Room, new_key

BIN = "/admin/campaigns/campaign/bin/"


def after(days):
    fire_due(timezone.now() + timedelta(days=days))


def give_pictures(at):
    names = [pictures.keep(f"{new_key()} {use}".encode()) for use in ("handout", "token")]
    at.party.campaign.handouts.create(key="note", title="A note", picture=names[0], shown=True)
    olga = at.token("Olga")
    at.map.tokens.create(key="crate", art="crate", x=olga.x, y=olga.y, picture=names[1])
    return names


def ways_in(at):
    """Who can open which address, while the campaign stands."""
    party, campaign, key = at.party, at.party.campaign, at.party.room.key
    handout, token = give_pictures(at)
    at_the_table = [
        party.url,
        reverse("earlier", args=[key]) + "?before=9",
        reverse("handout", args=[key, "note"]),
        reverse("handout-picture", args=[key, "note", handout]),
        reverse("token-picture", args=[at.map.key, "crate", token]),
        reverse("map-veil", args=[at.map.key]),
        at.tile_addresses()[-1],
    ]
    admin_site = [
        *(url(row) for row in (campaign, at.scene, campaign.cast.first(), campaign.handouts.first())),
        *(reverse(name, args=[campaign.pk]) for name in ("print-sheets", "campaign-forecast")),
        reverse("map", args=[at.map.key]),
        reverse("links-drawer", args=[key]),
    ]
    links = [
        party.invitation,
        reverse("look-on", args=[campaign.onlookers]),
        reverse("seat", args=[campaign.seats.first().token]),
    ]
    return [
        *((who, address) for who in (party.gm, party.olga, party.onlooker) for address in at_the_table),
        *((party.gm, address) for address in admin_site),
        *((Client(), address) for address in links),
    ]


def opens(client, address):
    response = client.get(address, follow=True)
    # The admin answers for a missing row by going to its front page.
    return response.status_code == 200 and response.request["PATH_INFO"] != reverse("admin:index")


def test_every_way_in_closes_and_opens_again(at):
    ways = ways_in(at)
    assert [address for client, address in ways if not opens(client, address)] == []
    delete(at.party.gm, at.party.campaign)
    assert [address for client, address in ways if opens(client, address)] == []
    at.party.gm.post(in_the_bin(at.party.campaign, "restore"))
    assert [address for client, address in ways if not opens(client, address)] == []


def test_nothing_can_be_done_at_its_table_or_its_maps(at):
    delete(at.party.gm, at.party.campaign)
    before = rows()
    assert do(at.party.olga, at.party.room, "say", text="Hello?").status_code == 403
    assert do(at.party.gm, at.map.room, "door", map=at.map.key, points="10 4.5").status_code == 403
    assert rows() == before


def test_no_list_shows_it_but_the_bin(party):
    Campaign.objects.update(name="Operation Samovar")
    host = signed_in("Host", is_host=True)
    lists = [(party.olga, "/"), (party.gm, "/"), (party.gm, "/admin/"), (host, list_url("campaign"))]
    lists += [(party.gm, list_url(model)) for model in ("scene", "agent", "bear", "handout", "encounter")]
    assert all("Samovar" in client.get(address).text for client, address in lists)
    delete(party.gm, party.campaign)
    assert "30 days left" in party.gm.get(BIN).text
    assert [address for client, address in lists if "Samovar" in client.get(address).text] == []
    assert "The bin (1)" in party.gm.get("/admin/").text
    BinItem.objects.update(deleted=timezone.now() - timedelta(days=29, hours=1))
    assert re.search("Samovar.*1 day left.*Galina", host.get(BIN).text, re.DOTALL)


def test_it_comes_back_whole_and_is_then_safe_from_the_purge(at):
    party = at.party
    party.do(party.gm, "start")
    before = rows()
    delete(party.gm, party.campaign)
    after(days=29)
    item = binned(party.campaign)
    party.gm.post(in_the_bin(party.campaign, "restore"))
    after(days=60)
    now = rows()
    for room in (*before["rooms.Room"], *now["rooms.Room"]):
        del room["version"]
    assert now == before
    with pytest.raises(BinItem.DoesNotExist):
        bin.purge(item)
    party.do(party.olga, "say", text="As I was saying")


def test_deleting_in_bulk_uses_the_bin(party):
    copy = copy_campaign(party.campaign, party.gm.person)
    chosen = {"action": "delete_selected", "_selected_action": [party.campaign.pk, copy.pk]}
    assert "can't be undone" not in party.gm.post(list_url("campaign"), chosen).text
    party.gm.post(list_url("campaign"), chosen | {"post": "yes"})
    assert party.gm.get(BIN).text.count("30 days left") == 2


def test_after_30_days_it_goes_with_its_rooms_and_pictures(at, django_capture_on_commit_callbacks):
    names = give_pictures(at)
    rooms = [at.party.room.pk, *Map.objects.values_list("room", flat=True)]
    delete(at.party.gm, at.party.campaign)
    with django_capture_on_commit_callbacks(execute=True):
        after(days=30)
        assert all(map(pictures.size, names)), "Files must outlast the transaction"
    assert not any(map(pictures.size, names))
    assert not Room.objects.filter(pk__in=rooms).exists()
    left = {label for label, held in rows().items() if held and label.startswith(("campaigns", "maps"))}
    assert left == {"campaigns.Kind"}  # the game's own


@pytest.mark.parametrize("copy_is_binned", [False, True])
def test_a_copy_keeps_the_pictures_until_it_goes_too(at, copy_is_binned, django_capture_on_commit_callbacks):
    gm, names = at.party.gm, give_pictures(at)
    copy = copy_campaign(at.party.campaign, gm.person)
    cache.clear()
    delete(gm, at.party.campaign)
    if copy_is_binned:
        delete(gm, copy)
    with django_capture_on_commit_callbacks(execute=True):
        gm.post(in_the_bin(at.party.campaign, "purge"))
    assert Campaign.with_binned.get() == copy
    assert all(map(pictures.size, names))
    bin.put_in(copy)
    with django_capture_on_commit_callbacks(execute=True):
        gm.post(in_the_bin(copy, "purge"))
    assert not any(map(pictures.size, names))


def test_a_purge_that_is_undone_takes_no_file(at, django_capture_on_commit_callbacks):
    names = give_pictures(at)
    delete(at.party.gm, at.party.campaign)
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        bin.purge(binned(at.party.campaign))
        assert not Campaign.with_binned.exists()
        transaction.set_rollback(True)
    assert all(map(pictures.size, names))


def test_a_picture_that_is_being_imported_again_is_spared(db):
    name = pictures.keep(b"on its way to another campaign")
    pictures.keep(b"on its way to another campaign")
    pictures.delete_unused([name])
    assert pictures.size(name)


def test_every_holder_of_a_picture_is_known_to_the_purge():
    tables = (model for model in apps.get_models() if not model._meta.proxy)
    pictured = {model for model in tables if {"picture", "photo"} & {it.name for it in model._meta.fields}}
    assert pictured - {Map} == set(pictures.holders)  # a map's tiles have a sweep of their own


def test_only_its_gms_and_the_host_reach_into_the_bin(party):
    assert (
        party.gm.post(f"{BIN}items/{party.campaign.pk}/purge/").status_code == 404
    )  # it has to be deleted first
    delete(party.gm, party.campaign)
    restore, purge = (in_the_bin(party.campaign, deed) for deed in ("restore", "purge"))
    other = Party("Gleb").gm
    before = rows()
    assert "days left" not in other.get(BIN).text
    assert [other.post(at).status_code for at in (restore, purge)] == [404, 404]
    assert all("login" in party.olga.post(at).url for at in (BIN, restore, purge))
    assert party.gm.get(restore).status_code == 405
    assert "This can't be undone" in party.gm.get(purge).text
    assert rows() == before
    signed_in("Host", is_host=True).post(restore)
    assert Campaign.objects.get(pk=party.campaign.pk).gms.get() == party.gm.person
