"""A campaign's encounters one after another, whether they are rows or parts of a document."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from rules.bears.forecast.playing import Opposition

Encounter = TypeVar("Encounter")


def run_through(
    scenes: Iterable[tuple[bool, Iterable[Encounter]]], opposition_of: Callable[[Encounter], Opposition]
) -> Iterator[tuple[Encounter, Opposition]]:
    """Each scene is whether it has a rest, and its encounters. One with no foes yet is passed over."""
    rested = False
    for rest, encounters in scenes:
        rested |= rest
        for encounter in encounters:
            if (opposition := opposition_of(encounter)).bears:
                yield encounter, replace(opposition, after_rest=rested)
                rested = False
