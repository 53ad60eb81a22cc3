"""Whatever an earlier version stored still opens. `tests/fixtures/story.py` says what these hold."""

import gzip
import sqlite3
from contextlib import ExitStack, closing
from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from rules.bears.choices import prompt_id
from rules.dojo.duel import Ending
from tests.backups.installations import FIXTURES
from tests.dojo.cup import run
from tests.downloads import whole_picture
from tests.fixtures.story import PASSWORD, WHISPER
from tests.loaded_dice import Cup
from tests.maps.rooms import DOOR, WALLS, red_pixels
from tests.party import signed_in
from tests.wire import done
from vtt.backups.upgrade import open_data
from vtt.campaigns import bin, pictures
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.models import BinItem, Campaign
from vtt.dojo.models import Bout, Member
from vtt.dojo.tournaments.models import Tournament
from vtt.maps.models import Map
from vtt.table.table import Table


def each(pattern):
    found = sorted(FIXTURES.glob(pattern))
    assert found
    return pytest.mark.parametrize("file", found, ids=lambda file: file.name)


def check_preparation(campaign):
    assert {"Olga", "Ivan", "Misha", "Masha", "Boris"} <= {one.name for one in campaign.cast.all()}
    map = Map.objects.get(scene__campaign=campaign, scene__title="Two rooms")
    assert (map.walls, map.doors, map.width) == (WALLS, [{"line": DOOR, "closed": True}], 640)


def check_pictures(campaign):
    handout = campaign.handouts.get(title="Two colours")
    assert Image.open(BytesIO(pictures.read(handout.picture))).size == (64, 32)
    assert red_pixels(whole_picture(Map.objects.get().picture)) == pytest.approx(312 * 320, rel=0.02)


def check_play_goes_on(folder):
    campaign = Campaign.objects.get()
    galina, olga, ivan = Client(), Client(), Client()
    assert galina.login(username="Galina", password=PASSWORD)
    for name, player in {"Olga": olga, "Ivan": ivan}.items():
        player.get(reverse("seat", args=[campaign.seats.get(name=name).token]))
    pages = [client.get(campaign.get_absolute_url()).text for client in (galina, olga, ivan)]
    assert [WHISPER in page for page in pages] == [False, True, True]
    assert "Dodge, Olga!" in pages[1]
    recap = olga.get(reverse("recap", args=[campaign.room.key])).text
    assert ["Two rooms" in recap, "Ivan" in recap, WHISPER in recap] == [True, True, False]

    by = campaign.cast.get(name="Olga").key
    Cup(folder).load(6)
    for action, fields in {"dodge": {"claim": "speed"}, "spread": {"power": 2, "dbk": 1}}.items():
        done(olga, campaign.room, action, by=by, prompt=prompt_id(Table(campaign.room).game, by), **fields)
    assert list(Table(campaign.room).game.find(by).stats.values()) == [2, 3, 1, 1]

    bout = Bout.objects.get()
    assert bout.duel.ending is Ending.KNOCKDOWN
    winner, loser = bout.duel.name(bout.duel.winner), bout.duel.name(bout.duel.winner.other)
    assert {winner, loser} == {"Ivory", "Markus"}
    assert f"{winner} beats {loser}." in Client().get("/dojo/").text


@each("database-*.sqlite3.gz")
def test_a_database(file, empty):
    home = empty()
    home.folder.mkdir()
    home.sqlite.write_bytes(gzip.decompress(file.read_bytes()))
    with home.entered(), ExitStack() as held_locks:
        open_data(held_locks, print)
        check_preparation(Campaign.objects.get())
        check_play_goes_on(home.folder)


def test_a_campaign_that_version_1_had_in_its_bin(empty):
    home = empty()
    home.folder.mkdir()
    home.sqlite.write_bytes(gzip.decompress((FIXTURES / "database-1.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(home.sqlite)) as database, database:
        database.execute("UPDATE campaigns_campaign SET binned = datetime('now', '-10 days', '-1 hour')")
        database.execute("UPDATE rooms_room SET kind = 'binned' WHERE kind = 'table'")
    with home.entered(), ExitStack() as held_locks:
        open_data(held_locks, print)
        item = BinItem.objects.get()
        assert (item.name, item.days_left) == ("The bar fight", 20)
        bin.bring_back(item)
        check_play_goes_on(home.folder)


def test_a_cup_that_version_1_left_in_the_middle_of_a_series(empty):
    """Ivory leads Markus by one duel in a best of three, and Sensei waits in the final."""
    home = empty()
    home.folder.mkdir()
    home.sqlite.write_bytes(gzip.decompress((FIXTURES / "cup-1.sqlite3.gz").read_bytes()))
    with home.entered(), ExitStack() as held_locks:
        open_data(held_locks, print)
        for name, duels in (("Markus", 1), ("Sensei", 2)):
            (loser := Client()).force_login(Member.objects.get(name=name).person)
            for _ in range(duels):
                run()
                bout = Bout.objects.latest("pk")
                assert "Carrot &lt;Cup&gt;" in loser.get(bout.get_absolute_url()).text
                done(loser, bout.room, "yield")
        run()
        cup = Tournament.objects.get()
        assert (cup.champion.name, cup.one_at_a_time, Bout.objects.count()) == ("Ivory", False, 4)
        assert "Markus" in Client().get(cup.get_absolute_url()).text


@each("installation-*.backup")
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup(file, database, empty, request):
    home = empty(request.getfixturevalue("postgres_url") if database == "postgresql" else None)
    home.run("restore", file)
    with home.entered():
        check_preparation(Campaign.objects.get())
        check_pictures(Campaign.objects.get())
        check_play_goes_on(home.folder)


@each("campaign-*.bearpit.zip")
def test_a_campaign_archive(file, db):
    campaign = import_campaign(file, signed_in("Yuri", is_gm=True).person)
    check_preparation(campaign)
    check_pictures(campaign)
