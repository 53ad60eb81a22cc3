"""What a hub does for a room's pages, without the sockets."""

from contextlib import contextmanager

from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from vtt.accounts.sessions import identify
from vtt.rooms.memory import Memory
from vtt.rooms.models import Room
from vtt.rooms.realtime.render import FrameRenderer, Screen


class Screens:
    def __init__(self, room, clients):
        self._key, self._memory = room.key, Memory()
        self._screens = [Screen(identify(client.session.session_key, room.key)[0]) for client in clients]
        self.paint()

    def paint(self):
        """The frames."""
        renderer = self._painter(self._memory)
        self._screens, frames = zip(*map(renderer.update, self._screens), strict=True)
        return frames

    def check(self, what):
        """Paint, and compare each page with one that is drawn from nothing."""
        self.paint()
        afresh = self._painter(Memory())
        for screen in self._screens:
            assert screen.panels == afresh.panels(afresh.viewer(screen.visitor)), what

    def _painter(self, memory):
        visitors = [screen.visitor for screen in self._screens]
        return FrameRenderer(Room.objects.get(key=self._key), visitors, dict.fromkeys(visitors, 1), memory)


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
