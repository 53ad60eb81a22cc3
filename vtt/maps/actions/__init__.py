"""What a page can do to a map."""

from vtt.maps.actions import fog, marks, tokens, walls  # noqa: F401
