"""What a roster holds, once read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from rules.bears import sheet
from rules.bears.gear import PISTOL, Item
from rules.bears.kinds import Kind
from rules.bears.stats import Points, Stat
from vtt.campaigns.models import Character


def usual_kit(kind: Kind | None) -> tuple[Item, ...]:
    """What a character has without listing it."""
    return kind.kit if kind else (PISTOL,)


@dataclass(frozen=True)
class Entry:
    name: str
    kind_name: str
    kind: Kind | None  # an agent has none
    stats: Points  # only those given
    skills: dict[Stat, str]
    listed: list[Item]  # as the file has them
    kit: list[Item]
    picks: list[Item]  # those listed, less any that are the kit
    found: list[Item]
    notes: str
    story: str
    portrait: str
    claimable: bool
    place: str  # its row
    known: Character | None  # the character that it updates

    @property
    def items(self) -> list[Item]:
        return [*self.kit, *self.picks, *self.found]

    @property
    def full(self) -> Points:
        return sheet.full_stats(self.kind, self.stats)

    def as_script(self, name: str) -> dict[str, Any]:
        carried = self.listed + self.found if self.kind else self.listed
        items = [{"name": item.name, "fancy": item.fancy} for item in carried]
        own = {"stats": self.stats, "skills": self.skills}
        if self.kind:
            given = {key: value for key, value in own.items() if value}
            return {"name": name, "kind": self.kind_name, **given, "items": items, "notes": self.notes}
        # A script's agent starts with picks alone.
        names = ", ".join(item.name for item in self.found)
        found = {"comment": _("Found in play: %(items)s") % {"items": names}}
        return {"name": name, **own, "items": items, "notes": self.notes, **(found if self.found else {})}


@dataclass(frozen=True)
class Problem:
    row: str  # with its sheet, if there are several
    column: str
    cause: str

    def __str__(self) -> str:
        return _("Row %(row)s, column %(column)s: %(cause)s") % vars(self)


@dataclass
class Roster:
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def agents(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.kind]

    @property
    def bears(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind]

    def as_script(self) -> dict[str, list[dict[str, Any]]]:
        script: dict[str, list[dict[str, Any]]] = {"agents": [], "bears": []}
        for entry, name in zip(self.entries, told_apart([one.name for one in self.entries]), strict=True):
            script["bears" if entry.kind else "agents"].append(entry.as_script(name))
        return script


def told_apart(names: list[str]) -> Iterable[str]:
    """A script knows characters by name, so later namesakes get a number."""
    taken, seen, numbers = set(names), set(), count(2)
    for name in names:
        unique = name
        if name in seen:
            unique = next(one for n in numbers if (one := f"{name[:70]} ({n})") not in taken)
        seen.add(name)
        yield unique
