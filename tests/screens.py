"""What a hub does for a room's pages, without the sockets. It needs a transactional database."""

import dataclasses
from collections.abc import Mapping
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection
from django.db.models import Model, QuerySet
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext
from django.utils.functional import Promise
from django.utils.translation import get_language

from vtt.accounts.sessions import identify
from vtt.rooms import panel_cache, snapshots
from vtt.rooms.models import Room
from vtt.rooms.realtime.render import PageState
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.realtime.rounds import Rounds
from vtt.rooms.room_types import room_type_of


class Screens:
    def __init__(self, room, clients):
        self._key, self._rounds = room.key, Rounds(room.key)
        self._pages = [
            PageState(visitor=identify(one.session.session_key, room.key)[0], language=get_language())
            for one in clients
        ]
        self._present = {page.visitor: 1 for page in self._pages}
        self.handed_over = 0
        snapshots.start_keeping(room.key)
        self.paint()

    def paint(self):
        """The frames, as after a write to the room."""
        return self._run(Room.objects.get(key=self._key).version)

    def paint_handed_over(self):
        """The same with no query of its own, after writes that have handed their snapshots over."""
        return self._run(0)

    def refresh(self):
        """The frames, as after a change that has no version."""
        return self._run(None)

    def check(self, what):
        """Paint. The snapshot must equal a loaded one, and each page one that is drawn from nothing."""
        self.paint()
        self.handed_over += self._rounds._view.is_handed_over
        room = Room.objects.get(key=self._key)
        assert snapshots.current(room).snapshot == room_type_of(room).snapshot, what
        assert_holds_no_rows(snapshots.current(room).snapshot)
        with patch.object(panel_cache, "cache", _NoCache()), patch.dict(snapshots._latest, clear=True):
            afresh = RoomView(room, [], self._present)
            for page in self._pages:
                assert page.panels == afresh.panels(afresh.viewers[page.visitor]), what

    def _run(self, version):
        self._pages, frames = zip(*self._rounds.run(self._pages, self._present, version), strict=True)
        return frames


class _NoCache:
    def render(self, template, values):
        assert_holds_no_rows(values)
        return panel_cache.PanelCache().render(template, values)


def assert_holds_no_rows(value):
    if isinstance(value, str | Promise):
        return
    assert not isinstance(value, Model | QuerySet), value
    if dataclasses.is_dataclass(value):
        assert value.__dataclass_params__.frozen, type(value)
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        value = list(value.items())
    for part in value if isinstance(value, list | tuple | set | frozenset) else ():
        assert_holds_no_rows(part)


@contextmanager
def costs():
    """Once it ends, the numbers of queries and of templates rendered."""
    spent, rendered = {}, []

    def count(template, **_):
        rendered.append(template.name)

    template_rendered.connect(count)
    try:
        with CaptureQueriesContext(connection) as queries:
            yield spent
    finally:
        template_rendered.disconnect(count)
    spent.update(queries=len(queries), renders=len(rendered))
