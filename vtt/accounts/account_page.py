"""A person's own account page, where they can remove it."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from vtt.accounts.models import Person
from vtt.accounts.removal import consequences, remove
from vtt.accounts.throttles import Guarded
from vtt.accounts.visitors import keeping_passes
from vtt.core.responses import dead_end


class RemovalForm(Guarded):
    """A guest has no password to give, and the host gives none for somebody else."""

    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(error_messages={"required": gettext_lazy("Tick the box to confirm.")})

    def __init__(self, request: HttpRequest, person: Person) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.person = person
        if person != request.user or not person.username:
            del self.fields["password"]

    def clean_password(self) -> None:
        with self.guess(f"signed in {self.person.pk}"):
            if not self.person.check_password(self.cleaned_data["password"]):
                raise forms.ValidationError(_("That isn't your password."))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    """Posting removes it."""
    if not request.user.is_authenticated:
        advice = _("If you have one, sign in first. A seat at a table needs none: leave it from the table.")
        return dead_end(request, _("This browser has no account here"), advice, status=403)
    person = request.user
    if person.is_host:
        return render(request, "accounts/account.html", status=403 if request.method == "POST" else 200)
    form = RemovalForm(request, person)
    if not form.is_valid():
        context = {"form": form, "consequences": consequences(person)}
        return form.answer(render(request, "accounts/account.html", context))
    remove(person)
    with keeping_passes(request):
        logout(request)
    messages.success(request, _("Your account is removed. Thank you for playing."))
    return redirect("home")
