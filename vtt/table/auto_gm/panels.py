"""The buttons with which people move a refereed story on."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.bears.sheet import Character
from vtt.rooms.viewers import Viewer
from vtt.table.auto_gm.duties import next_duty
from vtt.table.auto_gm.offers import Evening
from vtt.table.panels.controls import Way, way_of
from vtt.table.plot import Test

LONG_SHOT = 33  # per cent


class Volunteer(NamedTuple):
    id: str
    name: str
    picture: str
    way: Way


@dataclass(frozen=True)
class ThingToTry:
    key: str
    reason: str
    own: Volunteer | None
    companion: Volunteer | None  # the likeliest, if likelier than the viewer's own agent

    @property
    def is_better_left(self) -> bool:
        """To the companion. A person's own roll is more fun, unless it is a long shot."""
        if self.own is None or self.companion is None:
            return self.own is None
        return self.own.way.percent < LONG_SHOT


@dataclass(frozen=True)
class Prompt:
    """What the referee offers one viewer, when their agent has no move of its own to make."""

    headline: str = ""  # in place of the usual one
    is_paused: bool = False
    moment: str = ""  # of going on
    is_ready: bool = False  # they have said so, and the others have a little while
    hurries: bool = False  # going on would have the referee move for somebody
    tests: tuple[ThingToTry, ...] = ()
    choices: tuple[str, ...] = ()
    has_ended: bool = False


def prompt_for(evening: Evening, viewer: Viewer) -> Prompt:
    if next_duty(evening):
        return Prompt(is_paused=True)
    own, is_ready = evening.snapshot.state.agent_of(viewer), viewer.id in evening.ready
    if evening.waited_for:
        if own in evening.waited_for:
            return Prompt(
                _("The others are waiting. The referee will soon move for you.") if evening.ready else ""
            )
        return Prompt(moment=evening.moment, is_ready=is_ready, hurries=True)
    if evening.has_ended:
        return Prompt(_("That is the end of the mission."), has_ended=True)
    tests = tuple(thing for test in evening.tests if (thing := _thing(evening, test, own)))
    if is_ready:
        headline = _("Waiting a moment for the others.")
    elif evening.ready:
        headline = _("The others are ready, and will go on in a moment.")
    elif tests:
        headline = tests[0].reason
    else:
        headline = _("Which will it be?") if evening.choices else _("Go on when you are ready.")
    return Prompt(headline, False, evening.moment, is_ready, False, tests, tuple(evening.choices))


def _thing(evening: Evening, test: Test, own: Character | None) -> ThingToTry | None:
    def volunteer(agent: Character) -> Volunteer | None:
        way = evening.best_way(agent, test.call)
        if way is None:
            return None
        return Volunteer(
            agent.id, agent.name, evening.snapshot.state.picture_of(agent), way_of(agent, "test", way)
        )

    mine = volunteer(own) if own and own.active else None
    others = (volunteer(one) for one in evening.agents if one != own and not evening.is_played(one))
    best = max(filter(None, others), key=lambda one: one.way.percent, default=None)
    companion = best if best and (mine is None or best.way.percent > mine.way.percent) else None
    has_a_chance = any(one and one.way.percent for one in (mine, companion))
    return ThingToTry(test.key, test.call.reason, mine, companion) if has_a_chance else None
