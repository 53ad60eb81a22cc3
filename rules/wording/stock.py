"""The game's own items and skills are stored in English, and shown in each reader's language."""

from itertools import chain

from django.utils.translation import gettext

from rules.bears.gear import PISTOL, SHELF
from rules.bears.kinds import NINJA
from rules.bears.recruits import SKILLS

_STOCK = frozenset([*(item.name for item in (PISTOL, *SHELF, *NINJA.kit)), *chain(*SKILLS.values())])


def stock_name(name: str) -> str:
    """An item or a skill. Whatever somebody made up stays as they typed it."""
    return gettext(name) if name in _STOCK else name
