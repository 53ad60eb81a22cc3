import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from tests.party import signed_in
from vtt.accounts.links import host_link
from vtt.accounts.models import Person

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "Galina", "password": "honey and vodka"}


def test_the_link_makes_the_host_once(client):
    link = host_link()
    assert host_link() == link
    assert client.post(link, ACCOUNT).url == "/"
    assert Person.objects.get().is_host
    assert host_link() is None
    assert client.post(link, {**ACCOUNT, "username": "Second"}).status_code == 404
    assert Person.objects.count() == 1


def test_a_guessed_link_makes_nothing(client):
    host_link()
    assert client.post(reverse("welcome", args=["guess"]), ACCOUNT).status_code == 404
    assert not Person.objects.exists()


def test_a_weak_password_keeps_the_link_and_the_name(client):
    link = host_link()
    response = client.post(link, {**ACCOUNT, "password": "bear"})
    assert "too short" in response.text
    assert 'value="Galina"' in response.text
    assert host_link() == link


def test_signing_in_ignores_the_case_of_the_name(client):
    client.post(host_link(), ACCOUNT)
    client.post(reverse("sign-out"))
    assert "Start the bar fight" not in client.get("/").text
    client.post(reverse("sign-in"), {**ACCOUNT, "username": "gALINA"})
    assert "Start the bar fight" in client.get("/").text


def test_a_name_is_taken_in_every_case_of_any_alphabet(client):
    link = host_link()
    Person.objects.create(username="Иван")
    assert "already has that name" in client.post(link, {**ACCOUNT, "username": "иван"}).text


@pytest.mark.parametrize(("typed", "meant"), [("Иван", "Иван"), ("иван", "иван"), ("ИВАН", "Иван")])
def test_stored_accounts_that_clash_both_sign_in(client, typed, meant):
    for name in ("Иван", "иван"):
        Person.objects.create(username=name, password=make_password(f"honey for {name}"))
    client.post(reverse("sign-in"), {"username": typed, "password": f"honey for {meant}"})
    assert get_user(client).username == meant


def test_signing_in_as_somebody_else_keeps_this_browsers_seats(party):
    party.olga.force_login(Person.objects.create())
    other = signed_in("Oleg").person
    other.set_password("honey and vodka")
    other.save()
    party.olga.post(reverse("sign-in"), {**ACCOUNT, "username": "Oleg"})
    assert "Sign out" in party.page(party.olga)
    assert "Play on another device" in party.page(party.olga)
