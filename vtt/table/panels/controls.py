"""A character's choices, as buttons."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.bears.choices import Choice, attack_ways, choices, prompt_id
from rules.bears.game import Call, Game, Share
from rules.bears.kinds import KINDS
from rules.bears.rolls import Odds
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.bears.stunts import HECKLE_CHANCE
from rules.bears.tactics import drunken_choice
from rules.wording.bears import needed, stat_name
from rules.wording.stock import stock_name
from vtt.rooms.viewers import Audience
from vtt.table.fields import claim_value
from vtt.table.panels.sheets import StatLine, stat_lines
from vtt.table.state import TableState

ANY_STAT_WAYS = 4  # any test may serve, so only the likeliest are laid out


class Way(NamedTuple):
    value: str
    title: str
    detail: str
    percent: int


class Target(NamedTuple):
    id: str
    name: str
    left: int | None  # unless that is a secret
    picture: str
    suggested: bool


class Slot(NamedTuple):
    """One stat's part in a spread."""

    stat: StatLine
    most: int
    suggested: int


@dataclass(frozen=True)
class Offer:
    do: str
    call: Call | None
    due: int
    usual: tuple[Way, ...]
    unusual: tuple[Way, ...]
    targets: list[Target]
    slots: list[Slot]
    enemies: list[Target]  # who could be healed too, were the healer so minded

    @property
    def best(self) -> Way | None:
        return max(self.usual, key=lambda way: way.percent, default=None)

    @property
    def percent(self) -> int:
        """Of a heckle, which is no test and has no ways."""
        return round(100 * HECKLE_CHANCE)

    @property
    def second_best(self) -> Way | None:
        return max((way for way in self.usual if way != self.best), key=lambda way: way.percent, default=None)

    @property
    def aim(self) -> Target | None:
        return next((target for target in self.targets if target.suggested), None)

    @property
    def stat(self) -> str:
        return stat_name(self.call.stat) if self.call else ""


@dataclass(frozen=True)
class Controls:
    who: str
    prompt: str
    healing: bool
    calls: list[Offer]
    attack: Offer | None = None
    watch: Offer | None = None
    boost: Offer | None = None
    dodge: Offer | None = None
    spread: Offer | None = None
    heal: Offer | None = None
    test: Offer | None = None
    search: Offer | None = None
    fancy_search: Offer | None = None
    heckle: Offer | None = None
    objective: Offer | None = None  # the first, if there are several
    may_pass: bool = False
    may_try: bool = False  # a stunt


def controls_of(
    table: TableState, game: Game, character: Character, audience: Audience, aim: str = ""
) -> Controls | None:
    """`aim` is the id of a target that has been chosen already."""
    possible = choices(game, character.id)
    offered = [(one, _offer(table, game, character, one, aim)) for one in possible if not one.aim]
    if not offered:
        return None
    offers = {
        "fancy_search" if choice.fancy else choice.do: offer for choice, offer in offered if not choice.call
    }
    return Controls(
        who=character.id,
        prompt=table.prompt(prompt_id(game, character.id), audience),
        healing=isinstance(game.pending, Share) and game.pending.healing,
        calls=[offer for choice, offer in offered if choice.call and not choice.objective],
        objective=next((offer for choice, offer in offered if choice.objective), None),
        may_try=any(one.aim for one in possible),
        may_pass=offers.pop("pass", None) is not None,
        **offers,
    )


def things_to_try(
    table: TableState, game: Game, character: Character, aim: str = ""
) -> list[tuple[str, Offer]]:
    """An attack in the player's own words, the objectives and the stunts, each under a name of its own."""
    possible = (one for one in choices(game, character.id) if one.do == "attack" or one.aim or one.objective)
    return [
        (one.aim or (one.call.id if one.call else one.do), _offer(table, game, character, one, aim))
        for one in possible
    ]


def usual_attack(game: Game, character: Character) -> Way | None:
    """What the character will be offered first, once it is their turn."""
    ways, _rest = _ways(character, "attack", *attack_ways(game.rules, character), get_language())
    return next(iter(ways), None)


def _offer(table: TableState, game: Game, character: Character, choice: Choice, aim: str) -> Offer:
    usual, unusual = _ways(character, choice.do, choice.usual, choice.unusual, get_language())
    offered = [one for one in choice.targets if one]
    enemies = [one for one in offered if choice.do == "heal" and one.side is not character.side]
    chosen = next((one for one in offered if one.id == aim), None)
    suggested = chosen or _suggested_target(game, character, choice, offered)

    def target(one: Character) -> Target:
        return Target(
            one.id, one.name, None if one.masked else one.left, table.picture_of(one), one is suggested
        )

    return Offer(
        do=choice.do,
        call=choice.call,
        due=choice.due,
        usual=usual,
        unusual=unusual,
        targets=[target(one) for one in offered if one not in enemies],
        enemies=list(map(target, enemies)),
        slots=[
            Slot(line, choice.most[Stat(line.key)], choice.suggested.get(Stat(line.key), 0))
            for line in (stat_lines(character) if choice.most else ())
        ],
    )


def _suggested_target(
    game: Game, character: Character, choice: Choice, targets: list[Character]
) -> Character | None:
    if choice.do != "attack" or not game.encounter:
        return next(iter(targets), None)
    if character.side is Side.AGENTS:
        return min(targets, key=lambda bear: bear.left)
    if not game.rules.ruthless:
        return drunken_choice(game, character, targets)
    # The suggestion goes round, so that one tap doesn't pick on one player all night.
    return targets[(game.cast.index(character) + game.encounter.round) % len(targets)]


@lru_cache(maxsize=4096)
def _ways(
    character: Character, do: str, usual: tuple[Odds, ...], unusual: tuple[Odds, ...], language: str | None
) -> tuple[tuple[Way, ...], tuple[Way, ...]]:
    """Cached, since wording them is most of the work of a frame, and another's move doesn't change them."""
    first, rest = ([way_of(character, do, odds) for odds in ways] for ways in (usual, unusual))
    if do in ("heal", "stunt"):
        first.sort(key=lambda way: -way.percent)
        first, rest = first[:ANY_STAT_WAYS], first[ANY_STAT_WAYS:] + rest
    return tuple(first), tuple(rest)


def way_of(character: Character, do: str, odds: Odds) -> Way:
    claim = odds.claim
    stat, target = stat_name(claim.stat), needed(odds.target, odds.equal_succeeds)
    title = " + ".join(map(stock_name, claim.names(character))) or _plain_title(character, do, claim.stat)
    detail = f"{stat}, {target}" if title else target
    return Way(claim_value(claim), capfirst(title) or stat, detail, round(100 * odds.chance))


def _plain_title(character: Character, do: str, stat: Stat) -> str:
    if do == "dodge":
        return _("Dodge")
    if do == "attack" and stat is Stat.POWER:
        is_a_bear = character.kind and character.kind.name in KINDS  # a GM's own kind may be anything
        return _("Maul") if is_a_bear else _("Bare hands")
    return ""
