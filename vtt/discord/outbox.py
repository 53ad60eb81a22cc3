"""A background task that polls for new rolls and posts them, so that no action waits for Discord.

A webhook's row is its cursor and its lock, so any number of processes may do this.
The cursor moves only once Discord has answered. If the answer is lost, the message is sent again.
"""

import asyncio
import logging
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from vtt.core import threads
from vtt.discord.client import Answer, send
from vtt.discord.messages import next_message
from vtt.discord.models import Trouble, Webhook
from vtt.rooms.realtime.notifications import CHANGED
from vtt.rooms.realtime.pubsub import JOINED, Message, create_background_task, subscribe

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0  # rolls made within one share a message
HOLD = timedelta(minutes=2)  # far longer than a request can take; a killed process's hold runs out
FIRST_BACK_OFF_SECONDS = 5
LONGEST_BACK_OFF_SECONDS = 300

_task: asyncio.Task[None] | None = None


@subscribe(JOINED)
@subscribe(CHANGED)  # a process that starts while Redis is down joins nothing
def _start(message: Message) -> None:
    global _task
    if settings.CLOCK_RUNS and (_task is None or _task.done()):
        _task = create_background_task(_poll())


async def _poll() -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        try:
            await threads.BACKGROUND.run(post_due)
        except Exception:
            logger.exception("The Discord worker failed, and will try again")


def post_due() -> None:
    """At most one message for each webhook."""
    behind = Q(test_due=True) | Q(read_up_to__lt=F("campaign__room__open_entries"))
    due = _free().filter(behind, campaign__binned=None)
    for pk in list(due.order_by("pk").values_list("pk", flat=True)):
        try:
            _claim_and_post(pk)
        except Exception:
            logger.exception("Rolls could not be posted to Discord, and will be tried again")


def _free() -> QuerySet[Webhook]:
    now = timezone.now()
    unheld = Q(held_until__lte=now) | Q(held_until__gt=now + 2 * HOLD)  # or the clock has been set back
    return Webhook.objects.exclude(address="").filter(unheld, not_before__lte=now)


def _claim_and_post(pk: int) -> None:
    until = timezone.now() + HOLD
    # With no join in it, PostgreSQL checks the condition again after waiting for a rival's update.
    if not _free().filter(pk=pk).update(held_until=until):
        return
    held = Webhook.objects.filter(pk=pk, held_until=until)  # empty, once the GM removes or replaces it
    if webhook := held.select_related("campaign__room", "set_by").first():
        changes = _post(webhook)
        held.update(held_until=timezone.now(), **changes)


def _post(webhook: Webhook) -> dict[str, object]:
    """Returns the changes to its row."""
    if not _owner_is_still_gm(webhook):
        return {"address": "", "trouble": Trouble.ORPHANED}
    with translation.override(webhook.language):
        content, up_to = next_message(webhook)
    if not content:
        return {"read_up_to": up_to}
    answer = send(webhook.address, content)
    _pause(webhook, answer)
    return _outcome(webhook, up_to, answer)


def _owner_is_still_gm(webhook: Webhook) -> bool:
    """Without this check, a GM who was removed could go on reading the table in their own channel."""
    gm = webhook.set_by
    return gm.is_active and (gm.is_host or (gm.is_gm and webhook.campaign.gms.contains(gm)))


def _pause(webhook: Webhook, answer: Answer) -> None:
    """Campaigns that share a webhook share its limit."""
    seconds = answer.wait
    if answer.trouble and not (answer.trouble is Trouble.LIMITED and answer.wait):
        back_off = min(FIRST_BACK_OFF_SECONDS * 2 ** min(webhook.failures, 10), LONGEST_BACK_OFF_SECONDS)
        seconds = max(seconds, back_off)
    if seconds:
        until = timezone.now() + timedelta(seconds=seconds)
        sharing = Q() if answer.all_wait else Q(address__startswith=webhook.address.partition("?")[0])
        Webhook.objects.filter(sharing, not_before__lt=until).update(not_before=until)


def _outcome(webhook: Webhook, up_to: int, answer: Answer) -> dict[str, object]:
    advanced: dict[str, object] = {"read_up_to": up_to, "failures": 0}
    if webhook.test_due:  # otherwise, one that was asked for meanwhile stays due
        advanced["test_due"] = False
    match answer.trouble:
        case None:
            return advanced | {"trouble": "", "last_posted": timezone.now()}
        case Trouble.REJECTED:  # it would be rejected again, and hold up the rest
            return advanced | {"trouble": answer.trouble}
        case Trouble.GONE | Trouble.FORBIDDEN | Trouble.FOREIGN:
            return {"address": "", "trouble": answer.trouble}
        case _:
            return {"failures": webhook.failures + 1, "trouble": answer.trouble}
