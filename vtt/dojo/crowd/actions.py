"""What spectators do, wherever they watch: chat, cheer and call the winner. None of it holds up a die."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules.dojo.duel import Side
from rules.refusal import Refusal
from vtt.dojo.crowd.models import Applause, Call, Pundit, Remark
from vtt.dojo.crowd.moderation import SLOW_MODES, check_not_muted, check_rate, check_slow_mode, latest_times
from vtt.dojo.crowd.stands import LIFE, SHOWN, fighters_in, notify_spectators
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.room_types import EVERYONE, DojoRoom, person_id_of
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.view_models import before_first_die
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.chat import SayForm, check_all_public
from vtt.rooms.models import Room
from vtt.rooms.realtime.ephemeral import Data, Relay, ephemeral
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.writes import Write, writing

LINES_BETWEEN_PRUNINGS = 20
CHEER_BATCH_SECONDS = 0.5


class CallForm(forms.Form):
    duel = forms.CharField(label=_("Duel"))
    side = forms.TypedChoiceField(
        label=_("Fighter"), choices=[(it.value, it.value) for it in Side], coerce=int
    )


def remark(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    check_not_muted(room_type, write.by)
    check_all_public(fields["text"])
    allowed = room_type.access.house.lines_at_once or settings.RATES["CROWD_LINES"]
    spoke_at = latest_times(Remark.objects.filter(author=write.by.id), allowed)
    check_slow_mode(room_type, write.by, spoke_at)
    check_rate(spoke_at, allowed)
    made = Remark.objects.create(
        room=room_type.room, bout=room_type.bout, author=write.by.id, name=write.by.name, text=fields["text"]
    )
    if made.pk % LINES_BETWEEN_PRUNINGS == 0:
        _prune(room_type.room)
    notify_spectators(room_type)
    if (venue := room_type.bout and room_type.bout.venue) and venue != room_type.room:
        notify_room_changed(venue.key, debounced=True)


def _prune(room: Room) -> None:
    now = timezone.now()
    here = Remark.objects.filter(room=room)
    # A line that has scrolled away stays for as long as slow mode might need its time.
    here.filter(at__lt=now - timedelta(seconds=max(SLOW_MODES))).exclude(
        pk__in=here.order_by("-pk").values("pk")[:SHOWN]
    ).delete()
    Remark.objects.filter(at__lt=now - LIFE).delete()


def call_winner(room_type: DojoRoom, write: Write, fields: Fields) -> None:
    """A late call is turned away without the duel's lock. Only one that is in time takes it."""
    bout = room_type.bout
    if bout is None or bout.room.key != fields["duel"]:
        raise Refusal("moved_on", "That duel is no longer the one showing.")
    if write.by.id in fighters_in(bout):
        raise Forbidden("own_duel", "You can't call your own duel.")
    _check_open(bout)
    with writing(bout.room.key):
        _check_open(Bout.objects.get(pk=bout.pk))
        pundit, _made = Pundit.objects.update_or_create(
            person_id=person_id_of(write.by.id), defaults={"name": write.by.name}
        )
        Call.objects.update_or_create(bout=bout, pundit=pundit, defaults={"side": fields["side"]})


def _check_open(bout: Bout) -> None:
    if not before_first_die(bout.duel):
        raise Refusal("calls_closed", "Calls close at the first die, so yours came too late.")


def cheer(room_type: DojoRoom, batch: list[tuple[Viewer, Data]]) -> list[Relay]:
    """Cheers come down the socket in batches, and only their totals are kept."""
    bout = room_type.bout
    if bout is None or bout.duel.over:
        return []
    fighters = fighters_in(bout)
    sides = [
        data.get("side")
        for viewer, data in batch
        if viewer.id not in fighters and data.get("duel") == bout.room.key
    ]
    for side in Side:
        if count := sides.count(side):
            total, _made = Applause.objects.get_or_create(bout=bout, side=side)
            Applause.objects.filter(pk=total.pk).update(cheers=F("cheers") + count)
    if sides:
        notify_spectators(room_type)
    return []


# At a duel's own page its fighters are the players. Elsewhere, everyone who has bowed in is.
for room_class, audiences in ((Mat, (Audience.SPECTATORS,)), (Tv, EVERYONE), (Arena, EVERYONE)):
    action(room_class, "remark", audiences, SayForm, lock_free=True)(remark)
    action(room_class, "call-winner", audiences, CallForm, lock_free=True)(call_winner)
    ephemeral(room_class, "cheer", CHEER_BATCH_SECONDS)(cheer)
