"""Items, and the quartermaster's shelf."""

import re
from dataclasses import dataclass
from enum import StrEnum

from rules.bears.stats import Stat
from rules.refusal import Term

PICKS = 2


class Use(StrEnum):
    """What an item is usually good for. It orders the buttons; any item may be claimed for any test."""

    CLOSE = "close"
    RANGED = "ranged"
    POWER = "power"
    SPEED = "speed"
    CHARM = "charm"
    DBK = "dbk"


_WEAPON_STATS = {Use.CLOSE: Stat.POWER, Use.RANGED: Stat.SPEED}


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    fancy: bool = False
    use: Use = Use.CLOSE

    @property
    def bonus(self) -> int:
        return 2 if self.fancy else 1

    @property
    def picks(self) -> int:
        return PICKS if self.fancy else 1

    @property
    def is_weapon(self) -> bool:
        return self.use in _WEAPON_STATS

    @property
    def stat(self) -> Stat:
        return _WEAPON_STATS.get(self.use) or Stat(self.use.value)


_TELLTALE_WORDS = {
    Use.RANGED: "pistol revolver gun shotgun rifle crossbow bow slingshot stars grenade kalashnikov launcher",
    Use.SPEED: "car lada van truck motorbike motorcycle bicycle skates skis sledge",
    Use.CHARM: "sunglasses suit coat hat medal badge flowers vodka caviar money roubles balalaika accordion",
    Use.DBK: "computer laptop scanner book manual guide map binoculars dossier ledger kit",
}
_RUSSIAN_TELLTALES = {
    Use.RANGED: "пистолет револьвер ружье дробовик винтовка арбалет лук рогатка сюрикэны граната автомат",
    Use.SPEED: "машина иномарка лада жигули фургон грузовик мотоцикл велосипед коньки лыжи санки",
    Use.CHARM: "очки костюм шуба шапка медаль значок цветы водка икра деньги рубли балалайка баян гармонь",
    Use.DBK: "компьютер ноутбук сканер книга справочник карта бинокль досье аптечка",
}


def item_called(name: str, fancy: bool = False) -> Item:
    """An item whose use is guessed from its name. Anything unheard of can at least be swung."""
    for word in reversed(re.findall(r"\w+", name.casefold().replace("ё", "е"))):
        for use, telltales in (*_TELLTALE_WORDS.items(), *_RUSSIAN_TELLTALES.items()):
            if word in telltales.split():
                return Item(name, fancy, use)
    return Item(name, fancy)


PISTOL = item_called(Term("pistol"))
SHELF = (
    *(item_called(name) for name in (Term("sabre"), Term("car"), Term("sunglasses"), Term("computer"))),
    *(
        item_called(name, fancy=True)
        for name in (
            Term("assault shotgun"),
            Term("foreign car"),
            Term("tailored suit"),
            Term("bear-scanner"),
        )
    ),
)


def as_term(name: str) -> str:
    """For a refusal, which translates the name of an item from the shelf."""
    return next((one.name for one in (PISTOL, *SHELF) if one.name == name), name)
