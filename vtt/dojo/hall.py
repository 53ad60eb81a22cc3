"""The hall and the lakeside. The hall's lists are drawn once, and again only for somebody who is in one."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext

from rules.dojo.duel import Side
from rules.dojo.odds import chance_to_win
from vtt.dojo.crowd.tv import best_for_tv, live_bouts
from vtt.dojo.models import Bout, Challenge, Member, Weapon
from vtt.dojo.prospects import kind_of, prospect
from vtt.dojo.room_types import CommonExtras, DojoRoom
from vtt.dojo.show.story import percents
from vtt.dojo.tournaments.view_models import Board
from vtt.dojo.view_models import ChallengeView, DuelLink, MemberView
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer

RECENT_RESULTS = 5
RIVALS_SHOWN = 12
CHALLENGES_A_PAGE = 6
DUELS_SHOWN = 20
SPARRING_PARTNERS = 4  # the other bots come out only for tournaments and exhibitions


@dataclass(frozen=True)
class Listing:
    """A live duel, with each side's chance."""

    link: DuelLink
    percents: tuple[int, int]

    @classmethod
    def of(cls, bout: Bout) -> "Listing":
        return cls(DuelLink.of(bout), percents(chance_to_win(bout.duel, Side.CHALLENGER)))


@dataclass(frozen=True)
class HallSnapshot:
    challenges: dict[str, ChallengeView]  # by the challenger's key, oldest first
    results: tuple[DuelLink, ...]

    @cached_property
    def open_challenges(self) -> list[ChallengeView]:
        return self.addressed_to.get(None, [])

    @cached_property
    def addressed_to(self) -> dict[str | None, list[ChallengeView]]:
        """By the opponent's key."""
        found: dict[str | None, list[ChallengeView]] = {}
        for challenge in self.challenges.values():
            found.setdefault(challenge.opponent_key, []).append(challenge)
        return found


@dataclass(frozen=True)
class HallExtras:
    common: CommonExtras
    members: dict[str, MemberView]  # of those who are looking, by viewer id
    news: dict[str, dict[str, str]]  # of their last challenge, by viewer id
    bots: tuple[MemberView, ...]
    rack: tuple[str, ...]
    live: tuple[Listing, ...]
    unlisted: int
    on_tv: Listing | None
    board: Board


@register("hall")
class Hall(DojoRoom):
    debounces_writes = True

    @cached_property
    def snapshot(self) -> HallSnapshot:
        ended = Bout.objects.filter(exhibition=False).exclude(ended=None).select_related("room")
        return HallSnapshot(
            {one.challenger.key: ChallengeView.of(one) for one in Challenge.objects.standing()},
            tuple(map(DuelLink.of, ended.order_by("-ended")[:RECENT_RESULTS])),
        )

    @cached_property
    def extras(self) -> HallExtras:
        bots = Member.objects.filter(is_bot=True).select_related("species", "weapon").order_by("pk")
        live = live_bouts()
        best = best_for_tv(live)
        return HallExtras(
            self.load_common(),
            {who: MemberView.of(member) for who, member in self.members.items()},
            {who: member.news for who, member in self.members.items() if member.news},
            tuple(map(MemberView.of, bots[:SPARRING_PARTNERS])),
            tuple(Weapon.objects.values_list("name", flat=True)),
            tuple(map(Listing.of, live[:DUELS_SHOWN])),
            len(live[DUELS_SHOWN:]),
            Listing.of(best) if best else None,
            Board.load(),
        )

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        extras = self.extras
        rows = {f"chances-{one.link.key}": self._chances(one) for one in extras.live}
        if extras.on_tv:
            rows["chances-on-tv"] = self._chances(extras.on_tv)
        links, results = [one.link for one in extras.live], self.snapshot.results
        on_tv = extras.on_tv and extras.on_tv.link
        return {
            **self.common_shared_panels(extras.common),
            **rows,
            "duels": self.panel("dojo/duels.html", live=links, unlisted=extras.unlisted, recent=results),
            "television": self.panel("dojo/crowd/tv_set.html", duel=on_tv, bots=extras.bots),
            "tournaments": self.panel("dojo/tournaments/listing.html", board=extras.board),
            "crowd": self.panel("rooms/crowd.html", crowd=crowd),
            "open-challenges": self._open_challenges(crowd, audience is Audience.PLAYERS),
            "rivals": self._rivals(crowd) if audience is Audience.PLAYERS else "",
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        extras, snapshot = self.extras, self.snapshot
        panels, me = self.common_own_panels(extras.common, viewer), extras.members.get(viewer.id)
        if me is None:
            return panels | {
                "me": self.panel("dojo/me.html"),
                "challenges": self.panel("dojo/challenges.html"),
            }
        free, offers = not extras.common.duel_of(viewer.id), snapshot.addressed_to.get(me.key, [])
        if any(one.challenger.key == me.key for one in snapshot.open_challenges[:CHALLENGES_A_PAGE]):
            panels["open-challenges"] = self._open_challenges(crowd, bowed_in=True, without=me.key)
        # Somebody who has challenged this member needs no second button.
        if hidden := {me.key, *(one.challenger.key for one in offers)} & self._listed(crowd).keys():
            panels["rivals"] = self._rivals(crowd, without=hidden)
        return panels | {
            "me": self.panel("dojo/me.html", me=me, free=free, rack=extras.rack),
            "challenges": self.panel(
                "dojo/challenges.html",
                me=kind_of(me),
                free=free,
                mine=snapshot.challenges.get(me.key),
                offers=[
                    (
                        one,
                        self._is_away(one, crowd),
                        prospect(me, one.challenger, one.terms),
                    )
                    for one in offers
                ],
                bots=extras.bots,
                news=extras.news.get(viewer.id),
            ),
        }

    def _chances(self, listing: Listing) -> str:
        return self.panel("dojo/chances.html", percents=listing.percents)

    def _open_challenges(self, crowd: Crowd, bowed_in: bool, without: str = "") -> str:
        waiting = self.snapshot.open_challenges
        shown = [one for one in waiting[:CHALLENGES_A_PAGE] if one.challenger.key != without]
        return self.panel(
            "dojo/open_challenges.html",
            challenges=[(one, self._is_away(one, crowd)) for one in shown],
            more=len(waiting[CHALLENGES_A_PAGE:]),
            bowed_in=bowed_in,
        )

    def _rivals(self, crowd: Crowd, without: Collection[str] = ()) -> str:
        rivals = [member for key, member in self._listed(crowd).items() if key not in without]
        return self.panel("dojo/rivals.html", rivals=rivals)

    def _listed(self, crowd: Crowd) -> dict[str, MemberView]:
        """The first few who are here, and neither in a duel nor offering one to anybody, by key."""
        listed, extras = {}, self.extras
        for viewer in crowd.named:
            member = extras.members.get(viewer.id)
            if member and not extras.common.duel_of(viewer.id):
                challenge = self.snapshot.challenges.get(member.key)
                if challenge is None or challenge.opponent_key:
                    listed[member.key] = member
                if len(listed) == RIVALS_SHOWN:
                    break
        return listed

    def _is_away(self, challenge: ChallengeView, crowd: Crowd) -> bool:
        here = (self.extras.members.get(viewer.id) for viewer in crowd.named)
        return not any(member and member.key == challenge.challenger.key for member in here)


@register("lakeside")
class Lakeside(DojoRoom):
    @property
    def title(self) -> str:
        return gettext("The lakeside")

    @cached_property
    def extras(self) -> CommonExtras:
        return self.load_common()

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return self.common_shared_panels(self.extras) | {
            "picnic": self.panel("dojo/picnic.html", bowed_in=audience is Audience.PLAYERS),
            "crowd": self.panel("rooms/crowd.html", crowd=crowd),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return self.common_own_panels(self.extras, viewer)
