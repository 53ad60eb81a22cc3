"""Removing lines, mutes, bans and slow mode. The host moderates everywhere, and an instructor at their duel."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from rules.refusal import Refusal
from vtt.dojo import removal
from vtt.dojo.crowd.chat_limits import check_not_muted, check_slow_mode, latest_times
from vtt.dojo.crowd.forms import LiftForm, LineForm, PersonForm, SlowModeForm
from vtt.dojo.crowd.models import Remark, Sanction, SlowMode
from vtt.dojo.crowd.stands import SHOWN, notify_spectators, remarks_heard
from vtt.dojo.models import Member
from vtt.dojo.room_types import EVERYONE, WHOLE_DOJO, DojoRoom, person_id_of
from vtt.rooms import chat
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.models import Entry
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.redaction import REMOVED
from vtt.rooms.viewers import Viewer
from vtt.rooms.writes import Write, writing

SAID = "chat.said"


@dataclass(frozen=True)
class Spoken:
    """A line from the log or from the stands."""

    key: str
    author: str
    name: str
    text: str
    at: datetime


def latest_lines(room_type: DojoRoom) -> list[Spoken]:
    logged = [
        Spoken(f"log-{entry.number}", entry.author, entry.args["name"], entry.args["text"], entry.at)
        for entry in room_type.recent_entries(SAID)[:SHOWN]
    ]
    remarked = [Spoken(it.key, it.author, it.name, it.text, it.at) for it in remarks_heard(room_type)[:SHOWN]]
    return sorted(logged + remarked, key=lambda line: line.at, reverse=True)


def liftable_sanctions(room_type: DojoRoom, moderator: Viewer) -> QuerySet[Sanction]:
    """Those that this moderator can lift from here."""
    here = Sanction.objects.filter(room=room_type.room)
    return here | Sanction.objects.filter(room=None) if moderator.id in room_type.hosts else here


@action(DojoRoom, "say", EVERYONE, chat.SayForm)  # type: ignore[type-abstract]
def say(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    """Takes the place of every room's own `say`."""
    check_not_muted(room_type, write.by)
    own = room_type.recent_entries(SAID, REMOVED).filter(author=write.by.id)
    check_slow_mode(room_type, write.by, latest_times(own, 1))
    chat.say(room_type, write, fields)


@action(DojoRoom, "remove-line", EVERYONE, LineForm, lock_free=True)  # type: ignore[type-abstract]
def remove_line(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    _check_moderator(room_type, write.by)
    if remark := remarks_heard(room_type).filter(key=fields["line"]).first():
        Remark.objects.filter(pk=remark.pk).update(text="")
        notify_room_changed(WHOLE_DOJO)  # it may have been made on TV, during another duel
        return
    logged = {
        f"log-{number}": pk for pk, number in room_type.recent_entries(SAID).values_list("pk", "number")
    }
    if fields["line"] not in logged:
        raise Refusal("line_gone", "That line is no longer here.")
    with writing(room_type.room.key):
        Entry.objects.filter(pk=logged[fields["line"]]).update(code=REMOVED, args={})


@action(DojoRoom, "mute", EVERYONE, PersonForm, lock_free=True)  # type: ignore[type-abstract]
def mute(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    _check_moderator(room_type, write.by)
    name = _name_to_sanction(room_type, fields["who"])
    room = None if write.by.id in room_type.hosts else room_type.room
    Sanction.objects.get_or_create(
        person_id=person_id_of(fields["who"]), kind=Sanction.Kind.MUTE, room=room, defaults={"name": name}
    )
    notify_room_changed(WHOLE_DOJO)


@action(DojoRoom, "ban", EVERYONE, PersonForm, lock_free=True)  # type: ignore[type-abstract]
def ban(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    if write.by.id not in room_type.hosts:
        raise Forbidden("not_host", "Only the host can do that.")
    removal.ban(person_id_of(fields["who"]), _name_to_sanction(room_type, fields["who"]))


@action(DojoRoom, "lift-sanction", EVERYONE, LiftForm, lock_free=True)  # type: ignore[type-abstract]
def lift(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    _check_moderator(room_type, write.by)
    lifted, _ = liftable_sanctions(room_type, write.by).filter(key=fields["sanction"]).delete()
    if not lifted:
        raise Refusal("sanction_gone", "That has been lifted already, or isn't yours to lift.")
    notify_room_changed(WHOLE_DOJO)


@action(DojoRoom, "slow-mode", EVERYONE, SlowModeForm, lock_free=True)  # type: ignore[type-abstract]
def slow_mode(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    _check_moderator(room_type, write.by)
    SlowMode.objects.update_or_create(room=room_type.room, defaults={"seconds": fields["seconds"]})
    notify_spectators(room_type)


def _check_moderator(room_type: DojoRoom, viewer: Viewer) -> None:
    if not room_type.may_moderate(viewer):
        raise Forbidden("not_steward", "Only the host, or a duel's instructor at that duel, can do that.")


def _name_to_sanction(room_type: DojoRoom, who: str) -> str:
    if who in room_type.hosts:
        raise Forbidden("host_stays", "The host can't be muted or banned.")
    if member := Member.objects.filter(person=person_id_of(who)).first():
        return member.name
    raise Refusal("nobody", "There is no such person in the dojo.")
