"""What people can ask of a room, and the checks that every request passes."""

import json
import logging
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.db import IntegrityError
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_noop

from rules.refusal import Refusal
from vtt.accounts.visitors import Visitor
from vtt.core.rate_limits import Rate, TooFast
from vtt.rooms.models import IdempotencyKey, Room
from vtt.rooms.realtime import metrics
from vtt.rooms.room_types import AnyRoomType, RoomType, find_handler, room_type_of
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.writes import Write, writing, writing_lock_free

KEY_LIFE = timedelta(days=1)
WRITES_BETWEEN_SWEEPS = 200

acted = Signal()  # by a person, never by a deadline. Sent inside the `write`, by the class of its room.

Fields = dict[str, Any]
Handler = Callable[[AnyRoomType, Write, Fields], None]


class Forbidden(Refusal):
    """A refusal because of who is asking, whatever the state of the game."""


@dataclass(frozen=True)
class Action:
    handler: Handler[Any]
    audiences: Collection[Audience]
    form: type[forms.Form]
    lock_free: bool


_actions: dict[tuple[type[RoomType], str], Action] = {}


def action(
    room_class: type[AnyRoomType],
    name: str,
    audiences: Collection[Audience],
    form: type[forms.Form] = forms.Form,
    lock_free: bool = False,
) -> Callable[[Handler[AnyRoomType]], Handler[AnyRoomType]]:
    """Register a handler. It gets the form's cleaned fields, and raises a `Refusal` to change nothing.

    A `lock_free` action takes no lock and writes no log, so that a crowd doing it can't hold up the game.
    """

    def register(handler: Handler[AnyRoomType]) -> Handler[AnyRoomType]:
        _actions[room_class, name] = Action(handler, audiences, form, lock_free)
        return handler

    return register


def actions_of(room_class: type[RoomType]) -> dict[str, Action]:
    return {name: found for (owner, name), found in _actions.items() if issubclass(room_class, owner)}


def perform(room_key: str, visitor: Visitor, name: str, data: Mapping[str, Any], key: str = "") -> str:
    """Carry out one action, at most once for each `key`. Returns where to go next, if anywhere."""
    try:
        return _perform(room_key, visitor, name, data, key)
    except _Repeated as repeat:
        return answer_again(repeat.stored.get(), name, data)


class _Repeated(Exception):
    """The key is stored already. The query has to wait until the failed transaction is rolled back."""

    def __init__(self, stored: QuerySet[IdempotencyKey]) -> None:
        self.stored = stored


def _perform(room_key: str, visitor: Visitor, name: str, data: Mapping[str, Any], key: str) -> str:
    with (writing_lock_free if is_lock_free(name) else writing)(room_key) as write:
        room_type = room_type_of(write.room)
        viewer = let_in(room_type, visitor)
        if not viewer.id:
            raise Forbidden("only_watching", "You are only watching, so you can't do that.")
        stored = _store_key(write.room, viewer, key, _fingerprint(name, data)) if key else None
        asked = find_handler(_actions, room_type, name)
        if asked is None:
            raise Refusal("unknown_action", "There is no such action here. Reload the page.")
        if viewer.audience not in asked.audiences:
            raise Forbidden("wrong_role", "That isn't yours to do.")
        write.by = viewer
        asked.handler(room_type, write, cleaned(asked.form(data)))
        acted.send(type(room_type), write=write)
        if stored and write.go_to:
            IdempotencyKey.objects.filter(pk=stored.pk).update(go_to=write.go_to)
        return write.go_to


def answer_again(stored: IdempotencyKey, name: str, data: Mapping[str, Any]) -> str:
    """The first answer, for a repeated request. A different request under the same key is refused."""
    if stored.fingerprint not in ("", _fingerprint(name, data)):
        raise Refusal("key_reused", "That Idempotency-Key was used for another request, so nothing was done.")
    return stored.go_to


def let_in(room_type: RoomType, visitor: Visitor) -> Viewer:
    viewer = room_type.viewer(visitor)
    if viewer is None:
        raise room_type.reason_to_refuse(visitor) or no_seat()
    return viewer


def no_seat() -> Forbidden:
    return Forbidden("no_seat", "You have no seat here. Ask for a new link.")


def check_prompt(answered: str, current: str) -> None:
    """Refuse a button that was drawn for a moment that has passed."""
    if answered != current:
        raise Refusal("too_late", "The game moved on just before that arrived, so nothing was done.")


def is_lock_free(name: str) -> bool:
    """Decided before the room is read, so a name is lock-free in every kind of room or in none."""
    return all(found.lock_free for (_, known), found in _actions.items() if known == name)


def cleaned(form: forms.BaseForm) -> Fields:
    """The form's fields, or a refusal that names each fault."""
    if form.is_valid():
        return form.cleaned_data
    problems = [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
    raise Refusal("bad_input", "%(problems)s", problems=" ".join(problems))


def _fingerprint(name: str, data: Mapping[str, Any]) -> str:
    """The same for a page's request and the API's, whose values aren't all text."""
    given = data.lists() if isinstance(data, MultiValueDict) else data.items()
    fields = {key: list(map(str, value if isinstance(value, list) else [value])) for key, value in given}
    return salted_hmac("receipt", json.dumps([name, fields], sort_keys=True), algorithm="sha256").hexdigest()


def _store_key(room: Room, viewer: Viewer, key: str, fingerprint: str) -> IdempotencyKey:
    """Before the action, so that the unique constraint stops a repeat. A refusal rolls the key back."""
    identity = {"room": room, "author": viewer.id, "key": key}
    try:
        stored = IdempotencyKey.objects.create(**identity, fingerprint=fingerprint)
    except IntegrityError as error:
        raise _Repeated(IdempotencyKey.objects.filter(**identity)) from error
    # Now and then, delete old keys. Counted over all rooms, since most have few writes.
    if stored.pk % WRITES_BETWEEN_SWEEPS == 0:
        IdempotencyKey.objects.filter(at__lt=timezone.now() - KEY_LIFE).delete()
    return stored


class Mistake(Refusal):
    """A refusal that points at the characters from `start` to `end` of what was typed."""

    def __init__(self, refusal: Refusal, start: int, end: int) -> None:
        super().__init__(refusal.code, refusal.message, **refusal.details)
        self.start = start
        self.end = end


logger = logging.getLogger(__name__)

ACTIONS = Rate(
    "ACTIONS_PER_SECOND", 1, gettext_noop("The limit is %(most)s actions a second. Try again in a moment.")
)


def ask(room_key: str, visitor: Visitor, name: str, data: Mapping[str, Any], key: str = "") -> str:
    """`perform` for a request: rate-limited before it takes the room's lock, and timed."""
    try:
        # Those with neither an account nor a seat share one count, and can do nothing anyway.
        ACTIONS.spend(f"person {visitor.person_id}" if visitor.person_id else f"link {visitor.room_pass}")
    except TooFast:
        if stored := key and _stored_key(room_key, visitor, key):
            return answer_again(stored, name, data)
        raise
    began, outcome = time.monotonic(), "failed"
    try:
        go_to = perform(room_key, visitor, name, data, key)
        outcome = "done"
        return go_to
    except Refusal as refusal:
        outcome = f"refused ({refusal.code})"
        raise
    finally:
        seconds = time.monotonic() - began
        metrics.ACTIONS.note(seconds)
        logger.info("Room %s: %s %s in %d ms", room_key, name, outcome, 1000 * seconds)


def _stored_key(room_key: str, visitor: Visitor, key: str) -> IdempotencyKey | None:
    kept = list(IdempotencyKey.objects.filter(room__key=room_key, key=key).select_related("room"))
    viewer = room_type_of(kept[0].room).viewer(visitor) if kept else None
    return next((stored for stored in kept if viewer and stored.author == viewer.id), None)
