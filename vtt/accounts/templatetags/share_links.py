from django import template
from django.http import HttpRequest

from vtt.accounts.links import shareable

register = template.Library()


@register.filter
def shared_by(path: str, request: HttpRequest) -> str:
    """A path as the whole address to give a friend."""
    return shareable(path, request)
