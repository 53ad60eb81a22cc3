"""Removing an account. Each higher app says what that would mean for it, and does its own part."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from rules.refusal import Refusal
from vtt.accounts.models import Person

# Sent with `person`. A receiver returns a list of `Consequence`.
removal_preview = Signal()
# Sent with `person`, twice. A receiver that finds nothing left to do must lock no room.
pre_remove = Signal()


@dataclass(frozen=True)
class Consequence:
    text: str
    is_loss: bool = True


def consequences(person: Person) -> list[Consequence]:
    answers: list[tuple[Any, Any]] = removal_preview.send(Person, person=person)
    return [one for _receiver, found in answers for one in found]


def remove(person: Person) -> None:
    """Call it with no room locked."""
    if person.is_host:
        raise Refusal("host_stays", "The host's account can't be removed.")
    # A room at a time, so that no game waits long. If this is cut short, they are still here to ask again.
    pre_remove.send(Person, person=person)
    with transaction.atomic():
        pre_remove.send(Person, person=person)  # for whatever they did meanwhile
        Person.objects.filter(pk=person.pk).delete()
