"""A fighter's browser adds randomness of its own to the dice, as its consent to begin.

It happens on the duel's page, however the duel was arranged: a series and a tournament have no button to
press for each duel, and only there can the browser have seen this duel's commitment.
"""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rules.dice.committed import HEX_256
from rules.refusal import Refusal
from vtt.dojo.duels import FIGHTERS, arrive
from vtt.dojo.mat import Mat
from vtt.dojo.view_models import before_first_die
from vtt.rooms.actions import Fields, action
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
