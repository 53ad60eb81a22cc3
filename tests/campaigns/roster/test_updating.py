"""A roster that names characters whom the campaign has already."""

import json
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from rules.bears.gear import item_called
from rules.refusal import Refusal
from tests.campaigns.roster.test_campaign import planned, sheets
from tests.downloads import saved
from tests.wire import unchanged
from vtt.campaigns.models import Kind
from vtt.campaigns.roster.importer import apply_plan

CAST = """Name,Kind,Power,Speed,Charm,DBK,Speed skill,Item 1,Item 2,Found item 1,Notes,Story,Claimable
Жанна,,1,2,3,4,Trapeze,sabre,hat,key,Owes money,Born in a tent,no
Shadow,ninja,,,,,,pan
"""


@pytest.fixture
def run(party, tmp_path):
    """What the command says that it changed. The campaign starts with `CAST`."""

    def run(text, *options):
        (tmp_path / "roster").write_text(text, encoding="utf-8")
        options = (f"--campaign={party.room.key}", "--json", *options)
        call_command("import_roster", tmp_path / "roster", *options, stdout=(out := StringIO()))
        run.printed = json.loads(out.getvalue())
        return run.printed["changes"]

    run(CAST)
    return run


@pytest.fixture
def send(party):
    return lambda **fields: party.gm.post(reverse("roster-import", args=[party.campaign.pk]), fields)


def items(party, name):
    return list(party.campaign.cast.get(name=name).items.values_list("name", flat=True))


def differences(changes):
    return [tuple(one.values()) for changed in changes["changed"] for one in changed["changes"]]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_export_comes_back_and_changes_nothing(party, run, send, form):
    party.campaign.cast.create(name="SHADOW", kind=Kind.objects.get(name="basic"), notes="a\r\nb")
    file = saved(party.gm.get(reverse("roster-export", args=[party.campaign.pk]), {"format": form}))
    before = sheets(party.campaign)
    with unchanged(party.room):
        assert "Nothing to change" in send(file=BytesIO(file)).text
        assert send(file=BytesIO(file), confirm="yes").status_code == 302
    assert sheets(party.campaign) == before


def test_a_name_matches_in_any_letter_case_and_absent_columns_stay(party, run):
    zhanna = party.campaign.cast.get(name="Жанна")
    before = party.campaign.cast.values().get(pk=zhanna.pk), list(zhanna.items.values())
    changes = run("Name,Notes\nЖАННА,Paid up\nShadow,")
    assert (changes["new"], changes["same"]) == ([], ["Shadow"])
    assert differences(changes) == [("Name", "Жанна", "ЖАННА"), ("Notes", "Owes money", "Paid up")]
    assert party.campaign.cast.values().get(pk=zhanna.pk) == before[0] | {"name": "ЖАННА", "notes": "Paid up"}
    assert list(zhanna.items.values()) == before[1]
    assert run.printed["agents"][0]["stats"] == {"power": 1, "speed": 2, "charm": 3, "dbk": 4}


def test_a_seated_agent_keeps_their_seat_and_wounds_and_the_table_is_told(party, run):
    party.campaign.cast.filter(name="Olga").update(wounds={"power": 1})
    before = party.campaign.cast.get(name="Olga")
    assert before.seat_id
    version = type(party.room).objects.get(pk=party.room.pk).version
    run("Name,Charm skill\nOlga,Yodelling")
    after = party.campaign.cast.get(name="Olga")
    assert (after.key, after.seat_id, after.wounds) == (before.key, before.seat_id, {"power": 1})
    assert type(party.room).objects.get(pk=party.room.pk).version > version
    assert "Yodelling" in party.page(party.olga)


def test_an_empty_cell_clears_and_the_rules_judge_the_whole_sheet(party, run):
    assert differences(run("Name,Speed skill,Power,Speed\nЖанна,,2,1")) == [
        *(("Power", "1", "2"), ("Speed", "2", "1"), ("Speed skill", "Trapeze", ""))
    ]
    with pytest.raises(CommandError, match="4, 3, 2 and 1"):
        run("Name,Power\nЖанна,4")
    with pytest.raises(CommandError, match="4 picks"):
        run("Name,Fancy item\nЖанна,piano")


@pytest.mark.parametrize(
    ("text", "carried"),
    [
        ("Name,Item 1\nЖанна,axe", ["pistol", "axe", "hat", "key"]),
        ("Name,Item\nЖанна,hat", ["pistol", "hat", "key"]),
        ("Name,Item 1,Item 2\nЖанна,hat,sabre", ["pistol", "sabre", "hat", "key"]),
        ("Name,Found item 1,Usual kit\nЖанна,,no", ["sabre", "hat"]),
    ],
)
def test_only_the_items_that_the_file_speaks_of_change(party, run, text, carried):
    run(text)
    assert items(party, "Жанна") == carried
    assert run(text)["same"] == ["Жанна"]


def test_an_old_file_neither_takes_what_was_found_nor_gives_back_a_lost_pistol(party, run):
    zhanna = party.campaign.cast.get(name="Жанна")
    zhanna.items.filter(name="pistol").delete()
    zhanna.add_items([item_called("sabre")])
    assert run(CAST)["same"] == ["Жанна", "Shadow"]


def test_a_bear_of_another_kind_has_that_kinds_kit_and_hiding(party, run):
    assert differences(run("Name,Kind\nShadow,advanced")) == [
        *(("Kind", "Ninja bear", "Advanced bear"), ("Items", "throwing stars", ""))
    ]
    assert (party.campaign.cast.get(name="Shadow").hidden, items(party, "Shadow")) == (False, ["pan"])
    run("Name,Kind\nShadow,ninja")
    assert party.campaign.cast.get(name="Shadow").hidden
    assert items(party, "Shadow") == ["pan", "throwing stars"]


def test_a_revealed_ninja_stays_revealed(party, run):
    party.campaign.cast.update(hidden=False)
    run("Name,Kind,Notes\nShadow,ninja,Seen")
    assert not party.campaign.cast.get(name="Shadow").hidden


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Kind\nЖанна,basic", "is an agent, and can’t become a bear"),
        ("Name,Kind,Power,Speed,Charm,DBK\nshadow,,1,2,3,4", "is a bear. Give its kind"),
        ("Name,Kind\nShadow,ninja\nShadow,ninja", "Row 2 has the name “Shadow” too"),
    ],
)
def test_doubtful_rows_stop_everything(party, run, text, words):
    with unchanged(party.room), pytest.raises(CommandError, match=words):
        run(text)


def test_namesakes_are_matched_in_order_and_only_all_together(party, run):
    both = "Name,Kind,Namesake,Notes\nShadow,ninja,,\nShadow,basic,yes,"
    assert run(both) == {"new": ["Shadow"], "changed": [], "same": ["Shadow"]}
    run(both + "Second")
    assert list(party.campaign.cast.filter(name="Shadow").values_list("notes", flat=True)) == ["", "Second"]
    with pytest.raises(CommandError, match="more characters called “Shadow”"):
        run("Name,Notes\nShadow,Which?")


def test_of_names_that_differ_in_letter_case_the_exact_one_matches(party, run, send):
    text = "Name,Kind\nSHADOW,basic\nShadow,ninja"
    assert "so they are two characters" in send(pasted=text).text
    assert run(text) == {"new": ["SHADOW"], "changed": [], "same": ["Shadow"]}
    assert run("Name,Kind\nSHADOW,basic")["same"] == ["SHADOW"]
    with pytest.raises(CommandError, match="more characters called “shadow”"):
        run("Name,Notes\nshadow,Which?")


def test_the_kind_tells_an_agent_from_a_bear_of_the_same_name(party, run):
    bear = party.campaign.cast.create(name="Жанна", kind=Kind.objects.get(name="basic"))
    run("Name,Kind,Notes\nЖанна,basic,Furry")
    assert party.campaign.cast.get(notes="Furry") == bear


def test_a_bear_made_for_one_fight_is_left_alone(party, run):
    party.campaign.cast.create(name="Tim", kind=Kind.objects.get(name="basic"), extra=True)
    assert run("Name,Kind\nTim,ninja")["new"] == ["Tim"]


def test_the_command_can_preview(party, run):
    with unchanged(party.room):
        assert differences(run("Name,Notes\nShadow,Shy", "--preview")) == [("Notes", "", "Shy")]


def test_the_page_shows_where_long_texts_differ(party, run, send):
    party.campaign.cast.filter(name="Shadow").update(notes="la " * 200 + "<b>old")
    page = send(pasted=f"Name,Kind,Notes\nShadow,ninja,{'la ' * 200}<b>new\nTed,basic,").text
    assert "New: 1. Changed: 1. The same: 0." in page
    assert "&lt;b&gt;old</bdi></del>" in page
    assert "&lt;b&gt;new</bdi></ins>" in page


def test_what_was_not_previewed_is_previewed_first(party, run, send):
    text = "Name,Notes,Story\nShadow,Shy,"
    first = send(pasted=text).context
    party.campaign.cast.filter(name="Shadow").update(story="Written since")
    held = {"upload": first["upload"].key, "pasted": text, "confirm": "yes"}
    with unchanged(party.room):
        again = send(previewed=first["plan"].digest, **held)
    assert "changed meanwhile" in again.text
    assert "Written since" in again.text
    assert send(previewed=again.context["plan"].digest, **held).status_code == 302


def test_an_import_keeps_what_play_changed_since_it_was_planned(party, run):
    plan = planned(party.campaign, "Name,Notes,Item 1\nЖанна,Paid up,axe".encode())
    party.campaign.cast.filter(name="Жанна").update(wounds={"power": 1}, at_table=True)
    apply_plan(party.campaign, plan)
    zhanna = party.campaign.cast.get(name="Жанна")
    assert (zhanna.notes, zhanna.wounds, zhanna.at_table) == ("Paid up", {"power": 1}, True)
    assert items(party, "Жанна")[1:] == ["axe", "hat", "key"]


def test_two_imports_at_once_double_nobody(party):
    plans = [planned(party.campaign, b"Name,Kind\nTed,basic") for _ in range(2)]
    apply_plan(party.campaign, plans[0])
    with pytest.raises(Refusal, match="changed meanwhile"):
        apply_plan(party.campaign, plans[1])


def test_a_file_and_pasted_cells_are_both_read(party, send):
    def file():
        return BytesIO(b"Name,Kind\nTed,basic")

    assert "In the pasted cells: There is no header" in send(file=file(), pasted="Ned\tninja").text
    assert "Row 2 (file) has the name" in send(file=file(), pasted="Name\tKind\nTed\tninja").text
    key = send(file=file(), pasted=(pasted := "Name\tKind\nNed\tninja")).context["upload"].key
    send(upload=key, pasted=pasted, confirm="yes")
    assert [one.name for one in party.campaign.cast.all()][-2:] == ["Ted", "Ned"]
