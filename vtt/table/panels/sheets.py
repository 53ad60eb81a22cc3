from dataclasses import asdict, dataclass

from rules.bears.game import Game
from rules.bears.sheet import Character
from rules.wording.bears import ruling_terms, stat_name
from vtt.rooms.viewers import Crowd
from vtt.table.table import Table


@dataclass(frozen=True)
class StatLine:
    key: str
    name: str
    now: int
    full: int
    skill: str

    @property
    def values(self) -> range:
        return range(self.full + 1)


@dataclass(frozen=True)
class Sheet:
    who: Character
    picture: str
    kind: str
    player: str
    away: bool
    stats: tuple[StatLine, ...]
    ruling: str
    to_act: bool
    acted: bool


def stat_lines(character: Character) -> tuple[StatLine, ...]:
    return tuple(
        StatLine(stat.value, stat_name(stat), character.stats[stat], full, character.skills.get(stat, ""))
        for stat, full in character.full.items()
    )


def picture_of(table: Table, character: Character) -> str:
    return f"art/{table.stored.rows[character.id].picture}.svg"


def standing_in_turn(game: Game, character: Character) -> tuple[bool, bool]:
    """Whether the character is yet to act, and whether it has acted, in its own side's turn."""
    if game.encounter is None or game.encounter.side is not character.side or character.out:
        return False, False
    acted = character.id in game.encounter.acted
    return not acted, acted


def sheet_of(table: Table, game: Game, character: Character, crowd: Crowd) -> Sheet:
    seat = table.player_of(character)
    to_act, acted = standing_in_turn(game, character)
    return Sheet(
        who=character,
        picture=picture_of(table, character),
        kind=str(table.stored.rows[character.id].kind or ""),
        player=seat.name if seat else "",
        away=seat is not None and seat.viewer_id not in crowd.ids,
        stats=stat_lines(character),
        ruling=ruling_terms(asdict(character.now.ruling)),
        to_act=to_act,
        acted=acted,
    )
