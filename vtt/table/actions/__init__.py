"""What a page can ask of a table. Each action turns a form into something for the referee."""

from vtt.table.actions import directions, moves, plot, seats
from vtt.table.talk import commands, entries, reveal, tray
from vtt.table.undo import actions as undo

__all__ = ["commands", "directions", "entries", "moves", "plot", "reveal", "seats", "tray", "undo"]
