"""The one cache of HTML. It is keyed by all that a template is given, so nothing is ever invalidated."""

import pickle

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

GENERATION_SIZE = 16_000_000  # characters, keys included. There are two generations.


class PanelCache:
    """Drops whatever has not been used while one generation filled up. Threads need no lock to share it."""

    def __init__(self) -> None:
        self._recent: dict[bytes, SafeString] = {}
        self._older: dict[bytes, SafeString] = {}
        self._size = 0

    def render(self, template: str, values: dict[str, object]) -> SafeString:
        # Pickled, because `==` can't tell True from 1, or safe markup from the same text typed by a user.
        key = pickle.dumps((template, get_language(), values))
        html = self._recent.get(key)
        if html is None:
            html = self._recent[key] = self._older.get(key) or SafeString(render_to_string(template, values))
            self._size += len(key) + len(html)
            if self._size > GENERATION_SIZE:
                self._older, self._recent, self._size = self._recent, {}, 0
        return html


cache = PanelCache()


def render_panel(template: str, /, **values: object) -> SafeString:
    """The values are small frozen view models. A row won't do: its template could follow it to others."""
    return cache.render(template, values)
