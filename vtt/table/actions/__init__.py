"""What a page can ask of a table. Each action turns a form into something for the referee."""

# ruff: noqa: F401
from vtt.table import beats, character_file, dice_stats
from vtt.table.actions import directions, effects, handouts, missions, moves, people, pin, plot, seats
from vtt.table.auto_gm import actions as auto_gm
from vtt.table.talk import commands, entries, tray
from vtt.table.undo import actions
