import re
from dataclasses import replace
from html import escape
from xml.etree import ElementTree

import pytest
from django.utils import translation

from vtt.figures import parts
from vtt.figures.addresses import art_version, body_url, face_url
from vtt.figures.drawing import draw
from vtt.figures.looks import files_for, options_for
from vtt.figures.wardrobe import PORTRAITS
from vtt.table.table import Table

BEAR = PORTRAITS["bears/basic"]


@pytest.mark.parametrize("address_of", [face_url, body_url])
def test_anybody_gets_a_picture_to_keep(client, address_of):
    response = client.get(address_of("bears/kingpin", "Don"))
    assert response["Content-Type"] == "image/svg+xml"
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    assert ElementTree.fromstring(response.text).tag == "{http://www.w3.org/2000/svg}svg"


def test_an_address_from_before_an_upgrade_is_answered_but_not_kept(client):
    response = client.get(f"/figures/{BEAR.code}/face.svg?v=old")
    assert (response.status_code, response["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize("code", ["bear", BEAR.code[:-1], BEAR.code + "0", BEAR.code[:-1] + "Z", "-" * 13])
def test_an_unknown_code_is_not_found(client, db, code):
    assert client.get(f"/figures/{code}/face.svg").status_code == 404


def test_the_version_follows_drawings_and_colours(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "FOLDER", tmp_path)
    versions = {art_version.__wrapped__()}
    (tmp_path / "hats.svg").write_text("<path/>")
    versions.add(art_version.__wrapped__())
    monkeypatch.setitem(parts.COLOURS, "red", "#f00")
    assert len(versions | {art_version.__wrapped__()}) == 3


@pytest.mark.parametrize("usual", [BEAR, PORTRAITS["agents/1"]], ids=["bear", "person"])
def test_every_part_shows_and_is_fit_to_inline(usual):
    for slot in files_for(usual.build):
        bodies = [draw(replace(usual, **{slot: part}), "body") for part in options_for(usual.build)[slot]]
        assert len(set(bodies)) == len(bodies)
        for body in bodies:
            assert len(list(ElementTree.fromstring(body).iter())) < 140
            # A mistyped colour leaves an empty attribute.
            assert not re.search(r' (id|style|href)=|<style|<use|<text|=""|"None"', body)


def test_a_drawing_is_the_same_in_russian():
    with translation.override("ru"):
        russian = draw.__wrapped__(BEAR, "body")
    assert russian == draw.__wrapped__(BEAR, "body")


def test_the_table_tells_misha_from_masha(party):
    table, page = Table(party.room).state, party.page(party.olga)
    misha, masha = party["Misha"], party["Masha"]
    assert table.picture_of(misha) != table.picture_of(masha)
    assert escape(table.picture_of(masha)) in page
    assert table.body_of(masha) == table.picture_of(masha).replace("face.svg", "body.svg")
