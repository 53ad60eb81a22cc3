from django import forms
from django.contrib.auth import password_validation
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rules import limits
from vtt.accounts.fields import LineField
from vtt.accounts.models import Person
from vtt.accounts.throttles import ThrottledPasswordForm


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        help_text=_("Eight characters or more."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def apply_to(self, person: Person) -> None:
        person.set_password(self.cleaned_data["password"])
        person.save()


class AccountForm(PasswordForm):
    """A name and password for a new account, or for the guest who is already here."""

    username = LineField(
        label=_("Your name"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    field_order = ["username"]

    def clean_username(self) -> str:
        username: str = Person.normalize_username(self.cleaned_data["username"])
        if Person.objects.named(username):
            raise forms.ValidationError(_("Somebody here already has that name. Choose another."))
        return username

    def apply_to(self, person: Person) -> None:
        person.username = self.cleaned_data["username"]
        super().apply_to(person)


class RemovalForm(ThrottledPasswordForm):
    """Asks for a password only of somebody who has one, and is removing their own account."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(error_messages={"required": _("Tick the box to confirm.")})

    def __init__(self, request: HttpRequest, person: Person) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.person = person
        if person != request.user or not person.username:
            del self.fields["password"]

    def clean_password(self) -> None:
        with self.attempt(f"signed in {self.person.pk}"):
            if not self.person.check_password(self.cleaned_data["password"]):
                raise forms.ValidationError(_("That isn't your password."))
