"""A finished duel's dice record: its shape, its commitment and its seals.

Entry 0 is the opening, entry N is die N, and the outcome comes last. The shape admits wrong values, such as
a face of 7, so that `audit` can name the entry that holds them.

Version 2 adds `bruises`. A duel without them is still written as version 1, which any checker can read.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.dice.committed import HEX_256, digest
from rules.dojo.duel import Duel
from rules.dojo.fighters import Fighter

FORMAT: Final = "bearpit-dice-record"
VERSION: Final = 2

Hex = Annotated[str, StringConstraints(pattern=f"^{HEX_256}$")]
HexOrEmpty = Annotated[str, StringConstraints(pattern=f"^({HEX_256})?$")]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class RecordedFighter(_Part):
    name: str = ""
    bot: bool
    species: str
    speed: int
    size: str
    weapon: str | None = None
    sharpness: int
    randomness: HexOrEmpty = ""

    @classmethod
    def of(cls, fighter: Fighter, *, bot: bool, randomness: str = "") -> "RecordedFighter":
        return cls(
            name=fighter.name,
            bot=bot,
            species=fighter.species.name,
            speed=fighter.species.speed,
            size=fighter.species.size.value,
            weapon=fighter.weapon,
            sharpness=fighter.sharpness_die,
            randomness=randomness,
        )


class RecordedRoll(_Part):
    number: int
    side: int
    move: str
    face: int
    line: int  # its place in the duel's log, by which a browser knows the dice that it was shown
    seal: Hex

    def seal_after(self, previous: str) -> str:
        return digest("bearpit-1 roll", previous, self.number, self.side, self.move, self.face, self.line)


class RecordedOutcome(_Part):
    number: int
    ending: str
    winner: int | None = None
    seal: Hex

    def seal_after(self, previous: str) -> str:
        return digest("bearpit-1 outcome", previous, self.number, self.ending, self.winner)


class DiceRecord(_Part):
    format: Literal["bearpit-dice-record"]
    version: Literal[1, 2]
    duel: str
    parry_or_dodge: bool
    bruises: bool = Field(default=False, exclude_if=lambda on: not on)
    fighters: tuple[RecordedFighter, RecordedFighter]
    commitment: Hex
    seed: Hex
    seal: Hex
    rolls: tuple[RecordedRoll, ...]
    outcome: RecordedOutcome


def commit(
    seed: str, key: str, parry_or_dodge: bool, fighters: Sequence[RecordedFighter], bruises: bool = False
) -> str:
    """Binds the seed and every input of the rules. Not the names, which go when an account is removed."""
    inputs = [
        it
        for one in fighters
        for it in (one.bot, one.species, one.speed, one.size, one.weapon, one.sharpness)
    ]
    if bruises:
        inputs.append("bruises")
    return digest("bearpit-1 commitment", seed, key, parry_or_dodge, *inputs)


def opening_seal(commitment: str, fighters: Sequence[RecordedFighter]) -> str:
    brought = (field for one in fighters for field in (one.name, one.randomness))
    return digest("bearpit-1 opening", commitment, *brought)


def write_up(
    key: str,
    duel: Duel,
    fighters: tuple[RecordedFighter, RecordedFighter],
    *,
    commitment: str,
    seed: str,
    rolls: Iterable[tuple[int, str, int, int]],
) -> DiceRecord:
    """Number and seal what happened, right or wrong. Each roll is its side, move, face and line."""
    if duel.ending is None:
        raise ValueError("A record holds the seed, so there is none until the duel is over.")
    seal = opening = opening_seal(commitment, fighters)
    sealed: list[RecordedRoll] = []
    for number, (side, move, face, line) in enumerate(rolls, 1):
        roll = RecordedRoll(number=number, side=side, move=move, face=face, line=line, seal=seal)
        seal = roll.seal_after(seal)
        sealed.append(roll.model_copy(update={"seal": seal}))
    winner = None if duel.winner is None else duel.winner.value
    outcome = RecordedOutcome(number=len(sealed) + 1, ending=duel.ending.value, winner=winner, seal=seal)
    return DiceRecord(
        format=FORMAT,
        version=VERSION if duel.bruises else 1,
        duel=key,
        parry_or_dodge=duel.parry_or_dodge,
        bruises=duel.bruises,
        fighters=fighters,
        commitment=commitment,
        seed=seed,
        seal=opening,
        rolls=tuple(sealed),
        outcome=outcome.model_copy(update={"seal": outcome.seal_after(seal)}),
    )
