"""The words for a duel's events."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.dojo.modifiers import Modifiers
from rules.wording.lines import Args, Line, tells, tells_plainly

# Species and weapons are data, translated when shown. Listed here so that xgettext finds the standard ones.
STANDARD_NAMES = (
    gettext_noop("rabbit"),
    gettext_noop("cat"),
    gettext_noop("equine"),
    gettext_noop("dragon"),
    gettext_noop("mouse"),
    gettext_noop("canine"),
    gettext_noop("fox"),
    gettext_noop("badger"),
    gettext_noop("shortsword"),
    gettext_noop("staff"),
    gettext_noop("nunchaku"),
    gettext_noop("fan"),
)
REASONS = {
    "sharpness": gettext_noop("sharpness"),
    "bare_paws": gettext_noop("bare paws against a weapon"),
    "parry": gettext_noop("parry"),
    "off_balance": gettext_noop("off balance"),
    "big": gettext_noop("big"),
    "small": gettext_noop("small"),
    "bruises": gettext_noop("bruises"),
}
MOVES = {
    "attack": gettext_noop("Attack"),
    "parry": gettext_noop("Parry"),
    "dodge": gettext_noop("Dodge"),
    "defend": gettext_noop("Defence"),
    "damage": gettext_noop("Damage"),
    "roll_off": gettext_noop("Roll-off"),
}
DEFENCES = {
    "parry": gettext_noop("%(name)s parries."),
    "dodge": gettext_noop("%(name)s dodges."),
    "defend": gettext_noop("%(name)s defends."),
}
BLOWS = {
    "knockdown": gettext_noop("Knocked down."),
    "winding": gettext_noop("Winded: loses the next attack."),
    "glancing": gettext_noop("A glancing blow."),
}
VICTORIES = {
    "forfeited": gettext_noop("%(other)s is not here, and forfeits. %(name)s wins."),
    "knockdown": gettext_noop("%(other)s is down. %(name)s wins."),
    "yielded": gettext_noop("%(other)s yields. %(name)s wins."),
}


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def reasons(modifiers: Modifiers, species: str = "") -> list[str]:
    """Each modifier with its cause: "rabbit +1"."""
    causes = REASONS | {"species": species}
    return [f"{_(causes[reason])} {signed(amount)}" for reason, amount in modifiers.items()]


def _title(move: str, modifiers: Modifiers) -> str:
    """The roll's name, and whatever else bears on it: "Parry, off balance"."""
    return ", ".join([_(MOVES[move]), *(_(REASONS[reason]) for reason in modifiers if reason != move)])


def _sum(args: Args) -> str:
    terms = [f"{'+' if amount > 0 else '−'} {abs(amount)}" for amount in args["modifiers"].values()]
    return f"{args['die']} {' '.join(terms)} = {args['total']}" if terms else str(args["die"])


def _against_target(title: str, rolled: str, needs: int) -> str:
    return _("%(roll)s: %(sum)s, needs %(needs)s.") % {"roll": title, "sum": rolled, "needs": needs}


@tells("dojo.sharpness")
def sharpness(args: Args) -> Line:
    if modifier := args["modifier"]:
        verdict = _("Speed %(modifier)s all day.") % {"modifier": signed(modifier)}
    else:
        verdict = _("No change to speed.")
    return Line(
        _("%(name)s rolls the day's sharpness.") % args,
        _("Sharpness: %(die)s.") % args,
        verdict,
        (args["die"],),
    )


@tells("dojo.began")
def began(args: Args) -> Line:
    terms = "" if args["parry_or_dodge"] else _("Plain defences: no parry or dodge.")
    return Line(_("%(name)s and %(other)s bow.") % args, terms, tone="heading")


@tells("dojo.speed")
def speed(args: Args) -> Line:
    why = ", ".join(reasons(args["modifiers"], args["species"])) or _("no modifiers")
    text = _("%(name)s has speed %(speed)s.") % {"name": args["name"], "speed": signed(args["total"])}
    return Line(text, _("Speed: %(reasons)s.") % {"reasons": why})


@tells("dojo.roll_off")
def roll_off(args: Args) -> Line:
    return Line(
        _("%(name)s rolls for the first attack.") % args, _("Roll-off: %(die)s.") % args, dice=(args["die"],)
    )


@tells("dojo.attack")
def attack(args: Args) -> Line:
    return Line(
        _("%(name)s attacks.") % args,
        _against_target(_(MOVES["attack"]), str(args["die"]), args["needs"]),
        _("Hit.") if args["hit"] else _("Miss."),
        (args["die"],),
        tone="good" if args["hit"] else "",
    )


@tells("dojo.defence")
def defence(args: Args) -> Line:
    return Line(
        _(DEFENCES[args["move"]]) % args,
        _against_target(_title(args["move"], args["modifiers"]), _sum(args), args["needs"]),
        _("Stopped.") if args["stopped"] else _("Not stopped."),
        (args["die"],),
        tone="good" if args["stopped"] else "bad",
    )


@tells("dojo.damage")
def damage(args: Args) -> Line:
    return Line(
        _("%(name)s takes the blow.") % args,
        _("%(roll)s: %(sum)s.") % {"roll": _title("damage", args["modifiers"]), "sum": _sum(args)},
        _(BLOWS[args["blow"]]),
        (args["die"],),
        tone="good" if args["blow"] == "glancing" else "bad",
    )


@tells("dojo.bruised")
def bruised(args: Args) -> Line:
    text = _("%(name)s is bruised: %(modifier)s on damage rolls.")
    return Line(text % {"name": args["name"], "modifier": signed(-args["count"])}, tone="ruling")


@tells("dojo.won")
def won(args: Args) -> Line:
    return Line(_(VICTORIES[args["ending"]]) % args, tone="heading")


tells_plainly(
    "dojo.bruises", gettext_noop("With bruises: every blow that lands makes the next worse."), "ruling"
)
tells_plainly("dojo.level_speeds", gettext_noop("The speeds are level, so each rolls a die."), "ruling")
tells_plainly("dojo.level_dice", gettext_noop("Level again, so both roll again."), "ruling")
tells_plainly("dojo.first", gettext_noop("%(name)s attacks first."), "heading")
tells_plainly("dojo.off_balance", gettext_noop("%(name)s is off balance for their next defence."), "ruling")
tells_plainly("dojo.paused", gettext_noop("%(name)s, the instructor, pauses the duel."), "ruling")
tells_plainly("dojo.resumed", gettext_noop("%(name)s lets the duel go on."), "ruling")
tells_plainly("dojo.stopped", gettext_noop("%(name)s stops the duel, with no result."), "heading")
tells_plainly("dojo.abandoned", gettext_noop("Neither fighter is here. There is no result."), "heading")
