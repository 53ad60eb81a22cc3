"""A duel written down: two fighters, their declared defences, and the dice."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.dice.sources import ListedDice
from rules.dojo.actions import Roll
from rules.dojo.duel import Duel, Outcome, Phase, begin
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter, from_the_rack, species_named
from rules.dojo.turns import act, formality
from rules.refusal import Refusal
from rules.scripts.script import Name, Part, Played, at


class Switches(Part):
    parry_or_dodge: bool = True
    bruises: bool = False


class ScriptedFighter(Part):
    name: Name
    species: Name
    weapon: Name | None = None
    sharpness_die: Annotated[int, Field(ge=1, le=6)]

    def fighter(self, place: str) -> Fighter:
        with at(f"{place} species"):
            species = species_named(self.species)
        with at(f"{place} weapon"):
            weapon = from_the_rack(self.weapon)
        return Fighter(self.name, species, weapon, self.sharpness_die)


class DojoScript(Part):
    game: Literal["dojo"]
    rules: Switches = Switches()
    fighters: Annotated[tuple[ScriptedFighter, ...], Field(min_length=2, max_length=2)]
    defences: tuple[Literal["parry", "dodge"], ...] = ()
    dice: tuple[int, ...] = ()

    def opening(self) -> Outcome:
        """The duel before its first die."""
        challenger, opponent = (part.fighter(f"fighters {n}") for n, part in enumerate(self.fighters, 1))
        with at("fighters"):
            return begin(challenger, opponent, **self.rules.model_dump())

    def play(self) -> Played:
        duel, events = self.opening()
        dice, defences = ListedDice(self.dice), iter(self.defences)
        while not duel.over:
            with at("defences"):
                roll = self._next_roll(duel, defences)
            with at("dice"):
                duel, happened = act(duel, roll, dice)
            events += happened
        assert duel.first is not None
        assert duel.winner is not None  # a script has no instructor to stop it
        result = {"first": duel.name(duel.first), "winner": duel.name(duel.winner), "dice_used": dice.used}
        return Played(events, result)

    def _next_roll(self, duel: Duel, defences: Iterator[str]) -> Roll:
        if roll := formality(duel):
            return roll
        if duel.phase is Phase.ATTACK:
            return Roll(duel.turn, Move.ATTACK)
        if declared := next(defences, None):
            return Roll(duel.turn, Move(declared))
        raise Refusal(
            "no_defences",
            "Too few defences: all %(count)s given are used up, and %(name)s has to declare another.",
            count=len(self.defences),
            name=duel.name(duel.turn),
        )
