from django import template

from vtt.play_now.games import KEPT_IDLE

register = template.Library()


@register.simple_tag
def days_kept_idle() -> int:
    return KEPT_IDLE.days
