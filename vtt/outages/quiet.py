import logging
import math
import time

from vtt.outages.causes import Outage, outage_behind

QUIET_SECONDS = 60


class OneLineAMinute(logging.Filter):
    """In an outage every request, hub and clock fails alike, and a flood would fill the disk again."""

    def __init__(self) -> None:
        super().__init__()
        self._last_told: dict[Outage, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        found = outage_behind(record.exc_info[1]) if record.exc_info else None
        if found is None:
            return True
        outage, error = found
        now = time.monotonic()
        if now - self._last_told.get(outage, -math.inf) < QUIET_SECONDS:
            return False
        self._last_told[outage] = now
        record.msg, record.args = "%s (%s)", (outage.value, " ".join(str(error).split()))
        record.exc_info = record.exc_text = None
        return True
