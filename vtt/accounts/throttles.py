"""Rate limits on wrong passwords, and on new guests, GMs and players.

Unknown browsers share one count of wrong passwords for each account. A browser that has signed in to it
before has its own count, so a stranger can't lock the owner out.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy, gettext_noop

from rules.wording.lines import explain
from vtt.accounts.models import Person
from vtt.core.rate_limits import Rate, TooFast

COOKIE = "bearpit_familiar"
FAILED_SIGN_INS = Rate(
    "FAILED_SIGN_INS",
    60,
    gettext_noop("The limit is %(most)s failed sign-ins a minute. Try again in %(wait)s s."),
)


class ThrottledPasswordForm(forms.Form):
    """Check the password inside `attempt`, and pass the response through `mark_if_throttled` for a 429."""

    too_fast: TooFast | None = None

    @contextmanager
    def attempt(self, who: str) -> Iterator[None]:
        """Counted before the check, so that parallel guesses can't slip past. A success is refunded."""
        try:
            FAILED_SIGN_INS.spend(who)
        except TooFast as refusal:
            self.too_fast = refusal
            raise forms.ValidationError(explain(refusal)) from refusal
        yield
        FAILED_SIGN_INS.refund(who)

    def mark_if_throttled(self, page: HttpResponse) -> HttpResponse:
        return self.too_fast.mark(page) if self.too_fast else page


class SignInForm(ThrottledPasswordForm, auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": gettext_lazy("That name and password don't match an account here."),
    }

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        person = Person.objects.named(name)
        who = (
            (known_browser_id(self.request, person) or f"account {person.pk}")
            if person
            else f"name {name.casefold()}"
        )
        with self.attempt(who):
            return auth_forms.AuthenticationForm.clean(self)


class ChangePasswordForm(ThrottledPasswordForm, AdminPasswordChangeForm):
    def clean_old_password(self) -> str:
        with self.attempt(f"signed in {self.user.pk}"):
            return super().clean_old_password()


def known_browser_id(request: HttpRequest, person: Person) -> str | None:
    return request.get_signed_cookie(COOKIE, None, salt=person.get_session_auth_hash())


NEWCOMERS = Rate(
    "NEWCOMERS_PER_MINUTE",
    60,
    gettext_noop("The limit here is %(most)s newcomers a minute. Try again in %(wait)s s."),
)


def throttle_signup(scope: str, form: forms.Form, page: Callable[[], HttpResponse]) -> HttpResponse | None:
    """Count one newcomer against `scope`. Over the limit, return the form's `page` with the error on it."""
    try:
        NEWCOMERS.spend(scope)
    except TooFast as refusal:
        form.add_error(None, explain(refusal))
        return refusal.mark(page())
    return None
