"""Plans what a roster does to a campaign (who is new, who changes, who is the same), and saves it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from rules.bears import gear
from rules.bears.stats import Stat
from rules.refusal import Refusal
from vtt.campaigns.models import Campaign, Character, Item, Kind
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.campaigns.roster import columns
from vtt.campaigns.roster.cast import Cast, listed
from vtt.campaigns.roster.cells import item_text
from vtt.campaigns.roster.entries import Entry, Roster
from vtt.campaigns.stored_game import editing

BATCH = 900  # SQLite limits a query's parameters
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


def plan_for(roster: Roster, cast: Cast) -> Plan:
    """For a roster that was read against `cast`, and has no problems."""
    plan = Plan(cast)
    portraits = cycle(AGENT_PORTRAITS)  # new agents who chose none take them in turn
    for entry in roster.entries:
        kind = cast.kinds[entry.kind_name] if entry.kind else None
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


def apply_plan(campaign: Campaign, plan: Plan, first: Callable[[], None] = lambda: None) -> None:
    """Add the new, and change the others in place. `first` runs with the room locked, and may refuse."""
    if not (plan.new or plan.changed):  # even an empty edit would end the chance to overrule a roll
        first()
        return
    new: list[Character] = []
    # By the fields that differ. Only those are saved: play may have changed the others meanwhile.
    changed: dict[tuple[str, ...], list[Character]] = defaultdict(list)
    items: list[Item] = []
    lost: list[int] = []
    for change in (*plan.new, *plan.changed):
        row = Character(campaign=campaign, **change.values)
        if change.entry.known:
            row.pk = change.entry.known.pk
            changed[tuple(change.values)].append(row)
        else:
            new.append(row)
        going = list(change.lost)
        for item, picked in change.gained:
            items.append(Item(owner=row, name=item.name, fancy=item.fancy, use=item.use.value, picked=picked))
            # It takes over the row of the one that it replaces, and with that its column in an export.
            if old := next((one for one in going if one.picked == picked), None):
                going.remove(old)
                items[-1].pk = old.pk
        lost += [one.pk for one in going]
    matched_with = [(one.pk, one.name) for one in plan.cast.characters]
    with editing(campaign):
        if list(listed(campaign).values_list("pk", "name")) != matched_with:
            raise stale()
        first()
        for start in range(0, len(lost), BATCH):
            Item.objects.filter(pk__in=lost[start : start + BATCH]).delete()
        Character.objects.bulk_create(new, BATCH)
        for fields, rows in changed.items():
            if fields:
                _upsert(Character, rows, fields)
        _upsert(Item, items, ("name", "fancy", "use", "picked"))


def _upsert(model: type[Model], rows: Sequence[Model], fields: Sequence[str]) -> None:
    """`bulk_update` builds a CASE for every value, and would hold the write lock several times as long."""
    model._default_manager.bulk_create(
        rows, BATCH, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )


def stale() -> Refusal:
    return Refusal("stale_roster", "The campaign’s characters changed meanwhile. Check, and import again.")
