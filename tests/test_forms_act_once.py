import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client

from tests.party import signed_in
from vtt.accounts.links import host_link, offer_new_password
from vtt.accounts.models import Person
from vtt.api.models import Token
from vtt.campaigns.models import Campaign
from vtt.core import idempotency

ACCOUNT = {"username": "Galina", "password": "honey and vodka"}


def hidden_fields(client, address):
    page = client.get(address).text
    return dict(re.findall(r'name="(csrfmiddlewaretoken|idempotency_key)" value="(\w+)"', page))


def with_cookies_of(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin


def test_every_form_has_a_key():
    templates = {file: file.read_text("utf-8") for file in (settings.ASSETS / "templates").rglob("*.html")}
    tags = ("{% csrf_token %}", "{% idempotency_key %}")
    assert [file for file, text in templates.items() if text.count(tags[0]) != text.count(tags[1])] == []


def test_copies_that_arrive_together_act_once_and_a_fresh_page_acts_again(transactional_db):
    gm, add = signed_in("Galina", is_gm=True), "/admin/campaigns/campaign/add/"
    fields = hidden_fields(gm, add) | {"name": "Samovar", "party_size": 4}

    def send(_):
        try:
            return with_cookies_of(gm).post(add, fields).url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(send, range(4)))) == 1
    assert Campaign.objects.count() == 1
    gm.post(add, fields | hidden_fields(gm, add))
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize("first_answer_arrives", [False, True])
@pytest.mark.parametrize("link", ["welcome", "password"])
def test_a_link_that_works_once_signs_in_the_second_click_too(db, link, first_answer_arrives):
    browser = Client(enforce_csrf_checks=True)
    if link == "welcome":
        address = host_link()
    else:
        address = offer_new_password(Person.objects.create(username="Galina")).get_absolute_url()
    fields = hidden_fields(browser, address) | ACCOUNT
    (browser if first_answer_arrives else with_cookies_of(browser)).post(address, fields)
    assert "Sign out" in browser.post(address, fields, follow=True).text
    assert Person.objects.count() == 1


def test_another_browser_is_not_given_the_cookies(db):
    browser, victim, address = Client(), Client(enforce_csrf_checks=True), host_link()
    fields = hidden_fields(browser, address) | ACCOUNT
    browser.post(address, fields)
    assert victim.post(address, fields).status_code == 403
    assert settings.SESSION_COOKIE_NAME not in victim.cookies


def test_a_secret_is_shown_to_both_clicks_and_not_kept_in_the_clear(db):
    gm = signed_in("Galina", is_gm=True)
    fields = hidden_fields(gm, "/tokens/") | {"holder": "account", "name": "Bot"}
    first, second = (re.search(r"bearpit_[0-9a-f]{48}", gm.post("/tokens/", fields).text) for _ in range(2))
    assert first[0] == second[0]
    assert Token.objects.count() == 1
    assert first[0] not in str(idempotency._local._cache)
    gm.post("/sign-out/")
    assert gm.post("/tokens/", fields).status_code == 403


def test_a_refused_form_is_judged_afresh(db):
    browser = Client()
    fields = hidden_fields(browser, "/sign-in/") | ACCOUNT
    assert browser.post("/sign-up/", fields).status_code == 403
    signed_in("Host", is_host=True).post("/admin/accounts/person/door/", {"open": ""})
    assert browser.post("/sign-up/", fields).status_code == 302
