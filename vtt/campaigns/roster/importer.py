"""From a roster to a campaign's rows."""

from collections.abc import Callable

from rules.refusal import Refusal
from vtt.campaigns.models import Campaign, Character, Item
from vtt.campaigns.roster import exporter
from vtt.campaigns.roster.changes import Plan
from vtt.campaigns.roster.inserting import Insertion, update_each
from vtt.campaigns.stored_game import editing

IDS_IN_A_QUERY = 900  # SQLite limits a query's parameters


def enlist(campaign: Campaign, plan: Plan, first: Callable[[], None] = lambda: None) -> None:
    """Add the new, and change the others in place. `first` runs with the room locked, and may refuse."""
    if not (plan.new or plan.changed):  # even an empty edit would end the chance to overrule a roll
        first()
        return
    changes = [*plan.new, *plan.changed]
    rows = [change.entry.known or Character(campaign=campaign, **change.values) for change in changes]
    items: list[Item] = []
    replaced: dict[int, dict[str, object]] = {}
    lost: list[int] = []
    for row, change in zip(rows, changes, strict=True):
        going = list(change.lost)
        for item, picked in change.gained:
            values: dict[str, object] = {
                "name": item.name,
                "fancy": item.fancy,
                "use": item.use.value,
                "picked": picked,
            }
            # It takes over the row of the one that it replaces, and with that its column in an export.
            if old := next((one for one in going if one.picked == picked), None):
                going.remove(old)
                replaced[old.pk] = values
            else:
                items.append(Item(owner=row, **values))
        lost += [one.pk for one in going]
    new_cast = Insertion(Character, rows[: len(plan.new)], "campaign")
    new_items, owners = Insertion(Item, items, "owner"), [item.owner.key for item in items]
    matched_with = [(one.pk, one.name) for one in plan.cast.characters]
    with editing(campaign):
        if list(exporter.listed(campaign).values_list("pk", "name")) != matched_with:
            raise stale()
        first()
        # Only what differs: play may have wounded them meanwhile.
        update_each(Character, {one.entry.known.pk: one.values for one in plan.changed if one.entry.known})
        update_each(Item, replaced)
        for start in range(0, len(lost), IDS_IN_A_QUERY):
            Item.objects.filter(pk__in=lost[start : start + IDS_IN_A_QUERY]).delete()
        new_cast.run([campaign.pk] * len(plan.new))
        saved = dict(campaign.cast.values_list("key", "pk"))
        new_items.run([saved[key] for key in owners])


def stale() -> Refusal:
    return Refusal("stale_roster", "The campaign’s characters changed meanwhile. Check, and import again.")
