"""Makes bar fights in a benchmark's data folder. `bars.open_bars` runs this, with the server's settings."""

import json
import sys
from pathlib import Path
from typing import Any

import django

PLAYERS = 5


def bar_fight(number: int, entries: int) -> dict[str, Any]:
    """The shipped adventure, with a GM and five players, and with at least so many entries in its log."""
    from django.test import Client

    from rules.bears.actions import Enter
    from rules.bears.recruits import random_agent
    from rules.dice.sources import SeededDice
    from vtt.accounts.models import Person
    from vtt.campaigns.adventures import copy_adventure
    from vtt.campaigns.models import Character
    from vtt.rooms.models import new_key
    from vtt.rooms.writes import writing
    from vtt.table.table import Table

    person, gm = Person.objects.create(username=f"GM {number}", is_gm=True), Client()
    gm.force_login(person)
    campaign = copy_adventure("bar", person)
    seats = [campaign.seats.create(name=f"Player {at}") for at in range(PLAYERS)]
    with writing(campaign.room.key) as write:
        agents = [random_agent(new_key(), seat.name, SeededDice(at)) for at, seat in enumerate(seats)]
        rows = [Character.enlist(campaign, it, seat=seat) for it, seat in zip(agents, seats, strict=True)]
        Table(write.room).play(write, *(Enter(row.as_rules()) for row in rows))
        for _ in range(entries - write.room.all_entries - len(write.entries)):
            write.log("chat.said", name="Player 0", text="I hit the bear with the other bear.")
    return {"room": campaign.room.key, "gm": gm.session.session_key, "seats": [seat.token for seat in seats]}


if __name__ == "__main__":
    django.setup()
    made = [bar_fight(number, int(entries)) for number, entries in enumerate(sys.argv[2:])]
    Path(sys.argv[1]).write_text(json.dumps(made))
