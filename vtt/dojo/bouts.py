"""How a duel begins, and who is free for one."""

import secrets
from dataclasses import replace
from datetime import datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone

from rules.dice.committed import SEED_BYTES
from rules.dojo.duel import Duel, Side, begin
from rules.dojo.fighters import Fighter
from rules.dojo.odds import chance_to_win
from rules.dojo.record import RecordedFighter, commit
from rules.dojo.speed import roll_sharpness
from rules.refusal import Refusal
from vtt.dojo import pace
from vtt.dojo.challenges import Why, end_challenges, forget_news
from vtt.dojo.crowd.models import Sanction, SlowMode
from vtt.dojo.duels import carry_on
from vtt.dojo.models import Bout, Challenge, Member, Terms, today
from vtt.dojo.room_types import HALL
from vtt.dojo.summons import notify_summoned
from vtt.dojo.tournaments.models import Match
from vtt.rooms.models import Room
from vtt.rooms.writes import Write, writing

MIDNIGHT = "midnight"


def open_bout(
    challenger: Member,
    opponent: Member,
    terms: Terms,
    *,
    exhibition: bool = False,
    venue: Room | None = None,
    after: Bout | None = None,
) -> Bout:
    """Give two members who have consented a room of their own, or refuse if either is busy.

    This takes the hall's lock. A duel's lock comes before the hall's, unless the duel is brand new.
    """
    earlier = after if after and after.leads_on else None  # in the same series
    with writing(HALL) as hall:
        pair = [
            Member.objects.select_related("species", "weapon").get(pk=one.pk)
            for one in (challenger, opponent)
        ]
        for member in pair:
            check_free(member)
            if not (venue or earlier):
                check_not_called(member)
        fighters = [sharpen(member, hall) for member in pair]
        if earlier:
            fighters = [
                replace(earlier.duel.fighters[side], sharpness_die=fighters[side].sharpness_die)
                for side in Side
            ]
        duel, events = begin(*fighters, parry_or_dodge=terms.parry_or_dodge, bruises=terms.bruises)
        bout = Bout(
            room=Room.objects.create(kind="duel"),
            best_of=terms.best_of,
            exhibition=exhibition,
            venue=venue,
            previous=after,
            score=list(earlier.score_now) if earlier else [0, 0],
            next_die_at=timezone.now() + timedelta(seconds=pace.scaled(pace.OPENING)),
        )
        _commit_to_seed(bout, duel, [member.is_bot for member in pair])
        with writing(bout.room.key) as write:
            write.record(events)
            bout.duel = duel
            bout.save_duel()
            for side, member in zip(Side, pair, strict=True):
                is_human = not member.is_bot
                expected = float(chance_to_win(duel, side))
                bout.corners.create(
                    member=member, side=side, fighting=is_human, summoned=is_human, expected=expected
                )
                end_challenges(Challenge.objects.involving(member), Why.OTHER_DUEL, by=member)
            for member in pair:
                forget_news(member)
            if earlier:
                _keep_the_instructor(earlier, bout)
            notify_summoned(*bout.members)
            carry_on(bout, write)
    return bout


def _keep_the_instructor(earlier: Bout, bout: Bout) -> None:
    """With the offers, the refusals, and whatever order they kept."""
    for one in earlier.instructors.all():
        bout.instructors.create(
            person_id=one.person_id, name=one.name, standing=one.standing, welcomed_by=one.welcomed_by
        )
    for kept in (Sanction, SlowMode):
        kept.objects.filter(room=earlier.room).update(room=bout.room)


def _commit_to_seed(bout: Bout, duel: Duel, bots: list[bool]) -> None:
    """Before the duel has a page, so before any browser could have sent randomness for it."""
    fighters = [RecordedFighter.of(duel.fighters[side], bot=bots[side]) for side in Side]
    bout.seed = secrets.token_hex(SEED_BYTES)
    bout.commitment = commit(bout.seed, bout.room.key, duel.parry_or_dodge, fighters, duel.bruises)


def sharpen(member: Member, hall: Write) -> Fighter:
    """The member as a fighter, having first rolled today's sharpness if they haven't."""
    die = member.todays_die
    if die is None:
        # A challenge from an earlier day has lapsed, and this roll must not bring it back.
        Challenge.objects.filter(challenger=member).delete()
        die, events = roll_sharpness(str(member), hall.dice)
        member.sharpness_die, member.sharpness_day = die, today()
        member.save(update_fields=["sharpness_die", "sharpness_day"])
        if not member.is_bot:  # or exhibitions would add to the log every day, with nobody in the hall
            hall.record(events)
            schedule_midnight(hall)
    return member.fighter(die)


def schedule_midnight(hall: Write) -> None:
    midnight = datetime.combine(today() + timedelta(days=1), time(), timezone.get_default_timezone())
    hall.schedule(MIDNIGHT, (midnight - timezone.now()).total_seconds())


def check_free(member: Member) -> None:
    if not member.inside:
        raise Refusal("bowed_out", "%(name)s has left the dojo.", name=member.shown_name)
    if member.corners.filter(fighting=True).exists():
        raise Refusal("in_a_duel", "%(name)s is in a duel, which has to end first.", name=member.name)


def check_not_called(member: Member) -> None:
    theirs = Match.objects.called().filter(Q(first__member=member) | Q(second__member=member))
    if not member.is_bot and (match := theirs.select_related("tournament").first()):
        raise Refusal(
            "called",
            "%(name)s is about to fight in %(tournament)s.",
            name=member.name,
            tournament=match.tournament.name,
        )
