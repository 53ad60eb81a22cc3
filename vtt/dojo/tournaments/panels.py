"""What a tournament's page, its overlay and Dojo TV show of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from rules.dojo.bracket import FEWEST, FULL_FIELDS, MOST
from vtt.dojo.crowd.screen import Screen
from vtt.dojo.prospects import kind_of, prospect
from vtt.dojo.room_types import CommonExtras, DojoRoom
from vtt.dojo.tournaments.models import STANDINGS, Tournament
from vtt.dojo.tournaments.view_models import ArenaSnapshot, MatchView
from vtt.dojo.view_models import MemberView
from vtt.rooms.room_types import Panels, RoomType
from vtt.rooms.viewers import Viewer

LENGTHS = (10, 20, 30, 45, 60, 90, 120)  # minutes, of a king of the mat
ROUNDS_ON_AIR = 3
NAMES_SHOWN = 5


@dataclass(frozen=True)
class ArenaExtras:
    common: CommonExtras
    screen: Screen
    organiser: MemberView | None
    members: dict[str, MemberView]  # of those who are looking, by viewer id
    entered: dict[str | None, MemberView]  # by key, while entries are open
    spare_bots: tuple[MemberView, ...]
    picks: dict[str, tuple[int, int]]  # the entrant and the worth, by viewer id
    pick_worth: int


@dataclass(frozen=True)
class ArenaPanels:
    arena: DojoRoom
    snapshot: ArenaSnapshot
    extras: ArenaExtras

    def shared(self) -> Panels:
        snapshot, extras, bout = self.snapshot, self.extras, self.extras.screen.bout
        tournament = snapshot.tournament
        # By key, since a duel is over a moment before its match is settled.
        by_duel = {link.key: one for one in snapshot.matches for link in (one.live, *one.replays) if link}
        shown = bout and by_duel.get(bout.link.key)
        match = shown or (snapshot.card and snapshot.card.match)
        return {
            **self.arena.common_shared_panels(extras.common),
            **extras.screen.shared_panels(self.arena),
            **interval_panels(self.arena, None if bout else snapshot),
            "standing": self.arena.panel(
                "dojo/tournaments/standing.html",
                tournament=tournament,
                organiser=extras.organiser and extras.organiser.name,
                round=match and str(match),
            ),
            "joining": self.arena.panel("dojo/tournaments/how_to_join.html", tournament=tournament),
            "field": self.arena.panel(
                "dojo/tournaments/field.html",
                tournament=tournament,
                entrants=snapshot.contenders if tournament.is_king else snapshot.entrants,
                fewest=FEWEST,
                most=MOST,
            ),
            "bracket": _standings(self.arena, snapshot, snapshot.matches, links=True),
            "callers": self.arena.panel(
                "dojo/tournaments/callers.html",
                callers=list(
                    islice(
                        (one for one in snapshot.callers if one.viewer_id not in extras.common.muted),
                        NAMES_SHOWN,
                    )
                ),
            ),
        }

    def own(self, viewer: Viewer) -> Panels:
        extras, me = self.extras, self.extras.members.get(viewer.id)
        is_host = viewer.id in extras.common.hosts
        runs_it = is_host or (me is not None and me == extras.organiser)
        return {
            **self.arena.common_own_panels(extras.common, viewer, runs_it),
            **extras.screen.own_panels(self.arena, viewer, viewer.id in extras.common.muted),
            "part": self._part(me),
            "desk": self._desk(is_host) if runs_it else "",
            "pick": self._pick(viewer) if viewer.id else "",
        }

    def _part(self, me: MemberView | None) -> str:
        snapshot = self.snapshot
        entry = next((one for one in snapshot.entrants if me and one.member_key == me.key), None)
        match = next(
            (one for one in snapshot.matches if entry and not one.way and entry in one.entrants), None
        )
        return self.arena.panel(
            "dojo/tournaments/my_part.html",
            tournament=snapshot.tournament,
            bowed_in=me is not None,
            entry=entry,
            match=match and str(match),
            on_the_mat=bool(match and match.live),
            rival=match and next((one for one in match.entrants if one != entry), None),
            place=snapshot.queue.index(entry) + 1 if entry in snapshot.queue else None,
            chances=self._chances(me) if me and not entry else [],
            full=sum(not one.out for one in snapshot.entrants) >= MOST,
        )

    def _chances(self, me: MemberView) -> list[int]:
        """Of winning a match against each kind of fighter who has entered, worst first."""
        kinds = set(map(kind_of, self.extras.entered.values()))
        return sorted({prospect(me, rival, self.snapshot.tournament.terms).percent for rival in kinds})

    def _desk(self, is_host: bool) -> str:
        snapshot, bots, count = self.snapshot, self.extras.spare_bots, len(self.snapshot.entrants)
        live = [(str(one.pk), one.live) for one in snapshot.matches if one.live]
        return self.arena.panel(
            "dojo/tournaments/desk.html",
            tournament=snapshot.tournament,
            is_host=is_host,
            entrants=[one for one in snapshot.entrants if one.member_key and not one.out],
            spare_bots=bots if count < MOST else (),
            # The sizes of field with no byes that the spare bots could make up.
            fillable=[size for size in FULL_FIELDS if count < size <= count + len(bots)],
            fewest=FEWEST,
            lengths=LENGTHS,
            live=live,
            on_air=snapshot.on_air if snapshot.on_air in (STANDINGS, *dict(live)) else "",
            has_next=bool(snapshot.card and not snapshot.card.match.waits_until),
        )

    def _pick(self, viewer: Viewer) -> str:
        snapshot, extras = self.snapshot, self.extras
        picked, worth = extras.picks.get(viewer.id, (None, 0))
        return self.arena.panel(
            "dojo/tournaments/pick.html",
            mine=snapshot.callers_places.get(viewer.id),
            picked=next((one for one in snapshot.entrants if one.pk == picked), None),
            worth=worth,
            contenders=snapshot.contenders,
            worth_now=extras.pick_worth,
            tournament=snapshot.tournament,
        )


def interval_panels(room_type: RoomType, snapshot: ArenaSnapshot | None) -> Panels:
    """What is on air while no duel is: the field, the next pair's card, or the crowning."""
    if snapshot is None:
        return {"interval": "", "standings": ""}
    tournament = snapshot.tournament
    is_open = tournament.status == Tournament.Status.OPEN
    return {
        "interval": room_type.panel(
            "dojo/tournaments/interval.html",
            tournament=tournament,
            card=snapshot.card,
            entrants=snapshot.entrants if is_open else (),
        ),
        "standings": "" if is_open else _standings(room_type, snapshot, _part_on_air(snapshot), links=False),
    }


def _standings(
    room_type: RoomType, snapshot: ArenaSnapshot, matches: Sequence[MatchView], links: bool
) -> str:
    if snapshot.tournament.is_king:
        queue = (
            ()
            if snapshot.tournament.status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
            else snapshot.queue
        )
        return room_type.panel(
            "dojo/tournaments/ladder.html",
            status=snapshot.tournament.status,
            leaders=snapshot.leaders[:NAMES_SHOWN],
            queue=queue[:NAMES_SHOWN],
            more=len(queue[NAMES_SHOWN:]),
        )
    rounds = [list(one) for _, one in groupby(matches, lambda match: match.round)]
    return room_type.panel(
        "dojo/tournaments/bracket.html",
        rounds=[(one, any(match.entrants for match in one)) for one in rounds],
        links=links,
    )


def _part_on_air(snapshot: ArenaSnapshot) -> list[MatchView]:
    """As much of a bracket as fits a screen: three rounds of it, around the next match."""
    if snapshot.tournament.is_king or not snapshot.matches:
        return []
    final = snapshot.matches[-1]
    focus = (
        snapshot.card.match
        if snapshot.card
        else next((one for one in snapshot.matches if not one.way), final)
    )
    top = min(focus.round + ROUNDS_ON_AIR - 1, final.round)
    root = focus.position >> (top - focus.round)
    return [
        one
        for one in snapshot.matches
        if 0 <= top - one.round < ROUNDS_ON_AIR and one.position >> (top - one.round) == root
    ]
