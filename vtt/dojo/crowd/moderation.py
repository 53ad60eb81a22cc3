"""Mutes, bans, slow mode and removing lines. An instructor or an organiser moderates only their own room."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules.refusal import Refusal
from vtt.core.rate_limits import TooFast
from vtt.dojo import removal
from vtt.dojo.crowd.models import Remark, Sanction, SlowMode
from vtt.dojo.crowd.stands import SHOWN, notify_spectators, remarks_heard
from vtt.dojo.models import LINES, Member
from vtt.dojo.room_types import EVERYONE, WHOLE_DOJO, DojoRoom, person_id_of
from vtt.rooms import chat
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.models import Entry
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.redaction import REMOVED
from vtt.rooms.viewers import Viewer, viewer_id
from vtt.rooms.writes import Write, writing

SLOW_MODES = (0, 5, 15, 60)
SAID = "chat.said"
RATE_WINDOW = timedelta(seconds=5)


class LineForm(forms.Form):
    line = forms.CharField(label=_("Line"))


class PersonForm(forms.Form):
    who = forms.RegexField(r"\Aperson-[0-9]{1,15}\Z", label=_("Person"))


class LiftForm(forms.Form):
    sanction = forms.CharField(label=_("Mute or ban"))


class SlowModeForm(forms.Form):
    seconds = forms.TypedChoiceField(
        label=_("Slow mode"), choices=[(it, it) for it in SLOW_MODES], coerce=int
    )


@dataclass(frozen=True)
class Spoken:
    """A line from the log, from the stands or from the mat."""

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
    return _fighters_lines(room_type) + sorted(logged + remarked, key=lambda line: line.at, reverse=True)


def _fighters_lines(room_type: DojoRoom) -> list[Spoken]:
    if (bout := room_type.bout) is None:
        return []
    return [
        Spoken(f"{field}:{member.key}", viewer_id(member.person_id), member.name, text, bout.began)
        for member in bout.members
        for field in LINES
        if (text := getattr(member, field))
    ]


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
    if fields["line"] in {line.key for line in _fighters_lines(room_type)}:
        field, _colon, key = fields["line"].partition(":")
        Member.objects.filter(key=key).update(**{field: ""})
        notify_room_changed(WHOLE_DOJO)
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
    lifted, _kinds = liftable_sanctions(room_type, write.by).filter(key=fields["sanction"]).delete()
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
        raise Forbidden("not_steward", "Only the host, or whoever runs this duel or tournament, can do that.")


def _name_to_sanction(room_type: DojoRoom, who: str) -> str:
    if who in room_type.hosts:
        raise Forbidden("host_stays", "The host can't be muted or banned.")
    if member := Member.objects.filter(person=person_id_of(who)).first():
        return member.name
    raise Refusal("nobody", "There is no such person in the dojo.")


def latest_times(lines: QuerySet[Remark] | QuerySet[Entry], count: int) -> list[datetime]:
    """Lines dated in the future were said before the system clock was set back, and count against nobody."""
    return list(lines.filter(at__lte=timezone.now()).order_by("-at").values_list("at", flat=True)[:count])


def check_not_muted(room_type: DojoRoom, viewer: Viewer) -> None:
    if viewer.id in room_type.access.muted:
        raise Forbidden("muted", "You have been muted here. You can still watch.")


def check_slow_mode(room_type: DojoRoom, viewer: Viewer, spoke_at: Sequence[datetime]) -> None:
    if not spoke_at:
        return
    left = room_type.slow_seconds - (timezone.now() - max(spoke_at)).total_seconds()
    if left > 0 and not room_type.may_moderate(viewer):
        raise Refusal("slow_mode", "Slow mode is on. You can write again in %(left)s s.", left=ceil(left))


def check_rate(spoke_at: Sequence[datetime], allowed: int) -> None:
    since = timezone.now() - RATE_WINDOW
    lately = [at for at in spoke_at if at > since]
    if len(lately) >= allowed:
        raise TooFast(
            "too_chatty",
            "The limit is %(lines)s lines in 5 seconds. Send it again in a moment.",
            lines=allowed,
            wait=(min(lately) - since).total_seconds(),
        )
