"""A form acts once, however often it is sent.

`{% idempotency_key %}` gives each rendering of a form a random key. A request that repeats an earlier one,
key and all, waits for that one to end and is given its response, cookies included. Rooms' actions have
keys of their own, which are stored in the same transaction as the action.
"""

import base64
import hashlib
import json
import pickle
import secrets
import time
from dataclasses import dataclass

from cryptography.fernet import Fernet
from django import template
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext as _

from vtt.core.cache import in_shared_cache
from vtt.core.responses import plain_text
from vtt.core.threads import View, leave_queue

FIELD = "idempotency_key"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
KEPT_SECONDS = 15 * 60
TIMEOUT_SECONDS = 60
POLL_SECONDS = 0.05
UNDER_WAY = b"under way"

register = template.Library()  # a builtin, in `settings.TEMPLATES`
_local = LocMemCache("forms", {"OPTIONS": {"MAX_ENTRIES": 2000}})


@register.simple_tag
def idempotency_key() -> str:
    """Goes beside `{% csrf_token %}` in every form, which then acts once."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(12))


def respond_once(view: View, request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST" or request.content_type not in FORM_TYPES or FIELD not in request.POST:
        return view(request)
    submission = Submission(request)
    give_up = time.monotonic() + TIMEOUT_SECONDS
    while not submission.claim():
        if answer := submission.answer():
            # Another site could post a form that it had sent itself, to plant its own cookies.
            return answer.response if _browser(request.COOKIES) in answer.browsers else view(request)
        if time.monotonic() > give_up or not leave_queue():
            return plain_text(_("That form is still being worked on. Reload this page shortly."), 409)
        time.sleep(POLL_SECONDS)
    response = view(request)  # Django has turned any exception into a response by now
    if response.status_code < 400 and not response.streaming:
        renewed = {name: cookie.value for name, cookie in response.cookies.items()}
        submission.keep(Answer(response, {_browser(request.COOKIES), _browser(request.COOKIES | renewed)}))
    else:
        submission.release()
    return response


@dataclass(frozen=True)
class Answer:
    response: HttpResponseBase
    browsers: set[tuple[str, str]]  # the sender's cookies, before the response and after


class Submission:
    """One form's place in the cache. A response may hold a session or a token, so it is kept encrypted."""

    def __init__(self, request: HttpRequest) -> None:
        files = [(name, file.name, file.size) for name, sent in request.FILES.lists() for file in sent]
        sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
        secret = salted_hmac("form", sent, algorithm="sha256").digest()
        self._name = f"form:{hashlib.sha256(secret).hexdigest()}"
        self._cipher = Fernet(base64.urlsafe_b64encode(secret))

    def claim(self) -> bool:
        return in_shared_cache(lambda cache: cache.add(self._name, UNDER_WAY, KEPT_SECONDS), _local)

    def release(self) -> None:
        in_shared_cache(lambda cache: cache.delete(self._name), _local)

    def keep(self, answer: Answer) -> None:
        sealed = self._cipher.encrypt(pickle.dumps(answer))
        in_shared_cache(lambda cache: cache.set(self._name, sealed, KEPT_SECONDS), _local)

    def answer(self) -> Answer | None:
        sealed = in_shared_cache(lambda cache: cache.get(self._name, UNDER_WAY), _local)
        return None if sealed == UNDER_WAY else pickle.loads(self._cipher.decrypt(sealed))


def _browser(cookies: dict[str, str]) -> tuple[str, str]:
    return cookies.get(settings.CSRF_COOKIE_NAME, ""), cookies.get(settings.SESSION_COOKIE_NAME, "")
