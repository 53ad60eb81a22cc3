"""Dice that can be checked: the commitment, the fighters' randomness, and the record."""
