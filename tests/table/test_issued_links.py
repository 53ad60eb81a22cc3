"""A link that the GM issues opens the seat, and shows the GM nothing."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.downloads import saved
from tests.removal.traces import tables_holding
from tests.table.talk.logs import say, search

NOTES, WHISPER = "Ivan owes me", "psst psst"


@pytest.fixture(autouse=True)
def _with_secrets(party):
    party.do(party.olga, "save-notes", text=NOTES)
    say(party, party.ivan, f"/w Olga {WHISPER}")


def links_shown(party, client):
    return re.findall(r"/seat/[\w-]+/", client.get(reverse("links-drawer", args=[party.room.key])).text)


def issue(party):
    party.do(party.gm, "reissue-link", seat=party.campaign.seats.get(name="Olga").key)
    (link,) = links_shown(party, party.gm)
    return link


def opened(link):
    browser = Client()
    assert browser.get(link).status_code == 302
    return browser


def readable(party, client, *secrets):
    pages = [party.page(client), *search(party, client, "psst")]
    pages += [
        saved(client.get(reverse(name, args=[party.room.key]))).decode() for name in ("log-json", "log-html")
    ]
    return [any(secret in page for page in pages) for secret in secrets or (NOTES, WHISPER)]


def test_it_is_announced_and_opens_the_seat_without_its_secrets(party):
    assert links_shown(party, party.gm) == []
    link = issue(party)
    assert "The GM issues a new link to this seat: Olga" in party.page(party.ivan)
    private_window = opened(link)
    assert "Another browser takes this seat" in party.page(party.ivan)
    assert readable(party, private_window) == [False, False]
    assert 'data-own="' not in party.page(private_window)
    party.do(private_window, "test", by="Olga", claim="power")
    assert links_shown(party, party.gm) == []


def test_the_browser_that_held_the_seat_gets_everything_back_and_the_gms_gets_nothing(party):
    link = issue(party)
    private_window = opened(link)
    party.do(private_window, "save-notes", text="Later notes")
    say(party, party.ivan, "/w Olga psst again")
    party.olga.get(reverse("look-on", args=[party.campaign.onlookers]))  # to watch while she is locked out
    party.olga.get(link)
    assert readable(party, party.olga, NOTES, WHISPER, "Later notes", "psst again") == [True] * 4
    assert private_window.get(party.url).status_code == 403
    private_window.post(link)
    assert readable(party, private_window) == [False, False]
    party.olga.get(link)
    assert readable(party, party.olga) == [True, True]


def test_issuing_again_gives_a_gms_browser_nothing_that_others_wrote(party):
    private_window = opened(issue(party))
    party.do(private_window, "save-notes", text="Bait")
    new_phone = opened(issue(party))
    party.do(new_phone, "save-notes", text="From the phone")
    link = issue(party)
    private_window.get(link)
    assert readable(party, private_window, NOTES, WHISPER, "From the phone") == [False] * 3
    new_phone.get(link)
    assert readable(party, new_phone, NOTES, "From the phone") == [False, True]


def test_looking_at_a_used_link_shows_nobody_out(party):
    link = issue(party)
    Client().head(link)
    assert party.gm.get(link).url == party.url
    phone = opened(link)
    assert "This seat is in use" in Client().get(link).text
    assert phone.get(link, follow=True).status_code == 200


def test_the_players_own_link_brings_back_what_was_put_away(party):
    phone = opened(issue(party))
    assert "are put away" in party.page(phone)
    party.olga.get(links_shown(party, phone)[0])
    assert readable(party, party.olga) == [True, True]
    assert "are put away" not in party.page(party.olga)


def test_a_player_renews_their_own_link(party):
    (old,) = links_shown(party, party.olga)
    other = opened(old)
    party.olga.post(reverse("renew-own-link", args=[party.room.key]))
    assert [Client().get(old).status_code, other.get(party.url).status_code] == [404, 403]
    assert readable(party, party.olga) == [True, True]


def test_erasing_takes_what_was_put_away_too(party):
    party.do(opened(issue(party)), "leave-table", erase_chat="on")
    assert tables_holding(NOTES) == set()
    assert party.room.private_entries.count() == 1  # Ivan's own copy
