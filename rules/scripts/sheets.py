"""Agents and bears as files write them."""

from abc import abstractmethod
from typing import Annotated

from pydantic import StringConstraints

from rules import limits
from rules.bears.gear import PISTOL, Item, item_called
from rules.bears.kinds import KINDS
from rules.bears.sheet import Character, new_agent, new_bear
from rules.bears.stats import Stat
from rules.refusal import Refusal
from rules.scripts.script import Name, Part


class ItemSheet(Part):
    name: Name
    fancy: bool = False

    def item(self) -> Item:
        return item_called(self.name, self.fancy)


class Sheet(Part):
    name: Name
    skills: dict[Stat, Name] = {}
    items: list[ItemSheet] = []
    notes: Annotated[str, StringConstraints(max_length=limits.NOTES_LENGTH)] = ""

    @abstractmethod
    def character(self, id: str) -> Character: ...


class AgentSheet(Sheet):
    stats: dict[Stat, int]

    def character(self, id: str) -> Character:
        picks = [sheet.item() for sheet in self.items]
        if PISTOL in picks:
            picks.remove(PISTOL)
        return new_agent(id, self.name, self.stats, self.skills, picks)


class BearSheet(Sheet):
    kind: Name
    stats: dict[Stat, int] = {}

    def character(self, id: str) -> Character:
        if self.kind not in KINDS:
            raise Refusal(
                "no_kind",
                "There is no kind “%(kind)s”. The kinds are: %(kinds)s.",
                kind=self.kind,
                kinds=", ".join(KINDS),
            )
        items = [sheet.item() for sheet in self.items]
        return new_bear(id, self.name, KINDS[self.kind], self.stats, self.skills, items)
