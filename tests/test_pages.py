import pytest
from django.urls import reverse

from tests.party import signed_in
from vtt.campaigns.models import Campaign
from vtt.pages.credits import VENDORED

pytestmark = pytest.mark.django_db


def test_home_lists_only_your_own_tables(party, client):
    assert party.url in party.gm.get("/").text
    assert party.url in party.olga.get("/").text
    assert party.url not in client.get("/").text
    assert party.url not in signed_in("Gleb", is_gm=True).get("/").text


def test_the_rules_credit_both_authors(client):
    page = client.get(reverse("rules")).text
    assert "Grant Howitt" in page
    assert "<b>Ivory Bunny</b>" in page
    assert "<td>3</td><td>5</td><td>–</td><td>–</td>" in page


def test_only_a_gm_starts_the_bar_fight(client):
    url = reverse("bar-fight")
    gm = signed_in("Gleb", is_gm=True)
    assert client.post(url).url.startswith(reverse("sign-in"))
    assert signed_in("Guest").post(url).status_code == 403
    assert gm.get(url).status_code == 405
    assert not Campaign.objects.exists()
    gm.post(url, {"equal_succeeds": "on"})
    campaign = Campaign.objects.get(equal_succeeds=True)
    assert [row.kind.name for row in campaign.cast.filter(at_table=True)] == ["basic", "basic", "advanced"]


def test_the_credits_name_both_authors_and_lead_to_every_vendored_licence(client, settings):
    assert 'href="/credits/"' in client.get("/").text
    page = client.get("/credits/").text
    assert "<b>Grant Howitt</b>" in page
    assert "<b>Ivory Bunny</b>" in page
    vendor = settings.ASSETS / "static/vendor"
    assert {credit.licence_file.partition("/")[0] for credit in VENDORED} == {
        folder.name for folder in vendor.iterdir() if folder.is_dir()
    }
    for credit in VENDORED:
        assert f'href="{settings.STATIC_URL}vendor/{credit.licence_file}"' in page
        assert credit.author in (vendor / credit.licence_file).read_text("utf-8")
