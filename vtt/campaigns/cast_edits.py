"""Telling the table what an edit from outside the game has done to those at it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop

from rules.bears.sheet import Character as Sheet
from rules.events import Event
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import Campaign, Character, Play
from vtt.rooms.writes import writing

tells_plainly("table.edited_out", gettext_noop("The GM rewrites a sheet, and %(name)s is out."), "ruling")
tells_plainly("table.edited_up", gettext_noop("The GM rewrites a sheet, and %(name)s is up again."), "ruling")
tells_plainly("table.edited_away", gettext_noop("The GM removes %(name)s from the fight."), "ruling")


@contextmanager
def logging_the_cast(campaign: Campaign) -> Iterator[None]:
    """Locks the table. Agents' new names are logged too, since service records follow them."""
    with writing(campaign.room.key) as write:
        before, logged = _at_the_table(campaign), len(write.entries)
        fighting = Play.objects.filter(campaign=campaign, state__has_key="encounter").exists()
        yield
        after = _at_the_table(campaign)
        # An edit inside this one has told of its own changes, and play may have gone on from them.
        told = {entry.args.get(key) for entry in write.entries[logged:] for key in ("name", "who")}
        for old in before.values():
            if told.isdisjoint((old.id, old.name)):
                write.record(_changes(old, after.get(old.id), fighting))


def _at_the_table(campaign: Campaign) -> dict[str, Sheet]:
    rows = Character.objects.filter(campaign=campaign, at_table=True)
    return {row.key: row.as_rules() for row in rows.select_related("kind").prefetch_related("items")}


def _changes(old: Sheet, new: Sheet | None, fighting: bool) -> Iterator[Event]:
    if new and not new.kind and new.name != old.name:
        yield Event("table.renamed", {"name": old.name, "new": new.name})
    if fighting and new is None:
        yield Event("table.edited_away", {"name": old.name}, old.hidden)
    elif fighting and new and new.out != old.out:
        code = "table.edited_out" if new.out else "table.edited_up"
        yield Event(code, {"name": new.name, "who": new.id}, new.hidden)
