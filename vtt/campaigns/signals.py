"""Receivers, chiefly for what becomes of a campaign when a GM's account is removed."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.wording.lines import tells_plainly
from vtt.accounts.models import ACTIVE_STAFF, Person, access_revoked
from vtt.accounts.removal import Consequence, pre_remove, removal_preview
from vtt.campaigns import bin
from vtt.campaigns.access import ask_for_review
from vtt.campaigns.models import Campaign
from vtt.rooms.models import Entry, Room
from vtt.rooms.viewers import viewer_id
from vtt.rooms.writes import Write, writing

tells_plainly(
    "table.inherited", gettext_noop("The GM has left. %(name)s, the host, now runs this table."), "ruling"
)


@receiver(access_revoked)
def _links_may_have_leaked(person: Person, **kwargs: Any) -> None:
    ask_for_review(Campaign.objects.filter(gms=person))


@receiver(removal_preview)
def _preview_removal(person: Person, **kwargs: Any) -> list[Consequence]:
    return [_consequence(campaign, person) for campaign in Campaign.objects.filter(gms=person)]


def _consequence(campaign: Campaign, gm: Person) -> Consequence:
    name = {"name": campaign}
    if _has_another_gm(campaign, gm):
        return Consequence(_("“%(name)s”, with its other GMs.") % name, is_loss=False)
    if _matters_to_others(campaign, gm):
        text = _("“%(name)s”, for its players. The host becomes its GM, and can read its secrets.")
        return Consequence(text % name, is_loss=False)
    return Consequence(_("“%(name)s”, which has no players. The host's bin keeps it for 30 days.") % name)


@receiver(pre_remove)
def _remove_gm(person: Person, **kwargs: Any) -> None:
    for campaign in Campaign.with_binned.filter(gms=person).select_related("room").order_by("pk"):
        with suppress(Room.DoesNotExist), writing(campaign.room.key) as write:
            if write.room.kind != bin.BINNED and not _has_another_gm(campaign, person):
                _pass_to_host_or_bin(campaign, person, write)
            campaign.gms.remove(person)
            ask_for_review([campaign])


@transaction.atomic
def suspend(person: Person) -> None:
    """Put an account in the bin. Only what can be undone happens now; `pre_remove` is sent at the purge."""
    inherited = []
    for campaign in Campaign.objects.filter(gms=person).select_related("room").order_by("pk"):
        with writing(campaign.room.key) as write:
            if _matters_to_others(campaign, person) and not _has_another_gm(campaign, person):
                _pass_to_host_or_bin(campaign, person, write)
                inherited.append(campaign.pk)
    bin.put_in_account(person, person.username or _name_in_the_log(person), inherited)


def _name_in_the_log(guest: Person) -> str:
    named = Entry.objects.filter(author=viewer_id(guest.pk), code="hall.bowed_in").order_by("pk").last()
    return str(named.args["name"] if named else guest)


def _pass_to_host_or_bin(campaign: Campaign, gm: Person, write: Write) -> None:
    if not _matters_to_others(campaign, gm):
        bin.put_in(campaign)
    elif host := Person.objects.filter(is_host=True).first():
        campaign.gms.add(host)
        write.log("table.inherited", name=str(host))


def _has_another_gm(campaign: Campaign, gm: Person) -> bool:
    return campaign.gms.filter(ACTIVE_STAFF).exclude(pk=gm.pk).exists()


def _matters_to_others(campaign: Campaign, gm: Person) -> bool:
    """Whether it has players, or another GM, even one who is switched off."""
    return campaign.seats.exists() or campaign.gms.exclude(pk=gm.pk).exists()
