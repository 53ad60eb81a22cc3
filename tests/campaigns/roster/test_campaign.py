import csv
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils.translation import get_language, trans_real
from hypothesis import HealthCheck, given, settings
from openpyxl import load_workbook

from tests.campaigns.archive.documents import casts
from tests.downloads import saved
from tests.wire import unchanged
from vtt.accounts.models import Person
from vtt.campaigns.archive.format import FORMAT, Document
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.roster import delimited, exporter, workbooks
from vtt.campaigns.roster.cast import Cast
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.importer import apply_plan, plan_for
from vtt.campaigns.roster.reader import read_roster

PASTED = "Name\tKind\tPower\tSpeed\tCharm\tDBK\tItem 1\nVera\t\t1\t2\t3\t4\tsabre\nShadow\tninja\nR2\tROBOT\n"


def sheets(campaign):
    return [
        (
            (one.name, one.given_stats, one.skills, one.notes, one.story, one.claimable, one.picture),
            one.kind and one.kind.as_rules(),
            sorted((item.name, item.fancy, item.as_rules().use, item.picked) for item in one.items.all()),
        )
        for one in campaign.cast.filter(extra=False)
    ]


def planned(campaign, data):
    cast = Cast(campaign)
    roster = read_roster(*tables_in(data), cast)
    assert roster.problems == []
    return plan_for(roster, cast)


@pytest.fixture
def send(party):
    party.campaign.kinds.create(name="Robot", power=2, speed=2)
    return lambda **fields: party.gm.post(reverse("roster-import", args=[party.campaign.pk]), fields)


@pytest.mark.parametrize("form", [delimited, workbooks])
@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(cast=casts().filter(lambda cast: cast["agents"]))
@pytest.mark.slow
def test_any_cast_comes_back_unchanged(db, form, cast):
    gm = Person.objects.create()
    original = adopt(Document(format=FORMAT, version=1, name="A", **cast), gm)
    copy = adopt(Document(format=FORMAT, version=1, name="B", kinds=cast["kinds"]), gm)
    data = form.write(exporter.lines_of(original))
    apply_plan(copy, planned(copy, data))
    assert sheets(copy) == sheets(original)
    for campaign in (original, copy):
        again = planned(campaign, data)
        assert again.new == again.changed == []


@pytest.fixture
def foreign_tongue(monkeypatch):
    """In Russian these are worded otherwise, whatever the catalogue has."""
    words = {
        "Fur hat": "Ушанка",
        "Ninja bear": "Медведь-ниндзя",
        "No": "Нет",
        "That file is empty.": "Файл пуст.",
    }
    usual = trans_real.DjangoTranslation.gettext

    def gettext(catalogue, message):
        return words[message] if get_language() == "ru" and message in words else usual(catalogue, message)

    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", gettext)


@pytest.mark.parametrize(("written", "read"), [("ru", "en"), ("en", "ru")])
def test_a_roster_exported_in_one_language_is_imported_in_another(party, foreign_tongue, written, read):
    party.campaign.cast.filter(name="Olga").update(portrait="agents/1", claimable=False)
    export = reverse("roster-export", args=[party.campaign.pk])
    file = BytesIO(saved(party.gm.get(export, headers={"Accept-Language": written})))
    copy = adopt(Document(format=FORMAT, version=1, name="B"), party.gm.person)
    address = reverse("roster-import", args=[copy.pk])
    party.gm.post(address, {"file": file, "confirm": "yes"}, headers={"Accept-Language": read})
    assert sheets(copy) == sheets(party.campaign)


def test_cells_can_use_the_words_of_the_readers_own_pages(party, foreign_tongue):
    pasted = "Name,Kind,Power,Speed,Charm,DBK,Portrait,Claimable\nB,медведь-ниндзя\nA,,1,2,3,4,Ушанка,нет"
    address = reverse("roster-import", args=[party.campaign.pk])
    party.gm.post(address, {"pasted": pasted, "confirm": "yes"}, headers={"Accept-Language": "ru"})
    bear, agent = party.campaign.cast.filter(name__in="AB")
    assert (bear.kind.name, agent.portrait, agent.claimable) == ("ninja", "agents/1", False)


def test_a_refusal_from_the_workshop_is_worded_in_the_askers_language(party, foreign_tongue):
    address = reverse("roster-import", args=[party.campaign.pk])
    page = party.gm.post(address, {"file": BytesIO(b" ")}, headers={"Accept-Language": "ru"}).text
    assert "Файл пуст." in page


def test_no_exported_cell_is_a_formula(party):
    for name in ("=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", "x;=1+1;", 'x;"=1"', "x\n=1"):
        party.campaign.cast.create(name=name, notes=name, power_skill=name, power=1, speed=2, charm=3, dbk=4)
    url = reverse("roster-export", args=[party.campaign.pk])
    text = saved(party.gm.get(url, {"format": "csv"})).decode("utf-8-sig")
    for separator in ";,":
        cells = [cell for row in csv.reader(StringIO(text, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert cells.count("'=1+1") == 3
    book = load_workbook(BytesIO(saved(party.gm.get(url))))
    assert {cell.data_type for row in book.active for cell in row} == {"s", "n"}
    assert [cell.value for row in book.active for cell in row].count("=1+1") == 3


def test_notes_too_long_for_xlsx_are_never_cut_short(party):
    party.campaign.cast.update(notes="a" * 40_000)
    response = party.gm.get(
        reverse("roster-export", args=[party.campaign.pk]), {"format": "xlsx"}, follow=True
    )
    assert "Export CSV instead" in response.text


def test_a_preview_saves_nothing_and_its_import_happens_once(party, send):
    with unchanged(party.room):
        key = send(pasted=PASTED).context["upload"].key
    assert send(upload=key, pasted=PASTED, confirm="yes").status_code == 302
    assert "used already" in send(upload=key, pasted=PASTED, confirm="yes").text
    vera, shadow, robot = list(party.campaign.cast.all())[-3:]
    assert list(vera.items.values_list("name", "picked")) == [("pistol", False), ("sabre", True)]
    assert (shadow.hidden, shadow.items.get().name) == (True, "throwing stars")
    assert robot.kind.name == "Robot"


def test_a_bad_row_stops_everything_and_keeps_what_was_pasted(party, send):
    page = send(pasted=PASTED + "<b>Ted\tpolar", confirm="yes").text
    assert "no kind “polar”" in page
    assert "&lt;b&gt;Ted\tpolar</textarea>" in page
    assert not party.campaign.cast.filter(name="Vera").exists()


def test_the_page_asks_for_a_doubtful_encoding(party, send):
    response = send(file=BytesIO("Name,Kind\nЯ,basic".encode("cp1251")))
    assert "Read the letters as" in response.text
    send(upload=response.context["upload"].key, encoding="windows-1251", confirm="yes")
    assert party.campaign.cast.last().name == "Я"


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_the_template_imports_as_it_is(party, form, tmp_path):
    (tmp_path / "t").write_bytes(saved(party.gm.get(reverse("roster-template"), {"format": form})))
    call_command("import_roster", tmp_path / "t", f"--campaign={party.room.key}", stdout=StringIO())
    assert [one.name for one in party.campaign.cast.all()][-2:] == ["Nadia Orlova", "Uncle Grisha"]
