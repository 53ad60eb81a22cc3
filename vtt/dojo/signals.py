"""Sent inside the duel's write, with `bout` and `write`. A receiver may lock any room but another duel."""

from django.dispatch import Signal

duel_began = Signal()
duel_moved = Signal()  # after every change, the last one too
duel_ended = Signal()

# The odd one out: sent with a `member` whose account is being removed, before the hall is locked.
retiring = Signal()
