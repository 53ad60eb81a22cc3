"""Everything that the server answers, read from its own registries."""

from django.urls import URLResolver, get_resolver

from vtt.rooms.actions import actions_of
from vtt.rooms.realtime import ephemeral
from vtt.rooms.room_types import _room_types


def routes(patterns=None, prefix=""):
    """Each spelt as `ResolverMatch.route` spells it."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def stages():
    """Without those that other tests register."""
    return {kind: stage for kind, stage in _room_types.items() if stage.__module__.startswith("vtt.")}


def kinds_of_room():
    return set(stages())


def actions():
    return {(kind, name) for kind, stage in stages().items() for name in actions_of(stage)}


def passing_messages():
    return {
        (kind, name)
        for kind, stage in stages().items()
        for owner, name in ephemeral._handlers
        if issubclass(stage, owner)
    }
