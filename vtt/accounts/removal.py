"""Removing an account. The apps that hold a person's data import this one, so they take part by signals."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from rules.refusal import Refusal
from vtt.accounts.models import Person

# Sent with `person`, for the confirmation page. A receiver returns a list of `Consequence`.
removal_preview = Signal()
# Sent with `person`, to have their data removed: once outside a transaction, and again in the one that
# deletes them. So a receiver must be repeatable, and must lock no room when it has nothing to do.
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
    # Outside a transaction, each room is locked only briefly. If this is interrupted, it can be run again.
    pre_remove.send(Person, person=person)
    with transaction.atomic():
        pre_remove.send(Person, person=person)  # for whatever they did meanwhile
        Person.objects.filter(pk=person.pk).delete()
