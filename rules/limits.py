"""Sizes that the referee and the pages agree on."""

NAME_LENGTH = 80
STAT_POINTS = 20
MODIFIER = 9
CAST_SIZE = 200
ITEMS_CARRIED = 30
LINE_LENGTH = 200
NOTES_LENGTH = 100_000
PARTY_SIZE = 12
ITEMS_LYING = 200
MARKS = 6  # labels on one character, and modifiers too
MARK_LENGTH = 30
COUNTER_SIZE = 20
PASSAGE_LENGTH = 2000
