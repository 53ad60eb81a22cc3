from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from vtt.accounts import middleware
from vtt.accounts.models import new_token

CHAT_APPS = [
    "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
    "TelegramBot (like TwitterBot)",
    "WhatsApp/2.23.20.0 A",
    "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
    "facebookexternalhit/1.1 Facebot Twitterbot/1.0",
]


def test_coming_back_renews_a_guests_year_and_clears_the_expired(party):
    now, key = timezone.now(), party.olga.session.session_key
    Session.objects.filter(pk=key).update(expire_date=now + timedelta(days=3))
    Session.objects.create(pk="long gone", expire_date=now - timedelta(days=1))
    middleware._checked_today.clear()
    cookie = party.olga.get(party.url).cookies["bearpit_session"]
    assert (cookie.value, cookie["max-age"] >= 365 * 24 * 3600) == (key, True)
    assert Session.objects.get(pk=key).expire_date > now + timedelta(days=364)
    assert not Session.objects.filter(pk="long gone").exists()
    assert "bearpit_session" not in party.olga.get(party.url).cookies


@pytest.mark.parametrize("app", CHAT_APPS)
def test_a_chat_app_gets_a_card_with_no_secret_and_no_session(party, app):
    watch = reverse("look-on", args=[party.campaign.onlookers])
    sessions = Session.objects.count()
    for link in (party.invitation, watch, f"{watch}tv/", f"/seat/{new_token()}/"):
        card = Client().get(link, headers={"User-Agent": app})
        assert (card.status_code, dict(card.cookies)) == (200, {})
        assert 'property="og:title"' in card.text
        assert not [word for word in ("Olga", party.room.key, link.split("/")[2]) if word in card.text]
    assert Session.objects.count() == sessions


def test_somebody_who_was_taken_for_a_chat_app_can_go_on(party):
    phone = Client(headers={"User-Agent": "Mozilla/5.0 (Linux; Android 10; CUBOT X30)"})
    watch = reverse("look-on", args=[party.campaign.onlookers])
    assert 'href="?open"' in phone.get(watch).text
    assert "Olga" in phone.get(f"{watch}?open", follow=True).text
