from django import template
from django.templatetags.static import static
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rules.dojo.fighters import SPECIES, Species
from rules.dojo.speed import sharpness
from rules.wording.dojo import signed
from vtt.dojo.forms import BowForm
from vtt.dojo.models import SERIES_LENGTHS, SIZES, Bout
from vtt.dojo.prospects import prospects
from vtt.dojo.tournaments.models import Match, Tournament

register = template.Library()
register.filter("prospects_against", prospects)


@register.filter
def portrait(species_name: str) -> str:
    return static(f"art/species/{species_name if species_name in SPECIES else 'other'}.svg")


@register.filter
def named(name: str) -> str:
    """A species or a weapon, as a label."""
    return str(capfirst(_(name)))


@register.filter
def in_hand(weapon_name: str | None) -> str:
    return _(weapon_name) if weapon_name else _("bare paws")


@register.filter
def size(species: Species) -> str:
    return str(SIZES[species.size])


@register.filter
def traits(species: Species) -> str:
    if not species.speed:
        return size(species)
    return _("%(size)s, speed %(speed)s") % {"size": size(species), "speed": signed(species.speed)}


@register.filter
def sharpness_modifier(die: int) -> str:
    return signed(sharpness(die))


@register.simple_tag
def quick_bow() -> BowForm:
    """The hall's own form, for taking a name without leaving the stands."""
    return BowForm()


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
