from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.dojo.duel import Side
from rules.dojo.record import DiceRecord, RecordedFighter, write_up
from vtt.core.responses import dead_end
from vtt.dojo.models import Bout
from vtt.dojo.show.story import ROLLS
from vtt.dojo.show.views import watchable_bout
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.reads import read_only
from vtt.rooms.viewers import Audience


@require_safe
@never_cache
def dice_record(request: HttpRequest, key: str) -> HttpResponse:
    """The only way out for a seed."""
    with read_only():
        bout = watchable_bout(request, key)
        record = _record_of(bout) if bout.duel.over else None
    if record is None:
        advice = _("A record holds the secret seed, so it is given out when the duel ends.")
        return dead_end(request, _("This duel has no dice record to give"), advice, status=404)
    return HttpResponse(
        record.model_dump_json(indent=1) + "\n",
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, f"duel-{key}-dice.json")},
    )


def _record_of(bout: Bout) -> DiceRecord:
    """From the log, as everybody saw it. Dice worked out afresh from the seed would prove nothing."""
    log = readable(bout.room, LogCursor.latest(bout.room, Audience.SPECTATORS), after=0)
    rolls = [
        (args["side"], args.get("move", code.removeprefix("dojo.")), args["die"], line)
        for code, args, line in log.filter(code__in=ROLLS).values_list("code", "args", "open_number")
        if line is not None
    ]
    fighters = (_fighter(bout, Side.CHALLENGER), _fighter(bout, Side.OPPONENT))
    return write_up(
        bout.room.key, bout.duel, fighters, commitment=bout.commitment, seed=bout.seed, rolls=rolls
    )


def _fighter(bout: Bout, side: Side) -> RecordedFighter:
    corner = bout.seats[side]
    return RecordedFighter.of(
        bout.duel.fighters[side], bot=corner.member.is_bot, randomness=corner.randomness
    )
