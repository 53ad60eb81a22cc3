"""The referee runs an evening, by the actions that a GM has."""

from statistics import median

import pytest

from rules.bears.sheet import Side
from rules.refusal import Refusal
from tests.table.auto_gm.strangers import Dice, Game
from tests.table.night_train import night_train
from vtt.accounts.visitors import Visitor, digest
from vtt.campaigns.adventures import ADVENTURES
from vtt.rooms.writes import writing
from vtt.table.auto_gm import actions
from vtt.table.snapshot import load_snapshot
from vtt.table.table import Table


@pytest.fixture
def seeded(db, settings):
    settings.DICE_SOURCE = "tests.table.auto_gm.strangers.Dice"
    Dice.source.seed(1917)


@pytest.fixture
def here(monkeypatch):
    """The seats whose pages are open."""
    seats = []
    monkeypatch.setattr(
        actions, "present_in", lambda key: {Visitor(room_pass=digest(one.token)): 1 for one in seats}
    )
    return seats


def hobble(side):
    """Leaves one side with a point each, so that the other soon wins."""

    def at_the_start(game):
        with writing(game.key):
            for one in game.game.side(side):
                wounds = {**one.full, "power": one.full["power"] - 1}
                game.campaign.cast.filter(key=one.id).update(wounds=wounds)

    return at_the_start


def with_a_friend(here):
    game = Game("bar")
    game.ivan = game.seat("Ivan", game.campaign.cast.filter(kind=None, seat=None, at_table=True).first())
    here += [game.olga, game.ivan]
    return game


def start_the_fight(game, *seats):
    while not game.game.encounter:
        for seat in seats:
            game.do(seat, "go-on", prompt=game.evening.moment)


@pytest.mark.parametrize("slug", ADVENTURES)
@pytest.mark.slow
def test_enter_alone_plays_each_fork_to_each_ending(seeded, slug):
    played = {}
    for choice, side in [(0, Side.BEARS), (1, Side.BEARS), (0, Side.AGENTS), (1, Side.AGENTS)]:
        game = Game(slug)
        game.play(choice, hobble(side))
        assert game.log("bears.ended")[-1]["winner"] == side.other
        played[choice, side] = (
            game.log("bears.chose")[0]["words"],
            game.log("table.handout_shown")[-1]["title"],
        )
    forks, endings = (len(set(column)) for column in zip(*played.values(), strict=True))
    assert (forks, endings) == (2, 2)


@pytest.mark.parametrize("slug", ADVENTURES)
@pytest.mark.slow
def test_usual_choices_and_companions_win_more_often_than_not(transactional_db, seeded, slug, long_run):
    """With `--long -s`, it prints the figures in docs/play-now.md."""
    plays, won, presses = 40 if long_run else 1, 0, []
    for number in range(plays):
        game = Game(slug)
        presses.append(game.play(choice=number % 2))
        won += game.log("bears.ended")[-1]["winner"] == "agents"
    print(f"{slug}: won {won} of {plays}, in a median of {median(presses)} presses")
    assert game.evening.has_ended
    assert not long_run or won > plays / 2


def test_the_bar_fight_as_it_falls_teaches_the_game_and_hands_over_what_would_be_loaded(
    transactional_db, seeded
):
    game = Game("bar")
    while game.press_enter(game.olga):
        assert game.game.encounter or game.evening.snapshot == load_snapshot(Table(game.room_type.room))
    assert game.evening.has_ended
    assert sorted(one["about"] for one in game.log("table.lesson")) == ["dodge", "roll", "stunt", "wound"]
    codes = list(game.campaign.room.entries.order_by("number").values_list("code", flat=True))
    assert codes[codes.index("bears.tested") + 1] == "bears.told"
    assert game.log("bears.stunt"), "No companion tried a stunt."
    assert "the stuffed sturgeon" in [item.name for item in game.game[game.olga.agent.key].items]
    game.do(game.olga, "next-adventure", adventure="van", prompt=game.evening.snapshot.plot.story.mission.key)
    assert len(game.game.cast) == ADVENTURES["van"].document.party_size
    assert game.press_enter(game.olga) == "go-on"


def test_each_agent_has_one_search_a_scene(seeded):
    game = Game("bar")
    for item in ("a mop", "a rocket launcher"):
        me = game.game[game.olga.agent.key]
        game.do(game.olga, "search", by=me.id, prompt=f"0.0.{me.now.moves}", claim="power", item=item)
        game.let_time_pass()
    assert [one["sought"] for one in game.log("bears.tested")] == ["a mop"]
    assert len(game.log("bears.denied")) == 1


def test_going_on_waits_briefly_for_a_friend_who_is_here(seeded, here):
    game = with_a_friend(here)
    game.do(game.olga, "go-on", prompt=game.evening.moment)
    assert not game.game.encounter
    assert "The others are ready" in game.panels(game.ivan)["banner"]
    game.let_time_pass()
    assert game.game.encounter


def test_a_friend_cannot_be_volunteered(seeded, here):
    game = with_a_friend(here)
    with pytest.raises(Refusal, match="your own agent"):
        game.do(game.olga, "volunteer", test=game.evening.tests[0].key, who=game.ivan.agent.key)


def test_a_companion_stands_in_for_somebody_who_leaves_until_they_are_back(seeded, here):
    game = with_a_friend(here)
    start_the_fight(game, game.olga, game.ivan)
    ivan = game.game[game.ivan.agent.key]
    for present, is_played in (([game.olga], False), ([game.olga, game.ivan], True), ([], True)):
        here[:] = present
        actions.TableRoom.watched(game.room_type.room)
        game.let_time_pass()
        assert game.evening.is_played(ivan) == is_played


def test_somebody_who_holds_up_a_fight_can_be_hurried(seeded, here):
    game = with_a_friend(here)
    start_the_fight(game, game.olga, game.ivan)
    game.do(game.olga, "pass", by=game.olga.agent.key, prompt="1.1.0")
    assert game.press_enter(game.olga) is None
    game.do(game.olga, "go-on", prompt=game.evening.moment)
    assert game.game[game.ivan.agent.key].now.moves == 0
    game.let_time_pass()
    assert game.game[game.ivan.agent.key].now.moves > 0


def test_a_gm_lets_the_referee_run_a_campaign_of_their_own_and_takes_over(party, seeded):
    train = night_train(party.campaign)
    party.do(party.gm, "open-scene", scene=train.scene.key)
    assert "A GM is running" in party.refuse(party.olga, "go-on")
    party.do(party.gm, "who-runs", referee="on")
    assert "Bluff the guard" not in party.page(party.olga), "With Charm 1, she has no chance."
    party.do(party.gm, "give", who="Olga", item="sunglasses")
    assert "Bluff the guard" in party.page(party.olga)
    party.do(party.olga, "volunteer", test=train.bluff.key, who=party["Olga"].id)
    assert party.game.story.told
    assert not any(words in party.page(party.olga) for words in ("Suspicion", "Don Medvedo", "The platform"))
    party.do(party.gm, "who-runs")
    assert "Go on" not in party.page(party.olga)
