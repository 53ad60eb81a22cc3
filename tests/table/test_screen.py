"""What the table's screen and its drawers say, and to whom."""

import re

from django.test import Client
from django.urls import reverse

from tests.table.directing import plan


def fetch(client, name, *args, **query):
    return client.get(reverse(name, args=args), query)


def next_thing(party):
    return re.search(r'<section id="next".*?</section>', party.page(party.gm), re.DOTALL)[0]


def test_the_script_leads_from_test_to_fight_to_loot_to_the_next_scene(party):
    campaign = party.campaign
    scene, after = (campaign.scenes.create(title=title) for title in ("Attic", "Roof"))
    tests = [scene.tests.create(stat="speed", reason=reason) for reason in ("Climb", "Whistle")]
    fight, loot = plan(scene, (1, "basic")), scene.loot.create(campaign=campaign, name="honey")
    party.do(party.gm, "open-scene", scene=scene.key)
    assert "Climb" in next_thing(party)
    party.do(party.gm, "planned-test", test=tests[0].key, prompt=0)
    assert "Whistle" in next_thing(party)
    party.do(party.gm, "planned-encounter", encounter=fight.key, prompt=0)
    assert "End the encounter" in next_thing(party)
    party.do(party.gm, "end")
    assert "honey" in next_thing(party)
    party.do(party.gm, "give-loot", stock=loot.key, who="Olga", prompt=0)
    assert f"Next scene: {after}" in next_thing(party)


def test_an_agent_who_is_being_healed_is_not_told_to_wait(party, dice):
    party.do(party.gm, "start")
    party.do(party.gm, "correct", who="Olga", power=0, speed=0, charm=0, dbk=0)
    party.do(party.gm, "end")
    assert "Take another agent" in party.page(party.olga)
    dice.load(2)
    party.do(party.ivan, "heal", by="Ivan", target="Olga", claim="dbk")
    page = party.page(party.olga)
    assert "Olga heals 2" in page
    assert "Wait to be brought round" not in page


def test_a_hidden_bear_is_in_no_drawer_of_a_player_and_on_no_tv(party):
    party.add("ninja", "Whisper")
    key, ninja = party.room.key, party["Whisper"].id
    party.do(party.gm, "start")
    assert "Whisper" in fetch(party.gm, "files-drawer", key).text
    for answer in (
        fetch(party.olga, "files-drawer", key),
        fetch(party.olga, "character-drawer", key, party["Olga"].id, target=ninja),
        fetch(party.gm, "table-tv", party.campaign.onlookers),
        fetch(party.gm, "table-overlay", party.campaign.onlookers),
    ):
        assert "Misha" in answer.text
        assert "Whisper" not in answer.text
    asked = (ninja, "nobody", party["Ivan"].id)
    assert {fetch(party.olga, "character-drawer", key, who).status_code for who in asked} == {403}


def test_renewing_the_invitation_takes_it_off_the_tv(party):
    tv, code = Client(), reverse("invitation-code", args=[party.room.key])
    party.do(party.gm, "show-invitation", shown="on")
    assert code in fetch(tv, "table-tv", party.campaign.onlookers).text
    assert tv.get(code).status_code == 200
    party.do(party.gm, "renew-link", link="invitation")
    assert code not in fetch(tv, "table-tv", party.campaign.onlookers).text
    assert tv.get(code).status_code == 404
