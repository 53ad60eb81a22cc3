"""A spectator can do nothing to a duel. Whatever is registered or routed later is tried here too."""

import re

import pytest
from asgiref.sync import sync_to_async
from django.urls import get_resolver

from tests.wire import Line, do
from vtt.dojo.crowd.models import Applause
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.models import Bout, Corner, Instructor, Member
from vtt.rooms import actions
from vtt.rooms.models import Room
from vtt.rooms.realtime import ephemeral
from vtt.rooms.viewers import viewer_id


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        elif route.startswith("dojo/"):
            yield route


def addresses(*keys):
    numbered = [re.sub(r"<int:\w+>", "1", route) for route in routes()]
    return sorted({"/" + re.sub(r"<[^>]+>", key, route) for route in numbered for key in keys})


def all_that_decides(mat):
    return [
        list(rows.values())
        for rows in (
            Bout.objects.filter(room=mat),
            Corner.objects.filter(bout__room=mat),
            Member.objects.filter(corners__bout__room=mat),
            Instructor.objects.filter(standing="seated"),
            mat.deadlines.all(),
        )
    ]


@pytest.fixture(params=["stranger", "sensei"])
def spectator(request, mat, tv):
    Tv.watched(tv)
    return request.getfixturevalue(request.param)


@pytest.fixture
def fields(mat, ivory):
    """What each form would accept from the right person."""
    return {
        "prompt": "die-1",
        "move": "attack",
        "attack": "on",
        "order": "stop",
        "duel": mat.key,
        "side": 0,
        "text": "Hai",
        "seconds": 5,
        "opponent": ivory.member.key,
        "who": viewer_id(ivory.member.person_id),
    }


@pytest.mark.slow
def test_by_no_action_in_any_room(mat, spectator, fields):
    before = all_that_decides(mat)
    names = {name for _, name in actions._actions}
    assert {"roll", "yield", "instruct", "ban"} < names
    for name in sorted(names, key=lambda name: (name == "bow-out", name)):
        for room in Room.objects.all():
            assert do(spectator, room, name, **fields).status_code in (204, 403, 409)
            assert all_that_decides(mat) == before, (room, name)


def test_by_no_route(mat, ivory, spectator, fields):
    before = all_that_decides(mat)
    tried = addresses(mat.key, "tv", ivory.member.key)
    assert f"/dojo/duels/{mat.key}/replay/" in tried
    for address in tried:
        for ask in (spectator.get, spectator.post):
            assert ask(address, fields).status_code < 500
            assert all_that_decides(mat) == before, address


@pytest.mark.asyncio
async def test_by_no_passing_message(transactional_db, mat, tv, spectator, fields):
    before = await sync_to_async(all_that_decides)(mat)
    for cheers, room in enumerate((mat, tv), 1):
        async with Line(spectator, room) as line:
            await line.frame()
            for name in {*ephemeral._intervals, "roll", "yield"}:
                await line.send_json_to({"name": name, "side": [], "duel": mat.key})
                await line.send_json_to({"name": name, **fields})
            await line.frame(f'class="total">{cheers}<')
    assert await sync_to_async(all_that_decides)(mat) == before
    assert (await Applause.objects.aget()).cheers == 2


def test_an_outsider_sees_no_route_of_an_invitation_only_dojo(mat, host, stranger):
    host.post("/admin/dojo_crowd/house/", {"door": "close"})
    assert {stranger.get(address).status_code for address in addresses(mat.key, "cat")} == {403}
