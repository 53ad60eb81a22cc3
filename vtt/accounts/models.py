from __future__ import annotations

import secrets
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models, transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from rules import limits

# Sent with a `person` who has a new password, or was switched off or on. Receivers end tokens and sockets.
access_revoked = Signal()
ACTIVE_STAFF = models.Q(is_active=True) & (models.Q(is_gm=True) | models.Q(is_host=True))


def new_token() -> str:
    """The secret part of a link: 128 random bits."""
    return secrets.token_urlsafe(16)


class People(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> Person:
        if person := self.named(username or ""):
            return person
        raise Person.DoesNotExist

    def named(self, name: str) -> Person | None:
        """In any letter case, since phones capitalise unasked. Of two that clash, the one spelt so."""
        name = Person.normalize_username(name)
        # Compared here, since SQLite knows the cases of ASCII alone, and PostgreSQL those of its locale.
        stored = self.exclude(username=None).order_by("pk").values_list("username", "pk")
        alike = {spelt: pk for spelt, pk in stored if str(spelt).casefold() == name.casefold()}
        return self.filter(pk=alike.get(name) or min(alike.values())).first() if alike else None


class Person(AbstractBaseUser):
    """The host, a GM, or a guest, who has no name to sign in with and is known by a cookie alone."""

    username = models.CharField(_("name"), max_length=limits.NAME_LENGTH, unique=True, null=True)  # noqa: DJ001
    is_host = models.BooleanField(_("host"), default=False, help_text=_("Runs this server."))
    is_gm = models.BooleanField(_("GM"), default=False, help_text=_("May make and prepare campaigns."))
    is_active = models.BooleanField(
        _("may sign in"), default=True, help_text=_("Untick to switch them off. Their campaigns are kept.")
    )
    joined = models.DateTimeField(_("joined"), auto_now_add=True)
    binned = models.BooleanField(default=False, editable=False)  # removed by the host, who can undo that
    session_salt = models.CharField(max_length=32, blank=True, editable=False)  # a new one ends every session
    should_review_access = models.BooleanField(default=False, editable=False)  # prompts them to renew links

    objects = People()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")

    def __str__(self) -> str:
        return self.username or str(_("Guest"))

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            stored = Person.objects.filter(pk=self.pk)
            switched = stored.exclude(is_active=self.is_active).exists()
            # Django sets `_password` for a new password, but not when it only rehashes the old one.
            revoked = switched or (self._password is not None and not self._state.adding)  # type: ignore[attr-defined]
            super().save(*args, **kwargs)
            if switched and self.username:  # a guest's session is kept: they can't sign in again
                self.session_salt = new_token()
                stored.update(session_salt=self.session_salt)
            if revoked:
                # The host made every link, so all of them end with the host's password.
                (AccountLink.objects if self.is_host else self.links).all().delete()
                access_revoked.send(Person, person=self)

    def get_session_auth_hash(self) -> str:
        usual = super().get_session_auth_hash()
        if not self.session_salt:
            return usual
        return salted_hmac(self.session_salt, usual, algorithm="sha256").hexdigest()

    @property
    def is_staff(self) -> bool:
        """Whether Django's admin lets this person in."""
        return self.is_host or self.is_gm

    def has_perm(self, perm: str, obj: object = None) -> bool:
        """The host may do anything. What a GM may do, each page of the admin decides."""
        return self.is_active and self.is_host

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class AccountLinks(models.Manager["AccountLink"]):
    def usable(self) -> models.QuerySet[AccountLink]:
        return self.exclude(expires__lte=timezone.now())


class AccountLink(models.Model):
    """A link that makes one account or sets one password, and is then gone."""

    class Purpose(models.TextChoices):
        HOST = "host"
        GM = "gm"
        PASSWORD = "password"

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    purpose = models.CharField(max_length=8, choices=Purpose.choices)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="links")  # whose password
    made = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField(null=True)

    objects = AccountLinks()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.purpose

    def get_absolute_url(self) -> str:
        return reverse("new-password" if self.person_id else "welcome", args=[self.token])


class Door(models.Model):
    """The site's sign-up setting: whether strangers may become GMs. One row at most; none means closed."""

    sign_up_open = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "open" if self.sign_up_open else "closed"

    @classmethod
    def is_open(cls) -> bool:
        return cls.objects.filter(sign_up_open=True).exists()

    @classmethod
    def set_open(cls, sign_up_open: bool) -> None:
        cls.objects.update_or_create(pk=1, defaults={"sign_up_open": sign_up_open})
