"""What notes can be made into: a new campaign, a mission of one, or more scenes for a mission."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from vtt.accounts.models import Person
from vtt.campaigns.archive import format
from vtt.campaigns.archive.importer import adopt
from vtt.campaigns.missions import add_mission, add_scenes
from vtt.campaigns.models import Campaign, Mission
from vtt.campaigns.notes.reader import Notes, read_notes


@dataclass
class Destination:
    campaign: Campaign | None = None
    mission: Mission | None = None

    @cached_property
    def kinds(self) -> list[format.Kind]:
        """The campaign's own."""
        return [
            format.Kind(
                id=f"kind-{row.pk}",
                name=row.name,
                stats=row.given_stats,
                holds_items=row.holds_items,
                boosts=row.boosts,
                starts_hidden=row.starts_hidden,
                portrait=row.portrait,
            )
            for row in (self.campaign.kinds.all() if self.campaign else ())
        ]

    def read(self, text: str, name: str = "") -> Notes:
        return read_notes(text, name, self.kinds, scenes_only=bool(self.mission))

    def save(self, document: format.Document, gm: Person | None) -> Campaign:
        """`gm` is for a new campaign."""
        if not self.campaign:
            return adopt(document, gm)
        if self.mission:
            add_scenes(self.mission, document)
        else:
            add_mission(self.campaign, document)
        return self.campaign
