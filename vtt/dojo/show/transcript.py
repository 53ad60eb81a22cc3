"""A finished duel as plain text: every roll with its working, the odds after it, and the commentary."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.wording.lines import tell
from vtt.dojo import captions
from vtt.dojo.models import Bout
from vtt.dojo.show.graph import percents
from vtt.dojo.show.story import INTERRUPTIONS, ROLLS, Moment, Story
from vtt.dojo.view_models import BoutView
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.viewers import Audience


def transcript_of(bout: Bout) -> str:
    return "".join(f"{line}\n" for line in _lines(bout))


def _lines(bout: Bout) -> Iterator[str]:
    names, moments = captions.billing(BoutView.of(bout)), iter(Story.of(bout).moments)

    def aside(moment: Moment) -> str:
        first, second = percents(moment.chance)
        return f"    [{first}%–{second}%] {moment.remark.worded(names)}"

    yield from (str(bout), f"{bout.began:%Y-%m-%d %H:%M %Z}")
    yield _("In brackets is each fighter's chance to win, %(name)s's first.") % {"name": names[0]}
    yield from ("", aside(next(moments)))
    log = readable(bout.room, LogCursor.latest(bout.room, Audience.SPECTATORS), after=0)
    for entry in log.filter(code__startswith="dojo.") | log.filter(code="mat.clock_moved"):
        yield str(tell(entry.code, entry.args))
        if entry.code in ROLLS + INTERRUPTIONS and (moment := next(moments, None)):
            yield aside(moment)
