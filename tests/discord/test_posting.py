"""Limits, failures and rivals."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.urls import reverse

from tests.campaigns.admin.desk import url
from tests.discord.stand_in import ADDRESS, HANG_UP, ID, TOKEN
from tests.party import Party
from tests.table.talk.logs import say
from vtt.discord import outbox
from vtt.discord.messages import STALE
from vtt.discord.models import Trouble, Webhook
from vtt.discord.outbox import HOLD, post_due


def roll(party, *numbers, padding=""):
    for number in numbers:
        say(party, party.olga, f"/roll 1d6 # n{number} {padding}")


def heard(discord):
    return [int(number) for number in re.findall(r" n(\d+)", "\n".join(discord.lines))]


def seconds_until_the_next_request(discord, clock):
    before = len(discord.requests)
    for seconds in range(400):
        post_due()
        if len(discord.requests) > before:
            return seconds
        clock.wait(1)
    return None


def connect(party, address):
    party.gm.post(reverse("discord-connect", args=[party.campaign.pk]), {"address": address})


def test_a_burst_arrives_whole_and_in_order_within_the_limits(wired, discord, clock):
    discord.most = 2
    roll(wired, *range(14), padding="🐻" * 300)
    for _ in range(20):
        post_due()
        clock.wait(0.3)
    assert heard(discord) == list(range(14))
    assert discord.statuses == [200] * 5


def test_a_429_is_obeyed_and_loses_nothing(wired, discord, clock):
    discord.planned.append((429, {"Retry-After": 65, "X-RateLimit-Remaining": 9}))
    roll(wired, 1)
    post_due()
    assert "asked for a pause" in wired.gm.get(url(wired.campaign)).text
    roll(wired, 2)
    assert seconds_until_the_next_request(discord, clock) == 65
    assert heard(discord) == [1, 2]


@pytest.mark.parametrize(
    ("address", "headers", "requests"),
    [
        (f"{ADDRESS}?thread_id={ID}", {}, 1),
        (ADDRESS.replace(ID, ID[::-1]), {"X-RateLimit-Global": "true"}, 1),
        (ADDRESS.replace(ID, ID[::-1]), {}, 2),
    ],
    ids=["the same webhook", "a global limit", "neither"],
)
def test_another_campaign_waits_too_if_the_limit_is_shared(wired, discord, clock, address, headers, requests):
    connect(Party("Gleb"), address)
    discord.planned.append((429, {"Retry-After": 30} | headers))
    roll(wired, 1)
    post_due()
    assert len(discord.requests) == requests
    assert seconds_until_the_next_request(discord, clock) == 30


def test_failures_are_retried_ever_more_slowly(wired, discord, clock):
    elsewhere = {"Location": f"http://127.0.0.1:{discord.server_port}/elsewhere"}
    discord.planned += [(500, {}), (HANG_UP, {}), (307, elsewhere), (429, {"Retry-After": "nan"}), (502, {})]
    roll(wired, 1)
    assert [seconds_until_the_next_request(discord, clock) for _ in range(6)] == [0, 5, 10, 20, 40, 80]
    assert heard(discord) == [1]
    assert all(TOKEN in address for address, _ in discord.requests), "A redirect was followed."
    assert Webhook.objects.values_list("failures", "trouble").get() == (0, "")


def test_with_no_way_to_discord_the_gm_is_told(party):
    connect(party, ADDRESS)
    post_due()
    assert "reach Discord" in party.gm.get(url(party.campaign)).text


@pytest.mark.parametrize("wrong", [ID, TOKEN], ids=["404", "401"])
def test_an_unknown_webhook_is_never_tried_again(party, discord, clock, press, wrong):
    connect(party, ADDRESS.replace(wrong, wrong[::-1]))
    post_due()
    roll(party, 1)
    assert "It was deleted" in press("test").text
    clock.wait(3600)
    post_due()
    assert discord.statuses == [404 if wrong == ID else 401]
    connect(party, ADDRESS)
    post_due()
    assert len(discord.lines) == 1


def test_a_forbidden_post_is_never_tried_again(wired, discord, clock):
    discord.planned.append((403, {}))
    for _ in range(2):
        roll(wired, 1)
        post_due()
        clock.wait(3600)
    assert (discord.statuses[-1], Webhook.objects.get().trouble) == (403, Trouble.FORBIDDEN)


def test_a_rejected_message_holds_up_no_other(wired, discord, clock):
    discord.planned.append((400, {}))
    roll(wired, 1)
    post_due()
    assert Webhook.objects.get().trouble == Trouble.REJECTED
    roll(wired, 2)
    seconds_until_the_next_request(discord, clock)
    assert heard(discord) == [2]


def test_what_waited_through_an_outage_or_in_a_backup_is_left_out(wired, discord, clock):
    roll(wired, 1, 2)
    wired.room.entries.update(at=clock.now - STALE)
    roll(wired, 3)
    post_due()
    assert heard(discord) == [3]


def test_a_crash_in_mid_post_repeats_that_message_and_loses_none(wired, discord, clock, monkeypatch):
    def crash(*_):
        raise SystemExit

    roll(wired, 1)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "_pause", crash)
        with pytest.raises(SystemExit):
            post_due()
    roll(wired, 2)
    assert seconds_until_the_next_request(discord, clock) == HOLD.total_seconds()
    assert heard(discord) == [1, 1, 2]


@pytest.mark.django_db(transaction=True)
def test_rivals_post_each_roll_once_and_hold_up_no_action(wired, discord):
    def elsewhere(work):
        try:
            work()
        finally:
            connection.close()

    def while_discord_dawdles():
        discord.meanwhile = lambda: None
        elsewhere(lambda: (roll(wired, 2), post_due()))

    discord.meanwhile = while_discord_dawdles
    roll(wired, 1)
    post_due()
    assert heard(discord) == [1]
    with ThreadPoolExecutor(6) as rivals:
        list(rivals.map(elsewhere, [post_due] * 6))
    assert heard(discord) == [1, 2]


def test_posting_goes_on_when_the_clock_is_set_back(wired, discord):
    roll(wired, 1)
    post_due()
    Webhook.objects.update(held_until=F("held_until") + timedelta(hours=1))  # as it then looks
    roll(wired, 2)
    post_due()
    assert heard(discord) == [1, 2]
