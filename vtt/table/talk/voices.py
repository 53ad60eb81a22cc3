"""Whose name goes on a line."""

from dataclasses import dataclass

from django.db.models import QuerySet

from vtt.campaigns.models import Character
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.writes import Write
from vtt.table.table import Table


@dataclass(frozen=True)
class Speaker:
    """The character that somebody has chosen to speak as."""

    key: str
    name: str
    hidden: bool


def characters_for(table: Table, viewer: Viewer) -> QuerySet[Character]:
    """Those that this viewer may speak as."""
    if viewer.audience is Audience.GM:
        return table.campaign.cast.filter(kind__isnull=False)
    seat = table.seat_of(viewer)
    return table.campaign.cast.filter(seat=seat) if seat else table.campaign.cast.none()


def load_speakers(room: Room) -> dict[str, Speaker]:
    """By viewer id. A voice lapses when the agent changes hands, or the bear leaves the table."""
    speakers = {}
    for voice in room.voices.select_related("character__seat"):
        who = voice.character
        is_present = who.at_table or voice.chosen_offstage
        if is_present if who.kind_id else who.seat and who.seat.viewer_id == voice.owner:
            speakers[voice.owner] = Speaker(who.key, who.name, who.hidden)
    return speakers


def speaker_name(write: Write) -> str:
    """Empty for a hidden bear, whose name must not get into an entry that players read."""
    speakers = write.snapshot.speakers if write.snapshot else load_speakers(write.room)
    speaker = speakers.get(write.by.id)
    if speaker is None:
        return write.by.name
    return "" if speaker.hidden else speaker.name
