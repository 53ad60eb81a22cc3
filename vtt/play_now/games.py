"""Starting a stranger's game, and the ways in which it stops being one."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from rules.bears.actions import Enter
from rules.wording.lines import tells_plainly
from vtt.accounts.models import Person
from vtt.campaigns import bin
from vtt.campaigns.adventures import copy_adventure
from vtt.campaigns.models import Seat
from vtt.play_now.models import StrangersGame, Switch
from vtt.rooms.models import Deadline, Room
from vtt.rooms.writes import Write, writing
from vtt.table.actions.seats import give_up
from vtt.table.auto_gm.turns import let_the_referee_run
from vtt.table.table import Table

EXPIRY = "expiry"  # a deadline, which is set afresh whenever a person acts
KEPT_IDLE = timedelta(days=14)

tells_plainly("table.adopted", gettext_noop("%(name)s adopts this campaign, and is now its GM."), "ruling")


class FullHouse(Exception):
    pass


class HasAGame(Exception):
    pass


def is_full() -> bool:
    return StrangersGame.objects.count() >= settings.STRANGERS_GAMES


def started_by(browser: str) -> StrangersGame | None:
    return StrangersGame.objects.select_related("campaign__room").filter(browser=browser).first()


@transaction.atomic
def start(slug: str, agent: int, name: str, token: str, browser: str, replaces: str) -> Seat:
    """`replaces` is the key of the room that this browser has agreed to leave. `token` is the new seat's."""
    Switch.objects.select_for_update().get_or_create(pk=1)  # so that games are counted one at a time
    if seat := Seat.objects.filter(token=token).first():
        return seat
    if former := started_by(browser):
        _leave(former, replaces)
    if is_full():
        raise FullHouse
    campaign = copy_adventure(slug, None, with_maps=False)
    with writing(campaign.room.key) as write:
        seat = campaign.seats.create(name=name, token=token)
        StrangersGame.objects.create(campaign=campaign, browser=browser, starter=seat.key)
        row = campaign.cast.filter(kind=None)[agent]
        row.seat = seat
        row.save(update_fields=["seat"])
        Table(write.room).play(write, Enter(row.as_rules()))
        let_the_referee_run(write, first_scene=True)
        write.schedule(EXPIRY, KEPT_IDLE.total_seconds())
    return seat


def _leave(game: StrangersGame, agreed_to: str) -> None:
    """Friends keep the game. With none, it ends."""
    key = game.campaign.room.key
    with suppress(Room.DoesNotExist), writing(key) as write:
        if not StrangersGame.objects.filter(pk=game.pk).update(browser=""):
            return  # it has just been adopted
        seat = game.campaign.seats.filter(key=game.starter).first()
        if seat and agreed_to != key:
            raise HasAGame
        if not game.has_friends:
            bin.delete_for_good(game.campaign)
        elif seat:
            give_up(Table(write.room), write, seat)


def adopt(table: Table, write: Write, seat: Seat, gm: Person) -> None:
    """A GM has no seat, so their agent becomes a companion, and their notes the campaign's."""
    campaign = table.campaign
    StrangersGame.objects.filter(campaign=campaign).delete()
    write.cancel(EXPIRY)
    campaign.gms.add(gm)
    campaign.notes = seat.notes
    campaign.save(update_fields=["notes"])
    give_up(table, write, seat)
    write.log("table.adopted", name=str(gm))


def idle_for(time: timedelta) -> QuerySet[Deadline]:
    return Deadline.objects.filter(name=EXPIRY, due__lte=timezone.now() + KEPT_IDLE - time)
