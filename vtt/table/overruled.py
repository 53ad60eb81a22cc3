"""Marking in the log the roll that the GM has overruled."""

from collections.abc import Sequence

from django.db.models import Q

from rules.events import Event
from vtt.rooms.log import LogCursor, readable, strikes
from vtt.rooms.models import Strike
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write

# What can come of a roll, and goes with it if the result changes.
EFFECTS = [
    f"bears.{name}"
    for name in (
        *("dodged", "wounded", "mended", "out", "revived", "skipped", "round", "ended"),
        *("modified", "harmed", "got_up", "refreshed", "marked", "distracted", "changed_sides"),
        *("earned", "spared", "told", "counted", "remembered"),
    )
]

strikes("bears.overruled", "bears.voided")


def record_overruling(write: Write, ruling: Event, told: Sequence[Event]) -> None:
    """`told` follows the ruling. It begins with the roll as judged again, unless the test was voided."""
    code = "bears.tested" if ruling.code == "bears.voided" else told[0].code
    log = readable(write.room, LogCursor.latest(write.room, Audience.GM), after=0)
    standing = log.filter(Q(struck=None) | Q(struck=Strike.LIFTED))
    roll = standing.filter(code=code).last()
    struck = [roll] if roll else []
    if roll and not ruling.args.get("stands"):
        # If an earlier ruling let the result stand, the effects follow the roll as it was first told.
        overruled = log.filter(code=code, strike__kind=Strike.OVERRULED)
        while earlier := overruled.filter(strike__by=roll.number - 1).first():
            roll = earlier
        struck += standing.filter(number__gt=roll.number, code__in=EFFECTS)
    # A secret ruling must change nothing that the players can read.
    write.strike([one for one in struck if one.secret or not ruling.secret], Strike.OVERRULED, ruling)
    write.record(told)
