from django import template
from django.utils.translation import gettext as _

from vtt.campaigns.adventures import ADVENTURES, Adventure
from vtt.campaigns.adventures.chances import on_file
from vtt.campaigns.forecasts.display import percent

register = template.Library()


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
