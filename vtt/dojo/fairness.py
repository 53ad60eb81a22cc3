"""Dice that can be checked: the fighters' own randomness, and the record that a finished duel gives out.

A fighter's browser adds its randomness on the duel's page, as its consent to begin: a series and a tournament
have no button to press for each duel, and only there can the browser have seen this duel's commitment.
"""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.dice.committed import HEX_256
from rules.dojo.duel import Side
from rules.dojo.record import DiceRecord, RecordedFighter, write_up
from rules.refusal import Refusal
from vtt.core.responses import dead_end
from vtt.dojo.duels import FIGHTERS, arrive
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.show.story import ROLLS
from vtt.dojo.show.views import watchable_bout
from vtt.dojo.view_models import before_first_die
from vtt.rooms.actions import Fields, action
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.reads import read_only
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write

SCRIPT_COOKIE = "bearpit_stirs"  # only a running script sets it


class ClientSeedForm(forms.Form):
    commitment = forms.CharField(label=_("Commitment"))
    randomness = forms.RegexField(
        rf"\A{HEX_256}\Z",
        label=_("Randomness"),
        error_messages={"invalid": _("It must be 64 hexadecimal digits, in lower case.")},
    )


def sends_client_seed(request: HttpRequest) -> bool:
    """If so, the dice wait for this browser's randomness. Otherwise opening the page is consent enough."""
    return SCRIPT_COOKIE in request.COOKIES


@action(Mat, "stir", FIGHTERS, ClientSeedForm)
def add_client_seed(mat: Mat, write: Write, fields: Fields) -> None:
    bout, corner = mat.bout, mat.corner_of(write.by)
    if fields["commitment"] != bout.commitment:
        raise Refusal("other_commitment", "That is not this duel's commitment. Reload the page.")
    if corner.randomness == fields["randomness"]:
        return
    if corner.randomness:
        raise Refusal("stirred_already", "Another browser of yours has already added randomness.")
    if not before_first_die(bout.duel):
        raise Refusal("stirred_too_late", "It is too late to add this browser's randomness to the dice.")
    corner.randomness = fields["randomness"]
    corner.save(update_fields=["randomness"])
    arrive(bout, write, corner)


@require_safe
@never_cache
def dice_record(request: HttpRequest, key: str) -> HttpResponse:
    """The only way out for a seed."""
    with read_only():
        bout = watchable_bout(request, key)
        record = _record_of(bout) if bout.duel.over else None
    if record is None:
        advice = gettext("A record holds the secret seed, so it is given out when the duel ends.")
        return dead_end(request, gettext("This duel has no dice record to give"), advice, status=404)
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
