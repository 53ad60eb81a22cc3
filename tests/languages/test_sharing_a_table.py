import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from django.test.signals import template_rendered
from django.utils.translation import get_language

from tests.wire import Line
from vtt.rooms.realtime import hub

pytestmark = pytest.mark.asyncio

CYRILLIC = re.compile("[а-я]")


async def test_each_page_is_sent_its_own_language(live_party, dice):
    party = live_party
    async with (
        Line(party.olga, party.room, language="ru") as russian,
        Line(party.olga, party.room, language="en") as english,
        Line(party.olga, party.room, language="Klingon") as unknown,
    ):
        lines = (russian, english, unknown)
        await asyncio.gather(*(line.frame() for line in lines))
        await sync_to_async(party.do)(party.gm, "start")
        dice.load(6)
        await sync_to_async(party.do)(party.olga, "attack", by="Olga", target="Misha", claim="speed")
        rolls = [(await line.frame('data-face="6"'))["content"] for line in lines]
    assert [bool(CYRILLIC.search(roll)) for roll in rolls] == [True, False, False]
    assert ["needs under" in roll for roll in rolls] == [False, True, True]


async def test_an_entry_is_rendered_once_for_each_audience_and_language(live_party, monkeypatch):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    party, languages = live_party, []

    def count(template, context, **_):
        if template.name == "rooms/entries.html" and context["line"].text == "Cheers":
            languages.append(get_language())

    async with AsyncExitStack() as stack:
        lines = [
            await stack.enter_async_context(Line(party.onlooker, party.room, language=language))
            for language in ["en", "ru"] * 10
        ]
        await asyncio.gather(*(line.frame() for line in lines))
        template_rendered.connect(count)
        stack.callback(template_rendered.disconnect, count)
        await sync_to_async(party.do)(party.gm, "say", text="Cheers")
        await asyncio.gather(*(line.frame("Cheers") for line in lines))
    assert sorted(languages) == ["en", "ru"]
