from datetime import timedelta

import segno
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.safestring import SafeString

from vtt.accounts.models import AccountLink, Person

INVITATION_LASTS = timedelta(days=14)
PASSWORD_LINK_LASTS = timedelta(days=1)


def host_link() -> str | None:
    """The path that makes the host's account, or None once there is a host."""
    if Person.objects.filter(is_host=True).exists():
        return None
    link, _ = AccountLink.objects.get_or_create(purpose=AccountLink.Purpose.HOST)
    return link.get_absolute_url()


def invite_gm() -> AccountLink:
    return AccountLink.objects.create(
        purpose=AccountLink.Purpose.GM, expires=timezone.now() + INVITATION_LASTS
    )


@transaction.atomic
def offer_new_password(person: Person) -> AccountLink:
    """Any earlier link of theirs stops working. Their old password works until this one is used."""
    person.links.all().delete()
    return person.links.create(
        purpose=AccountLink.Purpose.PASSWORD, expires=timezone.now() + PASSWORD_LINK_LASTS
    )


def shareable(path: str, request: HttpRequest) -> str:
    """The address to give a friend: `path` under PUBLIC_URL if that is set, else under the request's host."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def qr_code(address: str) -> SafeString:
    """An `<svg>` that fills its container."""
    return SafeString(segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff", border=2))
