"""The room of one tournament."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import Prefetch

from rules.dojo.bracket import FEWEST, FULL_FIELDS, MOST
from vtt.dojo.models import Member
from vtt.dojo.prospects import prospect
from vtt.dojo.room_types import CommonExtras, DojoRoom
from vtt.dojo.tournaments.models import Entrant, Leg, Match, Tournament
from vtt.dojo.tournaments.view_models import EntrantView, MatchView, TournamentView
from vtt.dojo.view_models import MemberView
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer

KIND = "tournament"


@dataclass(frozen=True)
class ArenaSnapshot:
    tournament: TournamentView
    entrants: tuple[EntrantView, ...]


@dataclass(frozen=True)
class ArenaExtras:
    common: CommonExtras
    matches: tuple[MatchView, ...]  # they show their duels
    organiser: MemberView | None
    members: dict[str, MemberView]  # of those who are looking, by viewer id
    entered: dict[str | None, MemberView]  # by key
    spare_bots: tuple[MemberView, ...]


@register(KIND)
class Arena(DojoRoom):
    """Every member is a player here. The host can run things without bowing in."""

    @cached_property
    def tournament(self) -> Tournament:
        return Tournament.objects.select_related("room", "organiser", "champion__member").get(room=self.room)

    @property
    def title(self) -> str:
        return self.tournament.name

    @cached_property
    def entrants(self) -> list[Entrant]:
        return list(self.tournament.entrants.select_related("member__species", "member__weapon"))

    @cached_property
    def matches(self) -> list[Match]:
        legs = Prefetch("legs", Leg.objects.select_related("bout__room"))
        matches = list(self.tournament.matches.prefetch_related(legs))
        entrants: dict[int | None, Entrant] = {entrant.pk: entrant for entrant in self.entrants}
        for match in matches:
            match.first, match.second = entrants.get(match.first_id), entrants.get(match.second_id)
        return matches

    @cached_property
    def spare_bots(self) -> list[Member]:
        bots = Member.objects.filter(is_bot=True).select_related("species", "weapon").order_by("pk")
        return [bot for bot in bots if not self.has_namesake_of(bot)]

    def has_namesake_of(self, member: Member) -> bool:
        return any(str(entrant).casefold() == str(member).casefold() for entrant in self.entrants)

    def is_run_by(self, viewer: Viewer) -> bool:
        me = self.members.get(viewer.id)
        return viewer.id in self.hosts or (me is not None and me == self.tournament.organiser)

    def entry_of(self, viewer: Viewer) -> Entrant | None:
        me = self.members.get(viewer.id)
        return next((entrant for entrant in self.entrants if me and entrant.member_id == me.pk), None)

    @cached_property
    def snapshot(self) -> ArenaSnapshot:
        entrants = tuple(filter(None, map(EntrantView.of, self.entrants)))
        return ArenaSnapshot(TournamentView.of(self.tournament), entrants)

    @cached_property
    def extras(self) -> ArenaExtras:
        organiser = self.tournament.organiser
        return ArenaExtras(
            self.load_common(),
            tuple(MatchView.of(match, self.tournament) for match in self.matches),
            MemberView.of(organiser) if organiser else None,
            {who: MemberView.of(member) for who, member in self.members.items()},
            {one.member.key: MemberView.of(one.member) for one in self.entrants if one.member},
            tuple(map(MemberView.of, self.spare_bots)),
        )

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        tournament, entrants, extras = self.snapshot.tournament, self.snapshot.entrants, self.extras
        rounds = [list(matches) for _, matches in groupby(extras.matches, lambda match: match.round)]
        return self.common_shared_panels(extras.common) | {
            "standing": self.panel(
                "dojo/tournaments/standing.html",
                tournament=tournament,
                organiser=extras.organiser and extras.organiser.name,
                count=len(entrants),
            ),
            "field": self.panel(
                "dojo/tournaments/field.html",
                tournament=tournament,
                entrants=entrants,
                fewest=FEWEST,
                most=MOST,
            ),
            "bracket": self.panel(
                "dojo/tournaments/bracket.html",
                rounds=[(matches, any(match.entrants for match in matches)) for matches in rounds],
            ),
            "crowd": self.panel("rooms/crowd.html", crowd=crowd),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        tournament, entrants, extras = self.snapshot.tournament, self.snapshot.entrants, self.extras
        me = extras.members.get(viewer.id)
        entry = next((one for one in entrants if me and one.member_key == me.key), None)
        match = next((one for one in extras.matches if entry and not one.way and entry in one.entrants), None)
        rival = next((one for one in match.entrants if one != entry), None) if match else None
        if tournament.status == Tournament.Status.OPEN:
            rivals = () if entry else entrants
        else:
            rivals = (rival,) if rival else ()
        runs_it = viewer.id in extras.common.hosts or (me is not None and me == extras.organiser)
        part = self.panel(
            "dojo/tournaments/my_part.html",
            tournament=tournament,
            bowed_in=me is not None,
            entry=entry,
            match=match,
            rival=rival,
            chances=self._chances(me, rivals) if me else [],
            full=len(entrants) >= MOST,
            runs_it=runs_it,
            **(self._for_the_organiser() if runs_it else {}),
        )
        return self.common_own_panels(extras.common, viewer) | {"part": part}

    def _for_the_organiser(self) -> dict[str, object]:
        entrants, bots = self.snapshot.entrants, self.extras.spare_bots
        # The sizes of field with no byes that the spare bots could make up.
        fillable = [size for size in FULL_FIELDS if len(entrants) < size <= len(entrants) + len(bots)]
        return {"entrants": entrants, "spare_bots": bots, "fillable": fillable, "fewest": FEWEST}

    def _chances(self, me: MemberView, rivals: tuple[EntrantView, ...]) -> list[int]:
        """Of winning a match against each kind of fighter among these, worst first."""
        tournament, entered = self.snapshot.tournament, self.extras.entered
        members = (entered[rival.member_key] for rival in rivals if rival.member_key in entered)
        kinds = {(one.species, one.weapon is None, one.todays_die): one for one in members}
        terms = tournament.parry_or_dodge, tournament.best_of
        return sorted({prospect(me, rival, *terms).percent for rival in kinds.values()})
