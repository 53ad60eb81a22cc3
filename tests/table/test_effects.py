"""Effects at a real table: what they do to its rows, and that undo takes it all back."""

import pytest

from rules.bears.choices import prompt_id
from rules.bears.sheet import Side
from tests.table.directing import overrule
from tests.table.night_train import night_train
from tests.table.undo.pressing import everything, undo
from vtt.campaigns.models import Campaign
from vtt.rooms.viewers import Audience
from vtt.table.table import Table


@pytest.fixture
def train(party):
    for name in ("Misha", "Masha", "Boris"):
        party.do(party.gm, "take-off", who=name)
    Campaign.objects.update(heckling=True, searches_wait=True, ruthless=False)
    train = night_train(party.campaign)
    party.do(party.gm, "open-scene", scene=train.scene.key)
    return train


def use(party, action, **fields):
    (row,) = (one for one in fields.values() if hasattr(one, "key"))
    state = Table(party.room).state
    prompt = state.prompt(state.play.used.count(row.key), Audience.GM)
    party.do(
        party.gm, action, prompt=prompt, **{name: getattr(one, "key", one) for name, one in fields.items()}
    )


def bluff(party, train, dice, die):
    use(party, "planned-test", test=train.bluff, who=["Ivan"])
    dice.load(die)
    party.do(party.ivan, "test", by="Ivan", claim="charm", call=party.game.calls[0].id)


def pass_the_round(party):
    number = party.game.encounter.round
    while party.game.encounter.round == number:
        party.do(party.gm, "pass", by=party.game.yet_to_act()[0].id)


def names(party, side):
    return [one.name for one in party.game.side(Side(side))]


def test_what_a_test_earns_stays_in_sight_until_the_fight_uses_it(party, train, dice):
    assert names(party, "neither") == ["The waiter", "The guard"]
    bluff(party, train, dice, 1)
    assert "Fish is off" in party.page(party.olga).partition('id="situation"')[2].partition("</div>")[0]
    use(party, "planned-encounter", encounter=train.fight)
    assert (names(party, "bears"), party.game.story.waiting) == (["The waiter", "Soup"], ())
    dice.load(6)
    party.do(party.ivan, "attack", by="Ivan", claim="power", target="Soup")
    assert "Power 1 + A salute 1" in party.page(party.olga)


def test_a_secret_counter_fills_unseen_and_makes_the_fight_an_ambush(party, train, dice):
    for _ in range(2):
        bluff(party, train, dice, 6)
    assert "Suspicion" in party.page(party.gm)
    assert not any(word in party.page(party.olga) for word in ("Suspicion", "ambush"))
    assert [row.name for row in party.campaign.stock.filter(scene=None)] == ["assault shotgun", "pistol"]
    use(party, "planned-encounter", encounter=train.fight)
    assert party.game.encounter.side == "bears"


def test_one_undo_takes_back_all_that_a_move_set_off(party, train, dice):
    party.do(party.gm, "cue", cue="Go by the roof")
    use(party, "planned-encounter", encounter=train.fight)
    for by in ("Olga", "Ivan", party["The waiter"].id, "Soup"):
        party.do(party.gm, "pass", by=by)
    before = everything(party)
    party.do(party.gm, "pass", by="Fish")
    assert names(party, "bears")[-1] == "Cook"
    undo(party)
    assert everything(party) == before
    party.do(party.gm, "pass", by="Fish")
    dice.load(2, 3)
    pass_the_round(party)
    assert (party.game.pending.points, party.game.queued[0].points) == (2, 3)


def test_an_objective_wins_the_fight_and_its_roll_can_be_undone(party, train, dice):
    use(party, "planned-encounter", encounter=train.fight)
    dice.load(1, 3, 1)
    party.do(party.olga, "test", by="Olga", claim="power", call=train.brake.key)
    pass_the_round(party)
    before = everything(party)
    party.do(party.olga, "test", by="Olga", claim="power", call=train.brake.key)
    assert party.game.victors == "agents"
    assert all(words in party.page(party.ivan) for words in ("The train stops.", "The waiter is Don Medvedo"))
    undo(party)
    assert everything(party) == before


def test_overruling_a_planned_test_swaps_its_effects(party, train, dice):
    bluff(party, train, dice, 1)
    overrule(party, modifier=-1)
    story = party.game.story
    assert (story.waiting, party["Ivan"].now.modifiers, story.counts) == ((), (), {train.suspicion.key: 1})


def test_a_cue_changes_the_scene_whose_opening_gets_everybody_up(party, train):
    party.do(party.gm, "correct", who="Olga", power=0, speed=0, charm=0, dbk=0)
    party.do(party.ivan, "drop", by="Ivan", item="assault shotgun")
    before = everything(party)
    party.do(party.gm, "cue", cue="They jump")
    assert (party.game.pending.points, party.game.lying, names(party, "neither")) == (4, (), [])
    assert party.campaign.stock.get(scene=None).as_rules() == before["game"].lying[0]
    undo(party)
    assert everything(party) == before


def test_the_plain_start_button_arms_the_triggers_of_the_scenes_own_fight(party, train):
    party.do(party.gm, "effect", who="Don Medvedo", what="join_bears")
    party.do(party.gm, "start")
    pass_the_round(party)
    assert names(party, "bears") == ["The waiter", "Cook"]


def test_somebody_who_is_changed_as_they_come_on_stays_changed(party, train):
    party.do(party.gm, "take-off", who="Don Medvedo")
    for what in ("arrive", "unmask", "gain_item", "join_agents"):
        party.campaign.effects.create(when="cue", cue="Now", what=what, target=train.boss.key, words="cosh")
    party.do(party.gm, "cue", cue="Now")
    boss = party["Don Medvedo"]
    assert (boss.side, boss.disguised, [item.name for item in boss.items]) == ("agents", False, ["cosh"])


def test_a_fight_to_which_nobody_comes_is_won(party, train):
    party.campaign.effects.create(when="cue", cue="Fire!", what="flee", target=train.fight.key)
    party.do(party.gm, "cue", cue="Fire!")
    use(party, "planned-encounter", encounter=train.fight)
    assert (party.game.encounter, party.game.story.told) == (None, ("The train stops.",))


def test_the_next_scene_is_the_next_that_the_story_leads_to(party, train):
    party.campaign.scenes.create(title="The ditch")
    party.campaign.scenes.filter(pk=train.after.pk).update(only_if="on the roof")
    party.do(party.gm, "say", text="Well?")
    assert "Next scene: The ditch" in party.page(party.gm)
    party.do(party.gm, "cue", cue="Go by the roof")
    assert "Next scene: The platform" in party.page(party.gm)


def test_a_players_search_waits_for_the_gms_yes(party, train, dice):
    dice.load(1)
    party.do(party.olga, "search", by="Olga", claim="power", item="rocket launcher", fancy="on")
    asked = prompt_id(party.game, party["Olga"].id)
    party.do(party.olga, "search", by="Olga", claim="power", item="spoon")
    assert dice.left == 1
    assert "moved on" in party.refuse(party.gm, "allow-search", who="Olga", prompt=asked)
    party.do(party.gm, "allow-search", who="Olga", prompt=prompt_id(party.game, party["Olga"].id))
    assert party["Olga"].items[-1].name == "spoon"


def test_a_fallen_bears_item_goes_to_the_armoury_and_stays_on_its_own_sheet(party):
    party.do(party.gm, "correct", who="Boris", power=0, speed=0)
    party.do(party.gm, "open-scene", scene=party.campaign.scenes.last().key)
    assert party.campaign.stock.get(scene=None).name == party.campaign.cast.get(name="Boris").items.get().name
