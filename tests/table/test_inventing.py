import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules import limits
from rules.bears.sheet import Side
from tests.campaigns.admin.desk import png
from tests.table.directing import overrule
from tests.table.undo.pressing import undo
from vtt.accounts.models import new_token
from vtt.campaigns.models import Campaign, Npc
from vtt.table.table import Table

ZOYA = {"name": "Zoya", "portrait": "agents/3", "notes": "She has the key."}
QUIET_IDEAS = {
    "scene": {"title": "Alley", "backdrop": "blank-map", "columns": 8, "rows": 6},
    "handout": {"title": "Telegram", "text": "Run"},
    "person": ZOYA,
    "counter": {"title": "Alarm", "size": 4, "secret": "on"},
    "note": {"note": "Zoya lies"},
}


def open_scene(party):
    return Table(party.room).campaign.play.scene


def invent(party, what, **fields):
    scene = open_scene(party)
    usual = {"what": what, "once": new_token(), "during": scene.key if scene else ""}
    return party.gm.post(reverse("invent", args=[party.room.key]), usual | fields)


def titles(party):
    return list(party.campaign.scenes.values_list("title", flat=True))


def test_a_scene_goes_after_the_open_one_or_first_at_the_briefing(party):
    first, *rest = titles(party)
    invent(party, "scene", title="Alley", backdrop="blank-map", columns=8, rows=6, at_once="on")
    assert (open_scene(party).title, open_scene(party).map.columns) == ("Alley", 8)
    party.do(party.gm, "open-scene")
    invent(party, "scene", title="Prologue", backdrop="road")
    assert titles(party) == ["Prologue", first, "Alley", *rest]
    assert open_scene(party) is None


def test_a_person_walks_on_and_stays_in_the_campaign_if_that_is_undone(party):
    assert invent(party, "person", **ZOYA, at_once="on").status_code == 204
    assert party["Zoya"].side is Side.NEITHER
    undo(party)
    assert not Npc.objects.get(name="Zoya").at_table
    assert "Zoya" in party.page(party.gm)


def test_a_handout_takes_a_picture_and_goes_to_one_player(party):
    ivan = party.campaign.seats.get(name="Ivan")
    upload = SimpleUploadedFile("picture", png().read())
    invent(party, "handout", title="Telegram", upload=upload, reader=ivan.viewer_id, at_once="on")
    row = party.campaign.handouts.get(title="Telegram")
    assert (row.scene, row.readers) == (open_scene(party), [ivan.key])
    address = reverse("handout-picture", args=[party.room.key, row.key, row.picture])
    assert [one.get(address).status_code for one in (party.ivan, party.olga)] == [200, 404]


def test_a_note_is_added_to_what_is_there_now(party):
    scene = open_scene(party)
    party.campaign.scenes.filter(pk=scene.pk).update(notes="Gleb wrote this.")
    party.do(party.gm, "open-scene")
    invent(party, "note", note="Zoya\r\nlies", during=scene.key)
    invent(party, "note", note="It was the cook.")
    scene.refresh_from_db()
    assert scene.notes == "Gleb wrote this.\n\nZoya\nlies"
    assert Campaign.objects.get(pk=party.campaign.pk).notes.endswith("It was the cook.")


def test_a_second_press_of_either_button_makes_nothing_more(party):
    for secret in ("on", "on", ""):
        assert invent(party, "counter", title="Alarm", size=4, secret=secret, once="same").status_code == 204
    assert party.campaign.counters.get(title="Alarm").secret


@pytest.mark.parametrize(
    ("what", "fields", "cause"),
    [
        ("scene", {"title": "Alley", "backdrop": "blank-map", "columns": 0, "rows": 6}, "Squares across"),
        ("handout", {"title": "Alley", "upload": SimpleUploadedFile("picture", b"words")}, "Picture"),
        ("handout", {"title": "Alley", "reader": "seat-gone"}, "no longer at the table"),
        ("person", ZOYA | {"power": 2}, "Speed"),
        ("counter", {"title": "Alley", "size": 99}, "Full at"),
        ("note", {"note": "a" * limits.NOTES_LENGTH}, "at most"),
    ],
)
def test_a_refusal_names_the_cause_and_can_be_mended(party, what, fields, cause):
    answer = invent(party, what, once="same", **fields)
    assert (answer.status_code, cause in answer.text) == (409, True), answer.text
    assert "Alley" not in party.page(party.gm)
    invent(party, "scene", once="same", title="Mended")
    assert "Mended" in titles(party)


def test_inventing_costs_neither_the_overrule_nor_an_undo(party, dice):
    party.do(party.gm, "correct", who="Olga", power=1)
    dice.load(6)
    party.do(party.olga, "test", by="Olga", claim="charm")
    for what, fields in QUIET_IDEAS.items():
        assert invent(party, what, **fields).status_code == 204
    overrule(party, modifier=1)
    undo(party, times=3)
    assert party.stats("Olga")[0] == 4
    assert party.campaign.counters.filter(title="Alarm").exists()


def test_somebody_is_given_stats_and_then_a_side(party):
    invent(party, "person", **ZOYA, at_once="on")
    assert "Speed" in party.refuse(party.gm, "give-stats", who="Zoya", power=2)
    party.do(party.gm, "give-stats", who="Zoya", power=2, speed=3)
    assert "already" in party.refuse(party.gm, "give-stats", who="Zoya", power=9, speed=9)
    party.do(party.gm, "effect", who="Zoya", what="join_agents")
    assert (party["Zoya"].side, party.stats("Zoya")) == (Side.AGENTS, [2, 3])
    undo(party, times=2)
    assert (party["Zoya"].side, party.stats("Zoya")) == (Side.NEITHER, [])
