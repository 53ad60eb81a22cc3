"""Two people in one disguise must look the same to a player, whoever is under it."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from tests.campaigns.admin.desk import png
from tests.maps.rooms import add_map
from tests.table.directing import plan
from tests.table.undo.pressing import undo
from tests.wire import done
from vtt.api.tokens import issue
from vtt.campaigns import pictures
from vtt.campaigns.models import Kind
from vtt.rooms.log import LogCursor, LogReader
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience
from vtt.table.table import Table

KEY = "porterporter"
MASK = {"false_name": "Porter", "false_portrait": "agents/10"}
VARYING = re.compile(r'data-(now|digests)="[^"]*"|"(at|exported)": ?"[^"]*"|(token|key)" value="\w+"')


def all_that_olga_gets(party):
    key, room = party.room.key, Room.objects.get(pk=party.room.pk)
    pages = [party.url, f"/table/{key}/files/", f"/table/{key}/characters/{party['Olga'].id}/"]
    pages += [f"/table/{key}/talk/", f"/table/{key}/talk/search/?q=Porter", f"/rooms/{key}/dice-chart/"]
    texts = [party.olga.get(page).text for page in pages]
    bearer = {"Authorization": f"Bearer {issue(party.campaign.seats.get(name='Olga'), 'Bot')}"}
    for at in ("campaigns/{}", "campaigns/{}/sheets", "campaigns/{}/map", "rooms/{}/log", "rooms/{}/choices"):
        texts.append(party.olga.get(f"/api/v1/{at.format(key)}", headers=bearer).text)
    # As a socket sends them, with the narrator's lines.
    texts.append(LogReader(room).render(LogCursor.latest(room, Audience.PLAYERS), after=LogCursor(False, 0)))
    return VARYING.sub("", "\n".join(texts)).replace("><", ">\n<").splitlines()


def seen_with(party, play, items=(), **columns):
    with transaction.atomic():
        row = party.campaign.cast.create(key=KEY, **columns)
        for name in items:
            row.items.create(name=name)
        Table(party.room).map.tokens.create(key=KEY, character=row, x=5.5, y=5.5)
        party.do(party.gm, "bring-on", who=KEY)
        party.do(party.gm, "speak-as", who=KEY)
        party.do(party.gm, "say", text="Tickets, please\n/me bows")
        play()
        seen = all_that_olga_gets(party)
        transaction.set_rollback(True)
    return seen


@pytest.fixture
def don(party):
    add_map(Table(party.room).campaign.play.scene, "off")
    Table(party.room).set_out_tokens()
    kingpin, photo = Kind.objects.get(name="kingpin"), pictures.keep(png().read())
    return {"name": "Don", "kind": kingpin, "photo": photo, "items": ["tommy gun"], **MASK}


def test_a_disguised_bystander_is_just_like_a_plain_one(party, don):
    def play():
        party.do(party.gm, "give", who=KEY, item="ledger")
        party.gm.post(
            reverse("agent-file", args=[party.room.key, KEY]), {"name": "Porter", "dbk_skill": "Lore"}
        )
        party.do(party.gm, "start")
        refusals.append(party.refuse(party.olga, "attack", by="Olga", target=KEY, claim="power"))
        refusals.append(party.refuse(party.olga, "hand-over", by="Olga", target=KEY, item="sabre"))

    refusals, plain = [], {"name": "Porter", "kind": Kind.of_people(), "portrait": "agents/10"}
    seen = seen_with(party, play, side="neither", **don)
    assert seen == seen_with(party, play, side="neither", **plain)
    assert refusals[:2] == refusals[2:]
    assert any("Tickets, please" in line for line in seen)


def test_a_fight_tells_nothing_of_who_is_in_disguise(party, dice, don):
    def play():
        party.bears_turn()
        dice.load(6)
        item = party["Porter"].items[0].name
        party.do(party.gm, "attack", by=KEY, target="Olga", claim=f"power::{item}")
        party.do(party.gm, "correct", who=KEY, speed=1)
        party.do(party.gm, "restore", who=KEY)
        undo(party)

    spy = {"name": "Zoya", "kind": Kind.of_people(), "power": 2, "speed": 2, "items": ["axe"], **MASK}
    assert seen_with(party, play, **don) == seen_with(party, play, **spy)


def test_the_true_picture_comes_with_the_unmasking_and_goes_with_a_new_disguise(party, don):
    don.pop("items")
    party.campaign.cast.create(key=KEY, **don)
    party.do(party.gm, "bring-on", who=KEY)

    def is_known():
        fetched = party.olga.get(reverse("photo", args=[party.room.key, don["photo"]])).status_code == 200
        assert fetched == (don["photo"] in party.page(party.olga))
        return fetched

    assert not is_known()
    party.do(party.gm, "effect", who=KEY, what="unmask")
    assert is_known()
    done(party.gm, party.room, "disguise", who=KEY, false_name="Cook", false_portrait="agents/16")
    assert not is_known()
    undo(party)
    assert is_known()


def test_the_gms_map_keeps_a_place_for_a_person_who_is_yet_to_fight(party, don):
    scene = Table(party.room).campaign.play.scene
    spy = party.campaign.cast.create(name="Zoya", kind=Kind.of_people(), power=2, speed=2, **MASK)
    plan(scene).bears.add(spy)
    assert "Porter" in party.gm.get(scene.map.get_absolute_url()).text
    assert "Porter" not in party.page(party.olga)
