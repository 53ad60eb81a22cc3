"""Who a request comes from: its user, and its passes (secret links' tokens, kept in the session by room)."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from vtt.accounts.models import Person

PASSES = "passes"
FORMER_PASSES = "former passes"
FORMER_PASSES_KEPT = 50
HOUSE = "*"  # in place of a room's key, for a pass to the whole dojo


@dataclass(frozen=True)
class Visitor:
    """A person, if signed in, and the `digest` of the link that let this browser into one room.

    Presence sends these to other processes, so they hold nothing that would let anybody in.
    """

    person_id: int | None = None
    is_host: bool = False
    room_pass: str = ""
    house_pass: str = ""
    looks_on: bool = False  # on a screen that others can see, which mustn't show this person's secrets


def digest(token: str) -> str:
    """Unlike a password, 128 random bits need no slow hash."""
    return token and hashlib.blake2s(token.encode(), digest_size=16).hexdigest()


def visitor(user: Person | AnonymousUser, session: SessionBase, room_key: str) -> Visitor:
    held = session.get(PASSES, {})
    room_pass, house_pass = digest(held.get(room_key, "")), digest(held.get(HOUSE, ""))
    if user.is_authenticated:
        return Visitor(user.pk, user.is_host, room_pass, house_pass)
    return Visitor(room_pass=room_pass, house_pass=house_pass)


def passes(request: HttpRequest) -> dict[str, str]:
    return dict(request.session.get(PASSES, {}))


def passes_ever_held(request: HttpRequest) -> set[str]:
    """The digests of this browser's passes, and of those that they replaced."""
    return {*map(digest, passes(request).values()), *request.session.get(FORMER_PASSES, [])}


def keep_pass(request: HttpRequest, room_key: str, token: str) -> None:
    held = passes(request)
    if held.get(room_key, token) != token:
        former = [*request.session.get(FORMER_PASSES, []), digest(held[room_key])]
        request.session[FORMER_PASSES] = former[-FORMER_PASSES_KEPT:]
    request.session[PASSES] = held | {room_key: token}


@contextmanager
def keeping_passes(request: HttpRequest) -> Iterator[None]:
    """Django flushes the session when its user changes. Passes belong to the browser, so they are kept."""
    held = {name: request.session[name] for name in (PASSES, FORMER_PASSES) if name in request.session}
    yield
    if held:
        request.session.update(held)


def sign_in(request: HttpRequest, person: Person) -> None:
    with keeping_passes(request):
        login(request, person)


def person_or_new_guest(request: HttpRequest) -> Person:
    if request.user.is_authenticated:
        return request.user
    guest = Person()
    guest.set_unusable_password()
    guest.save()
    sign_in(request, guest)
    return guest
