"""Going on to the next mission, with the same party at the same table."""

from django import forms
from django.utils.translation import gettext_noop

from rules.bears import actions
from rules.bears.belongings import lying_about
from rules.wording.lines import tells_plainly
from vtt.campaigns.adventures import ADVENTURES, add_adventure
from vtt.campaigns.models import Mission
from vtt.rooms.actions import Fields, action, check_prompt
from vtt.rooms.viewers import GM
from vtt.rooms.writes import Write
from vtt.table import prepared
from vtt.table.actions.directions import PromptForm
from vtt.table.actions.plot import found
from vtt.table.actions.undoable import undoable
from vtt.table.handouts import edition_of
from vtt.table.room_type import TableRoom
from vtt.table.table import Table
from vtt.table.undo.steps import step

tells_plainly("table.mission_begun", gettext_noop("A new mission: %(title)s"), "heading")


class MissionForm(PromptForm):
    """The prompt is the key of the mission that is being left, so two GMs pressing at once move on once."""

    mission = forms.CharField()


class AdventureForm(PromptForm):
    adventure = forms.ChoiceField(choices=[(slug, slug) for slug in ADVENTURES])


@undoable("begin-mission", GM, MissionForm)
def begin_mission(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    check_prompt(fields["prompt"], table.campaign.play.mission.key)
    _begin(table, write, found(table.campaign.missions.all(), fields["mission"]))


@action(TableRoom, "begin-adventure", GM, AdventureForm)
def begin_adventure(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Undo goes back to the mission before, and leaves this one in the campaign."""
    table = room_type.table
    check_prompt(fields["prompt"], table.campaign.play.mission.key)
    mission = add_adventure(fields["adventure"], table.campaign, with_maps=table.campaign.gms.exists())
    with step(table, write):
        _begin(table, write, mission)


def _begin(table: Table, write: Write, mission: Mission) -> None:
    """At its briefing, with the agents restored and everybody else in the wings."""
    campaign, play = table.campaign, table.campaign.play
    # For the recap of the mission that is left, since they are about to be taken back.
    handouts = {row.key: edition_of(row) for row in campaign.handouts.filter(shown=True) if not row.readers}
    write.log(
        "table.mission_begun",
        title=mission.title,
        mission=mission.key,
        left=play.mission.key,
        handouts=handouts,
        scene_left=prepared.as_logged(play.scene),
    )
    left_behind = lying_about(table.game)
    table.play(write, actions.NewMission(forget=True))
    table.clear_away(write, [one for one in table.game.cast if one.kind], quietly=True)
    prepared.heal_the_wings(campaign)
    for handout in campaign.handouts.filter(shown=True):
        handout.shown, handout.readers = False, []
        handout.save(update_fields=["shown", "readers"])
    prepared.put_in_the_armoury(campaign, left_behind)
    play.mission, play.scene, play.used = mission, None, []
    vars(table).pop("map", None)
    table.stored.game = table.stored.with_script(table.game)
    table.play(write, actions.OpenScene(""))
