"""A GM and six players on a map of 200 tokens and 2,000 wall segments, under fog that lifts by sight."""

import random
from typing import Any

from benchmarks.rig.campaigns.people import new_gm, seat_an_agent
from rules.bears.sheet import new_bear
from vtt.campaigns.models import Campaign, Character, Kind
from vtt.maps.models import Map
from vtt.rooms.models import new_key

WALLS = 2000
AGENTS, BEARS, PROPS = 6, 34, 160


def make(side: int) -> dict[str, Any]:
    """The first player's token is in the top left corner, with a clear walk along the top row."""
    chance = random.Random(1)

    def anywhere() -> dict[str, float]:
        return {"x": chance.randrange(side) + 0.5, "y": chance.randrange(side) + 0.5}

    campaign, (gm, session) = Campaign.objects.create(name="Maze"), new_gm("GM")
    campaign.gms.add(gm)
    campaign.play.scene = campaign.scenes.create(title="Maze")
    campaign.play.save()
    corners = [(chance.uniform(0, side), chance.uniform(2, side)) for _ in range(WALLS)]
    walls = [[x, y, x + chance.uniform(-0.7, 0.7), y + chance.uniform(-0.7, 0.7)] for x, y in corners]
    map = Map.objects.create(
        scene=campaign.play.scene, width=100 * side, height=100 * side, fog="sight", walls=walls
    )
    walker = map.tokens.create(character=seat_an_agent(campaign, 0, at_table=True), x=0.5, y=0.5)
    for number in range(1, AGENTS):
        map.tokens.create(character=seat_an_agent(campaign, number, at_table=True), **anywhere())
    basic = Kind.objects.get(name="basic")
    for number in range(BEARS):
        bear = new_bear(new_key(), f"Bear {number}", basic.as_rules())
        map.tokens.create(character=Character.enlist(campaign, bear, basic, at_table=True), **anywhere())
    for _ in range(PROPS):
        map.tokens.create(art="crate", **anywhere())
    seats = [seat.token for seat in campaign.seats.all()]
    return {"room": campaign.room.key, "gm": session, "seats": seats, "map": map.key, "token": walker.key}
