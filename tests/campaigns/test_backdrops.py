"""A scene's picture: one of the backdrops that ship, or an upload."""

import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.templatetags.static import static
from django.test import Client
from django.urls import reverse

from tests.campaigns.admin.desk import Form, add_url, png, url
from tests.party import Party
from vtt.campaigns import bin, pictures
from vtt.campaigns.adventures import ADVENTURES, copy_adventure
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.backdrops import BACKDROPS, backdrop_url
from vtt.campaigns.copies import copy_campaign, copy_part
from vtt.campaigns.models import BinItem, Campaign
from vtt.table.plot import load_plot
from vtt.table.table import Table

FILES = sorted((settings.STATICFILES_DIRS[0] / "art" / "backdrops").iterdir())


@pytest.fixture
def lair(party):
    picture = pictures.keep(pictures.reencode(png("teal").read()))
    return party.campaign.scenes.create(title="The lair", backdrop="sewer", picture=picture)


def on_stage(party):
    table = Table(party.room)
    return load_plot(table.campaign, table.state).story.picture


def poster(campaign):
    page = Client().get(reverse("join", args=[campaign.invitation])).text
    return re.search(r'<img src="([^"]+)" alt="" width="640"', page)[1]


def test_every_backdrop_has_a_file_and_every_file_is_offered():
    assert {static(f"art/backdrops/{file.name}") for file in FILES} == set(map(backdrop_url, BACKDROPS))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_backdrop_is_small_and_has_nothing_that_the_csp_would_block(file):
    data = file.read_bytes()
    assert len(data) < 12_000
    assert ElementTree.fromstring(data).get("viewBox") == "0 0 1200 800"
    assert not re.search(rb"style|script|filter|<text|<image", data)


def test_every_scene_that_ships_has_a_backdrop():
    scenes = [scene for adventure in ADVENTURES.values() for scene in adventure.document.scenes]
    assert [scene.title for scene in scenes if not scene.backdrop] == []


def test_the_table_always_has_a_picture(party, lair):
    assert on_stage(party) == static("art/backdrops/bar.svg")
    party.do(party.gm, "open-scene", scene=party.campaign.scenes.create(title="Somewhere").key)
    assert on_stage(party) == static("art/backdrops/plain.svg")
    party.do(party.gm, "open-scene", scene=lair.key)
    assert party.olga.get(on_stage(party)).content == pictures.read(lair.picture)
    party.do(party.gm, "open-scene", scene="")
    assert on_stage(party) == static("art/backdrops/office.svg")


def test_an_upload_reaches_the_table_only_while_its_scene_is_open(party, lair):
    def answers(*clients):
        return {client.get(lair.picture_url).status_code for client in clients}

    assert answers(party.gm) == {200}
    assert answers(party.olga, party.onlooker) == {404}
    assert lair.picture not in party.page(party.olga)
    by_the_open_scene = lair.picture_url.replace(lair.key, party.campaign.scenes.first().key)
    assert party.olga.get(by_the_open_scene).status_code == 404
    party.do(party.gm, "open-scene", scene=lair.key)
    assert answers(party.olga, party.onlooker) == {200}
    assert answers(Client(), Party("Gleb").gm) == {403}
    party.do(party.gm, "open-scene", scene="")
    assert answers(party.olga, party.onlooker) == {404}


def test_the_words_the_backdrop_and_the_upload_all_outlive_a_refusal(party):
    form = Form(party.gm, add_url("scene", party.campaign))
    bad = SimpleUploadedFile("a.png", b"no")
    assert "a PNG, JPEG" in form.refused(read_aloud="Drip.", backdrop="sewer", upload=bad)
    assert "required" in form.refused(upload=png())
    form.save(title="Below")
    scene = party.campaign.scenes.get(title="Below")
    assert (scene.read_aloud, scene.backdrop) == ("Drip.", "sewer")
    assert party.gm.get(scene.picture_url).content[8:12] == b"WEBP"
    Form(party.gm, url(scene)).save(no_picture="on")
    scene.refresh_from_db()
    assert scene.picture_url == static("art/backdrops/sewer.svg")


def test_a_form_that_was_left_open_keeps_a_co_gms_backdrop_and_upload(party):
    scene = party.campaign.scenes.create(title="Below")
    stale, rival = Form(party.gm, url(scene)), Form(party.gm, url(scene))
    Form(party.gm, url(scene)).save(backdrop="sewer", upload=png())
    stale.save(notes="Crocodile")
    scene.refresh_from_db()
    assert (scene.notes, scene.backdrop, bool(scene.picture)) == ("Crocodile", "sewer", True)
    assert "Somebody else has changed this too" in rival.refused(backdrop="cellar")
    assert "readonly>Sewer<" in rival.text


def test_copies_and_archives_carry_both(party, lair):
    gm = party.gm.person
    imported = import_campaign(BytesIO(b"".join(pack(party.campaign))), gm)
    others = [one.scenes.get(title=lair.title) for one in (imported, copy_campaign(party.campaign, gm))]
    for scene in (*others, copy_part(lair)):
        assert scene.backdrop == "sewer"
        assert party.gm.get(scene.picture_url).content == pictures.read(lair.picture)


def test_an_upload_waits_in_the_bin_with_its_scene(party, django_capture_on_commit_callbacks):
    name = pictures.keep(b"of a scene in the bin")
    scene = party.campaign.scenes.create(title="Cut", picture=name)
    pictures.delete_unused([name])
    party.gm.post(url(scene, "delete"), {"post": "yes"})
    pictures.delete_unused([name])
    assert pictures.size(name)
    with django_capture_on_commit_callbacks(execute=True):
        bin.purge(BinItem.objects.get(name="Cut"))
    assert pictures.size(name) is None


def test_an_invitation_shows_the_open_backdrop_but_no_upload_and_no_scene_to_come(party, lair):
    assert poster(party.campaign) == static("art/backdrops/bar.svg")
    party.do(party.gm, "open-scene", scene=lair.key)
    assert poster(party.campaign) == static("art/scenes/bar.svg")
    assert poster(copy_adventure("van", party.gm.person)) == static("art/scenes/van.svg")

    first, second = (Campaign.objects.create(name="Ours") for _ in range(2))
    before = poster(first)
    first.scenes.create(title="The twist", backdrop="ballroom")
    assert poster(first) == before != poster(second)
