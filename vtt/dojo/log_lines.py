"""The words for what happens around a duel. The duel's own are in `rules.wording.dojo`."""

from django.utils.translation import gettext_noop, ngettext

from rules.wording.lines import Args, Line, tells, tells_plainly
from vtt.dojo.show.story import ROLLS
from vtt.rooms.dice_stats import Throw, counts_dice

RULINGS = {
    "hall.bowed_in": gettext_noop("%(name)s leaves their footwear at the door and bows to the Kamii."),
    "hall.bowed_out": gettext_noop("%(name)s bows and leaves."),
    "hall.challenged": gettext_noop("%(name)s challenges %(other)s."),
    "hall.challenged_anyone": gettext_noop("%(name)s will take on anyone."),
    "hall.accepted": gettext_noop("%(name)s accepts %(other)s's challenge."),
    "hall.declined": gettext_noop("%(name)s declines %(other)s's challenge."),
    "hall.withdrew": gettext_noop("%(name)s withdraws their challenge."),
    "hall.no_result": gettext_noop("The duel of %(name)s and %(other)s is stopped, with no result."),
    "hall.unfought": gettext_noop(
        "The duel of %(name)s and %(other)s ends before its first die, and doesn't count."
    ),
    "hall.changed": gettext_noop("%(name)s is now called %(other)s."),
    "mat.conceded": gettext_noop("%(name)s concedes the series."),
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

for code, message in RULINGS.items():
    tells_plainly(code, message, "ruling")
tells_plainly("hall.result", gettext_noop("%(name)s beats %(other)s."), "heading")
tells_plainly("mat.series_won", gettext_noop("%(name)s wins the series against %(other)s."), "heading")
TOURNAMENT_RULINGS = {
    "announced": gettext_noop("%(name)s pins up a tournament: %(tournament)s."),
    "entered": gettext_noop("%(name)s enters."),
    "withdrew": gettext_noop("%(name)s withdraws."),
    "struck_off": gettext_noop("%(name)s takes %(other)s off the list."),
    "cancelled": gettext_noop("%(name)s calls the tournament off."),
    "lapsed": gettext_noop("The tournament was left waiting for a day, so it has lapsed."),
    "bye": gettext_noop("%(name)s draws a bye."),
    "awaited": gettext_noop("%(name)s is called, but is busy or has left. The match waits a little."),
    "refight": gettext_noop("The duel of %(name)s and %(other)s was stopped, and will be fought again."),
    "paused": gettext_noop("%(name)s calls a break after the bouts under way."),
    "resumed": gettext_noop("%(name)s ends the break."),
    "last_bout": gettext_noop("%(name)s calls time."),
    "nobody_came": gettext_noop(
        "It is time to start, but nobody has entered. The organiser can start it later."
    ),
    "mat_open": gettext_noop("The mat is open. The winner stays on."),
    "long_pause": gettext_noop("The tournament can wait no longer."),
}
RESULTS = {
    "fought": gettext_noop("%(name)s knocks %(other)s out of the tournament."),
    "held": gettext_noop("%(name)s sees %(other)s off the mat."),
    "forfeit": gettext_noop("%(other)s forfeits to %(name)s."),
    "walkover": gettext_noop("Nobody is left to meet %(name)s, who walks over."),
    "lot": gettext_noop("Stopped once more, so lots are drawn: %(name)s goes through, and %(other)s is out."),
    "void": gettext_noop("Neither %(name)s nor %(other)s came. Both are out."),
}
HEADINGS = {
    "won": gettext_noop("%(name)s wins %(tournament)s."),
    "unclaimed": gettext_noop("Nobody claims the title."),
}

for messages, tone in ((TOURNAMENT_RULINGS, "ruling"), (RESULTS, ""), (HEADINGS, "heading")):
    for code, message in messages.items():
        tells_plainly(f"tournament.{code}", message, tone)


@counts_dice(*ROLLS, "dojo.sharpness")
def one_die(args: Args) -> list[Throw]:
    return [(6, args["die"])]


@tells("tournament.drawn")
def drawn(args: Args) -> Line:
    text = ngettext(
        "%(count)s name is drawn from the hat.", "%(count)s names are drawn from the hat.", args["count"]
    )
    return Line(text % args, tone="heading")
