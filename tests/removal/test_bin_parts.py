"""Parts of a campaign, seats and accounts go into the bin, and come back whole."""

from itertools import permutations

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.campaigns.admin.desk import IN_PLACE, Form, png, url
from tests.party import signed_in
from tests.removal.test_bin import BIN, after, give_pictures
from tests.removal.traces import PASSWORD, give_a_password, in_the_bin, person_at, rows, tables_holding
from tests.table.talk.logs import say
from vtt.accounts.models import Person
from vtt.campaigns import pictures
from vtt.campaigns.models import Agent, Bear, BinItem, Kind, Scene
from vtt.maps.importer.pictures import release, take_picture, whole_size
from vtt.maps.models import Map
from vtt.rooms.models import Room


@pytest.fixture
def parts(at):
    """One of each, all tied to one another."""
    campaign = at.party.campaign
    kind = campaign.kinds.create(name="Cub", power=1, speed=1)
    bear = Bear.objects.create(campaign=campaign, name="Grisha", kind=kind)
    bear.items.create(name="axe")
    encounter = campaign.encounters.create(title="Ambush", scene=at.scene)
    encounter.bears.add(bear)
    at.map.tokens.create(foes=encounter.foes.create(kind=kind), x=12.5, y=1.5)
    at.map.tokens.create(character=bear, x=13.5, y=1.5)
    at.map.drawings.create(author="gm", by_gm=True, ink="red", points=[[1, 1], [2, 2]])
    at.scene.tests.create(reason="Listen", stat="dbk")
    at.scene.loot.create(campaign=campaign, name="honey")
    return {
        "scene": at.scene,
        "map": at.map,
        "encounter": encounter,
        "handout": campaign.handouts.create(title="Note", scene=at.scene, shown=True),
        "bear": bear,
        "agent": Agent.objects.get(name="Olga"),
        "item": campaign.stock.create(name="rope"),
        "seat": campaign.seats.get(name="Olga"),
        "kind": kind,
    }


def throw_away(party, row):
    if isinstance(row, Map):
        party.gm.post(reverse("map-remove", args=[row.key]))
    elif row._meta.model_name == "seat":
        party.do(party.gm, "remove-player", seat=row.key)
    else:
        party.gm.post(url(row, "delete"), {"post": "yes"})
    assert not type(row)._base_manager.filter(pk=row.pk).exists()


def prepared():
    stored = {label: held for label, held in rows().items() if label.startswith(("campaigns", "maps"))}
    for play in stored["campaigns.Play"]:
        del play["state"], play["last_roll"]
    return stored


@pytest.mark.parametrize("name", ["scene", "map", "encounter", "handout", "bear", "agent", "item", "seat"])
def test_it_comes_back_whole(at, parts, name):
    party, before = at.party, prepared()
    throw_away(party, parts[name])
    assert "30 days left" in party.gm.get(BIN).text
    after(days=29)
    party.gm.post(in_the_bin(parts[name], "restore"))
    assert prepared() == before
    assert not Room.objects.filter(kind="binned").exists()
    assert party.gm.get(at.map.get_absolute_url()).status_code == 200
    at.move(party.olga, "Olga", "7.5 4.5")


@pytest.mark.parametrize(
    "names", ["map scene bear", "scene encounter handout", "encounter bear kind", "seat agent map"]
)
def test_they_come_back_whole_in_any_order(at, parts, names):
    before, chosen = prepared(), [parts[name] for name in names.split()]
    for row in chosen:
        throw_away(at.party, row)
    for order in permutations(chosen):
        with transaction.atomic():
            for row in order:
                if not type(row)._base_manager.filter(pk=row.pk).exists():  # or it came back with another
                    at.party.gm.post(in_the_bin(row, "restore"))
            assert prepared() == before, order
            transaction.set_rollback(True)


def test_deleting_a_scene_says_that_its_map_goes_too(at):
    page = at.party.gm.get(url(at.scene, "delete"), headers=IN_PLACE).text
    assert "Its map, tests, loot and effects go too" in page
    assert "can't be undone" not in page


def test_a_replaced_map_waits_too_and_changes_places_with_the_new_one(at):
    gm = at.party.gm
    gm.post(reverse("map-add", args=[at.scene.pk]), {"blank": "", "columns": 5, "rows": 5})
    new = Map.objects.get(scene=at.scene)
    gm.post(in_the_bin(at.map, "restore"))
    assert Map.objects.get(scene=at.scene) == at.map != new
    assert BinItem.objects.get().row_id == new.pk


def test_a_row_that_is_removed_from_a_form_waits_too(party):
    fight = party.campaign.encounters.create(title="Brawl")
    row = fight.foes.create(kind=Kind.objects.get(name="basic"), names="Tim")
    Form(party.gm, url(fight)).row("foes", 0, DELETE="on").save()
    assert not fight.foes.exists()
    party.gm.post(in_the_bin(row, "restore"))
    assert fight.foes.get().names == "Tim"


def test_what_has_lost_its_place_for_good_says_so_and_stays_in_the_bin(at, parts):
    gm = at.party.gm
    for name in ("map", "scene"):
        throw_away(at.party, parts[name])
    gm.post(in_the_bin(at.scene, "purge"))
    assert "deleted for good" in gm.post(in_the_bin(at.map, "restore"), follow=True).text
    assert BinItem.objects.get().row_id == at.map.pk


def test_a_kind_doesnt_come_back_beside_its_namesake(party):
    kind = party.campaign.kinds.create(name="Cub", power=1, speed=1)
    throw_away(party, kind)
    party.campaign.kinds.create(name="cub", power=2, speed=2)
    assert "Rename that one first" in party.gm.post(in_the_bin(kind, "restore"), follow=True).text
    assert party.campaign.kinds.count() == 1


def test_pictures_last_as_long_as_the_bin_does(at, django_capture_on_commit_callbacks):
    handout, token = give_pictures(at)
    tiles = take_picture(png().read()).name
    Map.objects.filter(pk=at.map.pk).update(picture=tiles)
    cache.clear()
    release(tiles)
    with django_capture_on_commit_callbacks(execute=True):
        for row in (at.scene, at.party.campaign.handouts.get(key="note")):
            throw_away(at.party, row)
    pictures.delete_unused([handout, token])
    assert all([pictures.size(handout), pictures.size(token), whole_size(tiles)])
    with django_capture_on_commit_callbacks(execute=True):
        after(days=30)
    assert not any([pictures.size(handout), pictures.size(token), whole_size(tiles)])
    assert not BinItem.objects.exists()
    assert not Room.objects.filter(kind="binned").exists()


def test_a_seat_comes_back_with_its_link_notes_and_whispers_which_the_gm_never_sees(party):
    seat = party.campaign.seats.get(name="Olga")
    party.do(party.olga, "save-notes", text="Ivan owes me")
    say(party, party.ivan, "/w Olga psst")
    throw_away(party, seat)
    assert party.olga.get(party.url).status_code == 403
    assert not any(secret in party.gm.get(BIN).text for secret in ("Ivan owes me", seat.token))
    zoe = party.join("Zoë", take=party["Olga"].id)
    party.gm.post(in_the_bin(seat, "restore"))
    assert all(words in party.page(party.olga) for words in ("Ivan owes me", "psst", "has a seat"))
    party.do(zoe, "test", by="Olga", claim="power")


@pytest.mark.parametrize("erase", [False, True])
def test_a_player_who_leaves_chooses_whether_the_seat_is_kept(party, erase):
    party.do(party.olga, "save-notes", text="Ivan owes me")
    party.do(party.olga, "leave-table", **({"erase_chat": "on"} if erase else {}))
    assert tables_holding("Ivan owes me") == (set() if erase else {"campaigns.BinItem"})


def test_a_co_gm_brings_things_back_but_deletes_nothing_for_good(at):
    gleb = signed_in("Gleb", is_gm=True)
    at.party.campaign.gms.add(gleb.person)
    throw_away(at.party, at.scene)
    assert gleb.post(in_the_bin(at.scene, "purge")).status_code == 403
    gleb.post(in_the_bin(at.scene, "restore"))
    assert Scene.objects.contains(at.scene)


def remove(host, person):
    host.post(reverse("admin:accounts_person_remove", args=[person.pk]), {"sure": "on"})


def test_an_account_comes_back_with_its_words_and_its_table(party):
    host, galina = signed_in("Host", is_host=True), party.gm.person
    give_a_password(party.gm)
    say(party, party.gm, "Good evening")
    remove(host, galina)
    assert not Client().login(username="Galina", password=PASSWORD)
    assert "Galina" not in host.get(reverse("admin:accounts_person_changelist")).text.split("admin_site")[-1]
    party.do(host, "start")
    host.post(in_the_bin(galina, "restore"))
    assert party.gm.login(username="Galina", password=PASSWORD)
    assert "Good evening" in party.page(party.gm)
    assert party.campaign.gms.get() == galina


def test_a_guest_comes_back_in_their_own_browser(host, ivory):
    guest, member = person_at(ivory), ivory.member
    remove(host, guest)
    assert ivory.get("/account/").status_code == 403
    assert "Ivory" in host.get(BIN).text
    host.post(in_the_bin(guest, "restore"))
    assert ivory.get("/account/").status_code == 200
    assert ivory.member == member


def test_after_30_days_an_account_goes_with_its_words(party, django_capture_on_commit_callbacks):
    host = signed_in("Host", is_host=True)
    say(party, party.gm, "Good evening")
    remove(host, party.gm.person)
    with django_capture_on_commit_callbacks(execute=True):
        after(days=30)
    assert (Person.objects.get(), party.campaign.gms.get()) == (host.person, host.person)
    assert tables_holding("Good evening") == set()
    assert not BinItem.objects.exists()
