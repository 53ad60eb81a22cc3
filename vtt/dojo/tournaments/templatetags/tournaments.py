from django import template

from vtt.dojo.models import SERIES_LENGTHS, Bout
from vtt.dojo.tournaments.models import Match, Tournament

register = template.Library()


@register.simple_tag
def match_of(bout: Bout) -> Match | None:
    return Match.of(bout)


@register.simple_tag
def still_in(person_id: int | None) -> Tournament | None:
    """The tournament that may call this person to the mat at any moment."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING).select_related("room")
    return (
        running.filter(entrants__member__person=person_id, entrants__out=False).first() if person_id else None
    )


@register.simple_tag
def series_lengths() -> tuple[int, ...]:
    return SERIES_LENGTHS
