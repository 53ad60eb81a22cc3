"""Bringing what the GM prepared to the table."""

from dataclasses import replace
from typing import TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_noop

from rules.bears import actions
from rules.bears.effects import Effect, What
from rules.bears.sheet import Side
from rules.bears.triggers import as_earned, muster, walkover
from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import PlannedTest
from vtt.rooms.actions import Fields, check_prompt
from vtt.rooms.models import new_key
from vtt.rooms.viewers import GM, Audience
from vtt.rooms.writes import Write
from vtt.table.actions.directions import PromptForm
from vtt.table.actions.undoable import undoable
from vtt.table.fields import CharactersField
from vtt.table.room_type import TableRoom
from vtt.table.table import Table

Row = TypeVar("Row", bound=Model)

tells_plainly("table.briefing", gettext_noop("The GM goes back to the briefing."))


class SceneForm(forms.Form):
    scene = forms.CharField(required=False)  # none goes back to the briefing


class StartForm(PromptForm):
    ambush = forms.BooleanField(required=False)


class PlannedEncounterForm(PromptForm):
    encounter = forms.CharField()


class PlannedTestForm(PromptForm):
    test = forms.CharField()
    who = CharactersField(required=False)  # nobody means every agent who is standing


class LootForm(PromptForm):
    stock = forms.CharField()
    who = forms.CharField()


@undoable("open-scene", GM, SceneForm, untold="table.briefing")
def open_scene(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    scenes = table.campaign.scenes.filter(archived=False)
    table.open_scene(write, found(scenes, fields["scene"]) if fields["scene"] else None)


@undoable("start", GM, StartForm)
def start_fight(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Against the foes at the table. If the scene has a fight planned for any of them, its triggers apply."""
    table, play = room_type.table, room_type.table.campaign.play
    check_prompt(fields["prompt"], table.state.prompt(table.game.encounters, Audience.GM))
    start, story = actions.Start(fields["ambush"]), table.game.story
    here = [foe.id for foe in table.game.standing(Side.BEARS)]
    plans = table.campaign.encounters.filter(scene=play.scene_id, bears__key__in=here)
    for row in plans.exclude(key__in=[*play.used, *story.skipped]) if play.scene_id else ():
        if row.condition.holds(story.facts):
            play.used = [*play.used, row.key]
            start = muster(table.game, replace(row.as_rules(), ambush=start.ambush))[2]
            break
    table.play(write, start)


@undoable("planned-encounter", GM, PlannedEncounterForm)
def start_encounter(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Its foes replace the bears at the table. During a fight they are reinforcements instead."""
    table = room_type.table
    fight = found(table.campaign.encounters.all(), fields["encounter"]).as_rules()
    _use(table, fight.id, fields)
    if table.game.encounter:
        table.play(
            write, *(actions.Enter(table.cast_for(foe)) for foe in fight.foes if not table.game.find(foe.id))
        )
        return
    game, coming, start = muster(table.stored.with_script(table.game, [fight.id]), fight)
    table.stored.game, wanted = game, {foe.id for foe in coming}
    table.clear_away(write, [bear for bear in game.side(Side.BEARS) if bear.id not in wanted])
    table.campaign.cast.filter(extra=True, at_table=False).exclude(key__in=wanted).delete()
    if fight.foes and not any(foe.side is Side.BEARS for foe in coming):
        table.stored.game, events = walkover(table.game, fight.id)
        write.record(events)
        table.play(write)
        return
    steps: list[actions.Action] = []
    for foe in coming:
        present = table.game.find(foe.id)
        if present is None:
            steps.append(actions.Enter(table.cast_for(foe)))
        elif present.side is Side.NEITHER:
            steps.append(actions.Apply(Effect(What.JOIN_BEARS, foe.id)))
        elif present.side is Side.BEARS and present.hurt:
            steps.append(actions.Restore(foe.id))
    table.play(write, *steps, start)


@undoable("planned-test", GM, PlannedTestForm, only_plays=True)
def call_test(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    test = found(PlannedTest.objects.filter(scene__campaign=table.campaign), fields["test"])
    _use(table, test.key, fields)
    who = fields["who"] or [agent.id for agent in table.game.standing(Side.AGENTS) if not agent.kind]
    if test.scene_id != table.stored.play.scene_id:
        table.stored.game = table.stored.with_script(table.game, [test.key])
    table.play(write, actions.CallFor(as_earned(table.game, test.as_call(new_key(), who))))


@undoable("give-loot", GM, LootForm)
def give_loot(room_type: TableRoom, write: Write, fields: Fields) -> None:
    stock = found(room_type.table.campaign.stock.all(), fields["stock"])
    _use(room_type.table, stock.key, fields)
    room_type.table.play(write, actions.Give(fields["who"], stock.as_rules()))


def found(rows: QuerySet[Row], key: str) -> Row:
    row = rows.filter(key=key).first()
    if row is None:
        raise Refusal("gone", "That is no longer part of the campaign.")
    return row


def _use(table: Table, key: str, fields: Fields) -> None:
    """The prompt is how often it has been used, so two GMs pressing at once use it once."""
    play = table.campaign.play
    check_prompt(fields["prompt"], table.state.prompt(play.used.count(key), Audience.GM))
    play.used = [*play.used, key]
