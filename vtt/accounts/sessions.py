"""Renewing sessions, and checking those of websockets, which outlast the requests that opened them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from vtt.accounts.models import Person
from vtt.accounts.visitors import Visitor, visitor

AT_A_TIME = 900  # under every database's limit on a query's parameters


@dataclass(frozen=True, slots=True)
class SignIn:
    session_key: str
    person_id: int | None
    auth_hash: str


def identify(session_key: str, room_key: str) -> tuple[Visitor, SignIn | None]:
    request = HttpRequest()
    request.session = SessionStore(session_key if session_key.isalnum() else None)
    user = get_user(request)
    found = visitor(user, request.session, room_key)
    key = request.session.session_key
    auth_hash = user.get_session_auth_hash() if isinstance(user, Person) else ""
    return found, SignIn(key, user.pk, auth_hash) if key else None


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that have signed out or expired, or whose person has had their access revoked or is gone."""
    ended: set[SignIn] = set()
    waiting = list(sign_ins)
    for start in range(0, len(waiting), AT_A_TIME):
        batch = waiting[start : start + AT_A_TIME]
        sessions = Session.objects.filter(pk__in=[one.session_key for one in batch])
        open_keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
        people = Person.objects.filter(
            pk__in=[one.person_id for one in batch if one.person_id], is_active=True
        )
        hashes = {None: ""} | {person.pk: person.get_session_auth_hash() for person in people}
        ended.update(
            one
            for one in batch
            if one.session_key not in open_keys or hashes.get(one.person_id) != one.auth_hash
        )
    return ended


def renew(session_key: str) -> bool:
    """Give it its whole life again, unless it had that today. That is also when expired ones are cleared."""
    now = timezone.now()
    ends = now + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    due = Session.objects.filter(pk=session_key, expire_date__range=(now, ends - timedelta(days=1)))
    if not due.exists():  # asked first, since on SQLite any update waits for the lock
        return False
    SessionStore.clear_expired()
    return bool(due.update(expire_date=ends))
