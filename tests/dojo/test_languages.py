import re
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from django.utils.html import strip_tags

from tests.dojo.cast import Guest, roll
from tests.wire import Line
from vtt.dojo.crowd.tv import Tv
from vtt.rooms.models import Room

CYRILLIC = re.compile("[а-я]")
RING = re.compile(r'<div class="plates">.*?<p id="herald"', re.S)


def language_of_the_ring(html):
    words = strip_tags(RING.search(html)[0] + ">")
    english = [word for word in ("Rabbit", "Chance to win", "needs 4") if word in words]
    return "ru" if CYRILLIC.search(words) and not english else "en" if len(english) == 3 else words


@pytest.mark.asyncio
async def test_the_mat_and_the_tv_show_each_their_own(transactional_db, mat, ivory, dice):
    tv = await Room.objects.aget(key="tv")
    await sync_to_async(Tv.watched)(tv)
    async with AsyncExitStack() as stack:
        lines = [
            await stack.enter_async_context(Line(Guest(), room, language=language))
            for room in (mat, tv)
            for language in ("ru", "en")
        ]
        for line in lines:
            await line.frame()
        dice.load(6)
        await sync_to_async(roll)(ivory, mat, "attack")
        frames = [await line.frame('id="throw-1"') for line in lines]
    assert [language_of_the_ring(frame["content"]) for frame in frames] == ["ru", "en"] * 2
