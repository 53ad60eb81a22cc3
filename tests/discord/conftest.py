from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.discord.stand_in import ADDRESS, StandIn
from vtt.discord.outbox import post_due


class Clock:
    """Stands still for Bearpit and the stand-in alike, until it is moved on."""

    def __init__(self):
        self.now = timezone.now()

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    clock.wait(60)  # past the rows' own defaults, which are read from the real clock
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def discord(settings, clock):
    with StandIn(settings.DATA_DIR) as stand_in:
        stand_in.clock = lambda: clock.now.timestamp()
        yield stand_in


@pytest.fixture
def press(party):
    """`press("connect", address=...)` uses the card on the campaign's page."""

    def press(button, gm=party.gm, headers=None, **fields):
        answer = gm.post(reverse(f"discord-{button}", args=[party.campaign.pk]), fields, headers=headers)
        assert answer.status_code == 200
        return answer

    return press


@pytest.fixture
def wired(party, discord, press, clock):
    """The party, with a webhook whose test message has been and gone."""
    press("connect", address=ADDRESS)
    post_due()
    assert discord.statuses == [200]
    for record in (discord.messages, discord.requests, discord.statuses):
        record.clear()
    clock.wait(discord.seconds)
    return party
