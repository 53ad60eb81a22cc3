"""The arithmetic of one exchange: attack, defence, damage."""

from enum import StrEnum
from fractions import Fraction

from rules.dice.sources import FACES
from rules.dojo.fighters import Size
from rules.dojo.modifiers import Modifiers, that_count, total

TO_HIT = 4
TO_STOP = 4
TO_STAND = 3
TO_SHRUG_OFF = 5


class Move(StrEnum):
    """What a die is rolled for."""

    ROLL_OFF = "roll_off"
    ATTACK = "attack"
    PARRY = "parry"
    DODGE = "dodge"
    DEFEND = "defend"  # when nothing is declared
    DAMAGE = "damage"


class Blow(StrEnum):
    KNOCKDOWN = "knockdown"
    WINDING = "winding"
    GLANCING = "glancing"


def defence_modifiers(move: Move, off_balance: bool) -> Modifiers:
    return that_count(parry=+1 if move is Move.PARRY else 0, off_balance=-1 if off_balance else 0)


def damage_modifiers(size: Size, bruises: int = 0) -> Modifiers:
    return that_count(
        big=+1 if size is Size.BIG else 0, small=-1 if size is Size.SMALL else 0, bruises=-bruises
    )


def blow(damage_total: int) -> Blow:
    if damage_total < TO_STAND:
        return Blow.KNOCKDOWN
    return Blow.WINDING if damage_total < TO_SHRUG_OFF else Blow.GLANCING


def chance(needs: int, modifiers: Modifiers) -> Fraction:
    return Fraction(sum(total(modifiers, face) >= needs for face in FACES), len(FACES))
