"""Where a deleted campaign waits, whole, until it is brought back or purged.

Two things hide it. `Campaign.objects` and `Seat.objects` leave it out, so no page, list or link finds it;
and its room changes kind, to one whose stage lets nobody in and whose only deadline is the purge.
"""

from django.db import transaction
from django.utils import timezone

from vtt.accounts.visitors import Visitor
from vtt.campaigns import pictures
from vtt.campaigns.access import access_changed
from vtt.campaigns.models import Campaign
from vtt.campaigns.models.campaign import BIN_KEEPS, TABLE
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline
from vtt.rooms.stages import Panels, Stage, stage
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import Write, writing

BINNED = "binned"
PURGE = "purge"


@stage(BINNED)
class Binned(Stage):
    def viewer(self, visitor: Visitor) -> None:
        return None

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return {}

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return {}


def put_in(campaign: Campaign) -> None:
    with writing(campaign.room.key) as write:
        if Campaign.objects.filter(pk=campaign.pk).update(binned=timezone.now()):
            _refit(write, BINNED)
            write.schedule(PURGE, BIN_KEEPS.total_seconds())
            access_changed.send(Campaign, campaign=campaign)


def bring_back(campaign: Campaign) -> None:
    with writing(campaign.room.key) as write:
        Campaign.with_binned.filter(pk=campaign.pk).update(binned=None)
        _refit(write, TABLE)
        write.cancel(PURGE)


def purge(campaign: Campaign) -> bool:
    """Delete it for good, unless somebody has just brought it back."""
    with writing(campaign.room.key) as write:
        if write.room.kind != BINNED:
            return False
        names = pictures.used_by(campaign)
        write.room.delete()
        transaction.on_commit(lambda: pictures.delete_unused(names), robust=True)
        return True


@deadline(Binned, PURGE)
def time_is_up(binned: Binned, write: Write, due: Deadline) -> None:
    purge(Campaign.with_binned.get(room=write.room))


def _refit(write: Write, kind: str) -> None:
    write.room.kind = kind
    write.room.save(update_fields=["kind"])
