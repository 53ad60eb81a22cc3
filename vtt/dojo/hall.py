from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.dispatch import receiver

from rules.dojo.duel import Side
from rules.dojo.odds import chance_to_win
from vtt.dojo import signals
from vtt.dojo.grounds import HALL, CommonRoom
from vtt.dojo.models import SERIES_LENGTHS, Bout, Challenge, Member, Weapon
from vtt.dojo.prospects import prospect, prospects
from vtt.rooms.notices import nudge
from vtt.rooms.stages import Panels, stage
from vtt.rooms.viewers import Audience, Crowd, Viewer

RECENT_RESULTS = 5
RIVALS_SHOWN = 12
DUELS_SHOWN = 20


@dataclass(frozen=True)
class Listing:
    """A live duel, as the hall's boards show it."""

    bout: Bout

    @property
    def percents(self) -> tuple[int, int]:
        first = round(100 * chance_to_win(self.bout.duel, Side.CHALLENGER))
        return first, 100 - first


@receiver(signals.duel_moved)
def update_the_boards(bout: Bout, **kwargs: Any) -> None:
    if not bout.exhibition:
        nudge(HALL, unhurried=True)


@stage("hall")
class Hall(CommonRoom):
    restless = True  # sharpness and challenges lapse at midnight

    @cached_property
    def challenges(self) -> list[Challenge]:
        return list(Challenge.objects.standing())

    @cached_property
    def bots(self) -> list[Member]:
        return list(Member.objects.filter(is_bot=True).select_related("species", "weapon").order_by("pk"))

    @cached_property
    def rack(self) -> list[Weapon]:
        return list(Weapon.objects.all())

    def offered_to(self, me: Member | None) -> list[Challenge]:
        return [one for one in self.challenges if one.challenger != me and one.opponent in (None, me)]

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        bouts = Bout.objects.filter(exhibition=False).select_related("room")
        live = bouts.filter(ended=None).order_by("-began")
        listed = [Listing(bout) for bout in live[:DUELS_SHOWN]]
        recent = bouts.exclude(ended=None).order_by("-ended")[:RECENT_RESULTS]
        return {
            "duels": self.render(
                "dojo/duels.html", live=listed, unlisted=live.count() - len(listed), recent=recent
            ),
            "crowd": self.render("rooms/crowd.html", crowd=crowd),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        me = self.members.get(viewer.id)
        here = [self.members[other.id] for other in crowd.named if other.id in self.members]
        free = me is not None and me.pk not in self.fighting
        rivals = [member for member in here if member != me and member.pk not in self.fighting]
        context = {
            "me": me,
            "free": free,
            "ready": me is not None and free and me.todays_die is not None,
            "here": here,
            "rack": self.rack,
            "rivals": [(rival, prospects(me, rival)) for rival in rivals[:RIVALS_SHOWN]]
            if me and free
            else [],
            "bots": [(bot, prospects(me, bot)) for bot in self.bots] if me and free else [],
            "series_lengths": SERIES_LENGTHS,
            "mine": next((challenge for challenge in self.challenges if challenge.challenger == me), None),
            "offered": [
                (
                    challenge,
                    me and prospect(me, challenge.challenger, challenge.parry_or_dodge, challenge.best_of),
                )
                for challenge in self.offered_to(me)
            ],
        }
        return {
            "summons": self.summons(viewer),
            "me": self.render("dojo/me.html", **context),
            "challenges": self.render("dojo/challenges.html", **context),
        }
