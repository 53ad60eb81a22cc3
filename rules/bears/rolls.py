"""The one test that everything in the game comes down to: a d6 under a target number."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from rules.bears.game import Call, Game, HouseRules
from rules.bears.gear import Item
from rules.bears.sheet import Character, Claim, Lasts, Ruling, Side
from rules.bears.stats import Stat
from rules.dice.sources import FACES, Dice
from rules.refusal import Refusal

SKILL_BONUS = 1
FANCY_SEARCH = -1


@dataclass(frozen=True, slots=True)
class Bonus:
    source: str  # "skill", "item", "watch", "help", "heckle", "boost", "effect", "search" or "gm"
    amount: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Odds:
    """A test before its die: the target number, and how it was reached."""

    claim: Claim
    base: int
    base_from_gm: bool  # in place of the stat
    bonuses: tuple[Bonus, ...]
    equal_succeeds: bool

    @property
    def target(self) -> int:
        return self.base + sum(bonus.amount for bonus in self.bonuses)

    def passes(self, face: int) -> bool:
        return face <= self.target if self.equal_succeeds else face < self.target

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(map(self.passes, FACES)), len(FACES))


@dataclass(frozen=True, slots=True)
class Rolled:
    odds: Odds
    face: int

    @property
    def success(self) -> bool:
        return self.odds.passes(self.face)

    @property
    def working(self) -> dict[str, Any]:
        """The whole roll, as an event's arguments."""
        odds = self.odds
        return {
            "stat": odds.claim.stat.value,
            "base": odds.base,
            "base_from_gm": odds.base_from_gm,
            "bonuses": [asdict(bonus) for bonus in odds.bonuses],
            "target": odds.target,
            "equal_succeeds": odds.equal_succeeds,
            "face": self.face,
            "success": self.success,
        }


def base_of(character: Character, stat: Stat, named: int | None) -> int:
    """The number that a test starts from: the one that the GM named, or else the stat as it stands."""
    base = character.stats.get(stat) if named is None else named
    if base is None:
        raise Refusal(
            "no_stat",
            "%(name)s has no %(stat)s. The GM can name a target number instead.",
            name=character.name,
            stat=stat.term,
        )
    return base


def check_stat(claim: Claim, stat: Stat) -> None:
    if claim.stat is not stat:
        raise Refusal("wrong_stat", "This is a test of %(stat)s.", stat=stat.term)


def odds_of(
    rules: HouseRules,
    character: Character,
    claim: Claim,
    call: Call | None = None,
    prize: Item | None = None,
    attacking: bool = False,
) -> Odds:
    now, ruling = character.now, character.now.ruling
    named = ruling.target if ruling.target is not None or call is None else call.target
    base = base_of(character, claim.stat, named)
    claimed = _claimed(rules, character, claim)
    if call and call.needs and (claim.item is None or ruling.no_claim):
        raise Refusal(
            "needs_item",
            "This can't be done without the right item (%(needs)s). Name one that serves.",
            needs=call.needs,
        )
    bonuses = (
        *(() if ruling.no_claim else claimed),
        Bonus("help" if now.helped else "watch" if character.side is Side.AGENTS else "boost", now.edge),
        Bonus("heckle", now.heckled),
        *(
            Bonus("effect", one.amount, one.words)
            for one in now.modifiers
            if attacking or one.lasts is not Lasts.ATTACK
        ),
        Bonus("search", FANCY_SEARCH if prize and prize.fancy else 0),
        Bonus("gm", ruling.modifier + (call.modifier if call else 0)),
    )
    return Odds(
        claim, base, named is not None, tuple(one for one in bonuses if one.amount), rules.equal_succeeds
    )


def roll(
    game: Game,
    by: str,
    claim: Claim,
    dice: Dice,
    call: Call | None = None,
    prize: Item | None = None,
    attacking: bool = False,
) -> tuple[Game, Rolled]:
    """Make a test, which uses up whatever was waiting for the character's next one."""
    character = game[by]
    odds = odds_of(game.rules, character, claim, call, prize, attacking)
    spent = (Lasts.TEST, Lasts.ATTACK) if attacking else (Lasts.TEST,)
    game = game.readied(
        by,
        edge=0,
        helped=False,
        heckled=0,
        ruling=Ruling(),
        modifiers=tuple(one for one in character.now.modifiers if one.lasts not in spent),
        moves=character.now.moves + 1,
    )
    return game, Rolled(odds, dice.roll())


def _claimed(rules: HouseRules, character: Character, claim: Claim) -> list[Bonus]:
    bonuses = []
    if claim.item is not None:
        bonuses.append(Bonus("item", character.item(claim.item).bonus, claim.item))
    if claim.skill:
        if claim.stat not in character.skills:
            raise Refusal(
                "no_skill", "%(name)s has no %(stat)s skill.", name=character.name, stat=claim.stat.term
            )
        bonuses.append(Bonus("skill", SKILL_BONUS, character.skills[claim.stat]))
    if rules.bonuses_stack or not bonuses:
        return bonuses
    return [max(bonuses, key=lambda bonus: bonus.amount)]
