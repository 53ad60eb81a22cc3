"""What version 2 added."""

from io import BytesIO
from pathlib import Path

import pytest

from tests.campaigns.archive.test_archive import BORIS, OLGA, ROBOT, again, refusal, text
from vtt.campaigns import copies
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.models import Foes
from vtt.campaigns.stored_game import StoredGame

EVERY_FIELD = Path(__file__).parents[2] / "fixtures" / "every-field-5.bearpit.zip"
LYUBA = {"id": "l", "name": "Lyuba"}
FIGHT = {"id": "f", "title": "Bar", "foes": [{"id": "r", "kind": "basic", "count": 2}]}


@pytest.fixture
def gm(party):
    return party.gm.person


def in_a_fight(**effect):
    return {
        "encounters": [FIGHT | {"effects": [{"when": "round", "what": "flee", "target": "f/r/2"} | effect]}]
    }


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (in_a_fight(target="x"), "Encounter “Bar”, effect 1: Nothing has the id “x”"),
        (in_a_fight(target="f/r/3"), "Nothing has the id “f/r/3”"),
        (in_a_fight(target="f/r/02"), "Nothing has the id “f/r/02”"),
        (in_a_fight(when="out", foe="x"), "Nothing has the id “x”"),
        (in_a_fight(foe="f/r"), "foe: Only a foe can be watched"),
        (in_a_fight(when="opens"), "when: Here it can be only: round, half"),
        (in_a_fight(what="handout"), "target: This effect can't be done to that"),
        (in_a_fight(amount=2), "amount: This effect has no amount"),
        (in_a_fight(words="x" * 81), "words: That is 81 characters"),
        (in_a_fight(what="explode"), "effects 1 what"),
        ({"waiting": [{"what": "ambush", "target": "x"}]}, "Waiting effects, effect 1: Nothing has"),
        ({"bears": [BORIS], "counters": [{"id": "b", "title": "A"}]}, "“b” is used twice"),
        ({"encounters": [FIGHT | {"foes": FIGHT["foes"] * 2}]}, "“f/r” is used twice"),
        ({"agents": [OLGA | {"id": "agents"}]}, "as “agents” does"),
        ({"scenes": [{"id": "a/b", "title": "A"}]}, "as “a/b” does"),
        (
            {"scenes": [{"title": "A", "tests": [{"reason": "R", "stat": "dbk", "during": "x"}]}]},
            "no encounter",
        ),
        ({"counters": [{"title": "A", "count": 5}]}, "Counter “A”: Its count is more"),
        ({"people": [LYUBA | {"side": "agents"}]}, "Person “Lyuba”: Somebody with no stats"),
        ({"people": [LYUBA | {"false_portrait": "../x"}]}, "no portrait “../x”"),
        ({"bears": [BORIS | {"kind": "person"}]}, "no kind “person”"),
    ],
)
def test_an_illegal_document_is_refused_with_place_and_cause(more, cause):
    assert cause in refusal(text(version=2, **more))


def test_version_1_opens_whatever_its_ids_and_keeps_its_rules(gm):
    ids = ["agents", "a/b", "person"]
    bears = [BORIS | {"id": id, "kind": "person"} for id in ids]
    file = text(kinds=[ROBOT | {"id": "person"}], bears=bears, encounters=[{"title": "Bar", "bears": ids}])
    campaign = import_campaign(BytesIO(file), gm)
    assert [kind.name for _bear, kind in campaign.encounters.get().line_up()] == ["Robot"] * 3
    assert (campaign.heckling, campaign.ruthless, campaign.searches_wait) == (False, True, False)
    assert describe(again(campaign, gm)) == describe(campaign)


def test_an_import_resumes_the_story_and_a_copy_starts_it_afresh(gm):
    campaign = import_campaign(EVERY_FIELD, gm)
    story, fight = StoredGame.load(campaign).game.story, campaign.encounters.get()
    assert story.facts == {"bribed"}
    assert story.counts == {campaign.counters.get(title="Suspicion").key: 2}
    assert story.waiting[0].target == fight.foes.get().parts[1]
    copy = copies.copy_campaign(campaign, gm)
    assert StoredGame.load(copy).game.story == type(story)()
    assert not copy.cast.filter(unmasked=True).exists()
    assert copy.effects.count() == campaign.effects.count() == 6


def test_effects_on_what_has_gone_dont_trap_a_campaign(gm):
    campaign = import_campaign(EVERY_FIELD, gm)
    Foes.objects.filter(encounter__campaign=campaign).update(count=1)
    campaign.counters.update(size=1)
    campaign.cast.get(name="Lyuba").delete()
    copy = again(campaign, gm)
    assert copy.effects.count() == 4
    assert describe(copy) == describe(campaign)


def test_what_lies_in_the_scene_goes_out_as_armoury(party, gm):
    party.campaign.play.refresh_from_db()
    party.campaign.play.state["lying"] = [{"name": "samovar", "fancy": True}]
    party.campaign.play.save()
    assert again(party.campaign, gm).stock.get(name="samovar", scene=None).fancy
