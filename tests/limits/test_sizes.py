"""Each size at its limit and one past it, by every way in."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from rules.dice.notation import check
from rules.refusal import Refusal
from rules.scripts.reading import read_script
from rules.scripts.script import BadScript
from tests.campaigns.admin.desk import Form, add_url, url
from tests.campaigns.archive.test_archive import BORIS, OLGA, text
from tests.limits import bombs
from tests.limits.bombs import MB
from tests.maps.conftest import at  # noqa: F401
from tests.maps.importer.files import plain
from tests.maps.test_archive import CRATE
from tests.party import OLGA as SHEET
from vtt.campaigns.archive.files import import_campaign, read_document
from vtt.campaigns.models import Character, Kind
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.reader import read_roster
from vtt.maps.models import Map, Token
from vtt.uploads import store

LENGTHS = {"name": 80, "skill": 80, "item": 80, "notes": 100_000}
each_text = pytest.mark.parametrize(("what", "most"), LENGTHS.items())


def texts(what, length):
    """Counted in characters, however many bytes each takes."""
    return dict.fromkeys(LENGTHS, "Plain") | {what: "🐻" * length}


def sheet(what, length):
    given = texts(what, length)
    parts = {"skills": {"power": given["skill"]}, "items": [{"name": given["item"]}]}
    return OLGA | parts | {"name": given["name"], "notes": given["notes"]}


def played(tmp_path, **script):
    (tmp_path / "script").write_text(json.dumps({"game": "bears", **script}))
    return read_script(tmp_path / "script").play()


@each_text
def test_texts_in_a_script(tmp_path, what, most):
    played(tmp_path, agents=[sheet(what, most)])
    with pytest.raises(BadScript, match=f"at most {most} characters"):
        played(tmp_path, agents=[sheet(what, most + 1)])


@each_text
def test_texts_in_an_archive(what, most):
    read_document(BytesIO(text(agents=[sheet(what, most)])))
    with pytest.raises(Refusal, match=f"at most {most} characters"):
        read_document(BytesIO(text(agents=[sheet(what, most + 1)])))


@each_text
def test_texts_in_a_roster(what, most):
    def problems(length):
        row = ",".join(texts(what, length).values())
        data = f"Name,Power skill,Item,Notes,Power,Speed,Charm,DBK\n{row},1,2,3,4".encode()
        return [problem.cause for problem in read_roster(*tables_in(data)).problems]

    assert problems(most) == []
    assert problems(most + 1) == [f"That is {most + 1:,} characters, and the limit is {most:,}."]


def test_texts_in_the_admin(party):
    def filled(what, length):
        given = texts(what, length)
        form = Form(party.gm, url(party.campaign.cast.get(seat__name="Olga")))
        form.values |= {"name": given["name"], "power_skill": given["skill"], "notes": given["notes"]}
        return form.row("items", 0, name=given["item"])

    for what, most in LENGTHS.items():
        filled(what, most).save()
        form = filled(what, most + 1)
        assert f"at most {most} characters" in form.refused()
        assert "🐻" * (most + 1) in form.text


def test_a_line_break_in_notes_is_one_character(party):
    Form(party.gm, url(party.campaign)).save(notes="a\r\n" * 49_999 + "ab")
    party.campaign.refresh_from_db()
    assert party.campaign.notes == "a\n" * 49_999 + "ab"


def test_texts_at_the_table(party):
    for client, action, field, most, fields in [
        (party.olga, "say", "text", 2000, {}),
        (party.olga, "save-notes", "text", 100_000, {}),
        (party.gm, "give", "item", 80, {"who": "Olga"}),
    ]:
        assert f"at most {most} char" in party.refuse(client, action, **fields, **{field: "🐻" * (most + 1)})
        party.do(client, action, **fields, **{field: "🐻" * most})


def test_texts_of_a_new_player(party):
    for field in ("name", "agent_name", "power_skill", "item_1"):
        given = SHEET | {"name": field, "take": "built", "once": field, "picks": []}
        assert "at most 80 characters" in Client().post(party.invitation, given | {field: "🐻" * 81}).text
        assert Client().post(party.invitation, given | {field: "🐻" * 80}).status_code == 302


def test_a_dice_expression_at_its_limits():
    """One past each is among the notation's own mistakes."""
    for expression in ("d6 " + "a" * 497, "500d6+500d6", "(" * 20 + "d6" + ")" * 20):
        check(expression)


def test_two_hundred_characters_in_a_script_or_an_archive(tmp_path):
    def in_a_script(count):
        played(tmp_path, bears=[{"name": f"Bear {n}", "kind": "basic"} for n in range(count)])

    def in_an_encounter(count):
        encounter = {"title": "Horde", "bears": ["b"], "foes": [{"kind": "basic", "count": count - 1}]}
        read_document(BytesIO(text(bears=[BORIS], encounters=[encounter])))

    def at_the_table(count):
        read_document(BytesIO(text(agents=[OLGA | {"at_table": True}] * count)))

    for way_in in (in_a_script, in_an_encounter, at_the_table):
        way_in(200)
        with pytest.raises((Refusal, BadScript), match=r"\b200\b"):
            way_in(201)


def test_two_hundred_characters_in_the_admin_or_at_the_table(party):
    kind = Kind.objects.get(name="basic").pk
    room = 200 - party.campaign.party_size
    form = Form(party.gm, add_url("encounter", party.campaign))
    assert "holds 200" in form.row("foes", 0, kind=kind, count=room + 1).refused(title="Horde")
    form.row("foes", 0, count=room).save()
    party.do(party.gm, "add-bears", kind=kind, count=200 - len(party.game.cast))
    assert "200 characters" in party.refuse(party.gm, "add-bears", kind=kind, count=1)
    late = Client().post(party.invitation, {"name": "Late", "take": "random", "once": "1"})
    assert "200 characters" in late.text
    assert party.campaign.seats.count() == 2


def test_walls_and_tokens_at_the_table(at):  # noqa: F811
    gm, tokens = at.party.gm, at.map.tokens.count()
    Map.objects.filter(pk=at.map.pk).update(walls=[[0, 0, 1, 1]] * 19_998, fog="off")  # and a door
    at.do(gm, "add-wall", points="1 1 2 2")
    assert "20000 wall segments" in at.refuse(gm, "add-wall", points="3 3 4 4", sort="door")
    Token.objects.bulk_create(Token(map=at.map, **CRATE) for _ in range(499 - tokens))
    at.do(gm, "add-prop", art="crate", points="5 5")
    assert "500 tokens" in at.refuse(gm, "add-prop", art="crate", points="6 6")


def test_an_archive_takes_the_fullest_map(party):
    plan = {
        "width": 100,
        "height": 100,
        "square": 10,
        "doors": [{"line": [0, 0, 1, 1], "closed": True}] * 20_000,
        "tokens": [CRATE | {"size": 1, "name": "Honey", "hidden": True}] * 500,
        "drawings": [{"ink": "red", "by_gm": True, "points": [[1, 1]] * 400}] * 300,
    }
    campaign = import_campaign(BytesIO(bombs.with_maps(json.dumps(plan))), party.gm.person)
    map = Map.objects.get(scene__campaign=campaign)
    assert (len(map.doors), map.tokens.count(), map.drawings.count()) == (20_000, 500, 300)


def test_a_gigabyte_unpacked():
    document = text().ljust(MB)
    read_document(BytesIO(bombs.swelling({"campaign.json": document}, "unused", 1023)))
    with pytest.raises(Refusal, match="1 GB"):
        read_document(BytesIO(bombs.swelling({"campaign.json": document + b" "}, "unused", 1023)))


def test_ten_thousand_rows_are_imported_each_with_its_own_items(party):
    rows = "".join(f"\nExtra {n},advanced,hat {n}" for n in range(10_000))
    address = reverse("roster-import", args=[party.campaign.pk])
    assert party.gm.post(address, {"pasted": f"Name,Kind,Item{rows}", "confirm": "on"}).status_code == 302
    held = Character.objects.filter(campaign=party.campaign, name__startswith="Extra ")
    assert list(held.values_list("name", "items__name")) == [
        (f"Extra {n}", f"hat {n}") for n in range(10_000)
    ]


def test_no_picture_takes_the_last_of_the_disk(party, monkeypatch):
    monkeypatch.setattr(store, "SPARE_BYTES", 2**60)
    form = Form(party.gm, add_url("handout", party.campaign))
    assert "no room" in form.refused(title="Map", upload=SimpleUploadedFile("map.png", plain()))
    with pytest.raises(Refusal, match="no room"):
        import_campaign(BytesIO(bombs.with_picture("map", plain(100, 100, colour="plum"))), party.gm.person)
