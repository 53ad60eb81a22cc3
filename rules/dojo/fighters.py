from dataclasses import dataclass
from enum import StrEnum

from rules.refusal import Refusal


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    BIG = "big"


@dataclass(frozen=True)
class Species:
    name: str
    speed: int = 0
    size: Size = Size.MEDIUM


@dataclass(frozen=True)
class Fighter:
    name: str
    species: Species
    weapon: str | None
    sharpness_die: int


SPECIES = {
    species.name: species
    for species in (
        Species("rabbit", speed=+1),
        Species("cat", speed=+1),
        Species("equine", speed=-1, size=Size.BIG),
        Species("dragon", speed=-1, size=Size.BIG),
        Species("mouse", size=Size.SMALL),
        Species("canine"),
        Species("fox"),
        Species("badger"),
    )
}

# Practice weapons, which all count as one size.
RACK = ("shortsword", "staff", "nunchaku", "fan")


def species_named(name: str) -> Species:
    if name not in SPECIES:
        raise Refusal(
            "unknown_species",
            "There is no species “%(name)s”. Choose from: %(known)s.",
            name=name,
            known=", ".join(SPECIES),
        )
    return SPECIES[name]


def from_the_rack(weapon: str | None) -> str | None:
    if weapon is not None and weapon not in RACK:
        raise Refusal(
            "not_on_the_rack",
            "Practice weapons only: “%(weapon)s” is not on the rack, which holds: %(rack)s.",
            weapon=weapon,
            rack=", ".join(RACK),
        )
    return weapon
