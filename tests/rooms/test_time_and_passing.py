import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.test import Client
from django.utils import timezone

import tests.rooms.toy  # noqa: F401
from tests.party import signed_in
from tests.wire import Line, done, unchanged
from vtt.rooms import deadlines
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Room
from vtt.rooms.writes import writing


@pytest.fixture
def room(transactional_db):
    return Room.objects.create(kind="toy")


@pytest.fixture
def boss(room):
    return signed_in("Boss")


def schedule(room, seconds, text):
    with writing(room.key) as write:
        write.schedule("ring", seconds, text=text)


def rung(room):
    return [entry.args["text"] for entry in room.entries.all()]


def after(seconds):
    return timezone.now() + timedelta(seconds=seconds)


async def next_passing(line):
    while "ephemeral" not in (message := json.loads(await line.receive_from(5))):
        pass
    return message["ephemeral"]


def test_a_deadline_fires_when_due_and_a_new_one_replaces_it(room):
    schedule(room, 10, "first")
    schedule(room, 60, "second")
    assert fire_due(after(30)) > after(50)
    assert rung(room) == []
    assert fire_due(after(61)) is None
    assert rung(room) == ["second"]


def test_racing_clocks_fire_it_once(room):
    schedule(room, 0, "once")

    def tick(_):
        fire_due()
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(tick, range(8)))
    assert rung(room) == ["once"]


def test_a_failing_deadline_changes_nothing_holds_up_no_other_and_is_retried(room, caplog):
    other = Room.objects.create(kind="toy")
    schedule(room, 0, "cracked")
    schedule(other, 0, "fine")
    assert fire_due() > after(5)
    assert (rung(room), rung(other)) == ([], ["fine"])
    assert "will be tried again" in caplog.text


@pytest.mark.asyncio
async def test_the_clock_wakes_for_a_new_deadline(room, settings, monkeypatch):
    settings.CLOCK_RUNS = True
    monkeypatch.setattr(deadlines, "LONGEST_SLEEP_SECONDS", 60)
    async with Line(Client(), room) as line:
        await line.frame()
        await sync_to_async(schedule)(room, 0.1, "ding")
        assert (await line.frame("ding"))["place"] == "open-1"
    deadlines._clock.task.cancel()


def test_the_clock_keeps_up_on_the_event_loop_that_serve_uses(room, settings):
    uvloop = pytest.importorskip("uvloop")
    settings.CLOCK_RUNS = True

    async def listen():
        async with Line(Client(), room) as line:
            for number in range(5):
                deadlines._clock.wake_within(0)
                deadlines._clock.wake_within(1)
                await sync_to_async(schedule)(room, 0, f"ding {number}")
                await line.frame(f"ding {number}")

    uvloop.run(listen())
    assert len(rung(room)) == 5


@pytest.mark.asyncio
async def test_an_aside_takes_no_lock_and_still_reaches_pages(room, boss):
    @sync_to_async
    def mutter():
        with unchanged(room):
            done(boss, room, "mutter", key="k")

    async with Line(Client(), room) as line:
        await line.frame("0 receipts")
        await mutter()
        await line.frame("1 receipts")


@pytest.mark.asyncio
async def test_passing_things_are_batched_capped_and_sent_only_to_their_audience(room, boss):
    async with Line(boss, room) as gm, Line(Client(), room) as guest:
        await gm.frame()
        await guest.frame()
        for junk in (
            "here",
            "{",
            '{"name": []}',
            '{"name": "dance"}',
            '{"name": "wave", "x": "%s"}' % ("x" * 2000),
        ):
            await gm.send_to(junk)
        await gm.send_json_to({"name": "wave"})
        assert await next_passing(gm) == [{"waves": 1}, {"from": ["Boss"]}]
        for _ in range(30):
            await guest.send_json_to({"name": "wave"})
        assert await next_passing(guest) == [{"waves": 1}]
        assert await next_passing(guest) == [{"waves": 5}]


def test_a_write_inside_a_write_is_numbered_with_it_and_can_fail_alone(room):
    with writing(room.key) as outer:
        outer.log("chat.said", name="Bell", text="one")
        with writing(room.key) as inner:
            inner.log("chat.said", name="Bell", text="two", secret=True)
        with suppress(OSError), writing(room.key) as inner:
            inner.log("chat.said", name="Bell", text="lost")
            raise OSError
        outer.log("chat.said", name="Bell", text="three")
    assert rung(room) == ["one", "two", "three"]
    assert list(room.entries.values_list("number", "open_number")) == [(1, 1), (2, None), (3, 2)]
