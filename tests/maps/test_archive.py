import base64
import json
import zipfile
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from rules.refusal import Refusal
from rules.wording.lines import explain
from tests.downloads import whole_picture
from tests.maps.rooms import DOOR, WALLS, picture
from tests.party import signed_in
from vtt.campaigns import pictures
from vtt.campaigns.adventures import ADVENTURES, copy_adventure
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.models import Campaign, Kind, Scene
from vtt.core import process_pool
from vtt.maps import tiles
from vtt.maps.board import Board
from vtt.maps.fog import Explored
from vtt.maps.importer.pictures import take_picture
from vtt.maps.importer.tiling import cut_into
from vtt.maps.models import Map
from vtt.maps.placement import place_the_plans

PLAN = "sections/maps/scene-2.json"
CRATE = {"art": "crate", "x": 1, "y": 1}
STROKE = {"ink": "red", "points": [[0, 0], [1, 1]]}
each_adventure = pytest.mark.parametrize("slug", ADVENTURES)


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "here"


@pytest.fixture
def gm(db):
    return signed_in("Galina", is_gm=True)


def png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def cellar(party):
    """The second scene's map, with something of everything. The third scene has a blank grid."""
    campaign = party.campaign
    campaign.scenes.all().delete()
    _, scene, yard = (campaign.scenes.create(title=title) for title in ("Street", "Cellar", "Yard"))
    Map.objects.create(scene=yard, width=900, height=600)
    map = Map.objects.create(
        scene=scene,
        picture=take_picture(png(picture())).name,
        **{"width": 1280, "height": 640, "square": 64, "grid_x": 3.5, "grid_y": 7, "shows_grid": False},
        walls_hold=False,
        **{"fog": "painted", "start_x": 8.5, "start_y": 4.5, "walls": WALLS},
        doors=[{"line": DOOR, "closed": False}],
        explored=Explored.read(20, 10, b"").with_box([(0, 0), (4, 4)], lifted=True).stored,
    )
    campaign.encounters.create(scene=scene, title="Nobody")
    band = campaign.encounters.create(scene=scene, title="Band")
    band.foes.create(kind=Kind.objects.get(name="basic"))
    ninjas = band.foes.create(kind=Kind.objects.get(name="ninja"), count=2)
    face = pictures.keep(pictures.reencode_token(png(Image.new("RGB", (40, 40), "blue"))))
    map.tokens.create(character=campaign.cast.get(name="Ivan"), x=2.5, y=3.5)
    map.tokens.create(character=campaign.cast.get(name="Boris"), x=15, y=5, size=2)
    map.tokens.create(foes=ninjas, number=1, x=12.5, y=1.5, picture=face)
    map.tokens.create(art="honey", name="Торт", hidden=True, x=18.5, y=8.5)
    map.drawings.create(author="seat-1", by_gm=False, ink="gold", points=[[1, 1], [2.25, 3]])
    return map


def facts(map):
    own = {"id", "scene", "room", "walls_stamp", "explored_stamp"}
    map = Map.objects.get(pk=map.pk)
    assert not map.tokens.exclude(character=None).exclude(character__campaign=map.scene.campaign).exists()
    assert not map.tokens.exclude(foes=None).exclude(foes__encounter__scene=map.scene).exists()
    whose = ("character__name", "foes__encounter__title", "foes__kind__name", "number", "art", "name")
    return {field.name: getattr(map, field.name) for field in Map._meta.fields if field.name not in own} | {
        "tokens": list(map.tokens.values_list(*whose, "x", "y", "size", "picture", "hidden")),
        "drawings": list(map.drawings.values_list("by_gm", "ink", "points")),
    }


def maps_of(campaign):
    return {map.scene.title: facts(map) for map in Map.objects.filter(scene__campaign=campaign)}


def exported(campaign):
    return BytesIO(b"".join(pack(campaign)))


def no_workshop(*job):
    pytest.fail("A worker was asked for.")


def test_maps_come_back_equal_on_another_server(party, cellar, settings, tmp_path):
    archive, whole = exported(party.campaign), whole_picture(cellar.picture)
    settings.MEDIA_ROOT = tmp_path / "there"
    copy = import_campaign(archive, party.gm.person)
    assert maps_of(copy) == maps_of(party.campaign)
    assert maps_of(copy).keys() == {"Cellar", "Yard"}
    map = copy.scenes.get(title="Cellar").map
    assert whole_picture(map.picture) == whole
    assert party.gm.get(reverse("map-tile", args=[map.key, map.picture, 0, 2, 1])).status_code == 200
    assert pictures.size(map.tokens.get(number=1).picture)


def test_a_copy_of_a_campaign_has_its_maps(party, cellar, monkeypatch):
    monkeypatch.setattr(process_pool, "run", no_workshop)
    party.gm.post(reverse("admin:campaigns_campaign_copy", args=[party.campaign.pk]))
    copy = Campaign.objects.exclude(pk=party.campaign.pk).get()
    ours, theirs = facts(cellar), maps_of(copy)["Cellar"]
    assert theirs == ours


def test_a_copy_of_a_scene_has_its_map_unexplored_and_unentered(party, cellar):
    party.gm.post(reverse("admin:campaigns_scene_copy", args=[cellar.scene_id]))
    original = facts(cellar)
    expected = original | {"explored": b"", "tokens": original["tokens"][1:]}
    assert facts(Scene.objects.get(title="Cellar (copy)").map) == expected


def test_a_place_kept_for_a_foe_no_longer_planned_stays_behind(party, cellar):
    cellar.scene.encounters.get(title="Band").foes.update(count=1)
    copy = import_campaign(exported(party.campaign), party.gm.person)
    assert [token[2] for token in maps_of(copy)["Cellar"]["tokens"]] == [None] * 3


def test_an_export_says_which_map_has_lost_its_picture(party, cellar):
    cellar.tokens.update(picture="lost.webp")
    with pytest.raises(Refusal, match="The map of “Cellar”: A picture has gone missing"):
        pack(party.campaign)


FAULTS = [
    ({"square": 2}, "“Cellar”: A map holds 500 squares a side at most"),
    ({"square": 5000}, "A square can't be larger than the map"),
    ({"width": 1000}, "1000 × 640, but its picture is 1280 × 640"),
    ({"fog": "thick"}, "“Cellar”: fog: "),
    ({"start_x": float("nan")}, "start_x: "),
    ({"walls": [[0, 0, 1, 1], [0, 0, 1]]}, "walls 2 4: missing"),
    ({"walls": [[0, 0, 1, 1]] * 20_000}, "20,000 wall segments at most"),
    ({"explored": "aG9uZXk="}, "explored: that isn't a whole PNG"),
    ({"explored": base64.b64encode(png(Image.new("1", (3000, 1)))).decode()}, "2048 pixels a side"),
    ({"picture": "lost.png"}, "The archive has no pictures/lost.png"),
    ({"tokens": [CRATE] * 501}, "500 tokens at most"),
    ({"tokens": [CRATE, CRATE | {"size": 7}]}, "tokens 2 size: "),
    ({"tokens": [CRATE | {"art": "piano"}]}, "Token 1: There is no prop “piano”"),
    ({"tokens": [CRATE | {"agent": 1}]}, "Token 1: It needs exactly one of"),
    ({"tokens": [{"agent": 99, "x": 1, "y": 1}]}, "no agent number 99"),
    ({"tokens": [{"bear": 9, "x": 1, "y": 1}]}, "no bear number 9"),
    ({"tokens": [{"bear": 1, "x": 1, "y": 1}] * 2}, "Token 2: An earlier token"),
    ({"tokens": [{"foe": {"encounter": 2, "row": 2, "number": 3}, "x": 1, "y": 1}]}, "no foe number 3"),
    ({"tokens": [CRATE | {"picture": "note.txt"}]}, "tokens/note.txt: That isn't a PNG"),
    ({"drawings": [STROKE] * 301}, "300 strokes at most"),
    ({"drawings": [STROKE | {"ink": "plaid"}]}, "Drawing 1: There is no ink “plaid”"),
    ({"drawings": [STROKE | {"points": [[0, 0]] * 401}]}, "drawings 1 points: "),
]


def test_a_fault_is_refused_by_place_and_cause_and_leaves_nothing(party, cellar, settings, tmp_path):
    menu = pictures.keep(b"not a picture")
    with zipfile.ZipFile(exported(party.campaign)) as archive:
        good = {name: archive.read(name) for name in archive.namelist()}
    good["sections/maps/tokens/note.txt"] = b"honey"
    document = json.loads(good["campaign.json"]) | {"handouts": [{"title": "Menu", "picture": menu}]}
    cases = (
        [({PLAN: json.dumps(json.loads(good[PLAN]) | change)}, cause) for change, cause in FAULTS]
        + [
            ({PLAN: good[PLAN][:50]}, "“Cellar”: Invalid JSON"),
            ({PLAN: '\ufeff{"width": "wide"}'.encode()}, "“Cellar”: width"),  # a byte-order mark is no fault
            ({"sections/maps/scene-9.json": good[PLAN]}, "scene-9.json: There is no scene number 9"),
            ({"sections/maps/cellar.json": good[PLAN]}, "cellar.json: A map's file is named after its scene"),
            (
                {f"sections/maps/pictures/{cellar.picture}": png(picture())[:200]},
                "“Cellar”: That picture is cut",
            ),
            ({"campaign.json": json.dumps(document), f"pictures/{menu}": b"?"}, "Handout “Menu”"),
        ]
    )
    Map.objects.all().delete()  # or the picture would be kept for their sake
    settings.MEDIA_ROOT = there = tmp_path / "there"
    for changes, cause in cases:
        file = BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in (good | changes).items():
                archive.writestr(name, data)
        with pytest.raises(Refusal) as refused:
            import_campaign(file, party.gm.person)
        assert cause in explain(refused.value)
        assert not [path for path in there.rglob("*") if path.is_file()], cause
    assert (Campaign.objects.count(), Map.objects.count()) == (1, 0)


@each_adventure
def test_an_adventures_map_is_ready_to_play(slug, gm, monkeypatch):
    monkeypatch.setattr(process_pool, "run", no_workshop)
    campaign = copy_adventure(slug, gm.person)
    maps = Map.objects.filter(scene__campaign=campaign)
    assert maps.filter(scene=campaign.encounters.last().scene).exists()
    assert not maps.filter(scene=campaign.scenes.first()).exists()
    for map in maps:
        board, placed = Board(map, list, live=False), map.tokens.count()
        place_the_plans(board)
        assert len({(token.x, token.y) for token in board.tokens}) == len(board.tokens) == placed
        assert all(map.snapped(one.x, one.y, one.size) == (one.x, one.y) for one in board.tokens)
        way_in = board.sight_from(map.start_x, map.start_y)
        foes = [token for token in board.tokens if not token.art]
        assert map.fog == "off" or all(way_in.sees_point(foe.x, foe.y) for foe in foes)
        assert gm.get(reverse("map-tile", args=[map.key, map.picture, 0, 2, 1])).status_code == 200


@each_adventure
def test_an_adventures_picture_is_small_and_needs_no_cleaning(slug, tmp_path):
    (path,) = ADVENTURES[slug].folder.glob("sections/maps/pictures/*")
    cut_into(tmp_path, path)
    assert (tmp_path / "whole").read_bytes() == path.read_bytes()
    assert path.stat().st_size < 150_000


def test_an_adventures_picture_is_cut_once_and_can_be_exported(gm, monkeypatch):
    first = copy_adventure("bar", gm.person)
    monkeypatch.setattr(tiles, "cut", None)
    assert maps_of(copy_adventure("bar", gm.person)) == maps_of(first)
    imported = import_campaign(exported(first), gm.person)
    ours, theirs = (maps_of(campaign)["The cellar"] for campaign in (first, imported))
    assert whole_picture(theirs.pop("picture")) == whole_picture(ours.pop("picture"))
    assert theirs == ours
