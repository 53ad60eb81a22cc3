"""The room of one duel."""

from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from rules.dojo.actions import Roll
from rules.dojo.duel import Duel, Side
from rules.dojo.exchange import Move
from rules.dojo.turns import Choice, choices, orders
from vtt.accounts.visitors import Visitor
from vtt.dojo import captions
from vtt.dojo.models import Bout, Corner, Instructor
from vtt.dojo.room_types import DojoRoom
from vtt.dojo.show import ring_panels
from vtt.rooms.lookups import row_with
from vtt.rooms.models import Room
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id

DEFENCES = [(Move.PARRY, _("Always parry")), (Move.DODGE, _("Always dodge")), ("", _("Ask me"))]


@register("duel")
class Mat(DojoRoom):
    """The two fighters are its players. An instructor sits among the spectators: a duel has no secrets."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.bout = row_with(Bout, room_id=room.pk)
        self.bout.room = room
        people = {side: corner.member.person_id for side, corner in self.bout.seats.items()}
        self.sides = {viewer_id(person): side for side, person in people.items() if person}
        self._moves: dict[tuple[Side | None, bool], Panels] = {}

    @cached_property
    def volunteers(self) -> dict[str, Instructor]:
        def read() -> dict[str, Instructor]:
            return {viewer_id(one.person_id): one for one in self.bout.instructors.select_related("person")}

        return self.memory.kept("volunteers", read)

    @property
    def title(self) -> str:
        return str(self.bout)

    @property
    def duel(self) -> Duel:
        return self.bout.duel

    @property
    def instructor(self) -> Instructor | None:
        return next(iter(self._standing(Instructor.Standing.SEATED)), None)

    def recognise(self, visitor: Visitor) -> Viewer:
        who = viewer_id(visitor.person_id)
        if who in self.sides:
            return Viewer(Audience.PLAYERS, who, self.duel.name(self.sides[who]))
        member = super().recognise(visitor)
        if member.id:
            return replace(member, audience=Audience.SPECTATORS)
        if self.is_instructor(who):
            return Viewer(Audience.SPECTATORS, who, self.volunteers[who].name)
        if visitor.is_host and who in self.hosts:
            return Viewer(Audience.SPECTATORS, who, str(self.hosts[who]))
        return member

    def may_speak(self, viewer: Viewer) -> bool:
        """The crowd talks in a stream of its own."""
        return (viewer.id in self.sides or self.is_instructor(viewer.id)) and super().may_speak(viewer)

    def corner_of(self, fighter: Viewer) -> Corner:
        return self.bout.seats[self.sides[fighter.id]]

    @cached_property
    def sequel(self) -> Bout | None:
        return (
            Bout.objects.filter(previous=self.bout).select_related("room").first() if self.duel.over else None
        )

    @property
    def rematch_possible(self) -> bool:
        return self.duel.over and self.bout.friendly and not self.bout.series_goes_on and self.sequel is None

    def is_instructor(self, who: str) -> bool:
        return who in self.volunteers and self.volunteers[who] == self.instructor

    def choices_of(self, side: Side) -> list[Choice]:
        """The rules' own, less any roll that is already decided or is waiting for a fighter to arrive."""
        asked = not (self.bout.absent or self.bout.decided)
        return [one for one in choices(self.duel, side) if asked or not isinstance(one.action, Roll)]

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return self._ring | self.memory.kept(
            "beside the ring",
            lambda: {
                "onward": self.render("dojo/show/onward.html", sequel=self.sequel),
                "crowd": self.render("rooms/crowd.html", crowd=crowd),
            },
        )

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        part = (self.sides.get(viewer.id), self.is_instructor(viewer.id))
        if part not in self._moves:
            self._moves[part] = self._turn_and_moves(*part)
        return self._moves[part] | self.memory.kept(
            ("seat and summons", viewer),
            lambda: {"seat": self._seat(viewer), "summons": self.summons(viewer)},
        )

    def _turn_and_moves(self, side: Side | None, instructing: bool) -> Panels:
        offered = [] if side is None else self.choices_of(side)
        ways = [captions.way(self.duel, one) for one in offered if isinstance(one.action, Roll)]
        context = {
            "bout": self.bout,
            "duel": self.duel,
            "corner": None if side is None else self.bout.seats[side],
            "turn": captions.turn(self.duel, side if ways or self.duel.over else None, self.bout.absent),
            "ways": ways,
            "may_yield": bool(offered),
            "defences": DEFENCES,
            "sequel": self.sequel,
            "rematch_possible": self.rematch_possible,
            "rematch_offered": any(one.wants_rematch for one in self.bout.seats.values()),
            "orders": orders(self.duel) if instructing else [],
        }
        return {name: self.render(f"dojo/{name}.html", **context) for name in ("turn", "moves")}

    def _seat(self, viewer: Viewer) -> str:
        own = {
            "side": self.sides.get(viewer.id),
            "instructing": self.is_instructor(viewer.id),
            "my_offer": self.volunteers.get(viewer.id),
            "is_host": viewer.id in self.hosts,
            "named": bool(viewer.id),
        }
        return self.memory.kept(
            ("seat", *own.values()),
            lambda: self.render(
                "dojo/seat.html",
                duel=self.duel,
                instructor=self.instructor,
                offers=self._standing(Instructor.Standing.OFFERED),
                **own,
            ),
        )

    def _standing(self, standing: Instructor.Standing) -> list[Instructor]:
        return [volunteer for volunteer in self.volunteers.values() if volunteer.standing == standing]

    @cached_property
    def _ring(self) -> Panels:
        return ring_panels(self.bout, self.memory)
