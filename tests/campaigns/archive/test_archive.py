import json
import struct
import tracemalloc
import zipfile
from contextlib import nullcontext
from io import BytesIO

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from PIL import Image

from rules.refusal import Refusal
from tests.campaigns.archive.documents import documents, without_ids
from tests.downloads import saved
from tests.party import signed_in
from vtt.accounts.models import Person
from vtt.campaigns import pictures
from vtt.campaigns.archive import sections, sources
from vtt.campaigns.archive.exporter import describe, pack
from vtt.campaigns.archive.files import import_campaign, read_document
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.models import Campaign, Character, Kind
from vtt.table.table import Table

OLGA = {"name": "Olga", "stats": {"power": 4, "speed": 3, "charm": 2, "dbk": 1}}
BORIS = {"id": "b", "name": "Boris", "kind": "basic"}
ROBOT = {"id": "r", "name": "Robot", "stats": {"power": 1, "speed": 1}}
MAP = {"title": "Map", "picture": "map.png"}


@pytest.fixture
def gm(db):
    return Person.objects.create(username="Yuri", is_gm=True)


def text(**more):
    return json.dumps({"format": "bearpit-campaign", "version": 1, "name": "Picnic"} | more).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def png(colour):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read_document(BytesIO(data))
    return str(caught.value)


def again(campaign, gm):
    return import_campaign(BytesIO(b"".join(pack(campaign))), gm)


@settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(document=documents())
@pytest.mark.slow
def test_any_campaign_comes_back_equal(gm, document):
    assert without_ids(describe(again(adopt(document, gm), gm))) == without_ids(document)


def test_a_played_campaign_comes_back_with_its_wounds_finds_and_pictures(party, dice):
    party.bears_turn()
    dice.load(3, 6)
    party.do(party.gm, "attack", by="Masha", target="Olga", claim="power")
    party.do(party.olga, "dodge", by="Olga", claim="speed")
    party.do(party.olga, "spread", by="Olga", power=2, dbk=1)
    party.add("ninja", "Shadow")
    party.campaign.cast.get(name="Olga").items.create(name="tank", fancy=True)
    party.campaign.play.refresh_from_db()
    party.campaign.play.scene = party.campaign.scenes.create(title="Last orders")
    party.campaign.play.save()
    picture = pictures.reencode(png("red"))
    party.campaign.handouts.create(title="Our menu", picture=pictures.keep(picture), shown=True)

    archive = saved(party.gm.get(reverse("campaign-export", args=[party.campaign.pk])))
    yuri = signed_in("Yuri", is_gm=True)
    assert yuri.post(reverse("campaign-import"), {"file": BytesIO(archive)}).status_code == 302

    copy = yuri.person.campaigns.get()
    assert describe(copy) == describe(party.campaign)
    assert pictures.read(copy.handouts.get(title="Our menu").picture) == picture
    cast = {one.name: one for one in Table(copy.room).game.cast}
    assert list(cast["Olga"].stats.values()) == [2, 3, 1, 1]
    assert cast["Shadow"].hidden
    assert party.campaign.invitation.encode() not in zipfile.ZipFile(BytesIO(archive)).read("campaign.json")


def test_a_kind_that_lost_its_thumbs_doesnt_trap_a_campaign(gm):
    bear = BORIS | {"kind": "r", "items": [{"name": "axe"}]}
    campaign = import_campaign(BytesIO(text(kinds=[ROBOT], bears=[bear])), gm)
    Kind.objects.filter(name="Robot").update(holds_items=False)
    assert describe(again(campaign, gm)) == describe(campaign)


def test_a_folder_a_rezipped_folder_and_bare_json_read_alike(tmp_path):
    (tmp_path / "campaign.json").write_bytes(text(agents=[OLGA]))
    (tmp_path / "all.zip").write_bytes(zipped({"picnic/campaign.json": text(agents=[OLGA])}))
    for path in (tmp_path, tmp_path / "campaign.json", tmp_path / "all.zip"):
        assert read_document(path).agents[0].name == "Olga"


def test_a_newer_version_is_named_before_any_other_fault(monkeypatch):
    assert "version 7" in refusal(b'{"a": 1, "a": 2, "version": 7, "format": "bearpit-campaign"}')
    monkeypatch.setattr(sources, "MOST_BYTES", 10)
    assert "version 3" in refusal(zipped({"campaign.json": text(version=3, maps=[0] * 2_100_000)}))
    assert "1 GB" in refusal(zipped({"campaign.json": text()}))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"agents": [OLGA | {"stats": {"power": 4}}]}, "Agent “Olga”: Give Power"),
        ({"agents": [OLGA | {"items": [{"name": "a", "picked": True}] * 3}]}, "That is 3 picks"),
        ({"agents": [OLGA | {"portrait": "../x"}]}, "no portrait “../x”"),
        ({"agents": [OLGA | {"name": "\ud800"}]}, "agents 1 name"),
        ({"agents": [OLGA | {"age": 3}]}, "agents 1 age: not a known key"),
        ({"bears": [BORIS | {"kind": "polar"}]}, "Bear “Boris”: There is no kind “polar”"),
        ({"bears": [BORIS | {"items": [{"name": "axe"}]}]}, "no thumbs"),
        (
            {
                "kinds": [ROBOT | {"holds_items": False}],
                "encounters": [{"title": "Shed", "foes": [{"kind": "r", "weapon": "axe"}]}],
            },
            "no thumbs",
        ),
        ({"bears": [BORIS | {"items": [{"name": "axe", "use": "Close"}]}]}, "items 1 use: Input should be"),
        ({"bears": [BORIS, BORIS]}, "“b” is used twice"),
        ({"kinds": [ROBOT | {"id": "basic"}]}, "“basic” is used twice"),
        ({"kinds": [ROBOT | {"stats": {}}]}, "Kind “Robot”: Every foe needs"),
        ({"encounters": [{"title": "Bar", "bears": ["x"]}]}, "Encounter “Bar”: There is no bear “x”"),
        ({"encounters": [{"title": "Bar", "foes": [{"kind": "basic", "count": 150}] * 2}]}, "300 characters"),
        (
            {"version": 2, "encounters": [{"title": "Bar", "foes": [{"kind": "basic", "count": 99}] * 2}]},
            "202 characters",
        ),
        ({"encounters": [{"title": "Bar", "foes": [{"kind": "basic", "weapon": "axe"}]}]}, "no thumbs"),
        ({"scenes": [{"title": "A", "current": True}] * 2}, "Only one scene"),
        ({"scenes": [{"title": "A", "backdrop": "../logo"}]}, "Scene “A”: There is no backdrop “../logo”"),
        ({"scenes": [MAP]}, "Scene “Map”: The archive has no pictures/map.png"),
        ({"handouts": [MAP]}, "Handout “Map”: The archive has no pictures/map.png"),
        ({"handouts": [MAP | {"picture": "../secret"}]}, "handouts 1 picture"),
        ({"armoury": [{"name": "a"}] * 100_000}, "100,000"),
    ],
)
def test_an_illegal_document_is_refused_with_place_and_cause(more, cause):
    assert cause.encode() in refusal(text(**more)).encode()


@pytest.mark.parametrize("data", [b"", b"Name,Kind", b"[" * 9999, b"\x89PNG", b"{}", zipped({"a.txt": "a"})])
def test_other_files_are_not_campaigns(data):
    assert "isn't a Bearpit campaign" in refusal(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (text()[:-1], "the file is cut off"),
        (b'{"format":\n oops}', "line 2, column 2: not JSON"),
        (b"// mine\n" + text(), "line 1, column 1: not JSON"),
        (b'{"name": "Zo\xeb"}', "byte 12: not Unicode text"),
        (b'{"version": %s}' % (b"9" * 5000), "a number is far too long"),
        (text()[:-1] + b', "\\ud800": 1, "\\ud800": 2}', '"?": given twice'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_json_is_refused_with_place_and_cause(data, cause):
    assert refusal(data).startswith("campaign.json can't be read: ")
    assert cause in refusal(data)


def test_no_cut_or_flipped_byte_gets_past_as_anything_but_a_refusal():
    whole = zipped({"campaign.json": text()})
    for at in range(len(whole)):
        assert refusal(whole[:at])
        try:
            name = read_document(BytesIO(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])).name
        except Refusal:
            continue
        assert name == "Picnic"


def test_bombs_are_refused_in_little_memory():
    bomb = zipped({"campaign.json": text() + b" " * 70 * 2**20})
    liar = bytearray(bomb)
    struct.pack_into("<I", liar, liar.rindex(b"PK\x01\x02") + 24, 500)
    cases = {
        "limit of 64 MB": bomb,
        "damaged": bytes(liar),
        "unusual compression": zipped({"campaign.json": text()}, zipfile.ZIP_BZIP2),
        "too many files": zipped({f"{n:01000}": "" for n in range(5000)}, zipfile.ZIP_STORED),
        "2,000,000 values": zipped({"campaign.json": text()[:-1] + b',"bears":[' + b"{}," * 1_100_000}),
    }
    tracemalloc.start()
    for cause, data in cases.items():
        assert cause in refusal(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 2**20


def test_a_bad_picture_leaves_nothing_behind(gm, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    document = text(agents=[OLGA], handouts=[MAP, {"title": "Torn", "picture": "torn.png"}])
    files = {"campaign.json": document, "pictures/map.png": png("blue"), "pictures/torn.png": b"<svg>"}
    with pytest.raises(Refusal, match="Handout “Torn”: SVG pictures"):
        import_campaign(BytesIO(zipped(files)), gm)
    assert not Campaign.objects.exists()
    assert not Character.objects.exists()
    assert not list(tmp_path.iterdir())


def test_a_section_travels_with_its_campaign(party, gm, monkeypatch):
    arrived = {}
    section = sections.Section(
        pack=lambda campaign: sources.Source({"cellar/walls.json": 2}, lambda name: iter([b"[]"])),
        unpack=lambda files, document: nullcontext(
            lambda imported: arrived.update({imported.scenes[0].campaign: files.read("cellar/walls.json")})
        ),
        unpack_shipped=None,
        copier=None,
    )
    monkeypatch.setattr(sections, "registered", {"walls": section})
    archive = b"".join(pack(party.campaign))
    copy = import_campaign(BytesIO(archive), gm)
    assert arrived == {copy: b"[]"}
    sections.registered.clear()
    with pytest.raises(Refusal, match="section “walls”"):
        import_campaign(BytesIO(archive), gm)


def test_an_export_that_couldnt_come_back_is_refused_at_once(party):
    party.campaign.handouts.create(title="Menu", picture="lost.webp")
    response = party.gm.get(reverse("campaign-export", args=[party.campaign.pk]), follow=True)
    assert "Handout “Menu”: The archive has no pictures/lost.webp" in response.text
