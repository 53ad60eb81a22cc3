from typing import Any

from django import template
from django.urls import reverse

from vtt.campaigns.admin.editor import anchor, editor_url, sort_of

register = template.Library()
register.filter(anchor)
register.simple_tag(editor_url)


@register.filter
def admin_url(row: Any, page: str) -> str:
    return reverse(f"admin:campaigns_{sort_of(row)}_{page}", args=[row.pk])


@register.simple_tag(takes_context=True)
def add_url(context: template.Context, sort: str, **more: object) -> str:
    """For the campaign and the mission that the page shows."""
    query = {"campaign": context["campaign"].pk, "mission": context["mission"].pk}
    given = {name: value for name, value in more.items() if value}
    return reverse(f"admin:campaigns_{sort}_add", query=query | given)
