"""Records on other pages. They are drawn with the page and not in its frames, so a die costs no query."""

from dataclasses import dataclass

from django import template

from vtt.dojo.models import Bout, Member
from vtt.dojo.records.record import Rank, Tally, counted_for, fought_by, tally

register = template.Library()


@dataclass(frozen=True)
class Standing:
    member: Member
    tally: Tally

    @property
    def sparring(self) -> Tally:
        return tally(fought_by(self.member).filter(member__is_bot=True))

    @property
    def rank(self) -> Rank:
        return Rank(self.tally.wins)


@dataclass(frozen=True)
class Versus:
    standings: list[Standing]
    head_to_head: Tally | None  # the challenger's; None with a bot


@register.simple_tag
def standing_of(person_id: int | None) -> Standing | None:
    member = Member.objects.filter(person=person_id, inside=True).first() if person_id else None
    return Standing(member, tally(counted_for(member))) if member else None


@register.simple_tag
def versus_before(bout: Bout) -> Versus:
    """As things stood when the duel began, so it neither goes stale nor gives a replay's end away."""
    first, second = bout.members
    before = {one: counted_for(one).filter(bout__ended__lt=bout.began) for one in (first, second)}
    return Versus(
        [Standing(member, tally(faced)) for member, faced in before.items()],
        None if first.is_bot or second.is_bot else tally(before[first].filter(member=second)),
    )


@register.filter
def others_percent(chance: float) -> int:
    return round(100 * (1 - chance))
