"""The spectators' chat: a short stream beside the duel, which takes no room's lock and is in no log."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from vtt.dojo.crowd.chat_limits import check_not_muted, check_rate, check_slow_mode, latest_times
from vtt.dojo.crowd.forms import SLOW_MODES
from vtt.dojo.crowd.models import House, Remark
from vtt.dojo.crowd.ringside import AT_THE_MAT, ON_TV, Ringside, bout_of, tell_the_crowd
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.mat import Mat
from vtt.dojo.room_types import DojoRoom
from vtt.rooms.actions import Fields, action
from vtt.rooms.chat import SayForm, check_all_public
from vtt.rooms.models import Room
from vtt.rooms.writes import Write

SHOWN = 60
LIFE = timedelta(days=1)
LINES_BETWEEN_PRUNINGS = 20


def remarks_heard(room_type: DojoRoom) -> QuerySet[Remark]:
    """Newest first."""
    here, bout = Q(room=room_type.room), bout_of(room_type)
    remarks = Remark.objects.filter(here | Q(bout=bout) if bout else here)
    return remarks.filter(at__gt=timezone.now() - LIFE).exclude(text="").order_by("-pk")


def remark(room_type: Ringside, write: Write, fields: Fields) -> None:
    check_not_muted(room_type, write.by)
    check_all_public(fields["text"])
    allowed = House.of(room_type).lines_at_once or settings.RATES["CROWD_LINES"]
    spoke_at = latest_times(Remark.objects.filter(author=write.by.id), allowed)
    check_slow_mode(room_type, write.by, spoke_at)
    check_rate(spoke_at, allowed)
    made = Remark.objects.create(
        room=room_type.room, bout=room_type.bout, author=write.by.id, name=write.by.name, text=fields["text"]
    )
    if made.pk % LINES_BETWEEN_PRUNINGS == 0:
        _prune(room_type.room)
    if room_type.bout:
        tell_the_crowd(room_type.bout)


def _prune(room: Room) -> None:
    now = timezone.now()
    here = Remark.objects.filter(room=room)
    # A line that has scrolled away stays for as long as slow mode might need its time.
    here.filter(at__lt=now - timedelta(seconds=max(SLOW_MODES))).exclude(
        pk__in=here.order_by("-pk").values("pk")[:SHOWN]
    ).delete()
    Remark.objects.filter(at__lt=now - LIFE).delete()


action(Mat, "remark", AT_THE_MAT, SayForm, lock_free=True)(remark)
action(Tv, "remark", ON_TV, SayForm, lock_free=True)(remark)
