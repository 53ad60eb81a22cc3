import re

from django.test import Client

from tests.api.scripts import Script, failure
from tests.removal.traces import remove_account, tables_holding
from vtt.accounts.models import Person
from vtt.api.models import Token
from vtt.api.tokens import MOST_TOKENS, issue
from vtt.campaigns import bin
from vtt.core.logs import without_tokens

SECRET = re.compile(r"bearpit_[0-9a-f]{48}")
DEAD = (401, "bad_token")


def me(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})


def test_it_is_shown_once_used_and_revoked(party):
    made = party.gm.post("/tokens/", {"holder": "account", "name": "My bot"})
    secret = SECRET.search(made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert not tables_holding(secret.removeprefix("bearpit_"))
    assert without_tokens(f"GET /?token={secret}") == "GET /?token=bearpit_[secret]"
    listed = party.gm.get("/tokens/").text
    assert "Never used" in listed
    assert not SECRET.search(listed)

    assert me(secret).json()["name"] == "Galina"
    assert "Last used" in party.gm.get("/tokens/").text
    party.gm.post(f"/tokens/{Token.objects.get().key}/revoke/")
    assert (*failure(me(secret)), me(secret)["WWW-Authenticate"]) == (*DEAD, "Bearer")


def test_a_form_sent_twice_and_one_too_many_are_refused_with_the_name_kept(party):
    for number in range(MOST_TOKENS):
        issue(party.gm.person, f"Bot {number}")
    for name, reason in (("Bot 0", "already have a token"), ("Another", "The limit is 20")):
        page = party.gm.post("/tokens/", {"holder": "account", "name": name}).text
        assert reason in page
        assert f'value="{name}"' in page
    assert Token.objects.count() == MOST_TOKENS


def test_an_accounts_token_sleeps_with_it_and_goes_with_it(party, gm):
    Person.objects.update(is_active=False)
    assert failure(gm.get("me")) == DEAD
    Person.objects.update(is_active=True)
    assert gm.get("me").status_code == 200
    remove_account(party.gm)
    assert not Token.objects.exists()


def test_a_seats_token_ends_with_its_link(party, olga, ivan):
    seat = party.campaign.seats.get(name="Olga")
    party.do(party.gm, "reissue-link", seat=seat.key)
    assert failure(olga.get("me")) == DEAD
    seat.refresh_from_db()
    party.olga.get(f"/seat/{seat.token}/")
    seat.refresh_from_db()
    assert "Revoke" not in party.olga.get("/tokens/").text

    again = Script(seat, party.room)
    assert again.read("me")["name"] == "Olga"
    party.do(party.gm, "remove-player", seat=seat.key)
    assert failure(again.get("me")) == DEAD
    assert ivan.get("me").status_code == 200
    bin.put_in(party.campaign)
    assert failure(ivan.get("me")) == DEAD
