from vtt.dojo.models.bouts import STORED_DUEL, Bout, Corner, Instructor, versus
from vtt.dojo.models.challenges import SERIES_LENGTHS, Challenge
from vtt.dojo.models.members import SIZES, Member, Species, Weapon, today

__all__ = [
    "SERIES_LENGTHS",
    "SIZES",
    "STORED_DUEL",
    "Bout",
    "Challenge",
    "Corner",
    "Instructor",
    "Member",
    "Species",
    "Weapon",
    "today",
    "versus",
]
