"""Whose name goes on a line."""

from dataclasses import dataclass

from django.db.models import QuerySet

from vtt.campaigns.models import Character
from vtt.campaigns.stored_game import Role
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.writes import Write
from vtt.table.table import Table


@dataclass(frozen=True)
class Speaker:
    """The character that somebody has chosen to speak as."""

    key: str
    name: str  # the false one, in disguise
    hidden: bool
    portrait: str  # of somebody whom the GM runs, if the players can see that drawn face


def characters_for(table: Table, viewer: Viewer) -> QuerySet[Character]:
    """Those that this viewer may speak as."""
    if viewer.audience is Audience.GM:
        return table.campaign.cast.filter(kind__isnull=False)
    seat = table.seat_of(viewer)
    return table.campaign.cast.filter(seat=seat) if seat else table.campaign.cast.none()


def load_speakers(room: Room) -> dict[str, Speaker]:
    """By viewer id. A voice lapses when the agent changes hands, or the bear leaves the table."""
    speakers = {}
    for voice in room.voices.select_related("character__seat", "character__kind"):
        who = voice.character
        is_present = who.at_table or voice.chosen_offstage
        if is_present if who.kind_id else who.seat and who.seat.viewer_id == voice.owner:
            speakers[voice.owner] = Speaker(who.key, who.public_name, who.hidden, _portrait(who))
    return speakers


def _portrait(who: Character) -> str:
    if who.hidden or not (who.kind_id and who.at_table):
        return ""
    role = Role.of(who)
    return "" if role.photo else role.picture  # an upload would be refused once they have left


def signature(write: Write) -> dict[str, str]:
    """Arguments for an entry. A hidden bear's name must not get into one that players read."""
    speakers = write.snapshot.speakers if write.snapshot else load_speakers(write.room)
    speaker = speakers.get(write.by.id)
    if speaker is None:
        return {"name": write.by.name}
    face = {"portrait": speaker.portrait} if speaker.portrait else {}
    return {"name": "" if speaker.hidden else speaker.name} | face
