"""A fighter's browser stirs in randomness of its own, as its consent to begin.

It happens on the duel's page, however the duel was arranged: a series and a tournament have no button to
press for each duel, and only there can the browser have seen this duel's commitment.
"""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rules.dice.committed import HEX_256
from rules.refusal import Refusal
from rules.wording.bots import bot_name
from vtt.dojo.duels import FIGHTERS, arrive
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.rooms.actions import Fields, action
from vtt.rooms.room_types import Panels, adds_shared_panels
from vtt.rooms.viewers import Audience, Crowd
from vtt.rooms.writes import Write

WILL_STIR = "bearpit_stirs"  # a cookie that only a running script sets


class StirForm(forms.Form):
    commitment = forms.CharField(label=_("Commitment"))
    randomness = forms.RegexField(
        rf"\A{HEX_256}\Z",
        label=_("Randomness"),
        error_messages={"invalid": _("It must be 64 hexadecimal digits, in lower case.")},
    )


def will_stir(request: HttpRequest) -> bool:
    """If so, the dice wait for this browser's randomness. Otherwise opening the page is consent enough."""
    return WILL_STIR in request.COOKIES


@action(Mat, "stir", FIGHTERS, StirForm)
def stir(mat: Mat, write: Write, fields: Fields) -> None:
    bout, corner = mat.bout, mat.corner_of(write.by)
    if fields["commitment"] != bout.commitment:
        raise Refusal("other_commitment", "That is not this duel's commitment. Reload the page.")
    if corner.randomness == fields["randomness"]:
        return
    if corner.randomness:
        raise Refusal("stirred_already", "Another browser of yours has already added randomness.")
    if not is_unrolled(bout):
        raise Refusal("stirred_too_late", "It is too late to add this browser's randomness to the dice.")
    corner.randomness = fields["randomness"]
    corner.save(update_fields=["randomness"])
    arrive(bout, write, corner)


@adds_shared_panels(Mat)
def pledge(mat: Mat, audience: Audience, crowd: Crowd) -> Panels:
    bout = mat.bout
    panel = mat.render(
        "dojo/fairness/pledge.html",
        commitment=bout.commitment,
        over=bout.duel.over,
        unrolled=is_unrolled(bout),
        corners=[(bot_name(bout.duel.name(side)), corner) for side, corner in sorted(bout.seats.items())],
    )
    return {"pledge": panel}


def is_unrolled(bout: Bout) -> bool:
    return not (bout.duel.dice_rolled or bout.duel.over)
