"""Walls on squared paper."""

import re
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from vtt.maps.models import Map


@pytest.fixture
def paper(at):
    Map.objects.filter(pk=at.map.pk).update(picture="")
    return at


def sketch(party, client):
    """Its address on the page, and the file."""
    address = re.search(r'href="(/maps/\w+/sketch[^"]*)', party.page(client))[1]
    return address, client.get(address).content


def is_inked(data, x, y):
    picture = Image.open(BytesIO(data)).convert("RGBA")
    return picture.getpixel((x * picture.width / 20, y * picture.height / 10))[3] == 255


def test_players_get_the_walls_that_they_have_seen(party, paper):
    paper.do(party.gm, "add-wall", points="12 4 12 5")
    address, drawn = sketch(party, party.olga)
    assert [is_inked(drawn, x, 4.5) for x in (9, 10, 12)] == [False, True, False]
    assert is_inked(sketch(party, party.gm)[1], 12, 4.5)
    paper.open_door()
    later, drawn = sketch(party, party.olga)
    assert [is_inked(drawn, x, 4.5) for x in (9, 10, 12)] == [False, False, True]
    assert later != address


def test_neither_a_wall_in_the_dark_nor_a_shut_door_can_be_told(party, paper):
    with_a_door = sketch(party, party.olga)
    paper.do(party.gm, "remove-walls", points="10 0 10 10")
    paper.do(party.gm, "add-wall", points="10 10 10 0")
    paper.do(party.gm, "all-fog")
    paper.do(party.gm, "add-wall", points="12 0 12 9")
    assert sketch(party, party.olga) == with_a_door


def test_with_no_fog_they_get_every_wall(party, paper):
    paper.do(party.gm, "add-wall", points="12 4 12 5")
    paper.do(party.gm, "fog-kind", fog="off")
    assert is_inked(sketch(party, party.onlooker)[1], 12, 4.5)


def test_the_walls_of_a_picture_are_never_sent(party, at):
    assert "/sketch" not in party.page(party.olga)
    drawn = party.olga.get(reverse("map-sketch", args=[at.map.key])).content
    assert Image.open(BytesIO(drawn)).convert("RGBA").getbbox() is None
