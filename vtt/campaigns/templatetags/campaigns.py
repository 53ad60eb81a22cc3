from django import template
from django.db.models import QuerySet
from django.templatetags.static import static
from django.utils.translation import gettext as _

from rules.refusal import Refusal
from rules.wording.bears import stat_name
from vtt.campaigns import effect_words, photos
from vtt.campaigns.adventures import ADVENTURES, Adventure
from vtt.campaigns.adventures.chances import on_file
from vtt.campaigns.adventures.translations import in_english
from vtt.campaigns.backdrops import POSTERS, backdrop_url
from vtt.campaigns.forecasts.display import percent
from vtt.campaigns.models import Campaign, Character, Encounter, Kind
from vtt.campaigns.models.cast import AGENT_PORTRAITS, FOE_PORTRAITS
from vtt.figures.addresses import face_url

register = template.Library()
register.filter(photos.face)
register.filter(backdrop_url)
register.filter(effect_words.condition_words)
register.simple_tag(effect_words.by_owner, name="effects_in")


@register.filter
def set_off_by(effects: dict[str, effect_words.Listed], owner: object) -> effect_words.Listed:
    return effects.get(getattr(owner, "key", ""), {})


@register.filter
def public_face(row: Character | Kind, room_key: str) -> str:
    if isinstance(row, Character) and row.is_disguised:
        return face_url(row.false_portrait, row.false_name)
    return photos.face(row, room_key)


@register.filter
def first_seen(encounter: Encounter) -> list[tuple[str, str]]:
    """The names and faces that the players get when it begins."""
    if not encounter.pk:
        return []
    named = {row.key: row for row in encounter.bears.all()}
    try:
        kinds = {foe.id: kind for foe, kind in encounter.line_up()}
        foes = [foe for foe in encounter.as_rules().foes if not foe.hidden]
    except Refusal:  # an illegal row, which the form explains
        return []
    room_key = encounter.campaign.room.key
    return [(foe.name, public_face(named.get(foe.id) or kinds[foe.id], room_key)) for foe in foes]


@register.filter
def poster_url(campaign: Campaign) -> str:
    """For the invitation. Its reader has no seat yet, so it is never an upload, nor a scene to come."""
    scene = campaign.play.scene
    if scene and scene.backdrop and not scene.picture:
        return backdrop_url(scene.backdrop)
    for adventure in ADVENTURES.values():
        # An adventure's poster illustrates its blurb, which the invitation prints anyway.
        if in_english(adventure.document.blurb) == in_english(campaign.blurb):
            return static(adventure.poster)
    return backdrop_url(POSTERS[campaign.pk % len(POSTERS)])


@register.filter
def stat_line(row: Character | Kind) -> str:
    """The stats when unhurt: "Power 5, Speed 3"."""
    stats = row.as_rules().full if isinstance(row, Character) else row.as_rules().stats
    return ", ".join(f"{stat_name(stat)}\N{NO-BREAK SPACE}{value}" for stat, value in stats.items())


@register.filter
def knacks(row: Kind) -> list[str]:
    kind = row.as_rules()
    has = {
        _("has thumbs"): kind.holds_items,
        _("boosts others"): kind.boosts,
        _("starts hidden"): kind.starts_hidden,
    }
    return [knack for knack, is_so in has.items() if is_so]


@register.filter
def usable_kinds(campaign: Campaign) -> QuerySet[Kind]:
    return Kind.usable_in(campaign)


@register.simple_tag
def false_faces() -> list[tuple[str, object]]:
    return list((AGENT_PORTRAITS | FOE_PORTRAITS).items())


@register.simple_tag
def adventures() -> list[Adventure]:
    return list(ADVENTURES.values())


@register.filter
def chances(slug: str) -> list[tuple[str, str, str]]:
    """A label, the chance as the rules are written, and the chance if an equal roll succeeds."""
    figures = on_file()[slug]
    labels = {"opener": _("Opener"), "finale": _("Finale"), "evening": _("Evening")}
    return [
        (label, percent(figures["as_written"][name]), percent(figures["equal_succeeds"][name]))
        for name, label in labels.items()
    ]
