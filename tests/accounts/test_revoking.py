"""After a new password, nobody stays in."""

from unittest import mock

import pytest
from asgiref.sync import sync_to_async
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from tests.api.scripts import Script
from tests.campaigns.admin.desk import Form, url
from tests.party import signed_in
from tests.removal.traces import PASSWORD, give_a_password, person_at
from tests.wire import Line
from vtt.accounts.links import invite_gm, offer_new_password
from vtt.accounts.models import AccountLink, Person
from vtt.campaigns.models import Campaign

NEW = "bears and barrels"
REVIEW = "/admin/campaigns/campaign/access/"


def in_the_admin(client):
    fields = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    return client.post(reverse("admin:password_change"), fields, follow=True)


def by_a_link(client):
    return Client().post(
        offer_new_password(person_at(client)).get_absolute_url(), {"password": NEW}, follow=True
    )


def by_the_command(client):
    with mock.patch("getpass.getpass", return_value=NEW):
        call_command("changepassword", person_at(client).username)


def off_and_on(client):
    host = signed_in("Switcher", is_host=True)
    address = reverse("admin:accounts_person_change", args=[person_at(client).pk])
    host.post(address, {"is_gm": "on"})
    host.post(address, {"is_gm": "on", "is_active": "on"})


@pytest.fixture
def galina(party):
    give_a_password(party.gm)
    Person.objects.update(should_review_access=False)
    return party.gm


@pytest.mark.parametrize("deed", [in_the_admin, by_a_link, by_the_command, off_and_on])
def test_tokens_sessions_and_password_links_end_and_players_stay(party, galina, deed):
    thief, script = Client(), Script(galina.person, party.room)
    thief.force_login(person_at(galina))
    players_script = Script(party.campaign.seats.first(), party.room)
    unused, others = offer_new_password(galina.person), invite_gm()
    deed(galina)
    assert script.get("me").status_code == 401
    assert thief.get(party.url).status_code == 403
    assert Client().get(unused.get_absolute_url()).status_code == 404
    assert AccountLink.objects.get() == others
    assert {client.get(party.url).status_code for client in (party.olga, party.onlooker)} == {200}
    assert players_script.get("me").status_code == 200
    thief.force_login(Person.objects.get(username="Galina"))
    assert all(REVIEW in thief.get(address).text for address in ("/", "/admin/"))


@pytest.mark.parametrize("deed", [in_the_admin, by_a_link, by_the_command])
def test_the_links_that_the_host_made_for_others_end(db, deed):
    host = signed_in("Host", is_host=True)
    give_a_password(host)
    invite_gm()
    offer_new_password(Person.objects.create(username="Gleb"))
    deed(host)
    assert not AccountLink.objects.exists()


def test_a_password_that_is_only_hashed_afresh_ends_nothing(party, settings):
    old = "django.contrib.auth.hashers.ScryptPasswordHasher"
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, old]
    Person.objects.update(password=make_password(PASSWORD, hasher="scrypt"))
    script = Script(party.gm.person, party.room)
    assert Client().login(username="Galina", password=PASSWORD)
    assert Person.objects.get().password.startswith("md5")
    assert script.get("me").status_code == 200


@pytest.mark.asyncio
async def test_sockets_close_without_waiting_for_a_heartbeat(live_party, settings):
    party, settings.HEARTBEAT_SECONDS = live_party, 600
    script = await sync_to_async(Script)(party.gm.person, party.room)
    async with Line(party.gm, party.room) as page, script.socket() as program:
        await page.frame()
        await program.message()
        await sync_to_async(by_a_link)(party.gm)
        assert await page.close_code()
        assert await program.farewell() == ("bad_token", 4401)


@pytest.mark.parametrize("deed", [in_the_admin, by_a_link])
def test_then_one_press_renews_every_link_that_a_gm_has_seen(party, galina, deed):
    party.campaign.gms.add(signed_in("Intruder", is_gm=True).person)
    party.do(galina, "reissue-link", seat=party.campaign.seats.get(name="Ivan").key)
    old = [party.invitation, reverse("seat", args=[party.campaign.seats.get(name="Ivan").issued])]
    page = deed(galina)
    assert page.request["PATH_INFO"] == REVIEW
    assert all(name in page.text for name in ("Intruder", "Olga, Ivan"))
    assert REVIEW not in page.client.post(REVIEW, {"renew": ""}, follow=True).text
    assert [Client().get(link).status_code for link in old] == [404, 404]
    assert [client.get(party.url).status_code for client in (party.olga, party.onlooker)] == [200, 403]


def test_removing_a_co_gm_offers_the_same_and_the_maker_cant_be_removed_by_one(party):
    gleb, remove = signed_in("Gleb", is_gm=True), url(party.campaign, "remove_gm")
    party.campaign.gms.add(gleb.person)
    assert 'name="gm" value="Galina"' not in Form(gleb, url(party.campaign)).text
    assert "remove the campaign&#x27;s maker" in gleb.post(remove, {"gm": "Galina"}, follow=True).text
    review = party.gm.post(remove, {"gm": "Gleb"}).url
    assert party.campaign.gms.get() == party.gm.person
    party.gm.post(review, {"renew": ""})
    assert Campaign.objects.get().invitation != party.campaign.invitation
