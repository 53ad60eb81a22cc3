"""Strangers' games: adventures that anybody may start, with no account and no GM."""
