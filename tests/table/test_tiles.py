"""What tiles, sheets and tokens say of marks, sides and disguises."""

import re

from django.urls import reverse
from django.utils.html import strip_tags

from tests.maps.rooms import add_map
from vtt.campaigns.stored_game import editing


def part(party, client, name, who):
    found = re.search(rf'id="{name}-{party[who].id}"[^>]*>(.*?)</div>', party.page(client), re.DOTALL)
    return " ".join(strip_tags(found[1].replace("<", " <")).split())


def sheet(party, client, who):
    sheets = client.get(reverse("files-drawer", args=[party.room.key])).text.split("<article")
    return next(" ".join(strip_tags(f"<a{one}").split()) for one in sheets if f"<bdi>{who}<" in one)


def token(party, client, who):
    """Its points left, and in all."""
    page = party.page(client)
    points = re.search('id="tokenpoints" hidden>(.*?)<', page)[1].split()
    tokens = zip(re.findall(r'data-name="(\w+)" data-full="(\d+)"', page), points, strict=True)
    return next((left, full) for (name, full), left in tokens if name == who)


def test_everybody_sees_each_mark_on_the_tile_and_the_sheet(party, dice):
    party.do(party.gm, "start")
    dice.load(2, 1)
    party.do(party.ivan, "stunt", by="Ivan", claim="dbk", aim="help", target="Olga")
    party.do(party.gm, "effect", who="Olga", what="modifier", amount=-1, lasts="attack", words="Wet boots")
    party.do(party.gm, "effect", who="Olga", what="mark", words="on fire")
    party.do(party.gm, "effect", who="Misha", what="lose_turn")
    party.do(party.gm, "effect", who="Ivan", what="flee")
    wanted = {
        "Olga": ["Helped: +2 next test", "−1 on the next attack: Wet boots", "on fire"],
        "Misha": ["Distracted"],
        "Ivan": ["Fled"],
    }
    for who, marks in wanted.items():
        for shown in (part(party, party.onlooker, "marks", who), sheet(party, party.ivan, who)):
            assert [mark for mark in marks if mark not in shown] == []


def test_only_foes_can_be_aimed_at(party):
    party.do(party.gm, "effect", who="Misha", what="join_agents")
    party.do(party.gm, "effect", who="Masha", what="stand_aside")
    page = party.page(party.olga)
    assert re.findall(r'aria-label="Aim at (\w+)"', page) == ["Boris"]
    assert party["Misha"].id in page[page.index('<section id="agents"') : page.index('<section id="turn"')]
    assert f'id="sheet-{party["Masha"].id}" class="tile aside"' in page
    assert sheet(party, party.olga, "Masha") == "Masha Bystander"
    assert "Basic bear · Ally" in sheet(party, party.olga, "Misha")


def test_only_the_gm_sees_behind_a_disguise(party):
    with editing(party.campaign):
        party.campaign.cast.filter(name="Boris").update(false_name="Nun")
        add_map(party.campaign.play.scene, "off")
    party.do(party.gm, "correct", who="Boris", power=2)
    assert part(party, party.olga, "points", "Nun") == part(party, party.olga, "marks", "Nun") == ""
    assert sheet(party, party.olga, "Nun") == "Nun Nothing on file"
    assert token(party, party.olga, "Nun") == ("?", "0")
    assert part(party, party.gm, "points", "Nun").startswith("Power 2 Speed 4")
    assert sheet(party, party.gm, "Nun").startswith("Nun Advanced bear Really Boris")
    assert token(party, party.gm, "Nun") == ("6", "9")
    party.do(party.gm, "correct", who="Boris", power=0, speed=0)
    assert part(party, party.olga, "points", "Nun") == "Out"
    assert token(party, party.olga, "Nun") == ("0", "0")
