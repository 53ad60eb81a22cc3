"""What importing a roster would do to a campaign: who is new, who changes and how, and who is the same."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from django.utils.translation import gettext as _

from rules.bears import gear
from rules.bears.stats import Stat
from vtt.campaigns.models import Character, Item, Kind
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.campaigns.roster import columns
from vtt.campaigns.roster.cast import Cast
from vtt.campaigns.roster.cells import item_text
from vtt.campaigns.roster.entries import Entry, Roster

ITEMS = "Items"
HEADINGS = {
    "name": columns.NAME,
    "kind": columns.KIND,
    **{stat.value: heading for stat, heading in columns.STATS.items()},
    **{f"{stat}_skill": heading for stat, heading in columns.SKILLS.items()},
    "notes": columns.NOTES,
    "story": columns.STORY,
    "portrait": columns.PORTRAIT,
    "claimable": columns.CLAIMABLE,
}

Held = tuple[gear.Item, bool]  # and whether it is a starting pick


@dataclass(frozen=True)
class Difference:
    column: str
    old: str
    new: str


@dataclass(frozen=True)
class Change:
    """What one row does. A character that is new has all of its `values`, and gains all of its items."""

    entry: Entry
    picture: str
    values: dict[str, Any]  # by the model's field
    gained: list[Held]
    lost: list[Item] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)


@dataclass
class Plan:
    cast: Cast
    new: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    same: list[Change] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """Differs if the same file would now do something else."""
        told = [
            (one.entry.known and one.entry.known.pk, one.values, one.gained, [item.pk for item in one.lost])
            for one in (*self.new, *self.changed)
        ]
        return hashlib.sha256(ascii(told).encode()).hexdigest()

    def as_json(self) -> dict[str, Any]:
        return {
            "new": [one.entry.name for one in self.new],
            "changed": [
                {"name": one.entry.name, "changes": [vars(difference) for difference in one.differences]}
                for one in self.changed
            ],
            "same": [one.entry.name for one in self.same],
        }


def plan_for(roster: Roster, kinds: Mapping[str, Kind], cast: Cast) -> Plan:
    """For a roster that was read against `cast`, and has no problems."""
    plan = Plan(cast)
    portraits = cycle(AGENT_PORTRAITS)  # new agents who chose none take them in turn
    for entry in roster.entries:
        kind = kinds[entry.kind_name] if entry.kind else None
        values = _values(entry, kind)
        if not kind:
            values["portrait"] = entry.portrait or (entry.known.portrait if entry.known else next(portraits))
        picture = kind.picture if kind else values["portrait"]
        if entry.known:
            change = _compared(entry, entry.known, picture, values)
            (plan.changed if change.differences else plan.same).append(change)
        else:
            plan.new.append(Change(entry, picture, values | _hiding(entry), _held(entry)))
    return plan


def _values(entry: Entry, kind: Kind | None) -> dict[str, Any]:
    return {
        "name": entry.name,
        "kind": kind,
        **{stat.value: entry.stats.get(stat) for stat in Stat},
        **{f"{stat}_skill": entry.skills.get(stat, "") for stat in Stat},
        "notes": entry.notes,
        "story": entry.story,
        "claimable": entry.claimable,
    }


def _hiding(entry: Entry) -> dict[str, bool]:
    return {"hidden": bool(entry.kind and entry.kind.starts_hidden)}


def _held(entry: Entry) -> list[Held]:
    groups = ((entry.kit, False), (entry.picks, not entry.kind), (entry.found, False))
    return [(item, picked) for group, picked in groups for item in group]


def _compared(entry: Entry, known: Character, picture: str, wanted: dict[str, Any]) -> Change:
    values = {name: value for name, value in wanted.items() if not _is_same(getattr(known, name), value)}
    differences = [
        Difference(HEADINGS[name], _shown(name, getattr(known, name)), _shown(name, value))
        for name, value in values.items()
    ]
    if "kind" in values:
        values |= _hiding(entry)
    missing, lost = Counter(_held(entry)), []
    for item in known.items.all():
        if missing[held := _as_held(item, known)]:
            missing[held] -= 1
        else:
            lost.append(item)
    gained = list(missing.elements())
    if lost or gained:
        old = [_as_held(item, known) for item in lost]
        differences.append(Difference(ITEMS, ", ".join(_named(old, gained)), ", ".join(_named(gained, old))))
    return Change(entry, picture, values, gained, lost, differences)


def _as_held(item: Item, owner: Character) -> Held:
    return item.as_rules(), item.picked and not owner.kind


def _is_same(old: object, new: object) -> bool:
    """Spreadsheets and browsers respell the line breaks in a cell."""
    if isinstance(old, str) and isinstance(new, str):
        return old.replace("\r\n", "\n") == new.replace("\r\n", "\n")
    return old == new


def _shown(name: str, value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if name == "portrait":
        return str(AGENT_PORTRAITS.get(str(value), value))
    return "" if value is None else str(value)


def _named(items: list[Held], others: list[Held]) -> Iterator[str]:
    """An item that only becomes a pick, or stops being one, would otherwise look unchanged."""
    for item, picked in items:
        text = item_text(item)
        yield f"{text} ({_('a starting pick')})" if picked and (item, False) in others else text
