"""What becomes of a campaign when one of its GMs removes their account."""

from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.wording.lines import tells_plainly
from vtt.accounts.models import Person
from vtt.accounts.removal import Consequence, leaving, weighing
from vtt.campaigns import bin
from vtt.campaigns.access import access_changed
from vtt.campaigns.models import Campaign
from vtt.rooms.models import Room
from vtt.rooms.writes import Write, writing

tells_plainly(
    "table.inherited", gettext_noop("The GM has left. %(name)s, the host, now runs this table."), "ruling"
)


@receiver(weighing)
def _warn(person: Person, **kwargs: Any) -> list[Consequence]:
    return [_fate(campaign, person) for campaign in Campaign.objects.filter(gms=person)]


def _fate(campaign: Campaign, gm: Person) -> Consequence:
    name = {"name": campaign}
    if _has_another_gm(campaign, gm):
        return Consequence(_("“%(name)s”, with its other GMs.") % name, is_loss=False)
    if _matters_to_others(campaign, gm):
        text = _("“%(name)s”, for its players. The host becomes its GM, and can read its secrets.")
        return Consequence(text % name, is_loss=False)
    return Consequence(_("“%(name)s”, which has no players. The host's bin keeps it for 30 days.") % name)


@receiver(leaving)
def _hand_on(person: Person, **kwargs: Any) -> None:
    for campaign in Campaign.with_binned.filter(gms=person).select_related("room").order_by("pk"):
        with suppress(Room.DoesNotExist), writing(campaign.room.key) as write:
            if write.room.kind != bin.BINNED and not _has_another_gm(campaign, person):
                _orphan(campaign, person, write)
            campaign.gms.remove(person)
            access_changed.send(Campaign, campaign=campaign)


def _orphan(campaign: Campaign, gm: Person, write: Write) -> None:
    if not _matters_to_others(campaign, gm):
        bin.put_in(campaign)
    elif host := Person.objects.filter(is_host=True).first():
        campaign.gms.add(host)
        write.log("table.inherited", name=str(host))


def _has_another_gm(campaign: Campaign, gm: Person) -> bool:
    return campaign.gms.exclude(pk=gm.pk).filter(Q(is_gm=True) | Q(is_host=True), is_active=True).exists()


def _matters_to_others(campaign: Campaign, gm: Person) -> bool:
    """To its players, or to a GM who is switched off for now."""
    return campaign.seats.exists() or campaign.gms.exclude(pk=gm.pk).exists()
