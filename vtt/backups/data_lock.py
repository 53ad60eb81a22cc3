"""Servers and backups share the data. Whoever restores or migrates it has it alone."""

from contextlib import AbstractContextManager

from vtt.core import locks


def at_the_door() -> AbstractContextManager[None]:
    """One at a time decides how to come in."""
    return locks.exclusive("door")


def sharing() -> AbstractContextManager[None]:
    return locks.shared("in-use")


def alone() -> AbstractContextManager[bool]:
    """Whether nobody else is using the data. If so, they are kept out meanwhile."""
    return locks.exclusive_if_free("in-use")
