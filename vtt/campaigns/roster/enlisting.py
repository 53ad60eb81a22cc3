"""From a roster to a campaign's rows."""

from collections.abc import Callable, Iterator, Mapping
from itertools import cycle

from vtt.campaigns.models import Campaign, Character, Item, Kind
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.campaigns.roster.entries import Entry, Roster
from vtt.campaigns.roster.inserting import Insertion
from vtt.campaigns.storage import editing


def enlist(
    campaign: Campaign, roster: Roster, kinds: Mapping[str, Kind], first: Callable[[], None] = lambda: None
) -> None:
    """Add everybody in a roster that has no problems. `first` runs with the room locked, and may refuse."""
    cast, items = [], []
    for entry, picture in pictured(roster, kinds):
        row = Character(
            campaign=campaign,
            name=entry.name,
            kind=kinds[entry.kind_name] if entry.kind else None,
            hidden=bool(entry.kind and entry.kind.starts_hidden),
            notes=entry.notes,
            story=entry.story,
            claimable=entry.claimable,
            **{stat.value: value for stat, value in entry.stats.items()},
            **{f"{stat}_skill": skill for stat, skill in entry.skills.items()},
        )
        if not entry.kind:
            row.portrait = picture
        cast.append(row)
        items += _items(row, entry)
    new_cast, new_items = Insertion(Character, cast, "campaign"), Insertion(Item, items, "owner")
    owners = [item.owner.key for item in items]
    with editing(campaign):
        first()
        new_cast.run([campaign.pk] * len(cast))
        saved = dict(campaign.cast.values_list("key", "pk"))
        new_items.run([saved[key] for key in owners])


def pictured(roster: Roster, kinds: Mapping[str, Kind]) -> Iterator[tuple[Entry, str]]:
    """Agents who chose no portrait take them in turn."""
    portraits = cycle(AGENT_PORTRAITS)
    for entry in roster.entries:
        yield entry, kinds[entry.kind_name].picture if entry.kind else entry.portrait or next(portraits)


def _items(row: Character, entry: Entry) -> list[Item]:
    return [
        Item(owner=row, name=item.name, fancy=item.fancy, use=item.use, picked=picked)
        for group, picked in ((entry.kit, False), (entry.picks, not entry.kind), (entry.found, False))
        for item in group
    ]
