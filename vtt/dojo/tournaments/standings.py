"""Who is ahead: in a king of the mat's line and streaks, and in an evening's table of callers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Count, Q, Sum
from django.utils import timezone

from vtt.dojo.crowd.models import Call
from vtt.dojo.tournaments.models import Entrant, Tournament
from vtt.rooms.viewers import viewer_id

PICK_PRIZE = 200  # as much as four even calls


def in_line(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Whoever has a streak stays on. A bot with none waits behind every person."""
    return sorted(
        (one for one in entrants if not one.out),
        key=lambda one: (-one.streak, one.is_bot, one.queued_at, one.pk),
    )


def leaders(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Bots only make up the numbers, and can't take the title."""
    scored = (one for one in entrants if one.best_streak and not (one.is_bot or one.barred))
    return sorted(scored, key=lambda one: (-one.best_streak, one.best_in))


@dataclass(frozen=True)
class Caller:
    viewer_id: str
    name: str
    points: int = 0
    right: int = 0
    settled: int = 0
    picked_the_champion: bool = False


def callers(tournament: Tournament) -> tuple[Caller, ...]:
    """The best first."""
    calls = Call.objects.filter(bout__venue=tournament.room, points__isnull=False).values_list(
        "pundit__person", "pundit__name"
    )
    totals = calls.annotate(Sum("points"), right=Count("pk", Q(points__gt=0)), settled=Count("pk"))
    table = {person: Caller(viewer_id(person), *figures) for person, *figures in totals}
    if tournament.champion_id:
        for pick in tournament.picks.filter(entrant=tournament.champion_id).select_related("pundit"):
            person = pick.pundit.person_id
            caller = table.get(person) or Caller(viewer_id(person), pick.pundit.name)
            table[person] = replace(caller, points=caller.points + pick.worth, picked_the_champion=True)
    return tuple(sorted(table.values(), key=lambda one: (-one.points, one.name, one.viewer_id)))


def pick_worth(tournament: Tournament) -> int:
    """The prize shrinks with what is left of the event, so that a latecomer can pick too, but gains less."""
    if tournament.ended:
        return 0
    if not tournament.is_running:
        return PICK_PRIZE
    if tournament.ends_at:
        minutes_left = max(0, (tournament.ends_at - timezone.now()).total_seconds()) // 60
        return round(PICK_PRIZE * minutes_left / tournament.minutes)
    field: dict[str, int] = tournament.entrants.aggregate(all=Count("pk"), left=Count("pk", Q(out=False)))
    return round(PICK_PRIZE * max(0, field["left"] - 1) / (field["all"] - 1))
