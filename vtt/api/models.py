from __future__ import annotations

from django.db import models
from django.db.models import F, Q

from rules import limits
from vtt.accounts import visitors
from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor
from vtt.campaigns.models import Seat
from vtt.rooms.models import new_key


class Tokens(models.QuerySet["Token"]):
    def working(self) -> Tokens:
        by_seat = Q(link=F("seat__token"), seat__campaign__binned=None)
        return self.filter(Q(person__is_active=True) | by_seat).select_related("person")


class Token(models.Model):
    """Lets a program act as one person, or in one seat for as long as the seat keeps its link."""

    key = models.SlugField(max_length=32, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)  # of the secret, which is never stored
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="api_tokens")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="api_tokens")
    link = models.CharField(max_length=32, blank=True)  # the seat's, when this was made
    made = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True)

    objects = Tokens.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(person__isnull=False, seat=None) | Q(person=None, seat__isnull=False),
                name="one_holder_per_token",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def visitor(self) -> Visitor:
        if self.person:
            return Visitor(self.person.pk, self.person.is_host)
        return Visitor(room_pass=visitors.digest(self.link))
