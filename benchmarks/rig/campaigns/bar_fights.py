"""The shipped adventure, with a GM and five players."""

from typing import Any

from benchmarks.rig.campaigns.people import new_gm, seat_an_agent
from rules.bears.actions import Enter
from vtt.campaigns.adventures import copy_adventure
from vtt.rooms.writes import writing
from vtt.table.table import Table

PLAYERS = 5


def make(*entries: int) -> list[dict[str, Any]]:
    """A table for each length of log."""
    return [_bar_fight(number, length) for number, length in enumerate(entries)]


def _bar_fight(number: int, entries: int) -> dict[str, Any]:
    gm, session = new_gm(f"GM {number}")
    campaign = copy_adventure("bar", gm)
    with writing(campaign.room.key) as write:
        agents = [seat_an_agent(campaign, at) for at in range(PLAYERS)]
        Table(write.room).play(write, *(Enter(row.as_rules()) for row in agents))
        for _ in range(entries - write.room.all_entries - len(write.entries)):
            write.log("chat.said", name="Player 0", text="I hit the bear with the other bear.")
    return {"room": campaign.room.key, "gm": session, "seats": [seat.token for seat in campaign.seats.all()]}
