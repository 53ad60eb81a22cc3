import base64
import json
import os
import random
import subprocess
import sys
from io import StringIO

import pytest
import shapely
from django.core.management import CommandError, call_command
from PIL import Image

from tests.maps.importer.files import box, path, plain, saved, uvtt
from vtt.maps.importer.drafts import Choices, from_uvtt
from vtt.maps.importer.uvtt_picture import unpack
from vtt.maps.models import Map

WALL = [path(0, 5, 2, 5)]


@pytest.fixture
def file(tmp_path):
    def write(data):
        (tmp_path / "inn.dd2vtt").write_bytes(data)
        return tmp_path / "inn.dd2vtt"

    return write


@pytest.fixture
def check(file):
    def run(data):
        call_command("import_map", file(data), "--check", "--json", stdout=(out := StringIO()))
        return json.loads(out.getvalue())

    return run


def test_a_cropped_export(check):
    found = check(
        uvtt(
            size=(7.5, 6),
            origin=(2.1, 12),
            format="0.3",
            line_of_sight=[path(0, 17, 4.1, 17, 4.1, 30, 50, 30), path(9.6, 12, 9.6, 13)],
            objects_line_of_sight=[path(3.1, 13, 4.1, 13)],
            portals=[{"bounds": path(4.1, 16, 4.1, 17), "closed": False}, {"bounds": path(0, 0, 1, 0)}],
        )
    )
    assert found == {
        "columns": 8,
        "rows": 6,
        "walls": [[-2.1, 5, 2, 5], [2, 5, 2, 18], [7.5, 0, 7.5, 1], [1, 1, 2, 1]],
        "doors": [{"line": [2, 4, 2, 5], "closed": False}],
        "warnings": ["Dropped what lies outside the picture. Wall segments: 1. Doors: 1."],
    }


def test_exactly_the_segments_that_touch_the_picture_are_kept(check):
    chance = random.Random(1)
    lines = [[chance.randint(-6, 14) for _ in range(4)] for _ in range(2000)]
    touching = [one for one in lines if shapely.box(0, 0, 8, 6).intersects(hull(one))]
    assert check(uvtt(line_of_sight=[path(*one) for one in lines]))["walls"] == touching


def hull(line):
    return shapely.MultiPoint([line[:2], line[2:]]).convex_hull


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding(check, encoding):
    text = uvtt(line_of_sight=WALL, name="NAME").decode().replace("NAME", "Café")
    assert check(text.encode(encoding))["walls"] == [[0, 5, 2, 5]]


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_picture_as_a_wrapped_data_uri(check, format):
    image = "data:image/png;base64," + base64.encodebytes(plain(format=format)).decode()
    assert check(uvtt(image=image, line_of_sight=WALL, portals=None))["warnings"] == []


def test_the_limit_counts_what_is_kept(check):
    inside, outside = path(*[1, 1, 2, 2] * 10_000, 1, 1), path(20, 20, 21, 21)
    assert len(check(uvtt(line_of_sight=[inside, outside]))["walls"]) == 20_000
    with pytest.raises(CommandError, match=r"20,001 .* 20,000"):
        check(uvtt(line_of_sight=[inside], portals=[{"bounds": WALL[0]}]))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (uvtt()[:-50], "cut off"),
        (b'{\n"a": nope}', "line 2, column 6"),
        (b"[" * 100_000, "nested|cut off"),
        (b"[]", "no “resolution”"),
        (plain(), "can't be read as Universal VTT: line 1, column 1: not JSON"),
        (uvtt(resolution={}), "resolution.map_size is missing"),
        (uvtt(size=(0, 1), picture=plain()), "map_size must be more than 0"),
        (uvtt(size=(501, 1)), "500 squares"),
        *(
            (uvtt(line_of_sight=[path(0, 0, 1, bad)]), r"line_of_sight\[0\]\[1\].y must be a finite number")
            for bad in (float("nan"), float("inf"), 10**400, "1", True, [])
        ),
        (uvtt(line_of_sight=7), "line_of_sight must be a list"),
        (uvtt(portals=[{}]), r"portals\[0\].bounds must be two points"),
        (uvtt(portals=[{"bounds": WALL[0], "closed": "no"}]), r"portals\[0\].closed must be true or false"),
        (uvtt(image="мёд!"), "image must be a whole picture in base64"),
        (uvtt(picture=plain()[:200]), "image.*cut off"),
        (uvtt(picture=b"<svg/>"), "image.*SVG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_place_and_the_cause(check, data, said):
    with pytest.raises(CommandError, match=f"inn.dd2vtt: .*({said})") as refused:
        check(data)
    assert refused.value.returncode == 2


def test_checking_needs_no_database_and_writes_nothing(file, tmp_path):
    command = [sys.executable, "-c", "from vtt.cli import main; main()", "import_map", "--check", "--json"]
    around = os.environ | {"BEARPIT_DATA": str(tmp_path / "data"), "DJANGO_SETTINGS_MODULE": "vtt.settings"}
    done = subprocess.run([*command, file(uvtt())], env=around, capture_output=True, check=True)
    assert json.loads(done.stdout)["columns"] == 8
    assert not (tmp_path / "data").exists()


def test_the_command_attaches_a_map_and_replaces_one_only_if_asked(party, file):
    scene = party.campaign.scenes.create(title="Inn")
    call_command("import_map", file(uvtt()), f"--scene={scene.key}")
    assert Map.objects.get(scene=scene).fog == "off"
    walled = ["import_map", file(uvtt(line_of_sight=WALL)), f"--scene={scene.key}"]
    with pytest.raises(CommandError, match="--replace"):
        call_command(*walled)
    call_command(*walled, "--replace")
    assert Map.objects.get(scene=scene).fog == "sight"


@pytest.mark.parametrize(
    ("pixels", "square", "wall"),
    [((800, 600), 100, [0, 5, 2, 5]), ((400, 280), 50, [0, 5, 2, 5]), ((200, 450), 25, [0, 15, 2, 15])],
    ids=["resized", "trimmed", "stretched"],
)
def test_walls_stay_on_a_picture_of_another_size(file, pixels, square, wall):
    draft = from_uvtt(file(uvtt(picture=plain(*pixels), line_of_sight=WALL)), Choices())
    assert (draft.map.square, draft.map.walls) == (square, [wall])
    assert [warning.code for warning in draft.warnings] == ["other_size"]


def test_a_file_with_no_picture_gets_a_blank_grid(file):
    map = from_uvtt(file(uvtt(image="", line_of_sight=WALL)), Choices()).map
    assert (map.picture, map.columns, map.rows, map.walls) == ("", 8, 6, [[0, 5, 2, 5]])


def test_the_way_in_is_in_the_room_and_not_in_its_pillar(file):
    walls = {"line_of_sight": [box(3, 3, 10, 10)], "objects_line_of_sight": [box(3.2, 5, 7, 8)]}
    x, y = unpack(file(uvtt(size=(14, 14), **walls))).start
    assert shapely.box(3, 3, 10, 10).difference(shapely.box(3.2, 5, 7, 8)).contains(shapely.Point(x, y))


def test_the_way_in_is_in_the_tunnel_and_not_in_the_rock(file):
    cave = Image.new("RGB", (1000, 1000))
    cave.paste("tan", (0, 700, 1000, 800))
    walls = [path(0, 14, 20, 14), path(0, 16, 20, 16)]
    assert 14 < unpack(file(uvtt(size=(20, 20), picture=saved(cave), line_of_sight=walls))).start[1] < 16


@pytest.mark.parametrize(("key", "far"), [("objects_line_of_sight", 7), ("line_of_sight", 6)])
def test_the_way_in_is_in_the_field_and_not_in_its_boulder(file, key, far):
    x, y = unpack(file(uvtt(size=(10, 10), **{key: [box(3, 3, far, far)]}))).start
    assert not (3 < x < far and 3 < y < far)
