"""The words for what happens at the bear table."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.bears.actions import Aim
from rules.bears.stats import Stat
from rules.bears.stunts import GOOD_HECKLE
from rules.wording.lines import Args, Line, tells, tells_plainly
from rules.wording.stock import stock_name


def stat_name(stat: str) -> str:
    return _(Stat(stat).term)


def needed(target: int, equal_succeeds: bool) -> str:
    return (_("%(target)s or under") if equal_succeeds else _("under %(target)s")) % {"target": target}


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def _working(args: Args) -> str:
    if "base" not in args:  # the roller's stats are a secret
        return _("Rolled %(face)s.") % args
    sources = {
        "watch": _("watching"),
        "help": _("help"),
        "heckle": _("heckling"),
        "boost": _("boost"),
        "effect": _("earned"),
        "search": _("fancy find"),
        "gm": _("GM"),
    }
    base = _("GM's number") if args["base_from_gm"] else stat_name(args["stat"])
    terms = [f"{base} {args['base']}"]
    for bonus in args["bonuses"]:
        sign = "+" if bonus["amount"] > 0 else "−"
        terms.append(f"{sign} {stock_name(bonus['name']) or sources[bonus['source']]} {abs(bonus['amount'])}")
    return _("%(sum)s: needs %(needed)s. Rolled %(face)s.") % {
        "sum": " ".join(terms),
        "needed": needed(args["target"], args["equal_succeeds"]),
        "face": args["face"],
    }


def _roll(args: Args, text: str, success: str, failure: str, part: str = "", **more: str) -> Line:
    """A roll with its working. Its tone is the agents' point of view, and its `part` in a run of lines."""
    filled = {**args, **more}
    good_for_agents = args["success"] == (args["side"] == "agents")
    verdict = (success if args["success"] else failure) % filled
    tone = f"{'good' if good_for_agents else 'bad'} {part}".strip()
    words = f" “{args['words']}”" if args.get("words") else ""
    return Line(text % filled + words, _working(args), verdict, (args["face"],), tone=tone)


def _changes(args: Args) -> str:
    if "changes" not in args:
        return _("it is hard to say how much")
    return ", ".join(f"{stat_name(stat)} {old} → {new}" for stat, old, new in args["changes"])


@tells("bears.attacked")
def attacked(args: Args) -> Line:
    return _roll(args, _("%(name)s attacks %(other)s."), _("Hit."), _("Miss."), "cause")


@tells("bears.stunt")
def stunt(args: Args) -> Line:
    text, success = {
        Aim.HELP: (_("%(name)s tries to help %(other)s."), _("+%(face)s on the next test.")),
        Aim.DISTRACT: (_("%(name)s tries to distract %(other)s."), _("It loses its next turn.")),
        Aim.TALK_DOWN: (_("%(name)s tries to talk %(other)s down."), _("It works.")),
        Aim.FLEE: (_("%(name)s tries to get away."), _("Gone.")),
        Aim.OTHER: (_("%(name)s tries something."), _("Success.")),
    }[args["aim"]]
    return _roll(args, text, success, _("Failure."), "cause")


@tells("bears.heckled")
def heckled(args: Args) -> Line:
    verdict = _("+1 on the next test.") if args["success"] else _("It is bad advice.")
    working = _("Needs %(needed)s. Rolled %(face)s.") % {
        "needed": needed(GOOD_HECKLE, True),
        "face": args["die"],
    }
    text = _("%(name)s shouts advice at %(other)s from the floor.") % args
    return Line(text, working, verdict, (args["die"],), tone="good" if args["success"] else "bad")


@tells("bears.dodged")
def dodged(args: Args) -> Line:
    return _roll(args, _("%(name)s tries to dodge."), _("Clear."), _("Caught for %(damage)s."), "effect")


@tells("bears.watched")
def watched(args: Args) -> Line:
    text = _("%(name)s watches %(other)s.") if "other" in args else _("%(name)s watches the shadows.")
    return _roll(args, text, _("+%(face)s on the next test."), _("Learns nothing."))


@tells("bears.boosted")
def boosted(args: Args) -> Line:
    in_disguise = "base" not in args
    text = (
        _("%(name)s has a word with %(other)s.") if in_disguise else _("%(name)s growls advice at %(other)s.")
    )
    return _roll(args, text, _("+%(face)s on the next test."), _("It is bad advice."))


@tells("bears.healed")
def healed(args: Args) -> Line:
    text = (
        _("%(name)s tries to patch up %(other)s.")
        if "other" in args
        else _("%(name)s tries some self-repair.")
    )
    return _roll(args, text, _("Heals %(face)s."), _("No better."), "cause")


@tells("bears.tested")
def tested(args: Args) -> Line:
    if args["sought"]:
        return _roll(args, _("%(name)s searches for: %(sought)s."), _("Found."), _("Nothing."))
    text = _("%(name)s tests %(tested)s: %(reason)s") if args["reason"] else _("%(name)s tests %(tested)s.")
    return _roll(args, text, _("Success."), _("Failure."), tested=stat_name(args["stat"]))


@tells("bears.wounded")
def wounded(args: Args) -> Line:
    return Line(_("%(name)s is hurt: %(changes)s.") % {**args, "changes": _changes(args)}, tone="effect")


@tells("bears.mended")
def mended(args: Args) -> Line:
    return Line(_("%(name)s feels better: %(changes)s.") % {**args, "changes": _changes(args)}, tone="effect")


@tells("bears.corrected")
def corrected(args: Args) -> Line:
    return Line(
        _("The GM corrects %(name)s: %(changes)s.") % {**args, "changes": _changes(args)}, tone="ruling"
    )


@tells("bears.out")
def out(args: Args) -> Line:
    tone = "bad effect" if args["side"] == "agents" else "good effect"
    verdict = _("%(name)s gives up!") if args.get("gave_up") else _("%(name)s is out!")
    return Line("", verdict=verdict % args, tone=tone)


@tells("bears.started")
def started(args: Args) -> Line:
    return Line(
        _("Ambush! The bears go first.") if args["ambush"] else _("A fight breaks out."), tone="heading"
    )


@tells("bears.ended")
def ended(args: Args) -> Line:
    endings = {
        "agents": _("The agents win."),
        "bears": _("The bears win."),
        None: _("The GM ends the encounter."),
    }
    return Line(_("A truce.") if args.get("truce") else endings[args["winner"]], tone="heading")


@tells("bears.entered")
def entered(args: Args) -> Line:
    return Line(
        (_("%(name)s reports for duty.") if args["side"] == "agents" else _("%(name)s turns up.")) % args
    )


@tells("bears.got")
def got(args: Args) -> Line:
    text = _("%(name)s gets: %(item)s (fancy).") if args["fancy"] else _("%(name)s gets: %(item)s.")
    return _about_an_item(text, args)


@tells("bears.handed")
def handed(args: Args) -> Line:
    return _about_an_item(_("%(name)s hands %(other)s: %(item)s."), args)


@tells("bears.dropped")
def dropped(args: Args) -> Line:
    return _about_an_item(_("%(name)s drops: %(item)s."), args)


@tells("bears.picked_up")
def picked_up(args: Args) -> Line:
    return _about_an_item(_("%(name)s picks up: %(item)s."), args)


@tells("bears.lost_item")
def lost_item(args: Args) -> Line:
    return _about_an_item(_("%(name)s loses: %(item)s."), args)


def _about_an_item(text: str, args: Args) -> Line:
    return Line(text % {**args, "item": stock_name(args["item"])})


@tells("bears.called")
def called(args: Args) -> Line:
    text = (
        _("The GM asks %(names)s for a %(stat)s test: %(reason)s")
        if args["reason"]
        else _("The GM asks %(names)s for a %(stat)s test.")
    )
    terms = [
        args["modifier"] and _("It is at %(modifier)s.") % {"modifier": signed(args["modifier"])},
        args["needs"] and _("It needs: %(needs)s.") % args,
    ]
    asked = {**args, "names": ", ".join(args["names"]), "stat": stat_name(args["stat"])}
    return Line(text % asked, " ".join(filter(None, terms)), tone="ruling")


@tells("bears.called_off")
def called_off(args: Args) -> Line:
    return Line(_("The GM calls off the %(stat)s test.") % {"stat": stat_name(args["stat"])}, tone="ruling")


@tells("bears.declined")
def declined(args: Args) -> Line:
    return Line(_("%(name)s doesn't try the %(stat)s test.") % {**args, "stat": stat_name(args["stat"])})


def ruling_terms(args: Args) -> str:
    terms = [
        args["modifier"] and signed(args["modifier"]),
        args.get("target") is not None and _("target number %(target)s") % args,
        args["no_claim"] and _("no skill or item counts"),
        args.get("attack_stat") and _("may attack with %(stat)s") % {"stat": stat_name(args["attack_stat"])},
    ]
    return ", ".join(term for term in terms if term)


@tells("bears.ruled")
def ruled(args: Args) -> Line:
    terms = ruling_terms(args) or _("as usual")
    return Line(
        _("The GM rules on the next test of %(name)s: %(terms)s.") % {**args, "terms": terms}, tone="ruling"
    )


@tells("bears.overruled")
def overruled(args: Args) -> Line:
    text = _("The GM overrules the last roll of %(name)s: %(terms)s.") % {**args, "terms": ruling_terms(args)}
    effect = _("The result stands.") if args["stands"] else _("What came of it is undone.")
    return Line(f"{text} {effect}", tone="ruling")


tells_plainly("bears.round", gettext_noop("Round %(round)s"), "heading")
tells_plainly("bears.new_mission", gettext_noop("Everyone is restored."), "heading")
tells_plainly("bears.rested", gettext_noop("The agents rest, and are as good as new."), "ruling")
tells_plainly("bears.asked", gettext_noop("%(name)s asks to search for: %(sought)s."))
tells_plainly("bears.denied", gettext_noop("The GM tells %(name)s that there is none to be found."), "ruling")
tells_plainly("bears.passed", gettext_noop("%(name)s passes."))
tells_plainly("bears.revived", gettext_noop("%(name)s is up again."), "effect")
tells_plainly("bears.fled", gettext_noop("%(name)s flees."))
tells_plainly("bears.left", gettext_noop("%(name)s leaves the scene."))
tells_plainly("bears.hid", gettext_noop("%(name)s melts into the shadows."))
tells_plainly("bears.revealed", gettext_noop("%(name)s steps out of the shadows!"))
tells_plainly("bears.restored", gettext_noop("The GM restores %(name)s."), "ruling")
tells_plainly(
    "bears.voided",
    gettext_noop("The GM rules that the item doesn't serve, so %(name)s made no test."),
    "ruling",
)
