"""The replay, the transcript, the overlay, the embedded view and link previews."""

import re
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from tests.dojo.cast import agree, roll, start_duel, wait
from tests.wire import done, unchanged
from vtt.dojo.crowd.models import House
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.show.previews import DRAWN, preview_png
from vtt.dojo.show.ring import ring_panels
from vtt.dojo.view_models import Lines


def at(name, room, *more):
    return reverse(name, args=[room.key, *more])


def ring(room):
    room.refresh_from_db()
    snapshot = Mat(room).snapshot
    return ring_panels(snapshot.bout, snapshot.story, [Lines()] * 2)["ring"]


def test_the_replay_is_what_was_shown_live_interruptions_and_all(mat, ivory, markus, host, stranger, dice):
    dice.load(1, 5)
    done(host, mat, "offer-to-instruct")
    seen = [ring(mat)]
    for step in (
        lambda: roll(ivory, mat, "attack"),
        lambda: done(host, mat, "instruct", order="pause"),
        lambda: done(host, mat, "instruct", order="resume"),
        lambda: roll(markus, mat, "attack"),
        lambda: done(ivory, mat, "yield"),
    ):
        step()
        seen.append(ring(mat))
    assert len(set(seen)) == 6
    assert [moment["ring"] for moment in stranger.get(at("reel", mat, 0)).json()["moments"]] == seen
    assert "Yielded" in seen[-1]


def test_a_long_duel_costs_no_more_queries_and_comes_in_reels(
    hall, ivory, markus, stranger, dice, django_assert_num_queries
):
    mat = start_duel(hall, ivory, markus, plain_defences="on")
    dice.load(*[1] * 298, 6, 1, 1)
    for fighter in (ivory, markus):
        done(fighter, mat, "standing-orders", attack="on", defence="")
    bout = Bout.objects.select_related("room").get(room=mat)
    assert bout.duel.dice_rolled == 301
    with django_assert_num_queries(3):
        snapshot = Mat(bout.room).snapshot
        panels = ring_panels(snapshot.bout, snapshot.story, [Lines()] * 2)
    assert len("".join(panels.values())) < 12_000
    assert len(stranger.sees(at("replay", mat))) < 20_000
    assert [len(stranger.get(at("reel", mat, one)).json()["moments"]) for one in (0, 15)] == [20, 2]
    assert stranger.get(at("reel", mat, 16)).status_code == 404


def test_there_is_no_replay_until_the_end(mat, stranger):
    assert {stranger.get(at(name, mat)).url for name in ("replay", "transcript")} == {at("duel", mat)}
    assert stranger.get(at("reel", mat, 0)).status_code == 404


def test_the_transcript_has_every_roll_and_the_odds_after_it(fought, ivory, stranger):
    done(ivory, fought, "say", text="Good game")
    response = stranger.get(at("transcript", fought))
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.startswith("Ivory against Markus\n")
    assert "Ivory dodges. Dodge: 2, needs 4. Not stopped.\n    [22%–78%] " in response.text
    assert response.text.count("\n    [") == 10
    assert response.text.endswith("Markus is down. Ivory wins.\n")
    assert "Good game" not in response.text


def test_only_the_overlay_and_the_embedded_view_may_be_framed(fought, stranger):
    for name in ("overlay", "embed"):
        response = stranger.get(at(name, fought))
        assert "X-Frame-Options" not in response
        assert "frame-ancestors" not in response["Content-Security-Policy"]
        assert "default-src 'self'" in response["Content-Security-Policy"]
    others = [at(name, fought) for name in ("duel", "replay", "transcript")]
    for path in (*others, "/", "/dojo/", reverse("sign-in"), "/admin/login/", "/dojo/embed/hall/"):
        response = stranger.get(path)
        assert response["X-Frame-Options"] == "DENY", path
        assert "frame-ancestors 'none'" in response["Content-Security-Policy"], path


@pytest.mark.parametrize("name", ["overlay", "embed"])
def test_a_fighter_gets_no_controls_in_a_window(mat, ivory, name):
    page = ivory.sees(at(name, mat))
    assert "Chance to win" in page
    assert not re.search(r'hx-post|method="post"|id="(moves|seat|chat|summons)"', page)
    assert ivory.post(at(name, mat)).status_code == 405


def test_a_room_with_no_ring_has_no_window(hall, stranger):
    assert {stranger.get(f"/dojo/overlay/{key}/").status_code for key in ("hall", "nowhere")} == {404}


def test_a_window_leads_to_the_latest_of_a_series(hall, ivory, markus, stranger):
    first = start_duel(hall, ivory, markus, best_of=3)
    done(ivory, first, "yield")
    wait(first, "next-duel")
    second = Bout.objects.latest("pk").room
    assert stranger.get(at("overlay", first) + "?sound=").url == at("overlay", second) + "?sound="
    assert "0–1" in stranger.sees(at("overlay", second))


def test_whoever_is_kept_out_of_the_duel_is_kept_out_of_these(fought, stranger, settings):
    """Each view checks for itself, as well as the middleware."""
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "DojoAccess" not in name]
    House.objects.create(invitation_only=True)
    paths = [at(name, fought) for name in ("replay", "transcript", "overlay", "embed")]
    for path in (*paths, at("reel", fought, 0)):
        response = stranger.get(path)
        assert (response.status_code, "Ivory" in response.text) == (403, False), path


def test_looking_in_is_not_arriving(hall, ivory, markus, stranger):
    mat = agree(hall, ivory, markus)
    with unchanged(mat):
        stranger.sees(mat)
        ivory.head(at("duel", mat))
        ivory.sees(at("overlay", mat))
    assert ring(mat).count("pose-absent") == 2


@pytest.mark.parametrize("name", ["duel", "replay"])
def test_a_link_has_a_picture_of_the_two_species(fought, stranger, settings, name):
    settings.PUBLIC_URL = "https://dojo.example"
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', stranger.sees(at(name, fought))))
    assert (tags["title"], tags["url"]) == ("Ivory against Markus", "https://dojo.example" + at(name, fought))
    assert tags["image"] == "https://dojo.example/dojo/previews/rabbit/equine.png"
    picture = Image.open(BytesIO(stranger.get("/dojo/previews/rabbit/equine.png").content))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))
    assert stranger.get("/dojo/previews/rabbit/backdrop.png").status_code == 404


def test_every_species_has_its_own_preview():
    assert len({preview_png(species, species) for species in DRAWN}) == len(DRAWN)


def test_a_name_stays_text(hall, enter, markus, stranger):
    rogue = enter('"><i>%(name)s', "fox")
    mat = start_duel(hall, rogue, markus)
    done(markus, mat, "yield")
    for name in ("duel", "replay", "embed", "reel"):
        page = stranger.sees(at(name, mat, *[0] * (name == "reel")))
        assert "&lt;i&gt;%(name)s" in page
        assert "<i>" not in page
