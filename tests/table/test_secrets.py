import re

import pytest
from asgiref.sync import sync_to_async

from tests.wire import Line
from vtt.rooms.realtime import hub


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


@pytest.mark.asyncio
async def test_a_secret_sends_the_others_nothing(live_party, monkeypatch):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    party = live_party
    async with Line(party.olga, party.room) as olga, Line(party.gm, party.room) as gm:
        await sync_to_async(party.do)(party.gm, "say", text="Before")
        await olga.frame("Before")
        await sync_to_async(party.add)("ninja", "Whisper")
        await gm.frame("Whisper")
        await sync_to_async(party.do)(party.gm, "say", text="After")
        frame = await olga.frame()
    assert "After" in frame["content"]
    assert frame["place"] == "open-4"
