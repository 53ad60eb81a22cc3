"""Keeping order. The host is a steward everywhere, and an instructor at their own duel."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from rules.refusal import Refusal
from vtt.dojo.crowd import bans
from vtt.dojo.crowd.forms import LiftForm, LineForm, PersonForm, SlowModeForm
from vtt.dojo.crowd.manners import check_not_muted, check_slow_mode, is_steward
from vtt.dojo.crowd.models import Remark, Sanction, SlowMode
from vtt.dojo.crowd.ringside import bout_of, tell_the_crowd
from vtt.dojo.crowd.stands import SHOWN, remarks_heard
from vtt.dojo.crowd.tv import TV
from vtt.dojo.grounds import EVERYONE, DojoStage, person_id_of
from vtt.dojo.models import Member
from vtt.rooms import chat
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.blanking import REMOVED
from vtt.rooms.models import Entry, Room
from vtt.rooms.notices import nudge
from vtt.rooms.viewers import Viewer
from vtt.rooms.writes import Write, writing

SAID = "chat.said"
REACH = 1000  # how far back in a log a steward can go


@dataclass(frozen=True)
class Spoken:
    """A line from the log or from the stands."""

    key: str
    author: str
    name: str
    text: str
    at: datetime


def recent_entries(room: Room, *codes: str) -> QuerySet[Entry]:
    return room.entries.filter(number__gt=room.all_entries - REACH, code__in=codes).order_by("-number")


def lately_spoken(stage: DojoStage) -> list[Spoken]:
    logged = [
        Spoken(f"log-{entry.number}", entry.author, entry.args["name"], entry.args["text"], entry.at)
        for entry in recent_entries(stage.room, SAID)[:SHOWN]
    ]
    remarked = [Spoken(it.key, it.author, it.name, it.text, it.at) for it in remarks_heard(stage)[:SHOWN]]
    return sorted(logged + remarked, key=lambda line: line.at, reverse=True)


def sanctions_in_reach(stage: DojoStage, steward: Viewer) -> QuerySet[Sanction]:
    """Those that this steward can lift from here."""
    here = Sanction.objects.filter(room=stage.room)
    return here | Sanction.objects.filter(room=None) if steward.id in stage.hosts else here


@action(DojoStage, "say", EVERYONE, chat.SayForm)  # type: ignore[type-abstract]
def say(stage: DojoStage, write: Write, fields: Fields) -> None:
    """Takes the place of every room's own `say`."""
    check_not_muted(stage, write.by)
    own = recent_entries(stage.room, SAID, REMOVED).filter(author=write.by.id)
    check_slow_mode(stage, write.by, own.values_list("at", flat=True).first())
    chat.say(stage, write, fields)


@action(DojoStage, "remove-line", EVERYONE, LineForm, aside=True)  # type: ignore[type-abstract]
def remove_line(stage: DojoStage, write: Write, fields: Fields) -> None:
    _check_steward(stage, write.by)
    if remark := remarks_heard(stage).filter(key=fields["line"]).first():
        Remark.objects.filter(pk=remark.pk).update(text="")
        nudge(TV)
        if remark.bout:
            nudge(remark.bout.room.key)
        return
    logged = {
        f"log-{number}": pk for pk, number in recent_entries(stage.room, SAID).values_list("pk", "number")
    }
    if fields["line"] not in logged:
        raise Refusal("line_gone", "That line is no longer here.")
    with writing(stage.room.key):
        Entry.objects.filter(pk=logged[fields["line"]]).update(code=REMOVED, args={})


@action(DojoStage, "mute", EVERYONE, PersonForm, aside=True)  # type: ignore[type-abstract]
def mute(stage: DojoStage, write: Write, fields: Fields) -> None:
    _check_steward(stage, write.by)
    name = _culprit(stage, fields["who"])
    room = None if write.by.id in stage.hosts else stage.room
    Sanction.objects.get_or_create(
        person_id=person_id_of(fields["who"]), kind=Sanction.Kind.MUTE, room=room, defaults={"name": name}
    )
    bans.look_at_everyone_again()


@action(DojoStage, "ban", EVERYONE, PersonForm, aside=True)  # type: ignore[type-abstract]
def ban(stage: DojoStage, write: Write, fields: Fields) -> None:
    if write.by.id not in stage.hosts:
        raise Forbidden("not_host", "Only the host can do that.")
    bans.ban(person_id_of(fields["who"]), _culprit(stage, fields["who"]))


@action(DojoStage, "lift-sanction", EVERYONE, LiftForm, aside=True)  # type: ignore[type-abstract]
def lift(stage: DojoStage, write: Write, fields: Fields) -> None:
    _check_steward(stage, write.by)
    lifted, _ = sanctions_in_reach(stage, write.by).filter(key=fields["sanction"]).delete()
    if not lifted:
        raise Refusal("sanction_gone", "That has been lifted already, or isn't yours to lift.")
    bans.look_at_everyone_again()


@action(DojoStage, "slow-mode", EVERYONE, SlowModeForm, aside=True)  # type: ignore[type-abstract]
def slow_mode(stage: DojoStage, write: Write, fields: Fields) -> None:
    _check_steward(stage, write.by)
    SlowMode.objects.update_or_create(room=stage.room, defaults={"seconds": fields["seconds"]})
    if bout := bout_of(stage):
        tell_the_crowd(bout)


def _check_steward(stage: DojoStage, viewer: Viewer) -> None:
    if not is_steward(stage, viewer):
        raise Forbidden("not_steward", "Only the host, or a duel's instructor at that duel, can do that.")


def _culprit(stage: DojoStage, who: str) -> str:
    if who in stage.hosts:
        raise Forbidden("host_stays", "The host can't be muted or banned.")
    if member := Member.objects.filter(person=person_id_of(who)).first():
        return member.name
    raise Refusal("nobody", "There is no such person in the dojo.")
