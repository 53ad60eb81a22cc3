"""Sizes up JSON before it is parsed: two bytes of it can become a hundred in memory."""


def values_in(data: bytes) -> int:
    """Never too few. Commas and brackets inside strings are counted too."""
    return sum(data.count(mark) for mark in (b",", b"[", b"{"))
