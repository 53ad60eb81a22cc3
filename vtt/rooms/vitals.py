"""How each process is doing, for the host's status page. Each tells the others, at every heartbeat."""

import logging
from collections import deque

logger = logging.getLogger(__name__)

_delays: deque[float] = deque(maxlen=1000)


def note_delay(seconds: float) -> None:
    """From hearing of a change to having written it to the last page."""
    _delays.append(seconds)
