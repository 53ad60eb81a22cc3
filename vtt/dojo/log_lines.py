"""The words for what happens around a duel. The duel's own are in `rules.wording.dojo`."""

from django.utils.translation import gettext_noop

from rules.wording.lines import Args, tells_plainly
from vtt.dojo.show.story import ROLLS
from vtt.rooms.dice_chart.tally import Throw, counts_dice

ASIDES = {
    "hall.bowed_in": gettext_noop("%(name)s leaves their footwear at the door and bows to the Kamii."),
    "hall.bowed_out": gettext_noop("%(name)s bows and leaves."),
    "hall.challenged": gettext_noop("%(name)s challenges %(other)s."),
    "hall.challenged_anyone": gettext_noop("%(name)s will take on anyone."),
    "hall.accepted": gettext_noop("%(name)s accepts %(other)s's challenge."),
    "hall.declined": gettext_noop("%(name)s declines %(other)s's challenge."),
    "hall.withdrew": gettext_noop("%(name)s withdraws their challenge."),
    "hall.no_result": gettext_noop("The duel of %(name)s and %(other)s is stopped, with no result."),
    "mat.clock_moved": gettext_noop("%(name)s has gone quiet, so the clock moves for them."),
    "mat.rematch_asked": gettext_noop("%(name)s would like a rematch."),
    "mat.rematch_declined": gettext_noop("%(name)s has had enough for now."),
    "mat.series_off": gettext_noop("The series can't go on."),
    "instructor.offered": gettext_noop("%(name)s offers to supervise as instructor."),
    "instructor.turned_down": gettext_noop("%(name)s turns down %(other)s's offer."),
    "instructor.asked_to_leave": gettext_noop(
        "%(name)s asks %(other)s to step down. It takes both fighters."
    ),
    "instructor.seated": gettext_noop("%(name)s takes the instructor's seat."),
    "instructor.left": gettext_noop("%(name)s leaves the instructor's seat."),
}

for code, message in ASIDES.items():
    tells_plainly(code, message, "ruling")
tells_plainly("hall.result", gettext_noop("%(name)s beats %(other)s."), "heading")


@counts_dice(*ROLLS, "dojo.sharpness")
def one_die(args: Args) -> list[Throw]:
    return [(6, args["die"])]
