import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from tests.maps.importer.files import box, path, plain, saved, uvtt
from vtt.campaigns.models import BinItem
from vtt.maps.limits import WALLS
from vtt.maps.models import Map
from vtt.maps.room_types import MapDesk
from vtt.rooms.models import Room

INN = uvtt(line_of_sight=[box(1, 1, 7, 5), path(20, 20, 21, 21)], portals=[{"bounds": path(4, 1, 4, 2)}])


@pytest.fixture
def scene(party):
    scene = party.campaign.scenes.create(title="Inn")
    party.do(party.gm, "open-scene", scene=scene.key)
    return scene


@pytest.fixture
def post(party, django_capture_on_commit_callbacks):
    def send(route, argument, /, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return party.gm.post(reverse(route, args=[argument]), fields, follow=True)

    return send


@pytest.fixture
def upload(post, scene):
    def send(data, name="inn", to=scene, **fields):
        return post("map-add", to.pk, file=SimpleUploadedFile(name, data), **fields)

    return send


def in_pixels(map):
    squares = [
        *(value for wall in map.walls for value in wall),
        *map.doors[0]["line"],
        *(value for token in map.tokens.all() for value in (token.x, token.y)),
        *map.drawings.get().points[0],
        map.start_x,
        map.start_y,
    ]
    return [value * map.square for value in squares]


def furnished():
    map = Map.objects.get()
    map.drawings.create(author="x", by_gm=True, ink="red", points=[[2, 3]])
    return map


def test_a_file_with_walls_is_on_the_open_table_with_the_party_inside(party, upload):
    assert "Wall segments: 1. Doors: 0." in upload(INN).text
    map = Map.objects.get()
    assert (map.fog, len(map.walls), len(map.doors)) == ("sight", 4, 1)
    assert {1 < token.x < 7 and 1 < token.y < 5 for token in map.tokens.all()} == {True}
    assert map.key in party.page(party.olga)
    hub = party.gm.get(reverse("admin:campaigns_campaign_change", args=[party.campaign.pk])).text
    thumbnail = reverse("map-tile", args=[map.key, map.picture, 0, 0, 0])
    assert thumbnail in hub
    assert party.gm.get(thumbnail).status_code == 200


def test_a_picture_goes_on_to_have_its_guessed_grid_lined_up(upload):
    assert "Save the grid" in upload(plain(), "inn_20x15.png").text
    assert (Map.objects.get().columns, Map.objects.get().fog) == (20, "off")


def test_a_blank_grid(post, scene):
    assert 'value="501"' in post("map-add", scene.pk, blank="", columns=501, rows=9).text
    assert not Map.objects.exists()
    post("map-add", scene.pk, blank="", columns=12, rows=9)
    assert (Map.objects.get().columns, Map.objects.get().rows) == (12, 9)


def test_a_refusal_leaves_the_old_map_and_nothing_else(upload, stored, settings):
    upload(INN)
    before = stored(), Map.objects.get().key, set(settings.DATA_DIR.glob("incoming/*/*"))
    assert "cut off" in upload(plain(colour="red")[:300]).text
    assert (stored(), Map.objects.get().key, set(settings.DATA_DIR.glob("incoming/*/*"))) == before


def test_a_new_grid_leaves_everything_where_it_is_on_the_picture(upload, post):
    upload(INN)
    old = furnished()
    before = in_pixels(old)
    for bad in ("0", "0.1", "-5", "nan", "9999", ""):
        assert post("map-grid", old.key, square=bad, grid_x=0, grid_y=0).context["form"].errors
    post("map-grid", old.key, square=32, grid_x=-2, grid_y=5)
    new = Map.objects.get()
    assert (new.square, new.grid_x, new.grid_y, new.shows_grid) == (32, 30, 5, False)
    assert in_pixels(new) == pytest.approx(before, abs=0.01)
    assert new.walls_stamp != old.walls_stamp
    assert new.explored_stamp != old.explored_stamp


def test_squares_that_are_wider_than_tall_are_lined_up(upload, post):
    upload(plain(1020, 500))
    key = Map.objects.get().key
    grid = {"square": 51, "grid_x": 0, "grid_y": 0}
    assert "half to twice" in post("map-grid", key, **grid, square_height=5).text
    post("map-grid", key, **grid, square_height=50)
    assert (Map.objects.get().columns, Map.objects.get().rows) == pytest.approx((20, 10))


def test_the_gm_changes_what_is_behind_a_see_through_map(party, upload, post):
    upload(saved(Image.new("RGBA", (400, 300))))
    post("map-grid", Map.objects.get().key, square=50, grid_x=0, grid_y=0, backing="grey")
    assert 'data-backing="grey"' in party.page(party.olga)


@pytest.mark.parametrize(("answer", "doors", "windows"), [("windows", 1, 1), ("doors", 2, 0)])
def test_the_import_asks_what_open_portals_are(upload, post, scene, answer, doors, windows):
    portals = [{"bounds": path(4, 1, 4, 2), "closed": True}, {"bounds": path(4, 3, 4, 4), "closed": False}]
    asked = upload(uvtt(portals=portals))
    assert ("Windows, or open doors?" in asked.text, Map.objects.exists()) == (True, False)
    post("map-add", scene.pk, **asked.context["asking"], open_portals=answer)
    assert (len(Map.objects.get().doors), len(Map.objects.get().windows)) == (doors, windows)


def test_a_map_with_too_many_objects_comes_without_them(upload, post, scene):
    asked = upload(uvtt(line_of_sight=[box(1, 1, 7, 5)], objects_line_of_sight=[box(2, 2, 3, 3)] * WALLS))
    assert "Too many outlines" in asked.text
    post("map-add", scene.pk, **asked.context["asking"], no_objects="on")
    assert len(Map.objects.get().walls) == 4


def test_replacing_can_keep_what_is_on_the_map(upload, stored):
    upload(INN)
    old = furnished()
    before = in_pixels(old)
    upload(plain(800, 600), keep="on")
    new = Map.objects.get()
    assert (new.key, new.square, new.fog) == (old.key, 100, "sight")
    assert in_pixels(new) == [2 * value for value in before]
    assert not any(old.picture in str(file) for file in stored())
    upload(plain())
    assert (Map.objects.get().walls, Room.objects.filter(kind="map").count()) == ([], 1)


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_walls_that_come_to_an_open_map_bring_fog_with_them(party, upload, fog):
    upload(uvtt())
    key = Map.objects.get().key
    for action, fields in (
        ("add-prop", {"art": "honey", "points": "6.5 2.5"}),
        ("fog-kind", {"fog": fog}),
        ("all-fog", {"lift": "on"}),
    ):
        party.do(party.gm, action, map=key, **fields)
    honey = Map.objects.get().tokens.get(art="honey").key
    assert honey in party.page(party.olga)
    upload(uvtt(line_of_sight=[path(5, 0, 5, 6)]), keep="on")
    board = MapDesk(Map.objects.get().room).board
    assert (board.map.key, board.map.fog) == (key, "sight")
    assert (board.explored.has(1.5, 2.5), board.explored.has(6.5, 2.5)) == (True, False)
    assert honey not in party.page(party.olga)


@pytest.mark.parametrize("what", ["map", "scene", "campaign"])
def test_a_map_takes_its_room_and_tiles_with_it(what, upload, post, scene, stored):
    upload(INN)
    route, argument = {
        "map": ("map-remove", Map.objects.get().key),
        "scene": ("admin:campaigns_scene_delete", scene.pk),
        "campaign": ("admin:campaigns_campaign_delete", scene.campaign_id),
    }[what]
    post(route, argument, post="yes")
    assert stored(), "The bin keeps the tiles"
    post("admin:campaigns_campaign_purge", BinItem.objects.get().pk)
    assert (Map.objects.count(), Room.objects.filter(kind="map").count(), stored()) == (0, 0, [])


def test_a_picture_stays_while_another_map_has_it(party, upload, post, scene, stored):
    upload(INN)
    upload(INN, to=party.campaign.scenes.create(title="The inn again"))
    before = stored()
    post("map-remove", Map.objects.get(scene=scene).key)
    assert stored() == before


def test_players_are_turned_away(party, upload, scene):
    upload(INN)
    key = Map.objects.get().key
    fields = {"blank": "", "columns": 5, "rows": 5, "square": 20, "grid_x": 0, "grid_y": 0}
    for route, argument in (("map-add", scene.pk), ("map-grid", key), ("map-remove", key)):
        for ask in (party.olga.get, party.olga.post):
            assert "login" in ask(reverse(route, args=[argument]), fields).url
    assert (Map.objects.get().key, Map.objects.get().square) == (key, 50)
