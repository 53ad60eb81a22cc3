"""Changing, there and then, somebody whom the GM runs. Their sides and their unmasking are effects."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from rules.bears.sheet import Side, check_bear_stats
from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import Character
from vtt.campaigns.models.cast import AGENT_PORTRAITS, FOE_PORTRAITS
from vtt.rooms.actions import Fields
from vtt.rooms.viewers import GM
from vtt.rooms.writes import Write
from vtt.table.actions.directions import CorrectForm, WhoForm
from vtt.table.actions.moves import points_in
from vtt.table.actions.plot import found
from vtt.table.actions.undoable import undoable
from vtt.table.fields import NameField
from vtt.table.room_type import TableRoom
from vtt.table.table import Table

tells_plainly("table.disguised", gettext_noop("%(name)s is now disguised as %(false_name)s."), "ruling")
tells_plainly("table.stats_given", gettext_noop("%(name)s now has stats, and can take sides."), "ruling")


class DisguiseForm(WhoForm):
    false_name = NameField(label=_("False name"))
    false_portrait = forms.ChoiceField(label=_("False face"), choices=AGENT_PORTRAITS | FOE_PORTRAITS)


@undoable("disguise", GM, DisguiseForm)
def disguise(room_type: TableRoom, write: Write, fields: Fields) -> None:
    row = _run_by_the_gm(room_type.table, fields["who"])
    row.false_name, row.false_portrait, row.unmasked = fields["false_name"], fields["false_portrait"], False
    _save(room_type.table, row, ["false_name", "false_portrait", "unmasked"])
    write.log("table.disguised", secret=True, name=row.name, false_name=row.false_name)


@undoable("give-stats", GM, CorrectForm)
def give_stats(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """They stay a bystander until the GM gives them a side."""
    row, stats = _run_by_the_gm(room_type.table, fields["who"]), points_in(fields)
    if any(row.as_rules().full.values()):
        raise Refusal("has_stats", "%(name)s already has stats.", name=row.name)
    check_bear_stats(stats)
    columns = {stat.value: points for stat, points in stats.items()} | {"side": Side.NEITHER.value}
    vars(row).update(columns)
    _save(room_type.table, row, list(columns))
    write.log("table.stats_given", secret=True, name=row.name)


def _run_by_the_gm(table: Table, key: str) -> Character:
    row = found(table.campaign.cast.all(), key)
    if row.kind is None:
        raise Refusal("an_agent", "That is for people and bears, not for agents.")
    return row


def _save(table: Table, row: Character, columns: list[str]) -> None:
    row.save(update_fields=columns)
    # Overruling returns to the game before the roll, and would bring back the true name or the old sheet.
    table.stored.play.last_roll = None
    table.stored.play.save()
