"""What a player who has been away is reminded of."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator

from rules.wording.lines import Line, tell
from vtt.campaigns.models import Seat
from vtt.rooms.models import Room
from vtt.table.recap.log import MISSION_BEGUN, public, standing
from vtt.table.recap.story import LINES, SCENE_OPENED

AWAY = timedelta(hours=3)
REMINDED = "reminded"  # a cookie that lasts as long, so that reloading doesn't bring the card back
LOOKS_BACK = 2_000  # entries
MOST_LINES, LINE_LENGTH = 4, 140


def previously(room: Room, seat: Seat) -> list[Line]:
    """Nothing for a player who has joined, moved or spoken lately."""
    after = max(0, room.open_entries - LOOKS_BACK)
    theirs = Q(author=seat.viewer_id) | Q(code="bears.entered", args__name=seat.name)
    last_seen = public(room, after).filter(theirs | Q(open_number=after + 1)).last()
    if last_seen is None or timezone.now() - last_seen.at < AWAY:
        return []
    news = standing(room, after).filter(
        code__in=(*LINES, SCENE_OPENED, MISSION_BEGUN, "bears.out", "bears.got")
    )
    lines = [tell(entry.code, entry.args) for entry in news.reverse()[:MOST_LINES]]
    return [
        Line(Truncator(line.text or line.verdict).chars(LINE_LENGTH), is_markdown=line.is_markdown)
        for line in reversed(lines)
    ]
