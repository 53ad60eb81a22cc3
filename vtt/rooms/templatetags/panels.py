from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from vtt.rooms.panel_cache import render_panel

register = template.Library()

# Like `{% include ... with ... only %}`, but through the cache.
register.simple_tag(render_panel, name="panel")


@register.simple_tag
def slot(id: str) -> SafeString:
    """Marks the place of a nested panel, inside the element with its id. It can then be sent alone."""
    return format_html("<!--slot:{}-->", id)
