from django import template
from django.urls import reverse

from vtt.maps.models import INKS, PROPS, Map
from vtt.maps.tiles import Pyramid
from vtt.rooms.room_types import Panels

register = template.Library()


@register.filter
def layer(panels: Panels, name: str) -> str:
    return panels[name]


@register.filter
def thumbnail(map: Map) -> str:
    return reverse("map-tile", args=[map.key, map.picture, Pyramid(map.width, map.height).top, 0, 0])


@register.simple_tag
def map_choices() -> dict[str, object]:
    return {"fogs": Map.Fog.choices, "inks": INKS.items(), "props": PROPS.items()}
