"""King of the mat. Everybody who is in stands in one line, and the first two who are free fight."""

import random
from datetime import timedelta
from itertools import islice

from django.utils import timezone

from rules.dojo.duel import Side
from vtt.dojo.models import Member
from vtt.dojo.summons import notify_summoned
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.matches import CARD, call, crown, is_free
from vtt.dojo.tournaments.models import Entrant, Match
from vtt.dojo.tournaments.standings import in_line, leaders
from vtt.rooms.writes import Write


def begin(arena: Arena, write: Write) -> None:
    arena.tournament.ends_at = timezone.now() + timedelta(minutes=arena.tournament.minutes)
    write.log("tournament.mat_open")


def advance(arena: Arena, write: Write) -> None:
    """Until its duel opens, the next pair can change: a bot gives way to whoever joins the queue."""
    tournament = arena.tournament
    last = arena.matches[-1] if arena.matches else None
    if last and last.is_on_the_mat:
        return
    for entrant in in_line(arena.entrants):
        if not (entrant.member and entrant.member.inside):
            entrant.put_out()
    match = (
        last
        if last and not last.way
        else Match(tournament=tournament, round=last.round + 1 if last else 0, position=0)
    )
    if match.pk and match.bouts:  # it was stopped, and is to be fought again
        return
    if tournament.ends_at and tournament.ends_at <= timezone.now():
        if match.pk:
            notify_summoned(*match.members)
            match.delete()
        crown(tournament, write, next(iter(leaders(arena.entrants)), None))
        return
    pair = _next_pair(arena)
    if pair != list(match.pair.values()):
        notify_summoned(*match.members)
        match.first, match.second = pair if len(pair) == len(Side) else (None, None)
        call(match, CARD if match.starts and match.first else None)


def _next_pair(arena: Arena) -> list[Entrant]:
    line = in_line(arena.entrants)
    pair = list(islice((one for one in line if is_free(one.member)), len(Side)))
    for bot in line:
        if bot.is_bot and bot not in pair:
            bot.put_out()
    while len(pair) < len(Side) and (stand_in := _stand_in(arena, pair)):
        pair.append(stand_in)
    return pair


def _stand_in(arena: Arena, pair: list[Entrant]) -> Entrant | None:
    """A bot that hasn't fought lately, if there is one."""
    taken = {str(one).casefold() for one in pair}
    bots = [
        bot
        for bot in Member.objects.filter(is_bot=True).select_related("species")
        if str(bot).casefold() not in taken
    ]
    lately = {one.member_id for match in arena.matches for one in match.pair.values()}
    if not bots:
        return None
    bot = random.choice([one for one in bots if one.pk not in lately] or bots)
    return arena.tournament.admit(bot)
