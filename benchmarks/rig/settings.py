"""Bearpit's own settings, less the waiting."""

from vtt.settings import *  # noqa: F403

DOJO_PACE = 0.0  # a die is thrown when it is asked for, with no pause for suspense
DOJO_MOVE_SECONDS = 3600  # nobody is moved for while a crowd is being seated
