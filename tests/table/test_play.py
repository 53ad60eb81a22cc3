import pytest

from rules.bears.game import Share
from tests.table.directing import overrule
from tests.wire import do, refused
from vtt.rooms.actions import actions_of
from vtt.rooms.viewers import Audience
from vtt.table.room_type import TableRoom

PLAYERS_ACTIONS = {
    "leave-table",
    *("attack", "dodge", "watch", "boost", "heal", "test", "search", "decline", "spread", "pass"),
    *("stunt", "heckle", "pick-up", "go-on", "volunteer", "next-adventure", "show-out"),
    *("hand-over", "drop", "set-answers", "save-notes", "say"),
    *("roll-dice", "save-roll", "forget-roll", "speak-as"),
    *("move-token", "draw", "erase"),
}


def test_a_bear_dodges_and_takes_its_wounds_by_itself(party, dice):
    party.do(party.gm, "start")
    dice.load(4, 3)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power::sabre")
    assert party.stats("Misha") == [4, 0]
    assert party.game.pending is None
    assert "Power 4 + sabre 1: needs under 5. Rolled 4." in party.page(party.onlooker)


def test_the_gm_can_choose_for_the_bears_and_leave_it_to_them_again(party, dice):
    party.do(party.gm, "house-rules")
    party.do(party.gm, "start")
    dice.load(4, 3)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power::sabre")
    assert "Dodge, Misha! Olga hits for 4." in party.page(party.gm)
    party.do(party.gm, "dodge", by="Misha", claim="speed")
    party.do(party.gm, "house-rules", bears_answer="on")
    assert party.stats("Misha") == [4, 0]


def test_a_player_is_asked_to_dodge_and_to_spread(party, dice):
    party.bears_turn()
    dice.load(3, 6)
    party.do(party.gm, "attack", by="Masha", target="Olga", claim="power")
    assert "Dodge, Olga!" in party.page(party.olga)
    assert "Waiting for Olga to dodge." in party.page(party.ivan)
    party.do(party.olga, "dodge", by="Olga", claim="speed")
    assert "add up to 3, not 2" in party.refuse(party.olga, "spread", by="Olga", power=2)
    party.do(party.olga, "spread", by="Olga", power=2, dbk=1)
    assert party.stats("Olga") == [2, 3, 1, 1]


@pytest.mark.parametrize(("answers", "stats"), [("plain", [1, 3, 0, 3]), ("skilled", [1, 3, 2, 4])])
def test_a_player_can_leave_that_to_the_referee(party, dice, answers, stats):
    party.do(party.ivan, "set-answers", answers=answers)
    party.bears_turn()
    dice.load(3, 3)
    party.do(party.gm, "attack", by="Masha", target="Ivan", claim="power")
    assert party.stats("Ivan") == stats


def test_a_hopeless_dodge_is_rolled_unasked_and_the_attack_can_still_be_overruled(party, dice):
    party.do(party.gm, "correct", who="Olga", speed=0)
    party.bears_turn()
    dice.load(4, 1)
    party.do(party.gm, "attack", by="Masha", target="Olga", claim="power")
    assert "Speed 0: needs under 0. Rolled 1." in party.page(party.olga)
    assert party.game.pending == Share(party["Olga"].id, 4)
    overrule(party, modifier=-1)
    assert party.game.pending is None


def test_the_only_split_is_made_unasked(party, dice):
    party.do(party.gm, "correct", who="Olga", power=0, charm=0, dbk=0)
    party.bears_turn()
    dice.load(2, 6)
    party.do(party.gm, "attack", by="Masha", target="Olga", claim="power")
    party.do(party.olga, "dodge", by="Olga", claim="speed")
    assert party.stats("Olga") == [0, 1, 0, 0]


def test_nor_is_a_gm_who_chooses_for_the_bears_asked_for_nothing(party, dice):
    party.do(party.gm, "house-rules")
    party.do(party.gm, "correct", who="Misha", speed=0)
    party.do(party.gm, "start")
    dice.load(3, 1)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power")
    assert party.stats("Misha") == [2, 0]


def test_a_late_answer_is_refused_but_chat_and_other_turns_dont_make_one_late(party, dice):
    party.do(party.gm, "start")
    attack = party.fields(by="Olga", target="Misha", claim="power")
    party.do(party.ivan, "say", text="Go on")
    party.do(party.ivan, "pass", by="Ivan")
    dice.load(6)
    assert do(party.olga, party.room, "attack", **attack).status_code == 204
    for bear in ("Misha", "Masha", "Boris"):
        party.do(party.gm, "pass", by=bear)
    assert "moved on" in refused(party.olga, party.room, "attack", **attack)


def test_a_player_moves_only_their_own_agent(party):
    party.do(party.gm, "start")
    for someone in ("Ivan", "Boris", "nobody"):
        assert "your own agent" in party.refuse(party.olga, "pass", by=someone)


def test_every_other_action_is_the_gms(party):
    actions = actions_of(TableRoom)
    assert {
        name for name, action in actions.items() if Audience.PLAYERS in action.audiences
    } == PLAYERS_ACTIONS
    for name in actions.keys() - PLAYERS_ACTIONS:
        assert "isn't yours" in party.refuse(party.olga, name)
    for name in actions:
        assert "only watching" in party.refuse(party.onlooker, name)


def test_an_empty_or_garbled_form_never_crashes(party):
    junk = dict.fromkeys(
        ["by", "who", "target", "claim", "kind", "count", "seat", "call", "prompt", "item"], "9" * 30
    )
    for name in actions_of(TableRoom):
        for fields in ({}, junk):
            assert do(party.gm, party.room, name, **fields).status_code in (204, 403, 409)


def test_the_log_says_when_the_gm_acts_for_a_player_or_corrects_a_stat(party):
    party.do(party.gm, "start")
    party.do(party.gm, "pass", by="Olga")
    party.do(party.gm, "correct", who="Ivan", speed=1)
    page = party.page(party.ivan)
    assert "The GM acts for Olga." in page
    assert "The GM corrects Ivan: Speed 3 → 1." in page


def test_a_called_test_that_needs_an_item(party, dice):
    party.do(
        party.gm, "call-test", who=["Olga", "Ivan"], stat="speed", needs="a car", modifier=-1, reason="Chase!"
    )
    call = party.game.calls[0].id
    assert "right item (a car)" in party.refuse(party.ivan, "test", by="Ivan", claim="speed", call=call)
    party.do(party.ivan, "decline", by="Ivan", call=call)
    dice.load(2)
    party.do(party.olga, "test", by="Olga", claim="speed::car", call=call)
    assert "Speed 3 + car 1 − GM 1: needs under 3. Rolled 2." in party.page(party.gm)
    assert party.game.calls == ()


def test_items_are_found_handed_over_and_dropped(party, dice):
    dice.load(2)
    party.do(party.olga, "search", by="Olga", claim="power", item="gold  samovar", fancy="on")
    party.do(party.olga, "hand-over", by="Olga", item="gold samovar", target="Ivan")
    party.do(party.ivan, "drop", by="Ivan", item="pistol")
    party.do(party.gm, "give", who="Olga", item="key: rusty")
    party.do(party.olga, "test", by="Olga", claim="dbk::key: rusty")
    assert [(item.name, item.fancy) for item in party["Ivan"].items] == [
        ("assault shotgun", True),
        ("gold samovar", True),
    ]
    assert [item.name for item in party["Olga"].items] == ["pistol", "sabre", "car", "key: rusty"]
    assert "no thumbs" in party.refuse(party.olga, "hand-over", by="Olga", item="sabre", target="Misha")


def test_the_gm_names_a_target_for_a_stat_that_a_bear_lacks(party, dice):
    assert "name a target number" in party.refuse(party.gm, "test", by="Misha", claim="charm")
    party.do(party.gm, "rule", who="Misha", target=2, modifier=1)
    dice.load(2)
    party.do(party.gm, "test", by="Misha", claim="charm")
    assert "number 2 + GM 1: needs under 3. Rolled 2." in party.page(party.olga)


def test_reinforcements_arrive_and_a_bear_flees_with_its_wounds(party):
    party.do(party.gm, "start")
    party.add("kingpin", "Don")
    party.do(party.gm, "correct", who="Don", power=1)
    party.do(party.gm, "take-off", who="Don")
    assert "Don flees." in party.page(party.olga)
    party.do(party.gm, "bring-on", who="Don")
    assert party.stats("Don") == [1, 4, 4, 4]


def test_too_many_bears_adds_none(party):
    kind = party.campaign.cast.get(name="Misha").kind_id
    before = party.campaign.cast.count()
    assert "200 characters at most" in party.refuse(party.gm, "add-bears", kind=kind, count=196)
    assert party.campaign.cast.count() == before


def test_a_stalemate_is_announced(party):
    party.do(party.gm, "start")
    for bear in ("Misha", "Masha"):
        party.do(party.gm, "take-off", who=bear)
    party.do(party.gm, "correct", who="Boris", power=0, speed=1)
    party.do(party.gm, "take-off", who="Ivan")
    assert "Nobody is fit" not in party.page(party.gm)
    party.do(party.gm, "correct", who="Olga", power=0, speed=0, dbk=0)
    assert 'id="turn-end"' in party.page(party.gm)
    assert "The GM can end the encounter" in party.page(party.olga)


def test_a_new_mission_restores_everyone_on_or_off_the_table(party):
    for name in ("Olga", "Ivan"):
        party.do(party.gm, "correct", who=name, speed=0)
    party.do(party.gm, "take-off", who="Ivan")
    party.do(party.gm, "new-mission")
    party.do(party.gm, "bring-on", who="Ivan")
    assert not party["Olga"].hurt
    assert not party["Ivan"].hurt


def test_house_rules_change_the_odds_at_once(party):
    party.do(party.gm, "house-rules", equal_succeeds="on", bonuses_stack="on", bears_answer="on")
    party.do(party.gm, "start")
    page = party.page(party.olga)
    assert "Wrestling + sabre" in page
    assert "Power, 6 or under" in page
