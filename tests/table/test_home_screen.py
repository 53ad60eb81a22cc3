"""What a table's icon opens."""

import pytest

SAFARI = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15"
CHROME = "Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0 Safari/537.36"


def start(party, client, browser):
    answer = client.get(f"{party.url}manifest.json", headers={"User-Agent": browser})
    assert "no-store" in answer["Cache-Control"]
    assert answer.json()["id"] == party.url
    return answer.json()["start_url"]


def test_on_an_apple_device_it_opens_the_visitors_own_link(party):
    assert start(party, party.olga, SAFARI) == f"/seat/{party.campaign.seats.get(name='Olga').token}/"
    assert start(party, party.onlooker, SAFARI) == f"/watch/{party.campaign.onlookers}/"
    assert start(party, party.gm, SAFARI) == party.url


@pytest.mark.parametrize("browser", [CHROME, ""])
def test_a_browser_that_shares_its_cookies_is_given_no_link(party, browser):
    assert start(party, party.olga, browser) == start(party, party.onlooker, browser) == party.url
