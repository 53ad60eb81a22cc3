"""Most of a page is the same from one frame to the next, so rendered parts are kept, by what they show."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import get_language


@dataclass(frozen=True)
class _Part:
    identity: Hashable
    render: list[Callable[[], str]] = field(compare=False)


def remembered(identity: Hashable, render: Callable[[], str]) -> SafeString:
    """`identity` must hold all that is shown. It is shared by every room, and so by every audience."""
    return _rendered(_Part((get_language(), identity), [render]))


@lru_cache(maxsize=10_000)
def _rendered(part: _Part) -> SafeString:
    return SafeString(part.render.pop()())  # taken out, or the cache would keep all that it refers to
