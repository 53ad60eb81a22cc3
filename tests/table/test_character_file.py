"""A character's face, name and skills, changed during play."""

from io import BytesIO

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from tests.campaigns.admin.desk import Form, add_url, png, url
from tests.screens import Screens
from tests.table.directing import overrule
from tests.wire import unchanged
from vtt.campaigns import bin, copies, pictures
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.models import BinItem, Character
from vtt.figures.addresses import face_url
from vtt.table.table import Table
from vtt.table.undo.steps import latest_step


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def new_files(party, tmp_path):
    before = set(tmp_path.glob("pictures/*"))
    return lambda: set(tmp_path.glob("pictures/*")) - before


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def row(party, name):
    return party.campaign.cast.get(name=name)


def send(party, client, who, **fields):
    address = reverse("agent-file", args=[party.room.key, row(party, who).key])
    return client.post(address, {"name": who} | fields)


def change(party, client, who, **fields):
    answer = send(party, client, who, **fields)
    assert answer.status_code == 204, answer.text


def face(party, name):
    return Table(party.room).state.picture_of(party[name])


def file_of(picture, format="PNG", **options):
    picture.save(data := BytesIO(), format, **options)
    return SimpleUploadedFile("photo", data.getvalue())


def test_the_log_tells_of_a_new_name_and_new_skills(party):
    change(party, party.olga, "Olga", name="Olya", power_skill="Sambo", charm_skill="Poetry")
    assert party["Olya"].skills == {"power": "Sambo", "charm": "Poetry"}
    change(party, party.olga, "Olya", charm_skill="", **{"initial-charm_skill": "Poetry"})
    page = party.page(party.ivan)
    assert "Olga now goes by Olya." in page
    assert "Power skill is now Sambo, in place of Wrestling." in page
    assert "Olya gains a Charm skill: Poetry." in page
    assert "Olya gives up the Charm skill Poetry." in page


def test_nothing_else_can_be_changed(party):
    before = party["Olga"]
    change(party, party.olga, "Olga", power=9, dbk=9, hidden="on", picks="car", photo_by="somebody")
    assert party["Olga"] == before
    change(party, party.gm, "Misha", power_skill="Boxing")
    assert not party["Misha"].skills  # a basic bear learns none


def test_a_player_changes_nobody_else(party):
    for who in ("Ivan", "Misha"):
        with unchanged(party.room):
            assert send(party, party.olga, who, name="Fool").status_code == 403
    assert party.olga.get(reverse("agent-file", args=[party.room.key, "nobody"])).status_code == 403


def test_a_drawer_left_open_changes_only_what_was_touched(party):
    change(party, party.olga, "Olga", name="Olya", photo=png())
    shown = {"name": "Olga", "face": "agents/1"}
    shown |= {f"initial-{name}": value for name, value in shown.items()}
    change(party, party.gm, "Olya", **shown, dbk_skill="Lore")
    assert (row(party, "Olya").dbk_skill, bool(row(party, "Olya").photo)) == ("Lore", True)


def test_a_hidden_bears_new_name_is_secret(party):
    party.add("ninja", "Kage")
    change(party, party.gm, "Kage", name="Shadow Ivanovich")
    assert "Kage now goes by Shadow Ivanovich." in party.page(party.gm)
    assert "Shadow Ivanovich" not in party.page(party.olga)


def test_it_ends_no_chance_to_overrule_or_undo_and_outlasts_both(party, dice):
    party.do(party.gm, "start")
    dice.load(4, 6)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power:skill")
    change(party, party.olga, "Olga", name="Olya", power_skill="", **{"initial-power_skill": "Wrestling"})
    overrule(party, no_claim="on")
    assert not party["Misha"].hurt
    for _ in range(2):
        party.do(party.gm, "undo", prompt=latest_step(Table(party.room).campaign).key)
    assert (party["Olya"].skills, party.game.encounter.acted) == ({}, frozenset())


def test_open_pages_follow_and_keep_a_new_name_through_an_overrule(live_party, dice):
    party = live_party
    party.do(party.gm, "start")
    screens = Screens(party.room, [party.gm, party.ivan])
    dice.load(3, 6)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power")
    change(party, party.olga, "Olga", name="Olya", photo=png())
    screens.check("a new name")
    overrule(party, modifier=-1)
    screens.check("an overrule")


def test_an_upload_is_upright_square_small_and_bare(party):
    sideways = Image.new("RGB", (1200, 800), "blue")
    sideways.paste("red", (0, 0, 600, 800))
    exif = Image.Exif()
    exif[0x0112] = 6  # the left edge is the top
    change(party, party.olga, "Olga", photo=file_of(sideways, "JPEG", exif=exif))
    assert Table(party.room).state.has_photo(party["Olga"])
    assert face(party, "Olga") in party.page(party.ivan)
    served = Image.open(BytesIO(party.onlooker.get(face(party, "Olga")).content))
    assert (served.format, served.size, dict(served.getexif())) == ("WEBP", (384, 384), {})
    assert [served.getpixel((350, y))[0] > 200 for y in (20, 360)] == [True, False]


def test_an_agent_has_one_picture_and_no_more_are_kept(party, new_files, committed):
    for colour in ("red", "red", "green", "blue"):
        with committed():
            change(party, party.olga, "Olga", photo=png(colour))
    assert len(new_files()) == 2
    cache.clear()  # the second red was claimed for a while
    with committed():
        change(party, party.olga, "Olga", face="agents/5")
    assert face(party, "Olga") == face_url("agents/5")
    assert not Table(party.room).state.has_photo(party["Olga"])
    assert not new_files()


def test_the_gm_takes_a_picture_away(party):
    change(party, party.olga, "Olga", photo=png())
    address = face(party, "Olga")
    change(party, party.gm, "Olga", remove_photo="on")
    assert party.ivan.get(address).status_code == 404


BAD = {
    "SVG pictures": lambda: {"photo": SimpleUploadedFile("a.png", b"<svg/>")},
    "cut off": lambda: {"photo": SimpleUploadedFile("a.png", png().read()[:60])},
    "4 MB": lambda: {"photo": SimpleUploadedFile("a.png", png().read() + bytes(4 * 2**20))},
    "16 megapixels": lambda: {"photo": file_of(Image.new("1", (4001, 4000)))},
    "Name": lambda: {"photo": png(), "name": " "},
    "Face": lambda: {"face": "bears/kingpin"},
}


@pytest.mark.parametrize("reason", BAD)
def test_a_refusal_says_why_and_keeps_nothing(party, new_files, reason):
    with unchanged(party.room):
        answer = send(party, party.olga, "Olga", **{"name": "Olya"} | BAD[reason]())
    assert (answer.status_code, reason in answer.text) == (409, True)
    assert not new_files()


def test_each_players_uploads_have_a_rate(party, settings):
    settings.RATES = settings.RATES | {"PICTURES_PER_MINUTE": 1}
    assert [send(party, party.olga, "Olga", photo=png()).status_code for _ in range(2)] == [204, 429]
    change(party, party.olga, "Olga", name="Olya")
    change(party, party.ivan, "Ivan", photo=png())
    for _ in range(2):
        change(party, party.gm, "Misha", photo=png())


def test_a_foes_picture_is_served_only_while_they_are_in_sight(party):
    party.add("ninja", "Kage")
    change(party, party.gm, "Kage", photo=png())
    address = face(party, "Kage")

    def answers():
        return [client.get(address).status_code for client in (party.gm, party.olga, party.onlooker)]

    assert answers() == [200, 404, 404]
    assert row(party, "Kage").photo not in party.page(party.olga)
    party.do(party.gm, "reveal", who="Kage")
    assert answers() == [200, 200, 200]
    party.do(party.gm, "take-off", who="Kage")
    assert answers() == [200, 404, 404]


def test_the_join_page_shows_a_free_agents_picture_and_no_others(party):
    ready = party.campaign.cast.filter(kind=None, seat=None).first()
    Form(party.gm, url(ready)).save(upload=png())
    change(party, party.olga, "Olga", photo=png("blue"))
    free, taken = (
        reverse("recruits-photo", args=[party.campaign.invitation, row(party, name).photo])
        for name in (ready.name, "Olga")
    )
    assert f'src="{free.removeprefix(party.invitation)}"' in Client().get(party.invitation).text
    assert [Client().get(address).status_code for address in (free, taken)] == [200, 404]


def test_the_admin_gives_a_kind_a_picture_and_a_bear_another(party):
    new_kind = Form(party.gm, add_url("kind", party.campaign))
    assert "Power" in new_kind.refused(name="Yeti", upload=png())
    new_kind.save(power=3, speed=3)
    kind = party.campaign.kinds.get(name="Yeti")
    assert Image.open(BytesIO(pictures.read(kind.photo))).size == (30, 30)
    party.add("Yeti", "Frost")
    assert face(party, "Frost").endswith(kind.photo)
    assert party.olga.get(kinds := face(party, "Frost")).status_code == 200

    bear = party.campaign.cast.create(name="Snow", kind=kind)
    party.do(party.gm, "take-off", who="Frost")
    party.do(party.gm, "bring-on", who="Snow")
    Form(party.gm, url(bear)).save(upload=png("blue"))
    assert [party.olga.get(one).status_code for one in (face(party, "Snow"), kinds)] == [200, 404]
    Form(party.gm, url(bear)).save(no_picture="on")
    assert face(party, "Snow") == kinds


def test_the_bin_keeps_a_picture_until_it_is_emptied(party, committed):
    change(party, party.gm, "Misha", photo=png())
    name = row(party, "Misha").photo
    party.gm.post(url(row(party, "Misha"), "delete"), {"post": "yes"})
    pictures.delete_unused([name])
    bin.bring_back(BinItem.objects.get())
    assert party.olga.get(face(party, "Misha")).status_code == 200
    party.gm.post(url(row(party, "Misha"), "delete"), {"post": "yes"})
    with committed():
        bin.purge(BinItem.objects.get())
    assert pictures.size(name) is None


def test_erasing_a_player_erases_their_picture_from_copies_and_the_bin(party, committed):
    change(party, party.olga, "Olga", photo=png())
    change(party, party.ivan, "Ivan", photo=png("blue"))
    name = row(party, "Olga").photo
    copies.copy_campaign(party.campaign, party.gm.person)
    party.gm.post(url(copies.copy_part(row(party, "Olga")), "delete"), {"post": "yes"})
    assert Character.objects.filter(photo=name).count() == 2
    with committed():
        party.do(party.olga, "leave-table", erase_chat="on")
    bin.bring_back(BinItem.objects.get())
    assert [one.name for one in Character.objects.exclude(photo="")] == ["Ivan", "Ivan"]
    assert pictures.size(name) is None


def test_erasing_a_player_leaves_the_picture_that_the_gm_gave_their_agent(party):
    change(party, party.olga, "Olga", photo=png())
    change(party, party.gm, "Olga", photo=png("blue"))
    party.do(party.olga, "leave-table", erase_chat="on")
    assert row(party, "Olga").photo


def test_pictures_travel_in_an_archive(party, settings, tmp_path):
    change(party, party.olga, "Olga", photo=png())
    change(party, party.gm, "Misha", photo=png("blue"))
    party.campaign.kinds.create(name="Yeti", power=1, speed=1, photo=row(party, "Misha").photo)

    def faces(campaign):
        rows = (*campaign.cast.all(), *campaign.kinds.all())
        return {one.name: pictures.read(one.photo) for one in rows if one.photo}

    sent, archive = faces(party.campaign), BytesIO(b"".join(pack(party.campaign)))
    settings.MEDIA_ROOT = tmp_path / "another server"
    assert faces(import_campaign(archive, party.gm.person)) == sent
    assert sent.keys() == {"Olga", "Misha", "Yeti"}
