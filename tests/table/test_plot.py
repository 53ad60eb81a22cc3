import re
from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from tests.party import Party
from tests.table.directing import plan
from vtt.campaigns import pictures
from vtt.campaigns.models import Campaign
from vtt.campaigns.stored_game import editing
from vtt.table.table import Table


@pytest.fixture
def cellar(party):
    return party.campaign.scenes.create(
        title="The cellar", read_aloud="It is **dark**.", notes="The butler did it"
    )


def bears(party):
    return [one for one in party.game.cast if one.kind]


def test_players_see_a_scene_once_it_is_opened_and_never_its_notes(party, cellar):
    cellar.tests.create(reason="Find the switch", stat="dbk", success="A butler appears")
    cellar.loot.create(campaign=party.campaign, name="butler's key")
    party.campaign.handouts.create(scene=cellar, title="The butler's diary")
    plan(cellar, (1, "ninja"), notes="butlers")
    assert "The cellar" not in party.page(party.olga)
    party.do(party.gm, "open-scene", scene=cellar.key)
    for client in (party.olga, party.onlooker):
        page = party.page(client)
        assert "It is <strong>dark</strong>." in page
        assert not any(word in page for word in ("butler", "Find the switch", "Trouble"))
    assert "The butler did it" in party.page(party.gm)


def test_prose_keeps_markup_as_text(party, cellar):
    cellar.read_aloud = "<script>x</script> [a](javascript:x) ![b](http://elsewhere.example/b.png)\n# Big"
    cellar.save()
    party.do(party.gm, "open-scene", scene=cellar.key)
    page = party.page(party.olga)
    assert "&lt;script&gt;x&lt;/script&gt; [a](javascript:x)" in page
    assert 'src="http://elsewhere' not in page
    assert ">Big</h3>" in page


def test_an_archived_scene_or_another_campaigns_cant_be_opened(party, cellar):
    theirs = Party("Gleb").campaign.scenes.create(title="Theirs")
    party.campaign.scenes.filter(pk=cellar.pk).update(archived=True)
    for scene in (cellar, theirs):
        assert "no longer part" in party.refuse(party.gm, "open-scene", scene=scene.key)


def test_a_planned_encounter_replaces_the_bears_and_starts(party, cellar):
    planned = plan(cellar, (2, "basic"), (1, "ninja"), ambush=True)
    planned.bears.add(party.campaign.cast.get(name="Boris"))
    party.do(party.gm, "correct", who="Boris", power=1)
    party.do(party.gm, "planned-encounter", encounter=planned.key, prompt=0)
    assert [bear.name for bear in bears(party)] == [bear.name for bear, _ in planned.line_up()]
    assert [bear.hidden for bear in bears(party)] == [False, False, False, True]
    assert not party["Boris"].hurt
    assert party.game.encounter.side == "bears"
    assert bears(party)[-1].name not in party.page(party.olga)


def test_during_a_fight_it_is_reinforcements_and_pressing_twice_sends_them_once(party, cellar):
    planned = plan(cellar, (2, "basic"))
    party.do(party.gm, "start")
    party.do(party.gm, "planned-encounter", encounter=planned.key, prompt=0)
    assert "moved on" in party.refuse(party.gm, "planned-encounter", encounter=planned.key, prompt=0)
    assert len(bears(party)) == 5


def test_bears_made_for_one_fight_are_not_kept(party, cellar):
    planned = plan(cellar, (2, "basic"))
    for used in range(3):
        party.do(party.gm, "planned-encounter", encounter=planned.key, prompt=used)
        party.do(party.gm, "end")
    assert party.campaign.cast.filter(extra=True).count() == 2


def test_a_planned_test_asks_everyone_or_somebody(party, cellar):
    test = cellar.tests.create(reason="Chase", stat="speed", modifier=-1, needs="a car")
    party.do(party.gm, "planned-test", test=test.key, prompt=0)
    party.do(party.gm, "planned-test", test=test.key, prompt=1, who=["Ivan"])
    everyone, ivan = party.game.calls
    assert (len(everyone.waiting), everyone.modifier, everyone.needs) == (2, -1, "a car")
    assert ivan.waiting == (party["Ivan"].id,)


def test_the_gm_sees_each_agents_chance_before_asking(party, cellar):
    cellar.tests.create(reason="Lift", stat="power", modifier=-1)
    party.do(party.gm, "open-scene", scene=cellar.key)
    script = party.page(party.gm).partition('id="script"')[2]
    chances = re.findall(r'alt="Ask (\w+)"[^>]*><span class="chance">(\d+)%', script)
    assert chances == [("Olga", "50"), ("Ivan", "0")]


def test_bears_that_have_had_their_fight_stay_behind_unless_the_next_scene_casts_them(party, cellar):
    plan(cellar).bears.add(party.campaign.cast.get(name="Boris"))
    party.bears_turn()
    for name in ("Misha", "Boris"):
        party.do(party.gm, "pass", by=name)
    party.do(party.gm, "end")
    party.do(party.gm, "open-scene", scene=cellar.key)
    assert [bear.name for bear in bears(party)] == ["Boris"]


def test_a_fights_notes_are_open_while_it_runs_however_it_was_started(party):
    assert 'id="running-' not in party.page(party.gm)
    party.do(party.gm, "start")
    assert "apologises after every blow" in party.page(party.gm).partition('id="running-')[2]
    assert "apologises" not in party.page(party.olga)


def test_the_turn_offers_the_scenes_fight_once_whoever_is_left_over(party, cellar):
    planned, offer = plan(cellar, (1, "basic")), "Start the fight: Trouble"
    party.do(party.gm, "open-scene", scene=cellar.key)
    assert offer in party.page(party.gm)
    for name in ("Misha", "Masha", "Boris"):
        party.do(party.gm, "take-off", who=name)
    assert offer in party.page(party.gm)
    party.do(party.gm, "planned-encounter", encounter=planned.key, prompt=0)
    party.do(party.gm, "take-off", who=bears(party)[0].name)
    assert offer not in party.page(party.gm)


def test_a_defeat_offers_the_gm_a_way_on(party):
    party.do(party.gm, "start")
    for name in ("Olga", "Ivan"):
        party.do(party.gm, "correct", who=name, power=0, speed=0, charm=0, dbk=0)
    assert "Wait to be brought round" in party.page(party.olga)
    assert "Restore the agents" in party.page(party.gm)
    party.do(party.gm, "rest")
    assert party.stats("Olga") == [4, 3, 1, 2]
    assert "Defeat" not in party.page(party.olga)


def test_loot_keeps_its_use(party, cellar):
    loot = cellar.loot.create(campaign=party.campaign, name="Old Faithful", fancy=True, use="ranged")
    party.do(party.gm, "give-loot", stock=loot.key, who="Olga", prompt=0)
    party.do(party.gm, "start")
    assert 'value="speed::Old Faithful"' in party.page(party.olga)


def test_new_agents_can_pick_from_the_armoury_and_claim_only_whom_the_gm_offers(party):
    party.campaign.stock.create(name="issue ladle", pickable=True)
    party.campaign.stock.create(name="doomsday ladle")
    party.campaign.cast.create(name="The Mole", power=4, speed=3, charm=2, dbk=1, claimable=False)
    page = Client().get(party.invitation).text
    assert "doomsday" not in page
    assert "The Mole" not in page
    party.join("Zoë", power=4, speed=3, charm=2, dbk=1, picks=["issue ladle"])
    assert party["Zoë"].item("issue ladle")


def test_a_handout_and_its_picture_reach_players_only_while_shown(party):
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "WEBP")
    handout = party.campaign.handouts.create(
        title="Map", text="X marks it", picture=pictures.keep(file.getvalue())
    )
    urls = [
        reverse("handout", args=[party.room.key, handout.key]),
        reverse("handout-picture", args=[party.room.key, handout.key, handout.picture]),
    ]

    def answers(client):
        return [client.get(url).status_code for url in urls]

    assert answers(party.gm) == [200, 200]
    assert answers(party.olga) == [404, 404]
    party.do(party.gm, "show-handout", handout=handout.key)
    assert answers(party.olga) == answers(party.onlooker) == [200, 200]
    assert party.olga.get(urls[1]).content == file.getvalue()
    assert urls[0] in party.page(party.olga)
    assert answers(Client()) == answers(Party("Gleb").gm) == [403, 403]
    party.do(party.gm, "take-back-handout", handout=handout.key)
    assert answers(party.olga) == [404, 404]


def test_notes_are_the_players_own_and_one_device_cant_wipe_anothers(party):
    party.do(party.olga, "save-notes", text="Ivan owes me <5>", was="")
    assert "Ivan owes me &lt;5&gt;" in party.page(party.olga)
    assert "owes me" not in party.page(party.gm) + party.page(party.ivan)
    assert "another page" in party.refuse(party.olga, "save-notes", text="Older", was="")


def test_the_bears_turn_plays_itself_and_waits_for_a_dodge(party, dice):
    party.bears_turn()
    dice.load(6, 1, 1, 6)
    party.do(party.gm, "play-side", prompt=Table(party.room).state.turn_id)
    assert dice.left == 2
    name = party.game[party.game.pending.who].name
    party.do({"Olga": party.olga, "Ivan": party.ivan}[name], "dodge", by=name, claim="speed")
    assert dice.left == 0
    assert party.game.encounter.side == "agents"
    party.do(party.olga, "pass", by="Olga")
    party.do(party.ivan, "pass", by="Ivan")
    assert len(party.game.yet_to_act()) == 3


def test_leaving_the_bears_to_the_referee_in_the_admin_plays_a_waiting_turn(party, dice):
    party.bears_turn()
    dice.load(6, 6, 6)
    with editing(party.campaign):
        Campaign.objects.filter(pk=party.campaign.pk).update(bears_play=True)
    assert party.game.encounter.side == "agents"
