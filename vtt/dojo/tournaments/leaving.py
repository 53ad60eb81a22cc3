"""A member goes for good. A tournament under way carries on, and counts them as a no-show."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from vtt.dojo import signals
from vtt.dojo.grounds import HALL
from vtt.dojo.models import Member
from vtt.dojo.tournaments.entering import call_off
from vtt.dojo.tournaments.models import Tournament
from vtt.rooms.notices import nudge
from vtt.rooms.writes import writing


@receiver(signals.retiring)
def leave_those_not_begun(member: Member, **kwargs: Any) -> None:
    waiting = Tournament.objects.filter(status=Tournament.Status.OPEN)
    theirs = waiting.filter(Q(organiser=member) | Q(entrants__member=member))
    for key in sorted(set(theirs.values_list("room__key", flat=True))):
        with writing(key) as write:
            tournament = waiting.filter(room=write.room).first()
            if tournament is None:
                continue
            for entry in tournament.entrants.filter(member=member):
                write.log("tournament.withdrew", name=str(entry))
                entry.delete()
            if tournament.organiser_id == member.pk:
                call_off(tournament, write, member.name)
            nudge(HALL)
