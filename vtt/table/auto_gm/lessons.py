"""The game, taught in passing: one line the first time that each thing happens to a player."""

from django.utils.translation import gettext as _

from rules.wording.lines import Args, Line, tells
from vtt.rooms.writes import Write
from vtt.table.auto_gm.offers import Evening

OCCASIONS = {
    "bears.tested": "roll",
    "bears.attacked": "roll",
    "bears.dodged": "dodge",
    "bears.wounded": "wound",
    "bears.stunt": "stunt",
}
STUNTS_BY_ROUND = 2  # somebody who hasn't found the button by then is told of it


def teach(write: Write, evening: Evening) -> list[str]:
    """Logs the lessons that this write's entries call for, and returns them."""
    due = []
    for entry in write.entries:
        who = evening.snapshot.state.game.find(entry.args.get("who", ""))
        if entry.code in OCCASIONS and who and evening.is_played(who):
            due.append(OCCASIONS[entry.code])
        elif entry.code == "bears.round" and entry.args["round"] == STUNTS_BY_ROUND:
            due.append("stunt")
    lessons = [one for one in dict.fromkeys(due) if one not in evening.memory.taught]
    for about in lessons:
        write.log(
            "table.lesson", about=about, equal_succeeds=evening.snapshot.state.game.rules.equal_succeeds
        )
    return lessons


@tells("table.lesson")
def lesson(args: Args) -> Line:
    roll = (
        _("Every roll is one die, and low is good: no more than your stat, plus a skill or an item.")
        if args["equal_succeeds"]
        else _("Every roll is one die, and low is good: under your stat, plus a skill or an item.")
    )
    lines = {
        "roll": roll,
        "dodge": _(
            "Anybody who is hit may dodge, with Speed. If that fails, the attacker's die is the damage."
        ),
        "wound": _(
            "Damage comes off your stats, wherever you choose. With all four at 0 you are out, never dead."
        ),
        "stunt": _("“Try something” is a stunt: help a friend, distract a foe, or talk one down."),
    }
    return Line(lines[args["about"]], tone="lesson")
