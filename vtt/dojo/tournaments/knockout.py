"""A knockout: the draw, and moving winners through the bracket."""

from rules.dojo import bracket
from rules.dojo.bracket import Way
from rules.dojo.duel import Side
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.matches import crown, settle
from vtt.dojo.tournaments.models import Match
from vtt.rooms.writes import Write


def begin(arena: Arena, write: Write) -> None:
    tournament, count = arena.tournament, len(arena.entrants)
    pairs = bracket.draw(arena.entrants, write.dice)
    tournament.rounds = bracket.rounds(count)
    matches = [
        Match(tournament=tournament, round=number, position=position)
        for number in range(tournament.rounds)
        for position in range(bracket.matches_in(number, count))
    ]
    for match, pair in zip(matches, pairs, strict=False):
        match.first, match.second = pair
    Match.objects.bulk_create(matches)
    write.log("tournament.drawn", count=count)


def advance(arena: Arena, write: Write) -> None:
    """Round by round, so that one pass carries a bye or a walkover as far as it goes."""
    feeders: dict[tuple[int, int], dict[Side, Match]] = {}
    for match in arena.matches:
        position, side = bracket.onward(match.position)
        feeders.setdefault((match.round + 1, position), {})[side] = match
        if match.way or match.is_on_the_mat:
            continue
        earlier = feeders.get((match.round, match.position), {})
        if (
            winners := {side: one.winner for side, one in earlier.items() if one.winner}
        ) and winners != match.pair:
            match.first, match.second = winners.get(Side.CHALLENGER), winners.get(Side.OPPONENT)
            match.save()
        present = [side for side, entrant in match.pair.items() if not entrant.out]
        if len(present) < len(Side) and all(one.way for one in earlier.values()):
            alone = Way.WALKOVER if earlier else Way.BYE
            settle(
                match,
                write,
                bracket.unfought(present, Way.FORFEIT if len(match.pair) == len(Side) else alone),
            )
    if (final := arena.matches[-1]).way:
        crown(arena.tournament, write, final.winner)
