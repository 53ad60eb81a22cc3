"""From a roster to a campaign's rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from django.db.models import Model

from rules.refusal import Refusal
from vtt.campaigns.models import Campaign, Character, Item
from vtt.campaigns.roster import exporter
from vtt.campaigns.roster.changes import Plan
from vtt.campaigns.stored_game import editing

BATCH = 900  # SQLite limits a query's parameters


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
        if list(exporter.listed(campaign).values_list("pk", "name")) != matched_with:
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
