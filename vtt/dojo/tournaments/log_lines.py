from django.utils.translation import gettext_noop, ngettext

from rules.wording.lines import Args, Line, tells, tells_plainly

ASIDES = {
    "announced": gettext_noop("%(name)s pins up a tournament: %(tournament)s."),
    "entered": gettext_noop("%(name)s enters."),
    "withdrew": gettext_noop("%(name)s withdraws."),
    "struck_off": gettext_noop("%(name)s takes %(other)s off the list."),
    "cancelled": gettext_noop("%(name)s calls the tournament off."),
    "lapsed": gettext_noop("Nobody started the tournament, so it has lapsed."),
    "bye": gettext_noop("%(name)s draws a bye."),
    "awaited": gettext_noop("%(name)s is called, but is busy or has left. The match waits a little."),
    "refight": gettext_noop("The duel of %(name)s and %(other)s was stopped, and will be fought again."),
    "long_pause": gettext_noop("The tournament can wait no longer."),
}
RESULTS = {
    "fought": gettext_noop("%(name)s knocks %(other)s out of the tournament."),
    "forfeit": gettext_noop("%(other)s forfeits to %(name)s."),
    "walkover": gettext_noop("Nobody is left to meet %(name)s, who walks over."),
    "lot": gettext_noop("Stopped once more, so lots are drawn: %(name)s goes through, and %(other)s is out."),
    "void": gettext_noop("Neither %(name)s nor %(other)s came. Both are out."),
}
HEADINGS = {
    "won": gettext_noop("%(name)s wins %(tournament)s."),
    "unclaimed": gettext_noop("Nobody claims the title."),
}

for messages, tone in ((ASIDES, "ruling"), (RESULTS, ""), (HEADINGS, "heading")):
    for code, message in messages.items():
        tells_plainly(f"tournament.{code}", message, tone)


@tells("tournament.drawn")
def drawn(args: Args) -> Line:
    text = ngettext(
        "%(count)s name is drawn from the hat.", "%(count)s names are drawn from the hat.", args["count"]
    )
    return Line(text % args, tone="heading")
