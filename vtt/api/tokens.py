"""Making personal tokens, and recognising them."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.api.models import Token, Tokens
from vtt.campaigns.models import Seat
from vtt.core.logs import API_TOKEN_PREFIX

MOST_TOKENS = 20  # for each holder
USE_NOTED_EVERY = timedelta(minutes=1)

Holder = Person | Seat


class Unauthorised(Refusal):
    """The same answer, whether a token is absent, mistyped or dead."""

    def __init__(self) -> None:
        super().__init__(
            "bad_token",
            gettext_noop(
                "Send a working token in the header “Authorization: Bearer TOKEN”. Make one at /tokens/."
            ),
        )


def tokens_of(holder: Holder) -> Tokens:
    working = Token.objects.working()
    return working.filter(seat=holder) if isinstance(holder, Seat) else working.filter(person=holder)


@transaction.atomic
def issue(holder: Holder, name: str) -> str:
    """Returns the secret, which can't be had again."""
    held = tokens_of(holder)
    if held.filter(name=name).exists():
        raise Refusal("name_taken", "You already have a token called “%(name)s”.", name=name)
    if held.count() >= MOST_TOKENS:
        raise Refusal("too_many_tokens", "The limit is %(most)s tokens. Revoke one first.", most=MOST_TOKENS)
    secret = API_TOKEN_PREFIX + secrets.token_hex(24)
    if isinstance(holder, Seat):
        holder.api_tokens.exclude(link=holder.token).delete()
        holder.api_tokens.create(name=name, digest=_digest(secret), link=holder.token)
    else:
        holder.api_tokens.create(name=name, digest=_digest(secret))
    return secret


def authenticate(header: str) -> Token:
    """The token in an `Authorization` header."""
    scheme, _space, secret = header.partition(" ")
    token = Token.objects.working().filter(digest=_digest(secret.strip())).first()
    if token is None or scheme.lower() != "bearer":
        raise Unauthorised
    now = timezone.now()
    if token.last_used is None or now - token.last_used > USE_NOTED_EVERY:
        with suppress(OperationalError):  # a full disk needn't stop anybody reading
            Token.objects.filter(pk=token.pk).update(last_used=now)
    return token


def _digest(secret: str) -> str:
    """Unlike a password, 192 random bits need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
