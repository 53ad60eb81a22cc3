import secrets

from django import template
from django.utils.html import format_html

from vtt.core.idempotency import FIELD

register = template.Library()


@register.simple_tag
def idempotency_key() -> str:
    """Goes beside `{% csrf_token %}` in every form, which then acts once."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(12))
