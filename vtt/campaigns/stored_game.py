"""Between a campaign's rows and the referee's `Game`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from django.dispatch import Signal
from pydantic import TypeAdapter

from rules.bears import sheet
from rules.bears.game import Blow, Call, Encounter, Game, Share
from rules.bears.referee import settle
from vtt.campaigns.models import Campaign, Character, Item
from vtt.rooms.memory import Memory
from vtt.rooms.writes import Write, writing


@dataclass(frozen=True)
class Progress:
    """The part of a game that is on nobody's sheet. `Play.state` holds it."""

    encounter: Encounter | None = None
    encounters: int = 0
    pending: Blow | Share | None = None
    calls: tuple[Call, ...] = ()
    readiness: dict[str, sheet.Readiness] = field(default_factory=dict)


_PROGRESS = TypeAdapter(Progress)

edited = Signal()  # at the end of `editing`, with its `write`


class StoredGame:
    """A campaign's game as the database has it. Save only while the campaign's room is locked."""

    def __init__(self, campaign: Campaign, memory: Memory | None = None) -> None:
        self.campaign = campaign
        present = Character.objects.filter(campaign=campaign, at_table=True)
        self.rows = (memory or Memory()).kept("cast", dict[str, Character])
        if self.rows:  # all that a routine write changes in them
            for key, wounds in present.values_list("key", "wounds"):
                self.rows[key].wounds = wounds
        else:
            self.rows |= {row.key: row for row in present.select_related("kind").prefetch_related("items")}
        progress = _PROGRESS.validate_python(campaign.play.state)
        cast = tuple(
            replace(row.as_rules(), now=progress.readiness.get(key, sheet.Readiness()))
            for key, row in self.rows.items()
        )
        self.game = Game(
            cast,
            campaign.house_rules,
            progress.encounter,
            progress.encounters,
            progress.pending,
            progress.calls,
        )

    def save(self, game: Game) -> None:
        before = {character.id: character for character in self.game.cast}
        for character in game.cast:
            self._save_character(character, before.pop(character.id, None))
        for gone in map(self.rows.pop, before):
            gone.at_table = False
            gone.save(update_fields=["at_table"])
        readiness = {character.id: character.now for character in game.cast}
        progress = Progress(game.encounter, game.encounters, game.pending, game.calls, readiness)
        self.campaign.play.state = _PROGRESS.dump_python(progress, mode="json", exclude_defaults=True)
        self.campaign.play.save()
        self.game = game

    def _save_character(self, character: sheet.Character, before: sheet.Character | None) -> None:
        if before is None:
            self.rows[character.id] = self.campaign.cast.select_related("kind").get(key=character.id)
        row = self.rows[character.id]
        if before is None or (before.stats, before.hidden) != (character.stats, character.hidden):
            row.at_table, row.hidden = True, character.hidden
            row.wounds = {stat.value: points for stat, points in character.wounds.items() if points}
            row.save(update_fields=["at_table", "hidden", "wounds"])
        if before is not None and before.items != character.items:
            _save_items(row, character)


def _save_items(row: Character, character: sheet.Character) -> None:
    unsaved = Counter(character.items)
    for stored in Item.objects.filter(owner=row):
        if unsaved[stored.as_rules()]:
            unsaved[stored.as_rules()] -= 1
        else:
            stored.delete()
    row.add_items(unsaved.elements())


@contextmanager
def editing(campaign: Campaign) -> Iterator[Write]:
    """Change a campaign's rows from outside the game. The game then catches up, and so do its open pages."""
    with writing(campaign.room.key) as write:
        yield write
        stored = StoredGame(Campaign.objects.select_related("play").get(pk=campaign.pk))
        game, events = settle(stored.game)
        # Overruling goes back to the game before the roll, which would undo this edit.
        stored.campaign.play.last_roll = None
        stored.save(game)
        write.record(events)
        edited.send(Campaign, write=write)
