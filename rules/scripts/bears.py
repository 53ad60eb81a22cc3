"""A script of Drunken Bear Fighter. Characters are known by name, and the script speaks as the GM."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.bears import actions
from rules.bears.game import Game, HouseRules
from rules.bears.referee import act
from rules.bears.sheet import Claim, Ruling
from rules.bears.stats import Stat
from rules.dice.sources import ListedDice
from rules.events import Event
from rules.refusal import Refusal
from rules.scripts.script import Name, Part, Played, at
from rules.scripts.sheets import AgentSheet, BearSheet


class Switches(Part):
    equal_succeeds: bool = False
    bonuses_stack: bool = False
    heckling: bool = False


class StartStep(Part):
    do: Literal["start"]
    ambush: bool = False

    def action(self) -> actions.Action:
        return actions.Start(self.ambush)


class EndStep(Part):
    do: Literal["end"]

    def action(self) -> actions.Action:
        return actions.End()


class PassStep(Part):
    do: Literal["pass"]
    by: Name

    def action(self) -> actions.Action:
        return actions.Pass(self.by)


class SpreadStep(Part):
    do: Literal["spread"]
    by: Name
    points: dict[Stat, int]

    def action(self) -> actions.Action:
        return actions.Spread(self.by, self.points)


class RollStep(Part):
    by: Name
    stat: Stat
    skill: bool = False
    item: Name | None = None

    @property
    def claim(self) -> Claim:
        return Claim(self.stat, self.skill, self.item)


class AttackStep(RollStep):
    do: Literal["attack"]
    target: Name

    def action(self) -> actions.Action:
        return actions.Attack(self.by, self.claim, self.target)


class StuntStep(RollStep):
    do: Literal["stunt"]
    aim: actions.Aim
    target: Name | None = None

    def action(self) -> actions.Action:
        return actions.Stunt(self.by, self.claim, self.aim, self.target)


class HeckleStep(Part):
    do: Literal["heckle"]
    by: Name
    target: Name

    def action(self) -> actions.Action:
        return actions.Heckle(self.by, self.target)


class DodgeStep(RollStep):
    do: Literal["dodge"]
    stat: Stat = Stat.SPEED

    def action(self) -> actions.Action:
        return actions.Dodge(self.by, self.claim)


class WatchStep(RollStep):
    do: Literal["watch"]
    stat: Stat = Stat.DBK
    target: Name | None = None

    def action(self) -> actions.Action:
        return actions.Watch(self.by, self.claim, self.target)


class BoostStep(RollStep):
    do: Literal["boost"]
    stat: Stat = Stat.DBK
    target: Name

    def action(self) -> actions.Action:
        return actions.Boost(self.by, self.claim, self.target)


class HealStep(RollStep):
    do: Literal["heal"]
    target: Name

    def action(self) -> actions.Action:
        return actions.Heal(self.by, self.claim, self.target)


class TryStep(RollStep):
    do: Literal["test"]

    def action(self) -> actions.Action:
        return actions.Try(self.by, self.claim)


Step = Annotated[
    StartStep
    | EndStep
    | PassStep
    | SpreadStep
    | AttackStep
    | StuntStep
    | HeckleStep
    | DodgeStep
    | WatchStep
    | BoostStep
    | HealStep
    | TryStep,
    Field(discriminator="do"),
]


class BearsScript(Part):
    game: Literal["bears"]
    rules: Switches = Switches()
    agents: list[AgentSheet] = []
    bears: list[BearSheet] = []
    steps: list[Step] = []
    dice: list[int] = []

    def play(self) -> Played:
        dice = ListedDice(self.dice)
        game = self._seated(dice)
        story: list[Event] = []
        for number, step in enumerate(self.steps, 1):
            with at(f"step {number} ({step.do})"):
                _check_names(game, step)
                if isinstance(step, AttackStep):
                    game = game.readied(step.by, ruling=Ruling(attack_stat=step.stat))
                game, events = act(game, step.action(), dice)
            story += events
        return Played(story, {"stats": {one.name: one.stats for one in game.cast}, "dice_used": dice.used})

    def _seated(self, dice: ListedDice) -> Game:
        game = Game(rules=HouseRules(**self.rules.model_dump()))
        for group, sheets in (("agent", self.agents), ("bear", self.bears)):
            for number, sheet in enumerate(sheets, 1):
                with at(f"{group} {number} ({sheet.name})"):
                    game, _ = act(
                        game, actions.Enter(replace(sheet.character(sheet.name), hidden=False)), dice
                    )
        return game


def _check_names(game: Game, step: Step) -> None:
    for name in (getattr(step, "by", None), getattr(step, "target", None)):
        if name is not None and game.find(name) is None:
            raise Refusal("nobody", "Nobody in the script is called %(name)s.", name=name)
