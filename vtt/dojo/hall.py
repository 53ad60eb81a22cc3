from dataclasses import dataclass
from functools import cached_property

from rules.dojo.duel import Side
from rules.dojo.odds import chance_to_win
from vtt.dojo.models import SERIES_LENGTHS, Bout, Challenge, Member, Weapon
from vtt.dojo.prospects import prospect, prospects
from vtt.dojo.room_types import CommonRoom
from vtt.dojo.show.graph import percents
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer

RECENT_RESULTS = 5
RIVALS_SHOWN = 12
DUELS_SHOWN = 20
SPARRING_PARTNERS = 4


@dataclass(frozen=True)
class Listing:
    """A live duel, as the hall's boards show it."""

    bout: Bout

    @property
    def percents(self) -> tuple[int, int]:
        return percents(chance_to_win(self.bout.duel, Side.CHALLENGER))


@register("hall")
class Hall(CommonRoom):
    restless = True  # sharpness and challenges lapse at midnight

    @cached_property
    def challenges(self) -> list[Challenge]:
        return list(Challenge.objects.standing())

    @cached_property
    def bots(self) -> list[Member]:
        """The rest come out only for tournaments and exhibitions."""
        bots = Member.objects.filter(is_bot=True).select_related("species", "weapon")
        return list(bots.order_by("pk")[:SPARRING_PARTNERS])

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
        offered = [one for one in self.challenges if one.challenger != me and one.opponent in (None, me)]
        # Somebody whose challenge is on show needs no second button.
        spoken_for = {*self.fighting, *(one.challenger_id for one in offered)}
        rivals = [member for member in here if member != me and member.pk not in spoken_for][:RIVALS_SHOWN]
        context = {
            "me": me,
            "free": free,
            "here": here,
            "rack": self.rack,
            "rivals": [(rival, prospects(me, rival)) for rival in rivals] if me and free else [],
            "bots": [(bot, prospects(me, bot)) for bot in self.bots] if me and free else [],
            "series_lengths": SERIES_LENGTHS,
            "mine": next((one for one in self.challenges if one.challenger == me), None),
            "offered": [
                (one, me and prospect(me, one.challenger, one.parry_or_dodge, one.best_of)) for one in offered
            ],
        }
        return {
            "summons": self.summons(viewer),
            "me": self.render("dojo/me.html", **context),
            "challenges": self.render("dojo/challenges.html", **context),
        }
