from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from tests.dojo.cast import agree, roll, start_duel, wait
from tests.wire import Line, done
from vtt.dojo.models import Member
from vtt.rooms.models import Room

LAKESIDE = "/dojo/lakeside/"


def test_only_a_members_pages_listen_for_one(ivory, host, stranger):
    assert ["/rooms/summons/socket/" in one.sees("/rules/") for one in (ivory, host, stranger)] == [
        True,
        False,
        False,
    ]
    assert 'id="summons"' not in ivory.sees("/dojo/overlay/tv/")


@pytest.mark.asyncio
async def test_it_reaches_a_page_outside_the_dojo_and_only_its_fighters(
    transactional_db, hall, ivory, markus, sensei
):
    room = await Room.objects.aget(key="summons")
    async with Line(ivory, room) as hers, Line(sensei, room) as his:
        await hers.frame(), await his.frame()
        await sync_to_async(agree)(hall, ivory, markus)
        assert "data-due" in (await hers.frame('data-go="awaited"'))["content"]
        assert await his.receive_nothing()


def test_it_comes_back_when_the_clock_moves_for_them(mat, ivory, markus, dice):
    assert ("Return to your duel" in ivory.sees(LAKESIDE), "data-go" in ivory.sees(LAKESIDE)) == (True, False)
    dice.load(1, 1, 1)
    wait(mat, "clock")
    assert 'data-go="lapsing"' in ivory.sees(LAKESIDE)
    roll(markus, mat, "attack")
    roll(ivory, mat, "attack")
    assert "data-go" not in ivory.sees(LAKESIDE)


@pytest.mark.parametrize(
    ("ending", "why"),
    [
        ("decline", "Markus has declined your challenge."),
        ("bow-out", "The challenge is off: Markus has left the dojo."),
        ("spar", "The challenge is off: Markus has begun another duel."),
        ("midnight", "The challenge lapsed at midnight"),
    ],
)
def test_a_challenge_that_ends_says_why(hall, ivory, markus, sensei, ending, why):
    done(ivory, hall, "challenge", opponent=markus.member.key)
    if ending == "spar":
        start_duel(hall, sensei, markus)
    elif ending == "midnight":
        Member.objects.update(sharpness_day="2001-01-01")
        wait(hall, "midnight")
    else:
        done(markus, hall, ending, challenge=ivory.challenge)
    assert why in ivory.sees(LAKESIDE)
    Member.objects.exclude(news_at=None).update(news_at=timezone.now() - timedelta(hours=1))
    assert (why in ivory.sees(LAKESIDE), why in ivory.sees("/dojo/")) == (False, True)
    done(ivory, hall, "challenge")
    assert why not in ivory.sees("/dojo/")


def test_the_challenged_hear_of_a_withdrawal_and_nobody_of_an_acceptance(hall, ivory, markus):
    done(ivory, hall, "challenge", opponent=markus.member.key)
    done(ivory, hall, "withdraw", challenge=ivory.challenge)
    assert "Ivory has withdrawn their challenge." in markus.sees("/dojo/")
    start_duel(hall, ivory, markus)
    assert not Member.objects.exclude(news_at=None).exists()
