from django import template
from django.template.loader import render_to_string

from vtt.backups import automatic, daily

register = template.Library()


@register.simple_tag
def latest_backup(user: object, link: bool = True) -> str:
    """How the daily backups stand. Nothing, for anybody but the host."""
    if not getattr(user, "is_host", False):
        return ""
    context = {
        "folder": automatic.daily_folder(),
        "latest": next(iter(daily.copies()), None),
        "failure": daily.failure(),
        "link": link,
    }
    return render_to_string("backups/latest.html", context)
