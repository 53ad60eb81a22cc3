"""How fast strangers may become guests, GMs or players. Each door has its own count."""

from collections.abc import Callable

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_noop

from rules.wording.lines import explain
from vtt.core.rate_limits import Rate, TooFast

NEWCOMERS = Rate(
    "NEWCOMERS_PER_MINUTE",
    60,
    gettext_noop("The limit here is %(most)s newcomers a minute. Try again in %(wait)s s."),
)


def kept_waiting(door: str, form: forms.Form, page: Callable[[], HttpResponse]) -> HttpResponse | None:
    """Count one newcomer. Past the rate, returns the form's `page` with the reason on it."""
    try:
        NEWCOMERS.spend(door)
    except TooFast as refusal:
        form.add_error(None, explain(refusal))
        return refusal.mark(page())
    return None
