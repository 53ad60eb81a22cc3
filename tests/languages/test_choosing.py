import re

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


def language_of(response):
    return re.search(r'<html lang="(.+?)"', response.text)[1]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("ru-RU,ru;q=0.9,en;q=0.8", "ru"), ("de,ru;q=0.5", "ru"), ("de", "en"), ("", "en")],
)
def test_the_browsers_language_is_the_default(client, accepted, language):
    assert language_of(client.get("/rules/", headers={"Accept-Language": accepted})) == language


def test_a_choice_outlasts_the_browsers_language_and_leaves_the_address():
    client = Client(headers={"Accept-Language": "ru"})
    assert 'href="?next=%2Frules%2F&amp;lang=en"' in client.get("/sign-in/?next=/rules/").text
    assert client.get("/sign-in/?next=/rules/&lang=en").url == "/sign-in/?next=%2Frules%2F"
    assert language_of(client.get("/rules/")) == "en"


@pytest.mark.parametrize("code", ["de", "", "<b>", "../ru"])
def test_an_unknown_language_is_ignored(client, code):
    response = client.get("/rules/", {"lang": code})
    assert language_of(response) == "en"
    assert "bearpit_language" not in response.cookies


def test_choosing_leads_to_no_other_site(client):
    assert client.get("/", {"lang": "ru"}, PATH_INFO="//elsewhere.example/").url == "/%2Felsewhere.example/"


def test_a_translation_says_what_made_it(client):
    assert "<small>" not in client.get("/rules/").text.partition("<footer")[2]
    assert "модел" in client.get("/rules/?lang=ru", follow=True).text.partition("<footer")[2]
