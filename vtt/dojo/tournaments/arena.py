"""The room of one tournament, which shows whichever of its duels is on air."""

from collections.abc import Sequence

from django.db.models import Prefetch
from django.utils.functional import cached_property

from vtt.dojo.crowd.screen import Screen
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import DojoRoom
from vtt.dojo.tournaments.models import Entrant, Leg, Match, Tournament
from vtt.dojo.tournaments.panels import ArenaExtras, ArenaPanels
from vtt.dojo.tournaments.standings import callers, in_line, leaders, pick_worth
from vtt.dojo.tournaments.view_models import ArenaSnapshot, Card, EntrantView, MatchView, TournamentView
from vtt.dojo.view_models import MemberView
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id

KIND = "tournament"
KINGS_MATCHES_READ = 4  # the latest


@register(KIND)
class Arena(DojoRoom):
    """Every member is a player here. The host can run things without bowing in."""

    @cached_property
    def tournament(self) -> Tournament:
        related = ("room", "organiser__species", "organiser__weapon", "champion__member", "showing__room")
        return Tournament.objects.select_related(*related).get(room=self.room)

    @property
    def title(self) -> str:
        return self.tournament.name

    @cached_property
    def bout(self) -> Bout | None:
        return self.tournament.showing

    @property
    def venue(self) -> Room:
        return self.room

    @cached_property
    def entrants(self) -> list[Entrant]:
        return list(self.tournament.entrants.select_related("member__species", "member__weapon"))

    @property
    def contenders(self) -> list[Entrant]:
        """Those who could still be the champion."""
        if self.tournament.is_king:
            return [one for one in self.entrants if not (one.is_bot or one.barred)]
        return [one for one in self.entrants if not one.out]

    @cached_property
    def matches(self) -> list[Match]:
        legs = Prefetch("legs", Leg.objects.select_related("bout__room"))
        rows = self.tournament.matches.all().prefetch_related(legs)
        matches = list(rows.reverse()[:KINGS_MATCHES_READ])[::-1] if self.tournament.is_king else list(rows)
        entrants: dict[int | None, Entrant] = {entrant.pk: entrant for entrant in self.entrants}
        for match in matches:
            match.first, match.second = entrants.get(match.first_id), entrants.get(match.second_id)
        return matches

    @property
    def next_match(self) -> Match | None:
        to_come = (
            [one for one in self.matches if one.starts or one.is_ready] if self.tournament.is_running else []
        )
        return min(to_come, key=lambda one: (bool(one.waits_until), not one.starts), default=None)

    @cached_property
    def spare_bots(self) -> list[Member]:
        """A king of the mat calls its own."""
        if self.tournament.is_king or self.tournament.status != Tournament.Status.OPEN:
            return []
        bots = Member.objects.filter(is_bot=True).select_related("species", "weapon").order_by("pk")
        return [bot for bot in bots if not self.namesakes_of(bot)]

    def namesakes_of(self, member: Member) -> list[Entrant]:
        return [entrant for entrant in self.entrants if str(entrant).casefold() == str(member).casefold()]

    def entry_of(self, viewer: Viewer) -> Entrant | None:
        me = self.members.get(viewer.id)
        return next((entrant for entrant in self.entrants if me and entrant.member_id == me.pk), None)

    def may_speak(self, viewer: Viewer) -> bool:
        """The chat is the stands, which its duels share."""
        return False

    def may_moderate(self, viewer: Viewer) -> bool:
        me = self.members.get(viewer.id)
        return super().may_moderate(viewer) or (me is not None and me == self.tournament.organiser)

    def follows(self) -> list[str]:
        return super().follows() + ([self.bout.room.key] if self.bout else [])

    @cached_property
    def snapshot(self) -> ArenaSnapshot:
        def views(entrants: Sequence[Entrant]) -> tuple[EntrantView, ...]:
            return tuple(filter(None, map(EntrantView.of, entrants)))

        paired = [one for match in self.matches if not match.way for one in match.pair.values()]
        return ArenaSnapshot(
            TournamentView.of(self.tournament),
            self.tournament.on_air,
            views(self.entrants),
            views(self.contenders),
            views([one for one in in_line(self.entrants) if one not in paired]),
            views(leaders(self.entrants)),
            tuple(map(MatchView.of, self.matches)),
            Card.load(match) if (match := self.next_match) else None,
            callers(self.tournament),
        )

    @cached_property
    def extras(self) -> ArenaExtras:
        tournament = self.tournament
        picks = tournament.picks.filter(pundit__person__in=self.looked_up).values_list(
            "pundit__person", "entrant", "worth"
        )
        entered = self.entrants if tournament.status == Tournament.Status.OPEN else []
        return ArenaExtras(
            self.load_common(),
            Screen.load(self),
            MemberView.of(tournament.organiser) if tournament.organiser else None,
            {who: MemberView.of(member) for who, member in self.members.items()},
            {one.member.key: MemberView.of(one.member) for one in entered if one.member},
            tuple(map(MemberView.of, self.spare_bots)),
            {viewer_id(person): (entrant, worth) for person, entrant, worth in picks},
            pick_worth(tournament),
        )

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return ArenaPanels(self, self.snapshot, self.extras).shared()

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return ArenaPanels(self, self.snapshot, self.extras).own(viewer)
