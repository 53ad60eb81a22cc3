import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from tests.maps.importer.files import plain
from tests.wire import do, done
from vtt.campaigns import pictures
from vtt.maps import limits
from vtt.maps.models import Map
from vtt.maps.panels import labels
from vtt.table.table import Table
from vtt.table.undo.steps import latest_step


def place(token):
    return token.x, token.y


def test_agents_come_on_by_the_way_in_and_never_through_a_wall(party, at):
    for number in range(9):
        party.join(f"Extra {number}", take="random")
    places = [place(token) for token in at.map.tokens.filter(character__kind=None)]
    assert places[0] == (8.5, 4.5)
    assert len(set(places)) == 11
    assert all(x < 10 for x, _ in places)


@pytest.mark.parametrize(
    ("grid", "size", "dropped", "lands"),
    [
        (0, 1, (3.2, 3.9), (3.5, 3.5)),
        (0, 2, (3.2, 3.9), (3, 4)),
        (25, 1, (3.2, 3.9), (2.75, 3.75)),
        (0, 1, (-9, 99), (0.5, 9.5)),
    ],
)
def test_snapping(grid, size, dropped, lands):
    assert Map(width=1000, height=1000, grid_x=grid, grid_y=grid).snapped(*dropped, size) == lands


def test_a_player_moves_only_their_own_token(party, at):
    at.move(party.olga, "Olga", "2.2 2.9")
    assert place(at.token("Olga")) == (2.5, 2.5)
    keys = [at.token("Ivan").key, at.token("Misha").key, "nothing"]
    assert len({at.refuse(party.olga, "move-token", token=key, points="1 1") for key in keys}) == 1


@pytest.mark.parametrize("points", ["", "1", "nan 1", "1e999 1", "a b", "1 1 2 2", "9999 1"])
def test_a_place_that_isnt_one(party, at, points):
    assert "isn't on the map" in at.refuse(party.gm, "move-token", token=at.token("Olga").key, points=points)


def test_an_action_for_a_map_that_the_table_has_left(party, at):
    party.do(party.gm, "open-scene")
    assert "another map" in at.refuse(party.olga, "draw", points="1 1 2 2", ink="red")


def test_a_token_shows_wounds_and_whose_turn_it_is(party, at):
    party.do(party.gm, "correct", who="Olga", power=1)
    party.do(party.gm, "start")
    page = party.page(party.ivan)
    points = re.search('id="tokenpoints" hidden>(.*?)<', page)[1].split()
    names = re.findall(r'data-name="(\w+)" data-full', page)
    assert dict(zip(names, points, strict=True)) == {"Olga": "7*", "Ivan": "10*"}


def test_a_long_name_is_labelled_with_a_word_that_tells_it_from_the_rest():
    expected = {
        "Big Misha": "Big Misha",
        "Gennady the Wardrobe": "Gennady",
        "Uncle Grisha": "Grisha",
        "Lidia Arabeskova": "Lidia",
        "Ivan the Tall": "Tall",
        "Ivan the Damp": "Damp",
        "Konstantinopolsky": "Konstant…",
    }
    assert labels(expected) == expected


def test_props_are_placed_dressed_hidden_and_removed_from_the_gms_own_page(party, at, monkeypatch):
    def at_the_desk(action, **fields):
        done(party.gm, at.map.room, action, map=at.map.key, **fields)

    at_the_desk("add-prop", art="crate", points="2 2")
    crate = at.map.tokens.get(art="crate")
    at_the_desk("dress-token", token=crate.key, size=2, name="<Big> crate")
    assert "&lt;Big&gt; crate" in party.page(party.olga)
    at_the_desk("dress-token", token=crate.key, size=2, hidden="on")
    assert crate.key not in party.page(party.olga)
    monkeypatch.setattr(limits, "TOKENS", at.map.tokens.count())
    assert "tokens at most" in at.refuse(party.gm, "add-prop", art="crate", points="2 2")
    at_the_desk("remove-prop", token=crate.key)
    assert not at.map.tokens.filter(art="crate").exists()
    assert do(party.olga, at.map.room, "draw", map=at.map.key, points="1 1 2 2", ink="red").status_code == 403


def test_an_uploaded_picture_is_as_secret_as_its_token(party, at):
    file = BytesIO()
    Image.new("RGB", (900, 900)).save(file, "PNG")
    address = reverse("token-upload", args=[at.map.key, at.token("Misha").key])

    def upload(client, data):
        return client.post(address, {"picture": SimpleUploadedFile("a.png", data)})

    assert upload(party.olga, file.getvalue()).status_code == 404
    assert "SVG pictures" in upload(party.gm, b"<svg/>").text
    assert upload(party.gm, file.getvalue()).status_code == 204
    misha = at.token("Misha")
    picture = reverse("token-picture", args=[at.map.key, misha.key, misha.character.photo])
    assert party.olga.get(picture).status_code == 404
    at.open_door()
    assert Image.open(BytesIO(party.olga.get(picture).content)).size == (384, 384)
    assert picture in party.page(party.olga)
    at.do(party.gm, "dress-token", token=misha.key, size=1, plain="on")
    assert (at.token("Misha").character.photo, party.olga.get(picture).status_code) == ("", 404)


def test_a_planned_foes_picture_becomes_the_bears(party, at):
    own, kinds = (pictures.keep(data) for data in (b"own", b"the kind's"))
    band = party.campaign.encounters.create(scene=at.scene, title="Band")
    foes = band.foes.create(
        kind=party.campaign.kinds.create(name="Yeti", power=1, speed=1, photo=kinds), count=2
    )
    places = [
        at.map.tokens.create(foes=foes, number=n, x=3.5 + n, y=2.5, picture=[own, ""][n]) for n in (0, 1)
    ]
    for token, name in zip(places, (own, kinds), strict=True):
        address = reverse("token-picture", args=[at.map.key, token.key, name])
        assert address in party.gm.get(at.map.get_absolute_url()).text
        assert [client.get(address).status_code for client in (party.gm, party.olga)] == [200, 404]
    party.do(party.gm, "planned-encounter", encounter=band.key, prompt=0)
    yetis = party.campaign.cast.filter(kind=foes.kind)
    assert [one.shown_photo for one in yetis] == [own, kinds]
    party.do(party.gm, "undo", prompt=latest_step(Table(party.room).campaign).key)
    assert not yetis.all()


def test_a_picture_is_saved_with_the_rest_of_its_drawer_or_not_at_all(party, at):
    at.do(party.gm, "add-prop", art="crate", points="2 2")
    crate = at.map.tokens.get(art="crate")

    def upload(**fields):
        picture = SimpleUploadedFile("a.png", plain())
        answer = party.gm.post(
            reverse("token-upload", args=[at.map.key, crate.key]), {"picture": picture, **fields}
        )
        crate.refresh_from_db()
        return answer

    assert "Size" in upload(size=99, hidden="on").text
    assert (crate.picture, crate.hidden) == ("", False)
    assert upload(size=2, name="Loot", hidden="on", plain="on").status_code == 204
    assert (crate.size, crate.name, crate.hidden, bool(crate.picture)) == (2, "Loot", True, True)
    assert crate.key not in party.page(party.olga)


def test_players_rub_out_their_own_drawings_and_the_gm_anyones(party, at):
    at.do(party.olga, "draw", points="1 1 3 1", ink="red")
    at.do(party.ivan, "draw", points="1 1.1 3 1.1", ink="blue")
    at.do(party.ivan, "draw", points="1 5 3 5", ink="gold")
    assert 'class="stroke blue" d="M1 1.1 3 1.1"' in party.page(party.onlooker)
    at.do(party.olga, "erase", points="2 0 2 2")
    assert [drawing.ink for drawing in at.map.drawings.all()] == ["blue", "gold"]
    at.do(party.gm, "erase", points="2 1")
    assert [drawing.ink for drawing in at.map.drawings.all()] == ["gold"]


def test_a_new_wall_blocks_sight(party, at):
    at.open_door()
    at.do(party.gm, "add-wall", points="12 0 12 10")
    assert not at.sees(party.olga, "Misha")
    at.do(party.gm, "remove-walls", points="12.1 3")
    assert at.sees(party.olga, "Misha")
