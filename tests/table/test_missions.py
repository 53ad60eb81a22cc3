"""The same party goes on to another mission."""

from tests.table.night_train import night_train
from tests.table.undo.pressing import everything, undo
from vtt.campaigns.adventures import ADVENTURES
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.archive.validation import check
from vtt.campaigns.missions import add_mission
from vtt.campaigns.models import Campaign
from vtt.maps.models import Token


def now(party):
    return Campaign.objects.get(pk=party.campaign.pk)


def begin(party, action="begin-adventure", **which):
    party.do(party.gm, action, prompt=now(party).play.mission.key, **which)


def test_seats_agents_and_loot_carry_on_and_last_weeks_story_stays_behind(party):
    train = night_train(party.campaign)
    party.campaign.counters.create(title="Hangover")
    party.do(party.gm, "open-scene", scene=train.scene.key)
    for cue in ("Go by the roof", "Tickets, please"):
        party.do(party.gm, "cue", cue=cue)
    party.do(party.gm, "give", who="Olga", item="the stuffed sturgeon")
    party.do(party.gm, "correct", who="Ivan", dbk=0)
    party.do(party.gm, "start")
    agents = party.campaign.cast.filter(kind=None).count()
    begin(party, adventure="van")
    game, page = party.game, party.page(party.olga)
    assert [(one.name, one.hurt) for one in game.cast] == [("Olga", False), ("Ivan", False)]
    assert (game.encounter, game.story.facts) == (None, frozenset())
    assert all(words in page for words in ("the stuffed sturgeon", "The armoured van"))
    assert not any(
        words in party.page(party.gm).partition('id="log"')[0]
        for words in ("Hangover", "A ticket", "The cellar")
    )
    assert party.campaign.cast.filter(kind=None).count() == agents


def test_beginning_a_mission_can_be_undone_and_only_one_gm_does_it(party):
    party.do(party.gm, "start")
    mission, left = add_mission(now(party), ADVENTURES["van"].document), now(party).play.mission.key
    before = everything(party)
    begin(party, "begin-mission", mission=mission.key)
    assert "moved on" in party.refuse(party.gm, "begin-adventure", prompt=left, adventure="deal")
    undo(party)
    assert (everything(party), now(party).play.mission.key) == (before, left)


def test_an_added_adventure_has_its_own_bears_on_its_maps_and_they_wait_for_their_scene(party):
    begin(party, adventure="bar")
    mission = now(party).play.mission
    second_mother = party.campaign.cast.filter(name="Mother Evdokia").last()
    assert (
        Token.objects.get(map__scene__mission=mission, character__name="Mother Evdokia").character
        == second_mother
    )
    assert len(party.game.cast) == 2
    party.do(party.gm, "open-scene", scene=mission.scenes.first().key)
    assert [one.name for one in party.game.standing(party["Misha"].side)] == ["Misha", "Masha", "Boris"]


def test_a_kind_that_the_campaign_has_is_not_doubled(party):
    for _ in range(2):
        add_mission(now(party), ADVENTURES["deal"].document)
    assert party.campaign.kinds.count() == len(ADVENTURES["deal"].document.kinds)


def test_missions_survive_an_archive(party):
    begin(party, adventure="van")
    party.campaign.handouts.create(title="Spare")
    check(document := describe(now(party)))
    copy = adopt(document, party.gm.person)
    assert describe(copy) == document
    assert copy.play.mission.title == copy.handouts.get(title="Spare").mission.title == "The armoured van"
