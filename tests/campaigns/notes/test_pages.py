import html
import json
import re
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.campaigns.notes.ferry import FERRY
from tests.party import signed_in
from vtt.campaigns.models import Campaign, Foes


@pytest.fixture
def gm(db):
    return signed_in("Galina", is_gm=True)


def test_notes_make_a_campaign_with_the_rules_of_a_new_one(gm):
    response = gm.post(reverse("paste-notes"), {"text": FERRY, "equal_succeeds": "on"})
    campaign = Campaign.objects.get(gms=gm.person)
    assert response.url == reverse("admin:campaigns_campaign_change", args=[campaign.pk])
    assert (campaign.heckling, campaign.ruthless, campaign.searches_wait) == (True, False, True)
    assert campaign.equal_succeeds
    assert [len(one.line_up()) for one in campaign.encounters.all()] == [3, 3]
    assert not campaign.handouts.get().shown


def test_a_mission_and_more_scenes_can_use_the_campaigns_own_kinds(party):
    campaign = party.campaign
    walrus = campaign.kinds.create(name="Walrus", power=6, speed=1)
    address, text = reverse("paste-mission", args=[campaign.pk]), "# Ice\n## Floe\nFight: two walruses"
    preview = party.gm.post(address, {"text": text, "preview": "1"}).text
    assert "Olga" in party.gm.get(html.unescape(re.search(r'data-forecast="(.*?)"', preview)[1])).text
    party.gm.post(address, {"text": text})
    mission = campaign.missions.get(title="Ice")
    party.gm.post(reverse("paste-scenes", args=[mission.pk]), {"text": "## Hole\nFight: a walrus"})
    rows = Foes.objects.filter(encounter__scene__mission=mission)
    assert [(str(row.encounter), row.count, row.kind) for row in rows] == [
        ("Floe", 2, walrus),
        ("Hole", 1, walrus),
    ]


def test_a_refusal_keeps_the_text(gm):
    response = gm.post(reverse("paste-notes"), {"text": "# A\n" * 501})
    assert "500 scenes" in response.context["fault"]
    assert response.text.count("# A\n") == 501
    assert not Campaign.objects.exists()


def test_a_preview_stores_nothing_and_links_to_each_fights_forecast(gm):
    preview = gm.post(reverse("paste-notes"), {"text": FERRY, "preview": "1"}).text
    first, _second = map(html.unescape, re.findall(r'data-forecast="(.*?)"', preview))
    assert "Win" in gm.get(first).text
    assert gm.get(first.replace("basic=2", "basic=200")).status_code == 400
    assert not Campaign.objects.exists()


def test_a_file_comes_back_as_text_in_the_encoding_that_is_named(gm):
    file = SimpleUploadedFile("notes.txt", "# Паром".encode("koi8-r"))
    answer = gm.post(reverse("notes-as-text"), {"file": file, "encoding": "koi8-r"}).json()
    assert answer["text"] == "# Паром"


def test_the_command_makes_a_campaign_and_adds_a_mission(gm, tmp_path):
    (path := tmp_path / "ferry.md").write_text(FERRY, encoding="utf-8")
    with pytest.raises(CommandError, match="no GM has"):
        call_command("import_campaign", path, "--gm", "Nobody")
    call_command("import_campaign", path, "--gm", "galina", "--json", stdout=(out := StringIO()))
    key = json.loads(out.getvalue())["campaign"]
    call_command("import_campaign", path, "--campaign", key, stdout=out)
    assert Campaign.objects.get(gms=gm.person, room__key=key).missions.count() == 2
