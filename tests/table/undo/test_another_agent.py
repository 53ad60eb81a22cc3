import pytest
from django.urls import reverse

from tests.table.directing import overrule
from tests.table.undo.pressing import button, undo
from vtt.campaigns.models import Agent
from vtt.table.table import Table


def knock_out(party, name="Olga"):
    party.do(party.gm, "correct", who=name, power=0, speed=0, charm=0, dbk=0)


def take_another(party, take="random"):
    address = reverse("another-agent", args=[party.room.key])
    assert party.olga.post(address, {"name": "Nadia", "take": take, "once": "1"}).status_code == 302


def spare(party):
    row = Agent.objects.create(campaign=party.campaign, name="Nadia", power=4, speed=3, charm=2, dbk=1)
    party.do(party.gm, "bring-on", who="Nadia")
    return row.key


@pytest.mark.parametrize("at_table", [False, True])
@pytest.mark.parametrize("lose", [knock_out, lambda party: party.do(party.gm, "take-off", who="Olga")])
def test_a_seat_that_has_acted_waits_for_the_next_round_and_it_can_all_be_undone(party, at_table, lose):
    take = spare(party) if at_table else "random"
    party.do(party.gm, "start")
    before = party.game
    party.do(party.olga, "pass", by="Olga")
    lose(party)
    take_another(party, take)
    assert "already acted" in party.refuse(party.olga, "pass", by="Nadia")
    undo(party, 3)
    assert party.game == before
    assert party.campaign.cast.get(name="Nadia").seat is None
    party.do(party.olga, "pass", by="Olga")


def test_a_seat_that_hasnt_acted_keeps_its_turn(party):
    party.do(party.gm, "start")
    knock_out(party)
    take_another(party)
    party.do(party.olga, "pass", by="Nadia")


def test_it_is_undone_even_after_the_player_has_left(party):
    knock_out(party)
    take_another(party)
    assert "Nadia" in button(party)[1]
    party.campaign.cast.get(name="Nadia").seat.delete()
    undo(party, 2)
    assert not party["Olga"].hurt


@pytest.mark.parametrize("ivan_has_acted", [False, True])
def test_it_neither_blocks_an_overruling_nor_gains_a_turn_by_one(party, dice, ivan_has_acted):
    party.join("Zoya", take="random")
    party.do(party.gm, "start")
    party.do(party.olga, "pass", by="Olga")
    knock_out(party)
    if ivan_has_acted:
        party.do(party.ivan, "pass", by="Ivan")
    party.do(party.gm, "house-rules")  # bears are asked to dodge, so a hit keeps the turn open
    party.do(party.gm, "rule", who="Zoya", target=6)
    dice.load(6)
    party.do(party.gm, "attack", by="Zoya", target="Misha", claim="power")
    take_another(party)
    overrule(party, modifier=1)
    assert party.game.pending.who == party["Misha"].id
    assert [one.name for one in party.game.yet_to_act()] == ([] if ivan_has_acted else ["Ivan"])


def test_the_blow_that_put_the_old_agent_out_is_overruled_after_an_undo(party, dice):
    party.do(party.gm, "correct", who="Olga", power=1, speed=0, charm=0, dbk=0)
    party.do(party.olga, "set-answers", answers="plain")
    party.bears_turn()
    dice.load(4, 6)
    party.do(party.gm, "attack", by="Misha", target="Olga", claim="power")
    assert party["Olga"].out
    take_another(party)
    prompt = Table(party.room).state.last_roll.id
    assert "Undo that first" in party.refuse(party.gm, "overrule", prompt=prompt, modifier=-1)
    undo(party)
    overrule(party, modifier=-1)
    assert not party["Olga"].out
