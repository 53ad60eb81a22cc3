"""Every file that Bearpit reads is either taken or cleanly refused."""

import base64
import hashlib
import json
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import strategies as st
from PIL import Image

from rules.refusal import Refusal
from rules.wording.lines import explain
from tests.campaigns.archive.test_archive import BORIS, MAP, OLGA, ROBOT, text, zipped
from tests.campaigns.notes.ferry import FERRY, FROM_DOCS, FROM_WORD, IN_RUSSIAN
from tests.campaigns.roster.test_reading import ROWS, SAVED_AS, xlsx
from tests.fuzz.damage import json_files, members_of, spoilt_bytes, spoilt_member
from tests.maps.importer.files import box, path, plain, saved, uvtt
from tests.party import signed_in
from tests.rules.test_referee import BRAWL, DUEL
from vtt.backups.format import DATABASE, MANIFEST
from vtt.backups.reader import Backup
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.images import for_screens, opened, to_webp
from vtt.maps.models import Map

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL = plain(40, 30)
PLAN = {
    "picture": "inn",
    "width": 40,
    "height": 30,
    "square": 10,
    "grid_x": 0,
    "start_x": 1.5,
    "fog": "sight",
    "explored": base64.b64encode(saved(Image.new("1", (8, 6)))).decode(),
    "walls": [[0, 0, 1, 1]],
    "doors": [{"line": [1, 1, 2, 1], "closed": True}],
    "tokens": [
        {"agent": 1, "x": 1, "y": 1, "size": 1},
        {"foe": {"encounter": 1, "row": 1, "number": 2}, "x": 2, "y": 2},
        {"art": "crate", "name": "Honey", "x": 3, "y": 1},
    ],
    "drawings": [{"ink": "red", "points": [[0, 0], [1, 1]]}],
}
SCENE = {
    "title": "Inn",
    "current": True,
    "tests": [{"reason": "Sing", "stat": "charm", "modifier": 1}],
    "encounters": [{"title": "Brawl", "bears": ["b"], "foes": [{"kind": "r", "count": 2, "names": "A, B"}]}],
    "handouts": [MAP],
}
AGENT = OLGA | {"at_table": True, "wounds": {"power": 1}, "items": [{"name": "hat", "picked": True}]}
ARCHIVE = {
    "campaign.json": text(agents=[AGENT], bears=[BORIS], kinds=[ROBOT], scenes=[SCENE]),
    "pictures/map.png": SMALL,
    "sections/maps/scene-1.json": json.dumps(PLAN).encode(),
    "sections/maps/pictures/inn": SMALL,
}


@pytest.fixture
def command(tmp_path):
    """Makes a reader that gives a file to the command, and says whether it was taken."""

    def reader(name, *options):
        def read(data):
            (tmp_path / "file").write_bytes(data)
            try:
                call_command(name, tmp_path / "file", *options, stdout=StringIO(), stderr=StringIO())
            except CommandError as error:
                if error.returncode != 2:
                    raise
                return False
            except SystemExit as verdict:
                if (name, verdict.code) != ("verify", 1):
                    raise
                return False
            return True

        return read

    return reader


def taken(read, data):
    try:
        read(data)
    except Refusal as refusal:
        explain(refusal).encode()  # raises unless a page can show it
        return False
    return True


@pytest.mark.parametrize(("name", "script"), [("referee", BRAWL), ("referee", DUEL), ("odds", DUEL)])
def test_scripts(fuzz, command, name, script):
    assert command(name)(json.dumps(script).encode())
    fuzz(json_files(script), command(name))


def test_notes(fuzz, command):
    samples = [
        FERRY.encode("utf-16"),
        IN_RUSSIAN.encode("cp1251"),
        *map(str.encode, (FERRY, FROM_DOCS, FROM_WORD)),
    ]
    assert all(map(command("import_campaign", "--check"), samples))
    fuzz(spoilt_bytes(*samples), command("import_campaign", "--check"))


def test_dice_records(fuzz, command):
    record = (FIXTURES / "dice-record-1.json").read_bytes()
    assert command("verify")(record)
    fuzz(json_files(json.loads(record)), command("verify"))


@pytest.mark.filterwarnings("ignore:Generating overly large repr")
def test_backups(fuzz, tmp_path):
    """Some have a spoilt database under a manifest that vouches for it."""
    whole = (FIXTURES / "installation-1.backup").read_bytes()
    members = members_of(whole)

    def vouched_for(database):
        manifest = json.loads(members[MANIFEST])
        manifest["files"][DATABASE] = {"size": len(database), "sha256": hashlib.sha256(database).hexdigest()}
        return zipped(members | {DATABASE: database, MANIFEST: json.dumps(manifest)})

    def check(data):
        with TemporaryDirectory(dir=tmp_path) as scratch:
            backup = Backup(BytesIO(data))
            backup.check_sums(Path(scratch))
            with backup.opened_database(Path(scratch)):
                pass

    assert taken(check, vouched_for(members[DATABASE]))
    assert not taken(check, vouched_for(members[DATABASE].replace(b"CREATE TABLE", b"CREATE T\xffBLE")))
    manifests = json_files(json.loads(members[MANIFEST])).map(lambda new: zipped(members | {MANIFEST: new}))
    databases = spoilt_bytes(members[DATABASE]).map(vouched_for)
    fuzz(spoilt_bytes(whole) | manifests | databases, lambda data: taken(check, data), 40)


def test_delimited_rosters(fuzz, command):
    texts = [one.encode() if isinstance(one, str) else one for one in SAVED_AS.values()]
    samples = [one for one in texts if not one.startswith(b"PK")] + ["Name,Kind\nИван,basic".encode("cp1251")]
    fuzz(spoilt_bytes(*samples) | st.binary(), command("import_roster", "--check", "--json"), 200)


def test_workbooks(fuzz, command):
    book, read = xlsx(ROWS), command("import_roster", "--check", "--json")
    assert read(book)
    used = {name: data for name, data in members_of(book).items() if "theme" not in name}
    fuzz(spoilt_bytes(book) | spoilt_member(used), read)


def test_universal_vtt(fuzz, command):
    doors = [{"bounds": path(1, 0, 1, 1), "closed": True}]
    sample, read = (
        uvtt((2, 2), line_of_sight=[box(0, 0, 2, 1)], portals=doors),
        command("import_map", "--check"),
    )
    assert read(sample)
    fuzz(json_files(json.loads(sample)), read)


@pytest.mark.filterwarnings("ignore:::PIL.TiffImagePlugin")
def test_pictures(fuzz):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera", 0x011A: 72.0})
    drawn = Image.radial_gradient("L").resize((12, 9))
    samples = [
        *(saved(drawn.convert("RGB"), format, exif=exif) for format in ("PNG", "JPEG", "WEBP", "AVIF")),
        saved(drawn, "GIF"),
        *(saved(drawn, format, save_all=True, append_images=[drawn.rotate(9)]) for format in ("PNG", "WEBP")),
        saved(drawn.convert("P"), transparency=0),
        saved(drawn.convert("I;16")),
        saved(drawn.convert("CMYK"), "JPEG", progressive=True),
    ]

    def read(data):
        return taken(to_webp, data) & taken(lambda data: for_screens(opened(data)), data)

    assert all(map(read, samples))
    tagged = spoilt_bytes(exif.tobytes()).map(lambda tags: saved(drawn, "JPEG", exif=tags))
    fuzz(spoilt_bytes(*samples) | tagged, read, 200)


def test_a_photo_whose_maker_is_a_fraction():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A long-named camera"})
    as_text, as_fraction = b"\x01\x0f\0\x02\0\0\0\x14", b"\x01\x0f\0\x05\0\0\0\x01"
    photo = saved(Image.new("RGB", (4, 3)), "JPEG", exif=exif.tobytes().replace(as_text, as_fraction))
    assert for_screens(opened(photo)).size == (3, 4)


def test_campaign_archives(fuzz, db, settings, tmp_path):
    """One that is taken can be played, and exported again."""
    settings.MEDIA_ROOT = tmp_path
    gm = signed_in("Yuri", is_gm=True)

    @transaction.atomic
    def play(data):
        campaign = import_campaign(BytesIO(data), gm.person)
        for page in (campaign, *Map.objects.filter(scene__campaign=campaign)):
            assert gm.get(page.get_absolute_url()).status_code == 200
        assert taken(lambda campaign: list(pack(campaign)), campaign)
        transaction.set_rollback(True)

    assert taken(play, zipped(ARCHIVE))
    fuzz(spoilt_member(ARCHIVE) | spoilt_bytes(zipped(ARCHIVE)), lambda data: taken(play, data))
