"""Bringing what the GM prepared to the table."""

from dataclasses import replace
from typing import TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_noop

from rules.bears import actions
from rules.bears.sheet import Character as Sheet
from rules.bears.sheet import Side
from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import Character, PlannedTest, Scene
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

tells_plainly("table.scene_opened", gettext_noop("Scene: %(title)s"), "heading")
tells_plainly("table.handout_shown", gettext_noop("The GM shows a handout: %(title)s."), "ruling")
tells_plainly("table.handout_taken", gettext_noop("The GM takes back a handout."))
tells_plainly("table.briefing", gettext_noop("The GM goes back to the briefing."))


class SceneForm(forms.Form):
    scene = forms.CharField(required=False)  # none goes back to the briefing


class PlannedEncounterForm(PromptForm):
    encounter = forms.CharField()


class PlannedTestForm(PromptForm):
    test = forms.CharField()
    who = CharactersField(required=False)  # nobody means every agent who is standing


class LootForm(PromptForm):
    stock = forms.CharField()
    who = forms.CharField()


class HandoutForm(forms.Form):
    handout = forms.CharField()


@undoable("open-scene", GM, SceneForm, untold="table.briefing")
def open_scene(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table, play = room_type.table, room_type.table.campaign.play
    scene = _found(table.campaign.scenes.filter(archived=False), fields["scene"]) if fields["scene"] else None
    if play.scene_id == (scene and scene.pk):
        return
    if not table.game.encounter and not table.game.pending:
        table.clear_away(write, _left_behind(table, scene))
    play.scene = scene
    play.save()
    if scene:
        write.log("table.scene_opened", title=scene.title)
    table.set_out_tokens()
    table.reveal_those_in_sight(write)


@undoable("planned-encounter", GM, PlannedEncounterForm)
def start_encounter(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Its foes replace the bears at the table. During a fight they are reinforcements instead."""
    table = room_type.table
    encounter = _found(table.campaign.encounters.all(), fields["encounter"])
    _use(table, encounter.key, fields)
    fighting = table.game.encounter is not None
    line_up = encounter.line_up()
    if not fighting:
        wanted = {bear.id for bear, _ in line_up}
        table.clear_away(write, [bear for bear in table.game.side(Side.BEARS) if bear.id not in wanted])
        table.campaign.cast.filter(extra=True, at_table=False).exclude(key__in=wanted).delete()
    of_rows = {id: (foes, number) for foes in encounter.foes.all() for number, id in enumerate(foes.ids)}
    steps: list[actions.Action] = []
    for bear, kind in line_up:
        if place := of_rows.get(bear.id):
            bear = replace(bear, id=new_key())
            table.stand_ins[bear.id] = place
            Character.enlist(table.campaign, bear, kind, extra=True)
        present = table.game.find(bear.id)
        if present is None:
            steps.append(actions.Enter(bear))
        elif present.hurt and not fighting:
            steps.append(actions.Restore(bear.id))
    table.play(write, *steps, *([] if fighting else [actions.Start(encounter.ambush)]))


@undoable("planned-test", GM, PlannedTestForm)
def call_test(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    test = _found(PlannedTest.objects.filter(scene__campaign=table.campaign), fields["test"])
    _use(table, test.key, fields)
    who = fields["who"] or [agent.id for agent in table.game.standing(Side.AGENTS)]
    table.play(write, actions.CallFor(test.as_call(new_key(), who)))


@undoable("give-loot", GM, LootForm)
def give_loot(room_type: TableRoom, write: Write, fields: Fields) -> None:
    stock = _found(room_type.table.campaign.stock.all(), fields["stock"])
    _use(room_type.table, stock.key, fields)
    room_type.table.play(write, actions.Give(fields["who"], stock.as_rules()))


@undoable("show-handout", GM, HandoutForm)
def show_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    handout = _found(room_type.table.campaign.handouts.all(), fields["handout"])
    if not handout.shown:
        handout.shown = True
        handout.save(update_fields=["shown"])
        write.log("table.handout_shown", title=handout.title)


@undoable("take-back-handout", GM, HandoutForm, untold="table.handout_taken")
def take_back_handout(room_type: TableRoom, write: Write, fields: Fields) -> None:
    for handout in room_type.table.campaign.handouts.filter(key=fields["handout"]):
        handout.shown = False
        handout.save(update_fields=["shown"])


def _left_behind(table: Table, scene: Scene | None) -> list[Sheet]:
    """The bears that are out, and those that have had their fight, unless the new scene casts them too."""
    cast = set(scene.encounters.values_list("bears__key", flat=True)) if scene else set()
    bears = table.game.side(Side.BEARS)
    return [bear for bear in bears if bear.out or (scene and bear.now.moves and bear.id not in cast)]


def _found(rows: QuerySet[Row], key: str) -> Row:
    row = rows.filter(key=key).first()
    if row is None:
        raise Refusal("gone", "That is no longer part of the campaign.")
    return row


def _use(table: Table, key: str, fields: Fields) -> None:
    """The prompt is how often it has been used, so two GMs pressing at once use it once."""
    play = table.campaign.play
    check_prompt(fields["prompt"], table.state.prompt(play.used.count(key), Audience.GM))
    play.used = [*play.used, key]
