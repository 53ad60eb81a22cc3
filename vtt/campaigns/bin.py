"""Whatever is deleted waits here, whole, until it is brought back or purged.

A part of a campaign is really deleted, and its `BinItem` holds the rows as JSON. A whole campaign or an
account is too widely linked for that, so its rows stay and are flagged as `binned`. The default
managers leave the campaign out and its room lets nobody in, and the account is switched off.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext_noop

from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.accounts import removal
from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor
from vtt.campaigns import deleted_rows, pictures
from vtt.campaigns.models import BinItem, Campaign
from vtt.campaigns.models.bin import ACCOUNT, BIN_KEEPS, CAMPAIGN, SEAT
from vtt.campaigns.models.campaign import TABLE
from vtt.campaigns.stored_game import editing
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, Room
from vtt.rooms.room_types import Panels, RoomType, register
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import Write, writing

BINNED = "binned"
PURGE = "purge"
RETRY_SECONDS = 60 * 60

tells_plainly("table.seat_restored", gettext_noop("%(name)s has a seat at the table again."), "ruling")


@register(BINNED)
class Binned(RoomType):
    """The room of something in the bin. It admits nobody, and only holds the deadline for the purge."""

    def viewer(self, visitor: Visitor) -> None:
        return None

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return {}

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return {}


def put_in(campaign: Campaign) -> None:
    with writing(campaign.room.key) as write:
        if Campaign.objects.filter(pk=campaign.pk).update(binned=timezone.now()):
            _set_room_kind(write, BINNED)
            _add(campaign, write.room, campaign=campaign)


def put_in_part(part: Model, campaign: Campaign, name: str = "") -> None:
    """Call it with the campaign's room locked."""
    concrete: Any = part._meta.concrete_model
    if row := concrete._base_manager.filter(pk=part.pk).first():
        contents = deleted_rows.collect(row)
        used = deleted_rows.pictures_in(contents)
        _add(part, name=name or str(part), campaign=campaign, contents=contents, pictures=used)
        row.delete()


def put_in_account(person: Person, name: str, inherited: list[int]) -> None:
    """`inherited` are the campaigns that the host runs in their place."""
    _add(person, name=name, contents={"was_active": person.is_active, "inherited": inherited})
    person.binned, person.is_active = True, False
    person.save(update_fields=["binned", "is_active"])


def _add(row: Model, room: Room | None = None, **columns: Any) -> None:
    with writing((room or Room.objects.create(kind=BINNED)).key) as write:
        columns = {"name": str(row)} | columns
        BinItem.objects.create(room=write.room, model=row._meta.label_lower, row_id=row.pk, **columns)
        write.schedule(PURGE, BIN_KEEPS.total_seconds())


def bring_back(item: BinItem) -> None:
    with _locked(item) as (item, write):
        if item.model == CAMPAIGN:
            Campaign.with_binned.filter(pk=item.row_id).update(binned=None)
            _set_room_kind(write, TABLE)
            write.cancel(PURGE)
            item.delete()
            return
        if item.campaign:
            _bring_back_part(item, item.campaign)
        else:
            _bring_back_account(item)
        write.room.delete()


def _bring_back_part(item: BinItem, campaign: Campaign) -> None:
    with editing(campaign) as write:
        deleted_rows.Restorer(item, bring_back, partial(put_in_part, campaign=campaign)).restore()
        if item.model == SEAT:
            write.log("table.seat_restored", name=item.name)
        kinds = [name.casefold() for name in campaign.kinds.values_list("name", flat=True)]
        if item.model == "campaigns.kind" and kinds.count(item.name.casefold()) > 1:
            raise Refusal(
                "name_taken", "Another kind is called “%(name)s” now. Rename that one first.", name=item.name
            )


def _bring_back_account(item: BinItem) -> None:
    person = Person.objects.get(pk=item.row_id)
    person.binned, person.is_active = False, item.contents["was_active"]
    person.save(update_fields=["binned", "is_active"])
    for campaign in Campaign.with_binned.filter(pk__in=item.contents["inherited"], gms=person).order_by("pk"):
        with writing(campaign.room.key):
            campaign.gms.remove(*Person.objects.filter(is_host=True))


def purge(item: BinItem) -> None:
    """Delete it for good."""
    with _locked(item) as (item, write):
        _purge(item, write)


def delete_for_good(campaign: Campaign) -> None:
    """With no stay in the bin."""
    with writing(campaign.room.key):
        put_in(campaign)
        purge(BinItem.objects.get(room=campaign.room))


@deadline(Binned, PURGE)
def purge_when_due(binned: Binned, write: Write, due: Deadline) -> None:
    _purge(write.room.bin_item, write)


def _purge(item: BinItem, write: Write) -> None:
    if item.model == ACCOUNT:
        # Removal locks many rooms in turn, so it waits until this one is free. A failure is retried.
        BinItem.objects.filter(pk=item.pk).update(purging=True)
        write.schedule(PURGE, RETRY_SECONDS)
        transaction.on_commit(partial(_remove_account, item))
        return
    items = [item]
    names = set()
    if item.campaign and item.model == CAMPAIGN:
        items, names = list(item.campaign.bin_items.all()), pictures.used_by(item.campaign)
    names.update(name for one in items for name in one.pictures.split())
    Room.objects.filter(pk__in=[one.room_id for one in items]).delete()
    transaction.on_commit(lambda: pictures.delete_unused(names), robust=True)


def _remove_account(item: BinItem) -> None:
    for person in Person.objects.filter(pk=item.row_id):
        removal.remove(person)
    Room.objects.filter(pk=item.room_id).delete()


@contextmanager
def _locked(item: BinItem) -> Iterator[tuple[BinItem, Write]]:
    """The item as it is now. Raises `ObjectDoesNotExist` if it has just been brought back or purged."""
    table = writing(item.campaign.room.key) if item.campaign else nullcontext()
    with table, writing(item.room.key) as write:
        yield BinItem.objects.get(pk=item.pk, purging=False), write


def _set_room_kind(write: Write, kind: str) -> None:
    write.room.kind = kind
    write.room.save(update_fields=["kind"])
