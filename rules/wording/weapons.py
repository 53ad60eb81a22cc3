"""What an item looks like in a fight, guessed from its name."""

import re
from enum import StrEnum

from rules.bears.gear import Item, Use


class Weapon(StrEnum):
    GUN = "gun"
    BLADE = "blade"
    CLUB = "club"
    BOTTLE = "bottle"
    HEAVY = "heavy"
    NONE = "none"


_TELLTALES = {
    Weapon.BLADE: (
        "sabre saber sword katana knife knives dagger axe hatchet cleaver machete sickle scythe bayonet "
        "razor scissors needle needles stars shuriken sharpened chainsaw spear fork skates "
        "сабля шашка меч катана нож ножи кинжал топор тесак мачете серп коса штык бритва ножницы спицы "
        "сюрикэны бензопила копье вилка коньки"
    ),
    Weapon.BOTTLE: (
        "bottle bottles vodka champagne beer wine kvass flask jar decanter molotov "
        "бутылка бутыль водка шампанское пиво вино квас фляга фляжка банка графин"
    ),
    Weapon.HEAVY: (
        "samovar stool chair table piano anvil suitcase barrel keg brick fridge safe bust sledgehammer "
        "kettlebell accordion computer car lada van truck motorbike motorcycle "
        "самовар табурет табуретка стул стол пианино рояль наковальня чемодан бочка кирпич холодильник сейф "
        "бюст кувалда гиря баян гармонь компьютер машина иномарка лада жигули фургон грузовик мотоцикл"
    ),
}
_BY_WORD = {word: weapon for weapon, words in _TELLTALES.items() for word in words.split()}


def weapon_of(item: Item | None) -> Weapon:
    """Anything unheard of is a gun if it is ranged, and otherwise a club."""
    if item is None:
        return Weapon.NONE
    words = re.findall(r"\w+", item.name.casefold().replace("ё", "е"))
    named = next((_BY_WORD[word] for word in reversed(words) if word in _BY_WORD), None)
    return named or (Weapon.GUN if item.use is Use.RANGED else Weapon.CLUB)
