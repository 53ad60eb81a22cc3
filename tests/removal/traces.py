"""Asking for a removal, and looking for what it left behind."""

from django.apps import apps
from django.urls import reverse

from tests.campaigns.admin.desk import url
from vtt.accounts.models import Person
from vtt.campaigns.models import BinItem

PASSWORD = "honey and vodka"


def rows():
    """Everything stored, but for who is signed in and the admin's history."""
    stored = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in stored
        if model._meta.app_label not in ("sessions", "admin")
    }


def tables_holding(words):
    return {label for label, held in rows().items() if words in str(held)}


def delete(gm, campaign):
    assert gm.post(url(campaign, "delete"), {"post": "yes"}).url == reverse("admin:campaigns_campaign_bin")


def binned(row):
    return BinItem.objects.get(model=row._meta.label_lower, row_id=row.pk)


def in_the_bin(row, deed):
    """The address at which to `restore` or `purge` it."""
    return reverse(f"admin:campaigns_campaign_{deed}", args=[binned(row).pk])


def person_at(client):
    return Person.objects.get(pk=client.session["_auth_user_id"])


def give_a_password(client):
    person = person_at(client)
    person.set_password(PASSWORD)
    person.save()
    client.force_login(person)


def remove_account(client):
    if person_at(client).username:
        give_a_password(client)
    assert client.post(reverse("account"), {"sure": "on", "password": PASSWORD}).url == "/"
