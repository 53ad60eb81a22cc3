"""The words for effects: as they happen, and while they wait."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.bears.effects import What
from rules.bears.sheet import Lasts
from rules.wording.bears import signed
from rules.wording.lines import Args, Line, tells, tells_plainly

TONE = "ruling set-off"

tells_plainly("bears.skipped", gettext_noop("%(name)s loses a turn."))
tells_plainly("bears.distracted", gettext_noop("%(name)s will lose a turn."), TONE)
tells_plainly("bears.got_up", gettext_noop("%(name)s is helped up."), TONE)
tells_plainly("bears.refreshed", gettext_noop("%(name)s is as good as new."), TONE)
tells_plainly("bears.marked", gettext_noop("%(name)s is now: %(words)s."), TONE)
tells_plainly("bears.unmasked", gettext_noop("The mask comes off: %(was)s is %(name)s!"), "heading")
tells_plainly("bears.counted", gettext_noop("%(counter)s: %(count)s of %(size)s."), TONE)
tells_plainly("bears.remembered", gettext_noop("Remembered: %(fact)s."), TONE)
tells_plainly("bears.cued", gettext_noop("The GM says so: %(words)s."), "ruling")
tells_plainly("bears.chose", gettext_noop("The party chooses: %(words)s."), "heading")
tells_plainly("bears.dismissed", gettext_noop("The GM sets aside something that was waiting."), "ruling")
tells_plainly("bears.walkover", gettext_noop("Nobody comes to fight. The agents win."), "heading")


def modifier_terms(amount: int, lasts: str) -> str:
    return {
        Lasts.TEST: _("%(amount)s on the next test"),
        Lasts.ATTACK: _("%(amount)s on the next attack"),
        Lasts.FIGHT: _("%(amount)s for the fight"),
    }[Lasts(lasts)] % {"amount": signed(amount)}


def promise(what: str, amount: int) -> str:
    """What a waiting effect will do. It names nobody, since the players may not have met them yet."""
    return {
        What.MODIFIER: _("somebody will be at %(amount)s"),
        What.TEST_MODIFIER: _("a test will be at %(amount)s"),
        What.DAMAGE: _("somebody will start out hurt"),
        What.LOSE_TURN: _("a foe will lose a turn"),
        What.ARRIVE: _("more foes will come"),
        What.FLEE: _("a foe will stay out of it"),
        What.REVEAL: _("a foe will have nowhere to hide"),
        What.UNMASK: _("a disguise will fool nobody"),
        What.JOIN_AGENTS: _("somebody will take the agents' side"),
        What.JOIN_BEARS: _("somebody will turn on the agents"),
        What.STAND_ASIDE: _("somebody will stand aside"),
        What.AMBUSH: _("a fight will be an ambush"),
        What.NO_AMBUSH: _("the agents won't be ambushed"),
    }.get(What(what), _("something will come of this")) % {"amount": signed(amount)}


@tells("bears.earned")
def earned(args: Args) -> Line:
    text = _("For later: %(promise)s.") % {"promise": promise(args["what"], args["amount"])}
    return Line(text, args["words"], tone=TONE)


@tells("bears.spared")
def spared(args: Args) -> Line:
    return Line(_("That is one fight fewer."), args["words"], tone=TONE)


@tells("bears.modified")
def modified(args: Args) -> Line:
    return Line(f"{args['name']}: {modifier_terms(args['amount'], args['lasts'])}.", args["words"], tone=TONE)


@tells("bears.harmed")
def harmed(args: Args) -> Line:
    dice = (args["die"],) if "die" in args else ()
    return Line(
        _("%(name)s takes %(points)s, with no dodge.") % args, args["words"], dice=dice, tone=f"{TONE} cause"
    )


@tells("bears.unmarked")
def unmarked(args: Args) -> Line:
    text = (
        _("%(name)s is no longer: %(words)s.")
        if args["words"]
        else _("The GM clears the effects on %(name)s.")
    )
    return Line(text % args, tone="ruling")


@tells("bears.changed_sides")
def changed_sides(args: Args) -> Line:
    text = {
        "agents": _("%(name)s takes the agents' side!"),
        "bears": _("%(name)s turns on the agents!"),
        "neither": _("%(name)s stands aside."),
    }[args["side"]]
    return Line(text % args, tone=TONE)


@tells("bears.told")
def told(args: Args) -> Line:
    return Line(args["text"], tone="passage", is_markdown=True)
