import re

import pytest
from asgiref.sync import sync_to_async
from django.urls import reverse

from tests.table.directing import plan
from tests.table.test_inventing import QUIET_IDEAS, ZOYA, invent
from tests.table.undo.pressing import undo
from tests.wire import Line
from vtt.campaigns.stored_game import editing
from vtt.rooms.realtime import hub
from vtt.rooms.writes import writing


def test_a_players_page_is_the_same_with_or_without_a_hidden_ninja(party):
    def page():
        return re.sub(r'data-now="[^"]*"', "", party.page(party.olga))

    party.do(party.gm, "start")
    before = page()
    party.add("ninja", "Whisper")
    party.do(party.gm, "correct", who="Whisper", power=1)
    party.do(party.gm, "rule", who="Whisper", modifier=2)
    party.do(party.gm, "call-test", who=["Whisper"], stat="speed")
    assert page() == before
    assert "Whisper" in party.page(party.gm)


def test_attacking_a_hidden_bear_is_refused_as_if_it_didnt_exist(party):
    party.add("ninja", "Whisper")
    party.do(party.gm, "start")
    reasons = {
        party.refuse(party.olga, "attack", by="Olga", target=who, claim="power") for who in ("Whisper", "x")
    }
    assert reasons == {"That character isn't at the table."}


def test_a_good_watch_reveals_it_and_the_gm_can_hide_it_again(party, dice):
    party.add("ninja", "Whisper")
    party.do(party.gm, "start")
    dice.load(1)
    party.do(party.ivan, "watch", by="Ivan", claim="dbk")
    assert f"sheet-{party['Whisper'].id}" in party.page(party.olga)
    party.do(party.gm, "hide", who="Whisper")
    assert party["Whisper"].id not in party.page(party.olga)


def a_ninja(party):
    party.add("ninja", "Whisper")


def inventions(party):
    for what, fields in QUIET_IDEAS.items():
        assert invent(party, what, **fields).status_code == 204


def a_counter_and_a_fact(party):
    with writing(party.room.key):
        counter = party.campaign.counters.create(title="Alarm", secret=True)
    party.do(party.gm, "count", counter=counter.key, by=1)
    party.do(party.gm, "remember", fact="The cook did it")
    undo(party)


def a_waiting_effect(party):
    fight = plan(party.campaign.scenes.last(), (1, "basic"))
    with writing(party.room.key):
        party.campaign.effects.create(when="cue", cue="Now", what="lose_turn", target=fight.key, secret=True)
    party.do(party.gm, "cue", cue="Now")
    assert party.game.story.waiting


def an_objective(party):
    with editing(party.campaign):
        fight = party.campaign.encounters.get(key=party.game.encounter.planned)
        fight.objectives.create(scene=fight.scene, reason="Pull the brake", stat="power")
        party.campaign.encounters.update(objective="Stop the train")


def a_handout_for_ivan(party):
    key, ivan = party.campaign.handouts.create(title="Telegram").key, party.campaign.seats.get(name="Ivan")
    party.do(party.gm, "slip-handout", handout=key, reader=ivan.viewer_id)
    party.do(party.gm, "take-back-handout", handout=key)
    undo(party)


def under_a_disguise(party):
    spy = party["Porter"].id
    party.gm.post(reverse("agent-file", args=[party.room.key, spy]), {"name": "Zinaida", "face": "agents/5"})
    party.do(party.gm, "give-stats", who=spy, power=2, speed=2)
    party.do(party.gm, "give", who=spy, item="ledger")
    assert party["Porter"].true_name == "Zinaida"


def start_a_fight_beside_a_spy(party):
    fight = plan(party.campaign.scenes.first(), (1, "basic"), objective="Run", objective_hidden=True)
    party.do(party.gm, "planned-encounter", encounter=fight.key, prompt=0)
    invent(party, "person", **ZOYA, false_name="Porter", at_once="on")


SECRETS = [a_ninja, inventions, a_counter_and_a_fact, a_waiting_effect]
SECRETS += [an_objective, a_handout_for_ivan, under_a_disguise]


@pytest.mark.asyncio
@pytest.mark.parametrize("secret", SECRETS)
async def test_a_secret_sends_the_others_nothing(live_party, monkeypatch, secret):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    party = live_party
    await sync_to_async(start_a_fight_beside_a_spy)(party)
    async with Line(party.olga, party.room) as olga, Line(party.gm, party.room) as gm:
        await sync_to_async(party.do)(party.gm, "say", text="Before")
        before = await olga.frame("Before")
        await sync_to_async(secret)(party)
        await sync_to_async(party.do)(party.gm, "say", text="/gr 1d6 Meanwhile")
        await gm.frame("Meanwhile")
        await sync_to_async(party.do)(party.gm, "say", text="After")
        frame = await olga.frame()
    assert re.findall(r'hx-target="#([\w-]+)', frame["content"]) == ["log"]
    assert "After" in frame["content"]
    assert frame["place"] == f"open-{int(before['place'].removeprefix('open-')) + 1}"
