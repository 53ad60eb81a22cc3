"""The zone in which the dojo's day turns."""

import warnings
from zoneinfo import ZoneInfo

import tzlocal


def local_name() -> str:
    """This machine's zone, or the one that TZ names. UTC if it has none, as in many a container."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, OSError, ValueError):
        return "UTC"
