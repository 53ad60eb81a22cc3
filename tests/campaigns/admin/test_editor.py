import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.campaigns.admin.desk import IN_PLACE, Form, add_url, place, url
from tests.security.files import archive
from tests.table.night_train import night_train
from vtt.campaigns import bin, missions
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.models import Npc
from vtt.maps.models import Map


@pytest.fixture
def van(party):
    """A second mission, which isn't being played."""
    party.gm.post(url(party.campaign, "add_adventure"), {"adventure": "van"})
    return party.campaign.missions.last()


def test_the_page_shows_one_mission_and_a_bookmark_leads_to_its_place(party, van):
    played, fight = party.campaign.play.mission, van.encounters.last()
    assert party.gm.get(url(party.campaign)).context["mission"] == played
    page = party.gm.get(url(fight), follow=True)
    assert page.redirect_chain == [(place(party.campaign, fight), 302)]
    assert f'id="encounter-{fight.pk}"' in page.text
    assert f'id="scene-{played.scenes.first().pk}"' not in page.text


def test_a_change_to_what_missions_share_leaves_the_gm_where_they_were(party, van):
    after = Form(party.gm, add_url("npc", party.campaign)).save(name="Lyuba")
    here = IN_PLACE | {"HX-Current-URL": f"{url(party.campaign)}?mission={van.pk}"}
    assert party.gm.get(after, headers=here).context["mission"] == van


def test_a_new_part_is_in_the_mission_shown_and_is_offered_no_other(party, van):
    form = Form(party.gm, f"{add_url('counter', party.campaign)}&mission={van.pk}")
    other = party.campaign.play.mission.scenes.first()
    assert "Choose again" in form.refused(title="Alarm", scene=other.pk)
    form.save(scene="")
    assert van.counters.filter(title="Alarm", scene=None).exists()
    assert other.key not in Form(party.gm, f"{add_url('effect', party.campaign)}&mission={van.pk}").text


def test_a_mission_comes_from_an_archive_until_there_is_no_room(party, monkeypatch):
    def bring():
        file = SimpleUploadedFile("one.zip", archive({"name": "Next", "scenes": [{"title": "The pier"}]}))
        return party.gm.post(reverse("mission-import", args=[party.campaign.pk]), {"file": file})

    landing, added = bring().url, party.campaign.missions.last()
    assert landing == place(party.campaign, added)
    assert (added.title, added.scenes.get().title) == ("Next", "The pier")
    monkeypatch.setattr(missions, "MOST_MISSIONS", 2)
    assert "2 missions at most" in bring().text
    assert "2 missions at most" in party.gm.post(url(added, "copy"), follow=True).text
    assert "2 missions at most" in Form(party.gm, add_url("mission", party.campaign)).refused(title="More")
    assert party.campaign.missions.count() == 2


def test_a_copied_mission_has_maps_and_effects_of_its_own(party, van):
    party.gm.post(url(van, "copy"))
    copy = party.campaign.missions.get(title="The armoured van (copy)")
    for parts in ("scenes", "encounters", "handouts", "counters"):
        assert list(map(str, getattr(copy, parts).all())) == list(map(str, getattr(van, parts).all()))
    assert Map.objects.filter(scene__mission=copy).count() == 1
    named = set(party.campaign.effects.filter(test__scene__mission=copy).values_list("target", flat=True))
    assert copy.encounters.filter(key__in=named).exists()
    assert not van.encounters.filter(key__in=named).exists()


def test_a_mission_comes_back_whole_from_the_bin_and_the_one_being_played_stays(party, van):
    before = describe(party.campaign)
    refusal = party.gm.post(url(party.campaign.play.mission, "delete"), {"post": "yes"})
    assert "is being played" in refusal.text
    party.gm.post(url(van, "delete"), {"post": "yes"})
    assert not party.campaign.scenes.filter(mission=van).exists()
    bin.bring_back(party.campaign.bin_items.get())
    assert describe(party.campaign) == before
    assert Map.objects.filter(scene__mission=van).exists()


def test_the_run_sheet_and_the_forecast_are_of_one_mission(party, van):
    party.campaign.cast.create(name="Unclaimed", power=4, speed=3, charm=2, dbk=1)
    sheet, forecast = (
        reverse(name, args=[party.campaign.pk]) for name in ("print-run-sheet", "campaign-forecast")
    )
    for address in (sheet, forecast):
        scene = f"{van.encounters.exclude(scene=None).first().scene}<"
        assert scene not in party.gm.get(address).text
        assert scene in party.gm.get(address, {"mission": van.pk}).text
        assert party.gm.get(address, {"mission": "x"}).status_code == 404
    assert "Unclaimed" in party.gm.get(sheet).text


def test_a_preview_has_only_what_players_get_and_saves_nothing(party):
    scene, spy = party.campaign.scenes.first(), Npc.objects.create(campaign=party.campaign, name="Lyuba")
    typed = {"_preview": "", "title": "", "read_aloud": "It **smells**.", "notes": "A trap"}
    shown = party.gm.post(url(scene), typed).text
    assert ("<strong>smells</strong>" in shown, "A trap" in shown) == (True, False)
    shown = party.gm.post(url(spy), {"_preview": "", "name": "Lyuba", "false_name": "A nun"}).text
    assert ("A nun" in shown, "Lyuba" in shown) == (True, False)
    assert not party.campaign.scenes.filter(notes="A trap").exists()


def test_more_scenes_take_no_more_queries_and_each_is_on_some_page(party):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            party.gm.get(url(party.campaign))
        return len(captured)

    night_train(party.campaign)
    few = queries()
    last = [night_train(party.campaign) for _ in range(12)][-1]
    assert queries() == few
    assert f'id="plannedtest-{last.brake.pk}"' not in party.gm.get(url(party.campaign)).text
    page = party.gm.get(url(last.brake), follow=True).text
    assert f'id="plannedtest-{last.brake.pk}"' in page
    assert ("Fish flees, or never comes" in page, "(deleted)" in page) == (True, False)


def test_tests_and_people_keep_the_order_that_they_are_given(party):
    campaign, scene = party.campaign, party.campaign.scenes.create(title="The quay")
    tests = [scene.tests.create(reason=name, stat="charm") for name in "abc"]
    people = [Npc.objects.create(campaign=campaign, name=name) for name in "abc"]
    for rows in (tests, people):
        party.gm.post(url(rows[2], "move"), {"earlier": 1})
        party.gm.post(url(rows[0], "move"), {"later": 1})
        party.gm.post(url(rows[2], "move"), {"earlier": 1})
        party.gm.post(url(rows[2], "copy"))
    page, saved = party.gm.get(url(campaign)), describe(campaign)
    assert (
        [one.name[0] for one in page.context["people"]] == [one.name[0] for one in saved.people] == [*"cabc"]
    )
    assert [one.reason[0] for one in saved.scenes[-1].tests] == [*"cabc"]
    assert f'id="plannedtest-{tests[0].pk}-later"' in page.text
    assert f'id="npc-{people[0].pk}-later"' in page.text
