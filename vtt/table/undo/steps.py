"""Keeping a table's latest actions, each with all that the referee did by itself after it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from vtt.campaigns.models import Campaign
from vtt.rooms.models import Entry
from vtt.rooms.writes import Write
from vtt.table.models import Step
from vtt.table.state import LastStep
from vtt.table.table import Table
from vtt.table.undo.journal import journalling

DEPTH = 30
ACTED_FOR = "table.acted_for"
# What may come before the line that says what an action was: the cast changes, or an attacker breaks cover.
PRELUDES = (ACTED_FOR, "bears.left", "bears.entered", "bears.restored", "bears.revealed")
_OVERWRITTEN = ["key", "changes", "first_entry", "entry_count", "title", "overrulable"]


@contextmanager
def step(table: Table, write: Write, untold: str = "") -> Iterator[None]:
    """Record all that happens inside as one undo step. `untold` is its title's code if it logs nothing.

    It costs one query. An action that changes nothing is no step.
    """
    stored = table.stored
    play, game, logged = stored.play, stored.game, len(_shared(write))
    with journalling([play]) as journal:
        play.steps += 1  # goes out with the action's own save, if it has one
        yield
        entries = _shared(write)[logged:]
        others = [change for change in journal.changes() if change.model != play._meta.label]
        # `state` is left out because the same game can be written in more than one way.
        if not (entries or others or stored.game != game or journal.altered(play) - {"steps", "state"}):
            play.steps -= 1
            if "steps" in journal.altered(play):
                play.save(update_fields=["steps"])
            return
        if "steps" not in journal.altered(play):
            play.save(update_fields=["steps"])
    kept = Step(
        campaign_id=play.campaign_id,
        slot=play.steps % DEPTH,
        changes=journal.changes(),
        first_entry=write.room.all_entries + logged + 1,
        entry_count=len(entries),
        title=title_of(entries) if entries else {"code": untold or "table.untold", "args": {}},
    )
    Step.objects.bulk_create(
        [kept], update_conflicts=True, unique_fields=["campaign", "slot"], update_fields=_OVERWRITTEN
    )
    # Through JSON, as a reader of the database would get it.
    table.last_step = LastStep(kept.key, json.loads(json.dumps(kept.title)), kept.entry_count)


def latest_step(campaign: Campaign) -> Step | None:
    return campaign.steps.filter(slot=campaign.play.steps % DEPTH).first()


def title_of(entries: Sequence[Entry]) -> dict[str, Any]:
    lead = min(entries, key=lambda entry: (entry.code == ACTED_FOR, entry.code in PRELUDES))
    return {"code": lead.code, "args": lead.args}


def allow_for_outside_change(campaign: Campaign, write: Write) -> None:
    """After an edit or a new seat, which is no step, and which undoing earlier steps has to leave alone."""
    if any(one.code.startswith("bears.") and one.code != "bears.entered" for one in write.entries):
        # It moved the game on, and there is no going back past a move that can't be undone.
        campaign.steps.all().delete()
    else:
        # Overruling returns to the whole game as it was before the roll.
        campaign.steps.filter(overrulable=True).update(overrulable=False)


def _shared(write: Write) -> list[Entry]:
    return [entry for entry in write.entries if isinstance(entry, Entry)]
