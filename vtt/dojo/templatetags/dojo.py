from django import template
from django.templatetags.static import static
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rules.dojo.fighters import SPECIES, Species
from rules.dojo.speed import sharpness
from rules.wording.dojo import signed
from vtt.dojo.challenges import worded
from vtt.dojo.forms import BowForm
from vtt.dojo.models import SERIES_LENGTHS, SIZES, Bout, Member
from vtt.dojo.prospects import prospects
from vtt.dojo.tournaments.models import Match

register = template.Library()
register.filter("prospects_against", prospects)
register.filter("news", worded)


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
def has_bowed_in(person_id: int | None) -> bool:
    return bool(person_id) and Member.objects.filter(person=person_id, inside=True).exists()


@register.simple_tag
def series_lengths() -> tuple[int, ...]:
    return SERIES_LENGTHS
