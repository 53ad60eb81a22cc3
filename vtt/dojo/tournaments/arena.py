"""The room of one tournament."""

from functools import cached_property

from django.db.models import Prefetch

from rules.dojo.bracket import FEWEST, FULL_FIELDS, MOST
from vtt.dojo.models import Member
from vtt.dojo.prospects import prospect
from vtt.dojo.room_types import CommonRoom
from vtt.dojo.tournaments.cards import columns
from vtt.dojo.tournaments.models import Entrant, Leg, Match, Tournament
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer

KIND = "tournament"


@register(KIND)
class Arena(CommonRoom):
    """Every member is a player here. The host can run things without bowing in."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.tournament = Tournament.objects.select_related("organiser", "champion__member").get(room=room)
        self.tournament.room = room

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
        bots = Member.objects.filter(is_bot=True).select_related("species").order_by("pk")
        return [bot for bot in bots if not self.has_namesake_of(bot)]

    @property
    def fillable(self) -> list[int]:
        """The sizes of field with no byes that the spare bots could make up."""
        count = len(self.entrants)
        return [size for size in FULL_FIELDS if count < size <= count + len(self.spare_bots)]

    def has_namesake_of(self, member: Member) -> bool:
        return any(str(entrant).casefold() == str(member).casefold() for entrant in self.entrants)

    def is_run_by(self, viewer: Viewer) -> bool:
        me = self.members.get(viewer.id)
        return viewer.id in self.hosts or (me is not None and me == self.tournament.organiser)

    def entry_of(self, viewer: Viewer) -> Entrant | None:
        me = self.members.get(viewer.id)
        return next((entrant for entrant in self.entrants if me and entrant.member_id == me.pk), None)

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return self._board | {"crowd": self.render("rooms/crowd.html", crowd=crowd)}

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        me, entry = self.members.get(viewer.id), self.entry_of(viewer)
        match = next((one for one in self.matches if not one.way and entry in one.pair.values()), None)
        rival = next((one for one in match.pair.values() if one != entry), None) if match else None
        if self.tournament.status == Tournament.Status.OPEN:
            rivals = [one for one in self.entrants if one != entry]
        else:
            rivals = [rival] if rival else []
        context = {
            "tournament": self.tournament,
            "me": me,
            "entry": entry,
            "match": match,
            "rival": rival,
            "chances": self._chances(me, rivals) if me else [],
            "full": len(self.entrants) >= MOST,
            "fewest": FEWEST,
            "arena": self,
            "runs_it": self.is_run_by(viewer),
        }
        return {
            "summons": self.summons(viewer),
            "part": self.render("dojo/tournaments/my_part.html", **context),
        }

    @cached_property
    def _board(self) -> Panels:
        context = {"tournament": self.tournament, "entrants": self.entrants, "fewest": FEWEST, "most": MOST}
        return {
            "standing": self.render("dojo/tournaments/standing.html", **context),
            "field": self.render("dojo/tournaments/field.html", **context),
            "bracket": self.render(
                "dojo/tournaments/bracket.html", columns=columns(self.tournament, self.matches), **context
            ),
        }

    def _chances(self, me: Member, rivals: list[Entrant]) -> list[int]:
        """Of winning a match against each kind of fighter among these, worst first."""
        members = (rival.member for rival in rivals if rival.member)
        kinds = {(one.species_id, one.weapon_id is None, one.todays_die): one for one in members}
        terms = self.tournament.parry_or_dodge, self.tournament.best_of
        return sorted({prospect(me, rival, *terms).percent for rival in kinds.values()})
