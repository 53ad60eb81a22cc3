"""A room's open rolls, against fair dice."""
