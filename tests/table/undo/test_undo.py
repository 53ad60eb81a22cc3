import re

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaigns.admin.desk import Form, url
from tests.maps.conftest import AtTheMap
from tests.table.directing import overrule, plan
from tests.table.talk.logs import found, last, say, texts, whole_log
from tests.table.undo.pressing import button, drawer, everything, prompt_on, struck, undo
from tests.wire import Line, done
from vtt.campaigns.models import Agent, Bear
from vtt.campaigns.stored_game import editing
from vtt.rooms.realtime import hub
from vtt.rooms.writes import writing
from vtt.table.table import Table
from vtt.table.undo.steps import DEPTH, latest_step


def swing(party, dice, *faces):
    dice.load(*faces)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power::car")


def maul(party, dice, bear="Misha"):
    dice.load(1)
    party.do(party.gm, "attack", by=bear, target="Olga", claim="power")


@pytest.fixture
def fight(party):
    party.do(party.gm, "start")
    return party


def test_an_attack_goes_with_the_dodge_and_wounds_after_it_and_the_next_dice_are_fresh(fight, dice):
    swing(fight, dice, 4, 6)
    assert fight.stats("Misha") == [4, 0]
    assert button(fight)[1] == "Undo Olga attacks Misha. Hit. and 2 more lines"
    undo(fight)
    assert fight.stats("Misha") == [5, 3]
    assert last(fight, fight.ivan) == "The GM undoes: Olga attacks Misha."
    swing(fight, dice, 6)
    assert last(fight, fight.ivan).endswith("Rolled 6. Miss.")
    assert [line.split()[1] for line in struck(fight.page(fight.onlooker))[:2]] == ["attacks", "tries"]
    assert len(struck(fight.page(fight.onlooker))) == 3


def test_the_bears_own_turn_goes_with_the_pass_that_began_it_and_is_not_played_again(fight, dice):
    fight.do(fight.gm, "house-rules", bears_answer="on", bears_play="on")
    fight.do(fight.olga, "pass", by="Olga")
    before = everything(fight)
    dice.load(6, 6, 6)
    fight.do(fight.ivan, "pass", by="Ivan")
    assert fight.game.encounter.round == 2
    dice.load(1)
    undo(fight)
    assert everything(fight) == before
    assert dice.left == 1


def test_a_dodge_that_was_undone_is_asked_for_again_even_of_a_seat_that_now_answers_itself(party, dice):
    party.bears_turn()
    maul(party, dice)
    dice.load(1)
    party.do(party.olga, "set-answers", answers="plain")
    assert party.game.pending is None
    undo(party)
    assert party.game.pending.who == party["Olga"].id
    dice.load(1)
    party.do(party.olga, "dodge", by="Olga", claim="speed", prompt=prompt_on(party.page(party.olga), "dodge"))
    assert party.game.pending is None


def test_a_button_from_an_undone_moment_doesnt_answer_the_one_that_takes_its_place(party, dice):
    party.bears_turn()
    maul(party, dice)
    theirs, gms = prompt_on(party.page(party.olga), "dodge"), prompt_on(drawer(party, "Olga"), "dodge")
    undo(party)
    assert party.game.pending is None
    maul(party, dice, "Masha")
    assert "moved on" in party.refuse(party.olga, "dodge", by="Olga", claim="speed", prompt=theirs)
    assert "moved on" in party.refuse(party.gm, "dodge", by="Olga", claim="speed", prompt=gms)
    party.do(party.gm, "dodge", by="Olga", claim="speed", prompt=prompt_on(drawer(party, "Olga"), "dodge"))


@pytest.mark.parametrize("action", ["start", "planned-encounter", "give-loot", "planned-test"])
def test_the_gms_buttons_are_renewed_by_an_undo(party, action):
    scene = party.campaign.scenes.create(title="Cellar")
    fields = {
        "encounter": plan(scene, (1, "basic")).key,
        "stock": scene.loot.create(campaign=party.campaign, name="key").key,
        "test": scene.tests.create(reason="Look", stat="dbk").key,
        "who": "Olga",
    }
    party.do(party.gm, "open-scene", scene=scene.key)
    old = prompt_on(party.page(party.gm), action)
    party.do(party.gm, action, prompt=old, **fields)
    undo(party)
    assert "moved on" in party.refuse(party.gm, action, prompt=old, **fields)
    party.do(party.gm, action, prompt=prompt_on(party.page(party.gm), action), **fields)


def test_two_presses_of_one_button_undo_once(fight):
    fight.do(fight.olga, "pass", by="Olga")
    prompt = button(fight)[0]
    fight.do(fight.gm, "undo", prompt=prompt)
    assert "no longer the last action" in fight.refuse(fight.gm, "undo", prompt=prompt)
    assert fight.game.encounter


def test_only_the_gm_has_the_button(fight):
    prompt = button(fight)[0]
    for client in (fight.olga, fight.onlooker):
        assert prompt not in fight.page(client)
        fight.refuse(client, "undo", prompt=prompt)


def test_it_goes_as_deep_as_it_says_and_no_deeper(party):
    for number in range(DEPTH + 2):
        party.do(party.gm, "rule", who="Olga", target=number % 20)
    assert party.campaign.steps.count() == DEPTH
    while step := latest_step(Table(party.room).campaign):
        party.do(party.gm, "undo", prompt=step.key)
    assert party["Olga"].now.ruling.target == 1
    assert button(party) is None


def test_talk_free_dice_and_actions_that_change_nothing_are_passed_over(fight):
    fight.do(fight.olga, "pass", by="Olga")
    for line in ("Wait!", "/roll d20", "/w gm sorry"):
        say(fight, fight.olga, line)
    fight.do(fight.olga, "set-answers", answers="plain")
    fight.do(fight.gm, "open-scene", scene=fight.campaign.play.scene.key)
    undo(fight)
    assert struck(fight.page(fight.gm)) == ["Olga passes."]
    undo(fight)
    assert fight.game.encounter is None


def test_an_overruling_is_undone_and_the_roll_can_be_judged_again(fight, dice):
    swing(fight, dice, 4, 6)
    overrule(fight, no_claim="on")
    undo(fight)
    assert fight.stats("Misha") == [4, 0]
    overrule(fight, modifier=-1)
    assert fight.stats("Misha") == [5, 3]


def test_an_encounters_bears_leave_with_their_tokens_and_those_that_it_swept_away_return(party):
    at = AtTheMap(party)
    first, second = plan(at.scene, (2, "advanced")), plan(at.scene, (1, "kingpin"))
    party.do(party.gm, "planned-encounter", encounter=first.key, prompt=0)
    party.do(party.gm, "give", who=party.game.cast[-1].id, item="axe")
    party.do(party.gm, "end")
    before = everything(party)
    party.do(party.gm, "planned-encounter", encounter=second.key, prompt=0)
    assert not {row["id"] for row in before["Token"]} <= set(at.map.tokens.values_list("pk", flat=True))
    undo(party)
    assert everything(party) == before


def test_a_bear_given_away_by_a_step_on_the_map_hides_again_and_the_token_stays(party):
    at = AtTheMap(party)
    party.do(party.gm, "hide", who="Misha")
    at.open_door()
    at.move(party.gm, "Olga", "14.5 4.5")
    assert not party["Misha"].hidden
    undo(party)
    assert party["Misha"].hidden
    assert at.token("Olga").x == 14.5


def test_an_edit_and_a_new_seat_outlast_an_undo_and_cant_be_overruled_away(fight, dice):
    swing(fight, dice, 4, 6)
    fight.do(fight.ivan, "pass", by="Ivan")
    Form(fight.gm, url(Bear.objects.get(name="Misha"))).save(name="Mikhail", power=7)
    undo(fight)
    assert Table(fight.room).state.last_roll is None
    zoya = fight.join("Zoya", take="random")
    undo(fight)
    assert fight.stats("Mikhail") == [7, 3]
    assert "Your turn, Zoya." in fight.page(zoya)


def test_a_new_seat_cant_be_overruled_away(fight, dice):
    swing(fight, dice, 4, 6)
    fight.do(fight.gm, "rule", who="Ivan", modifier=1)
    fight.join("Zoya", take="random")
    undo(fight)
    assert Table(fight.room).state.last_roll is None


@pytest.mark.parametrize(
    "edit",
    [
        lambda row, scene: Bear.objects.filter(pk=row.pk).update(notes="An hour's work"),
        lambda row, scene: row.items.create(name="heirloom"),
        lambda row, scene: plan(scene).bears.add(row),
    ],
)
def test_a_bear_that_was_worked_on_since_it_came_is_not_undone(party, edit):
    party.add("advanced", "Grisha")
    with editing(party.campaign):
        edit(party.campaign.cast.get(name="Grisha"), party.campaign.scenes.create(title="Later"))
    before = everything(party)
    assert "has since been edited" in party.refuse(party.gm, "undo", prompt=button(party)[0])
    assert everything(party) == before


def test_an_agent_whom_a_player_has_taken_is_not_sent_off(party):
    spare = Agent.objects.create(campaign=party.campaign, name="Spare", power=4, speed=3, charm=2, dbk=1)
    party.do(party.gm, "bring-on", who="Spare")
    party.join("Zoya", take=spare.key)
    assert "taken by a player" in party.refuse(party.gm, "undo", prompt=button(party)[0])


def test_a_deleted_scene_is_not_gone_back_to(party):
    first, second = (party.campaign.scenes.create(title=title) for title in "AB")
    for scene in (first, second):
        party.do(party.gm, "open-scene", scene=scene.key)
    with editing(party.campaign):
        first.delete()
    assert "deleted" in party.refuse(party.gm, "undo", prompt=button(party)[0])


def test_nobody_waits_for_the_blow_of_a_bear_that_was_deleted(party, dice):
    party.bears_turn()
    maul(party, dice)
    dice.load(1)
    party.do(party.olga, "dodge", by="Olga", claim="speed")
    with editing(party.campaign):
        party.campaign.cast.get(name="Misha").delete()
    undo(party)
    assert party.game.pending is None


def test_there_is_no_going_back_past_an_edit_that_moved_the_game_on(fight):
    with editing(fight.campaign):
        fight.campaign.cast.exclude(kind=None).delete()
    assert fight.game.encounter is None
    assert button(fight) is None


def test_struck_lines_stay_struck_in_earlier_pages_and_in_search(fight):
    fight.add("ninja", "Whisper")  # so that the two numberings differ
    fight.do(fight.olga, "pass", by="Olga")
    with writing(fight.room.key) as write:
        for number in range(120):
            write.log("chat.said", name="Ivan", text=f"Line {number}")
    undo(fight)
    for client in (fight.gm, fight.ivan):
        assert [line for line in whole_log(fight, client) if "Undone" in line] == ["UndoneOlga passes."]
        assert found(fight, client, "passes") == ["The GM undoes: Olga passes.", "UndoneOlga passes."]


def test_a_secrets_undoing_leaves_a_players_page_and_buttons_as_they_were(fight):
    def page():
        return re.sub(r'data-now="[^"]*"', "", fight.page(fight.olga))

    before = page()
    fight.add("ninja", "Whisper")
    fight.do(fight.gm, "correct", who="Whisper", power=1)
    undo(fight, 2)
    assert page() == before
    assert len(struck(fight.page(fight.gm))) == 2
    fight.do(fight.olga, "pass", by="Olga", prompt=prompt_on(before, "attack"))


def test_a_half_secret_action_is_named_to_players_by_what_they_saw_of_it(party):
    party.add("ninja", "Whisper")
    party.bears_turn()
    for bear in ("Misha", "Masha", "Boris", "Whisper"):
        party.do(party.gm, "pass", by=bear)
    party.do(party.olga, "pass", by="Olga")
    party.do(party.ivan, "pass", by="Ivan")
    undo(party, 3)
    assert "Whisper" not in party.page(party.olga)
    places = re.findall(r'class="entry[^>]*data-place="(\d+)"', party.page(party.olga))
    assert places == [str(number + 1) for number in range(len(texts(party.page(party.olga))))]


@pytest.fixture
def secret_roll(party):
    party.add("ninja", "Whisper")
    party.do(party.gm, "call-test", who=["Whisper"], stat="speed")
    party.do(party.gm, "test", by="Whisper", claim="speed", call=party.game.calls[0].id)
    return re.search(r'name="entry" value="(\d+)"', party.page(party.gm))[1]


def test_a_secret_roll_that_was_revealed_is_struck_for_the_players_too(party, secret_roll):
    party.do(party.gm, "reveal-roll", entry=secret_roll)
    undo(party)
    assert ["Whisper" in line for line in struck(party.page(party.olga))] == [True]


def test_an_undone_secret_roll_cant_be_revealed(party, secret_roll):
    undo(party)
    assert 'name="entry"' not in party.page(party.gm)
    assert "has been undone" in party.refuse(party.gm, "reveal-roll", entry=secret_roll)


def test_keeping_an_attack_costs_one_query(fight, dice):
    fields = fight.fields(by="Olga", target="Misha", claim="power")
    dice.load(1, 6)
    with CaptureQueriesContext(connection) as queries:
        done(fight.olga, fight.room, "attack", **fields)
    asked = [query["sql"] for query in queries]
    assert sum("table_step" in sql for sql in asked) == 1
    assert sum(sql.startswith('UPDATE "campaigns_play"') for sql in asked) == 1
    assert (
        sum(sql.startswith('SELECT "campaigns_character"') for sql in asked) == 2
    )  # the cast, and the wounded


@pytest.mark.asyncio
async def test_open_pages_are_told_what_to_strike_in_their_own_numbering(live_party, monkeypatch):
    monkeypatch.setattr(hub, "HEAD_COUNT_SECONDS", 60)
    party = live_party
    await sync_to_async(party.add)("ninja", "Whisper")
    await sync_to_async(party.do)(party.gm, "give", who="Olga", item="spoon")
    async with Line(party.olga, party.room) as olga, Line(party.gm, party.room) as gm:
        await olga.frame("spoon")
        await gm.frame("spoon")
        await sync_to_async(undo)(party)
        await olga.frame('data-strikes="3"')
        await gm.frame('data-strikes="4"')
        await sync_to_async(undo)(party)
        await gm.frame('data-strikes="3"')
        await sync_to_async(party.do)(party.gm, "say", text="After")
        frame = await olga.frame()
    assert "After" in frame["content"]
    assert frame["place"] == "open-5"
