"""The page on which tokens are made and revoked, for this browser's account and for each of its seats."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rules import limits
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.fields import LineField
from vtt.accounts.links import shareable
from vtt.accounts.visitors import passes
from vtt.api.models import Tokens
from vtt.api.tokens import Holder, issue, tokens_of
from vtt.campaigns.models import Seat

ACCOUNT = "account"


class TokenForm(forms.Form):
    name = LineField(
        label=gettext_lazy("Name of a new token"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "placeholder": gettext_lazy("My bot")}),
    )


@dataclass
class Keyring:
    """One holder's part of the page."""

    key: str
    holder: Holder
    form: TokenForm
    secret: str = ""  # of the token that has just been made

    @property
    def tokens(self) -> Tokens:
        return tokens_of(self.holder)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    """The answer to a post shows the secret itself: a redirect would have to keep it somewhere."""
    keyrings = {
        key: Keyring(key, holder, TokenForm(auto_id=f"{key}-%s")) for key, holder in _holders(request).items()
    }
    if request.method == "POST":
        keyring = keyrings.get(request.POST.get("holder", ""))
        if keyring is None:
            raise PermissionDenied
        _add_to(keyring, TokenForm(request.POST, auto_id=keyring.form.auto_id))
    context = {"keyrings": keyrings.values(), "server": shareable("", request)}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: HttpRequest, key: str) -> HttpResponse:
    for holder in _holders(request).values():
        if token := tokens_of(holder).filter(key=key).first():
            token.delete()
            messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token.name})
    return redirect("api-tokens")


def _holders(request: HttpRequest) -> dict[str, Holder]:
    holders: dict[str, Holder] = {ACCOUNT: request.user} if request.user.is_authenticated else {}
    seats = Seat.objects.filter(token__in=passes(request).values()).select_related("campaign")
    return holders | {seat.viewer_id: seat for seat in seats}


def _add_to(keyring: Keyring, form: TokenForm) -> None:
    if form.is_valid():
        try:
            keyring.secret = issue(keyring.holder, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", explain(refusal))
    if form.errors:
        keyring.form = form
