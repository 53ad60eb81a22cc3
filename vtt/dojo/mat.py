"""The room of one duel."""

import json
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from rules.dojo.actions import Roll
from rules.dojo.duel import Duel, Side
from rules.dojo.turns import Choice, choices, orders
from rules.events import Event
from rules.wording.bots import bot_name
from vtt.accounts.visitors import Visitor
from vtt.dojo import captions
from vtt.dojo.crowd.stands import Stands
from vtt.dojo.models import Bout, Corner, Instructor
from vtt.dojo.room_types import CommonExtras, DojoRoom
from vtt.dojo.show.ring import ring_panels
from vtt.dojo.show.story import Story
from vtt.dojo.tournaments.view_models import Aftermath
from vtt.dojo.view_models import BoutView, DuelLink, before_first_die
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id
from vtt.rooms.writes import Write

Standing = Instructor.Standing


@dataclass(frozen=True)
class Volunteer:
    """An `Instructor` row."""

    viewer_id: str
    key: str
    name: str
    standing: str
    welcomed_by: tuple[int, ...]


@dataclass(frozen=True)
class MatSnapshot:
    bout: BoutView
    story: Story
    volunteers: tuple[Volunteer, ...]

    @property
    def instructor(self) -> Volunteer | None:
        return next((one for one in self.volunteers if one.standing == Standing.SEATED), None)

    def choices_of(self, side: Side) -> list[Choice]:
        """The rules' own, less any roll that is already decided or is waiting for a fighter to arrive."""
        asked = not (self.bout.absent or self.bout.decided)
        return [one for one in choices(self.bout.duel, side) if asked or not isinstance(one.action, Roll)]


@dataclass(frozen=True)
class MatExtras:
    common: CommonExtras
    stands: Stands
    sequel: DuelLink | None
    rematch_possible: bool
    aftermath: Aftermath | None


@register("duel")
class Mat(DojoRoom):
    """The two fighters are its players. An instructor sits among the spectators: a duel has no secrets."""

    @cached_property
    def bout(self) -> Bout:
        corners = list(Corner.objects.filter(bout__room=self.room).select_related("bout__venue", "member"))
        bout = corners[0].bout
        bout.room, bout.seats = self.room, {Side(corner.side): corner for corner in corners}
        return bout

    @cached_property
    def sides(self) -> dict[str, Side]:
        people = {side: corner.member.person_id for side, corner in self.bout.seats.items()}
        return {viewer_id(person): side for side, person in people.items() if person}

    @cached_property
    def volunteers(self) -> dict[str, Instructor]:
        return {viewer_id(one.person_id): one for one in self.bout.instructors.all()}

    @cached_property
    def sequel(self) -> Bout | None:
        sequels = Bout.objects.filter(previous=self.bout).select_related("room")
        return sequels.first() if self.duel.over else None

    @property
    def title(self) -> str:
        return str(self.bout)

    @property
    def duel(self) -> Duel:
        return self.bout.duel

    @property
    def instructor(self) -> Instructor | None:
        return next((one for one in self.volunteers.values() if one.standing == Standing.SEATED), None)

    @property
    def rematch_possible(self) -> bool:
        return self.duel.over and not self.bout.leads_on and self.sequel is None

    @property
    def series_is_here(self) -> bool:
        """This duel is under way, or the next of its series has yet to begin."""
        return not self.duel.over or (self.bout.series_goes_on and self.sequel is None)

    @property
    def venue(self) -> Room | None:
        return self.bout.venue

    def is_instructor(self, who: str) -> bool:
        return who in self.volunteers and self.volunteers[who] == self.instructor

    def corner_of(self, fighter: Viewer) -> Corner:
        return self.bout.seats[self.sides[fighter.id]]

    def recognise(self, visitor: Visitor) -> Viewer:
        who = viewer_id(visitor.person_id)
        if who in self.sides:
            return Viewer(Audience.PLAYERS, who, self.duel.name(self.sides[who]))
        if visitor.person_id and not self.is_member(visitor) and self.is_instructor(who):
            return Viewer(Audience.SPECTATORS, who, self.volunteers[who].name)
        return replace(super().recognise(visitor), audience=Audience.SPECTATORS)

    def may_speak(self, viewer: Viewer) -> bool:
        """Spectators have a chat of their own, the stands."""
        return (viewer.id in self.sides or self.is_instructor(viewer.id)) and super().may_speak(viewer)

    def may_moderate(self, viewer: Viewer) -> bool:
        return super().may_moderate(viewer) or self.is_instructor(viewer.id)

    @cached_property
    def snapshot(self) -> MatSnapshot:
        volunteers = tuple(
            Volunteer(who, one.key, one.name, one.standing, tuple(one.welcomed_by))
            for who, one in self.volunteers.items()
        )
        return MatSnapshot(BoutView.of(self.bout), Story.of(self.bout), volunteers)

    @cached_property
    def extras(self) -> MatExtras:
        last_of_a_match = self.bout.in_tournament and self.duel.over and not self.sequel
        return MatExtras(
            self.load_common(),
            Stands.load(self),
            DuelLink.of(self.sequel) if self.sequel else None,
            self.rematch_possible,
            Aftermath.load(self.bout) if last_of_a_match else None,
        )

    def follows(self) -> list[str]:
        return super().follows() + ([self.venue.key] if self.venue else [])

    def hand_over(self, write: Write) -> None:
        """For a write that has changed only the bout and its corners. A duel's end changes the extras too."""
        if write.snapshot and not self.duel.over:
            events = (Event(one.code, json.loads(json.dumps(one.args))) for one in write.entries)  # as stored
            story = write.snapshot.story.after(events)
            write.next_snapshot = replace(write.snapshot, bout=BoutView.of(self.bout), story=story)

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        bout, extras, watching = self.snapshot.bout, self.extras, audience is Audience.SPECTATORS
        return {
            **ring_panels(bout, self.snapshot.story, extras.stands.lines),
            **self.common_shared_panels(extras.common),
            **extras.stands.shared_panels(self, bout, may_cheer=watching),
            **(self._turn_and_moves(None, instructing=False) if watching else {}),
            "onward": self.panel("dojo/show/onward.html", sequel=extras.sequel, follows=watching),
            "crowd": self.panel("rooms/crowd.html", crowd=crowd),
            "pledge": self.panel(
                "dojo/fairness/pledge.html",
                commitment=bout.commitment,
                over=bout.duel.over,
                unrolled=before_first_die(bout.duel),
                corners=[
                    (bot_name(fighter.name), corner.is_bot, bool(corner.randomness))
                    for fighter, corner in zip(bout.duel.fighters, bout.corners, strict=True)
                ],
            ),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        snapshot, extras = self.snapshot, self.extras
        side, instructor = snapshot.bout.side_of(viewer.id), snapshot.instructor
        instructing = instructor is not None and instructor.viewer_id == viewer.id
        panels = self.common_own_panels(extras.common, viewer, instructing)
        if side is None:
            panels |= extras.stands.own_panels(self, snapshot.bout, viewer, viewer.id in extras.common.muted)
        if side is not None or instructing:
            panels |= self._turn_and_moves(side, instructing)
        if aftermath := extras.aftermath:
            entry = None if side is None else aftermath.pair[side]
            panels["aftermath"] = self.panel("dojo/tournaments/aftermath.html", match=aftermath, entry=entry)
        offers = [one for one in snapshot.volunteers if one.standing == Standing.OFFERED]
        if side is not None:
            standing = [] if snapshot.bout.duel.over else offers
            panels["offers"] = self.panel("dojo/offers.html", offers=standing, side=side) if standing else ""
        panels["seat"] = self.panel(
            "dojo/seat.html",
            over=snapshot.bout.duel.over,
            side=side,
            named=bool(viewer.id),
            is_host=viewer.id in extras.common.hosts,
            instructing=instructing,
            instructor=instructor,
            host_instructs=instructor is not None and instructor.viewer_id in extras.common.hosts,
            offers=offers,
            only_bots=not any(corner.viewer_id for corner in snapshot.bout.corners),
            my_offer=next((one for one in snapshot.volunteers if one.viewer_id == viewer.id), None),
        )
        return panels

    def _turn_and_moves(self, side: Side | None, instructing: bool) -> Panels:
        bout, duel = self.snapshot.bout, self.snapshot.bout.duel
        offered = [] if side is None else self.snapshot.choices_of(side)
        ways = [captions.way(duel, one) for one in offered if isinstance(one.action, Roll)]
        return {
            "turn": self.panel(
                "dojo/turn.html",
                turn=captions.turn(bout, side if ways or duel.over else None),
                prompt=ways[0].prompt if ways else "",
                clock_runs_out=bout.clock_runs_out,
                awaiting_arrival=bool(bout.absent),
            ),
            "moves": self.panel(
                "dojo/moves.html",
                ways=ways,
                corner=None if side is None else bout.corners[side],
                may_yield=bool(offered),
                die_is_coming=side is duel.turn and not (bout.absent or duel.paused),
                parry_or_dodge=duel.parry_or_dodge,
                orders=orders(duel) if instructing else [],
                over=duel.over,
                in_series=bout.best_of > 1,
                unrolled=before_first_die(duel),
                series_goes_on=bout.series_goes_on,
                has_sequel=self.extras.sequel is not None,
                rematch_possible=self.extras.rematch_possible,
                rematch_offered=any(corner.wants_rematch for corner in bout.corners),
            ),
        }
